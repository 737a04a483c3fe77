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
    let check = "Check that the server exports exactly this path, and admits the node's address and any credentials.";
    let exports = match command!("showmount -e {}", names.object) {
        Some(command) => Some(Step::new("See what the server exports, and to whom.").run(Some(command))),
        None => names.unless_fixed(Step::new(check)),
    };
    let address = Step::new("Find the address that the server must admit: the node's, not the Pod's.")
        .run(command!("kubectl get node {} -o wide", names.node));
    let (node, server) = (names.the_node(), named("file server", names.object));
    Advice::new(format!("{server} refuses to let {node} mount {}", names.the_volume()))
        .steps(exports.into_iter().chain([address]))
}
