use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "A mounted Secret, a driver's Secret or a SecretProviderClass does not exist.",
    shows: "FailedMount or ProvisioningFailed says that the secret is not found.",
    waiting: "Only if something is about to create it, such as cert-manager or an operator.",
    remedy: "Create it, or correct the reference. A Pod's Secret is in the Pod's namespace; a driver's is where the
        class or PV says.",
    avoid: "Do not create an empty placeholder. The Pod would start without its credentials.",
    blame: Blame::Workload,
};

pub fn advice(names: &Names) -> Advice {
    if names.system() == System::SecretsStore {
        let class = named("SecretProviderClass", names.object);
        return Advice::new(format!("{class}, or a secret that it needs, does not exist")).steps([
            Step::new("Check that the SecretProviderClass is in the Pod's namespace.")
                .run(command!("kubectl get secretproviderclasses -n {}", names.namespace)),
            Step::new("Create whatever the error names: the class, the nodePublishSecretRef, or the vault's object."),
        ]);
    }
    if names.driver.is_empty() && names.claim.is_empty() && names.stage == Stage::Mount {
        return names.missing_from_namespace("Secret");
    }
    let why = "See which Secret the driver is given, and in which namespace.";
    let reference = match names.stage {
        Stage::Claim => names.describe_class(why),
        _ if names.persistent_volume.is_empty() => names.pod_volumes(why),
        _ => Step::new(why).run(command!("kubectl get pv {} -o yaml | grep -iA2 'secret.*:'", names.persistent_volume)),
    };
    let verdict = format!("{} because a Secret that {} needs does not exist", names.blocked(), names.the_driver());
    Advice::new(verdict)
        .steps([reference, Step::new("Create that Secret there, with the keys that the driver documents.")])
}
