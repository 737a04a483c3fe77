use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "A network filesystem's server refuses this client or identity.",
    shows:
        "\"access denied by server\" or \"mount error(13)\". Some NFS servers say the same of a path that they do not
        export.",
    waiting: "No.",
    remedy:
        "Allow the node's address in the export or the share's network rules, and check the path. For SMB or CephFS,
        check the credentials in the driver's Secret.",
    avoid: "Do not open the export to everyone.",
    blame: Blame::Class,
};

pub fn advice(names: &Names) -> Advice {
    let check = match names.system() {
        System::Efs => "Check the file system's policy, the access point, and the tls and iam mount options.",
        System::AzureFile => {
            "Check that the Secret has the storage account's current key, and that the account's firewall and SMB \
             security settings admit the node."
        }
        System::Smb => {
            "Check the user, domain and password in the driver's Secret, and that user's rights on the share."
        }
        System::Ceph => "Check the Ceph user and key in the driver's node Secret, and that user's caps.",
        _ => "Check that the server exports exactly this path, and admits the node's address and any credentials.",
    };
    let (node, server) = (names.the_node(), named("file server", names.object));
    Advice::new(format!("{server} refuses to let {node} mount {}", names.the_volume())).steps([
        Step::new(check).run(command!("showmount -e {}", names.object)),
        Step::new("Find the address that the server must admit: the node's, not the Pod's.")
            .run(command!("kubectl get node {} -o wide", names.node)),
    ])
}
