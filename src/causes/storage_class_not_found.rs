use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "The claim names a StorageClass that does not exist.",
    shows: "The claim stays Pending with ProvisioningFailed. Often a manifest from another cluster, or a typing error.",
    waiting: "Only if the class is about to be installed.",
    remedy: "Create the class, or correct storageClassName where the claim is declared. The field cannot be changed, so
        the unbound claim has to be made again.",
    avoid: "Do not expect a default class to step in: it applies only to claims that name none.",
    blame: Blame::Class,
};

pub fn finding(view: &View, volume: &ResolvedVolume, confidence: Confidence) -> Finding {
    let (name, wanted) = (&volume.claim_key.name, volume.class());
    let mut classes: Vec<&StorageClass> = view.all(Kind::StorageClass).present().collect();
    classes.sort_by_cached_key(|class| (strsim::osa_distance(&class.name, &wanted), class.name.clone()));
    let is_near = |class: &&&StorageClass| {
        strsim::osa_distance(&class.name, &wanted) <= wanted.len().div_ceil(4)
            || class.name.contains(&*wanted)
            || wanted.contains(&*class.name)
    };
    let hint = classes.iter().find(is_near).map(|class| format!("; did you mean {}?", class.name));
    let summary =
        format!("Claim {name} names StorageClass {wanted}, which does not exist{}", hint.as_deref().unwrap_or("."));
    let existing =
        classes.iter().map(|class| format!("{}{}", class.name, if class.is_default { " (default)" } else { "" }));
    let fact = if classes.is_empty() {
        "does not exist, nor does any other".into()
    } else {
        format!("does not exist; the cluster has {}", text::list(existing))
    };
    Finding::new(volume, Cause::StorageClassNotFound, Stage::Claim, confidence, summary)
        .fact(Kind::StorageClass, &wanted, fact)
        .steps([
            Step::new("See which classes there are.").run(command!("kubectl get storageclass")),
            Step::new(
                "Create the class, or correct storageClassName where the claim is declared. A claim's class \
                     cannot be edited, so the claim, which holds no data yet, must be made anew.",
            ),
        ])
}

pub fn advice(names: &Names) -> Advice {
    let class = named("StorageClass", names.storage_class);
    Advice::new(format!("{class}, which {} asks for, does not exist", names.the_claim())).steps([
        Step::new("Compare the name with the cluster's classes.").run(command!("kubectl get storageclasses")),
        Step::new("Create the class, or correct storageClassName where the claim is declared."),
    ])
}
