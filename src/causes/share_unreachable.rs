use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "The node cannot reach a network filesystem's server.",
    shows: "The mount times out or is refused, or the server's name does not resolve.",
    waiting: "Only if the server is restarting.",
    remedy: "From the node, check DNS, routes and firewalls: port 2049 for NFS, 445 for SMB, 988 for Lustre, 3300 and
        6789 for Ceph. EFS needs a mount target in the node's zone.",
    avoid: "Do not test only from a Pod. The node mounts, and it usually cannot resolve cluster DNS names.",
    blame: Blame::Class,
};

pub fn advice(names: &Names) -> Advice {
    let is_up = match names.system() {
        System::Efs => Step::new("Check for a mount target in the node's zone, whose security group admits port 2049.")
            .run(names.in_region(command!(
                "aws efs describe-mount-targets --file-system-id {}",
                storage_system::efs_id(names.handle).unwrap_or_default()
            ))),
        _ => storage_system::backend(names, "Check that the server is up."),
    };
    let ports = match names.system() {
        System::Smb => "port 445",
        System::Ceph => "ports 3300, 6789 and 6800 to 7568",
        _ => "its port (2049 for NFS, 445 for SMB)",
    };
    let (node, server) = (names.the_node(), named("file server", names.object));
    Advice::new(format!("{node} cannot reach {server} to mount {}", names.the_volume())).steps([
        is_up,
        names
            .on_node(&format!("not in a Pod, check that the server's name resolves and that {ports} can be reached."))
            .run(command!("nc -vz -w 5 {} 2049", names.object)),
        Step::new("Correct the firewall rule, the route, DNS, or the server's address in the volume."),
    ])
}
