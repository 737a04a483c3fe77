use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "The kubelet cannot get a projected service account token.",
    shows: "\"failed to fetch token\", usually on the kube-api-access volume.",
    waiting: "Yes if the API server was briefly away; no if the service account is gone.",
    remedy: "Check that the service account exists and that the node reaches the API server. On a cluster of your own,
        check the API server's service account issuer and signing key.",
    avoid: "Do not fall back on a long-lived token in a Secret.",
    blame: Blame::Workload,
};

pub fn advice(names: &Names) -> Advice {
    let verdict = format!("the kubelet on {} cannot get the Pod's service account token", names.the_node());
    Advice::new(verdict).outlook(Outlook::Unknown).steps([
        Step::new("Check that the Pod's service account exists, and create it if not.")
            .run(command!("kubectl get serviceaccounts -n {}", names.namespace)),
        api_health(),
        names.kubelet_log(),
    ])
}
