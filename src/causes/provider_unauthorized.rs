use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "The provider refuses the driver's credentials, role or encryption key.",
    shows: "401, 403, UnauthorizedOperation, AuthorizationFailed, or no credentials at all. On AWS, a volume that
        vanishes right after its creation usually means that its KMS key may not be used.",
    waiting: "Only for the few minutes that a new grant takes to spread.",
    remedy: "Find the identity and the action in the error, then renew the credentials or grant that action. Some
        drivers read credentials only at start.",
    avoid: "Do not grant an administrator's role, or paste credentials into a ticket.",
    blame: Blame::Driver,
};

pub fn advice(names: &Names) -> Advice {
    let (blocked, driver) = (names.blocked(), names.the_driver());
    Advice::new(format!("{blocked} because {driver} lacks credentials or a key that the provider accepts")).steps([
        Step::new(credentials(names)),
        Step::new(
            "Renew the credentials or grant the missing right where they are declared. Restart the driver if it reads \
             them only at start.",
        ),
    ])
}

fn credentials(names: &Names) -> &'static str {
    match names.system() {
        System::Ebs | System::Efs => {
            "Check the IAM role of the driver's service account (IRSA or Pod Identity), its trust policy, and for an \
             encrypted volume the KMS key's policy."
        }
        System::AzureDisk | System::AzureFile => {
            "Check that the cluster's identity has not expired, and has a role on the resource group and on any disk \
             encryption set."
        }
        System::GcePd => "Check the roles of the driver's Google service account, also on any Cloud KMS key.",
        System::Cinder | System::Manila => "Check the user or application credential in the driver's cloud.conf.",
        System::Vsphere => "Check that the driver's vCenter account is not locked or expired, and has the CNS roles.",
        System::DigitalOcean | System::Hetzner | System::Linode => {
            "Check that the driver's API token is valid, may write, and belongs to this project."
        }
        System::Ceph => "Check the Ceph user and key in the Secret that the class names, and that user's caps.",
        System::SecretsStore => {
            "Check the identity that the Pod's service account maps to, and its right to read each object in the \
             SecretProviderClass."
        }
        _ => "Check that the driver's credentials are present and current, and allow the action that the error names.",
    }
}
