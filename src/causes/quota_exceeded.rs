use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "An account's quota or a namespace's ResourceQuota is used up.",
    shows: "The error names the quota, and often its limit and use.",
    waiting: "No, unless other volumes are about to be released.",
    remedy: "Raise the quota or ask for less. The request is retried by itself.",
    avoid: "Do not delete disks to make room just because they are unattached: they may belong to a stopped workload.",
    blame: Blame::Driver,
};

pub fn advice(names: &Names) -> Advice {
    Advice::new(format!("{} because a quota is used up", names.blocked())).steps([
        look_up_quota(names),
        Step::new("If it names a ResourceQuota, see what the namespace has left.")
            .run(command!("kubectl describe resourcequota -n {}", names.namespace)),
        Step::new("Raise that quota, or ask for less where the claim is declared. The request is retried by itself."),
    ])
}

fn look_up_quota(names: &Names) -> Step {
    Step::new("If the error names a quota of the provider's, compare its limit with its use.").run(
        match names.system() {
            System::Ebs => names.in_region(command!("aws service-quotas list-service-quotas --service-code ebs")),
            System::GcePd => command!("gcloud compute regions list"),
            System::Cinder => command!("openstack limits show --absolute"),
            _ => None,
        },
    )
}
