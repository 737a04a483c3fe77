use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "The driver died, or dropped the connection, in the middle of a call.",
    shows: "\"error reading from server: EOF\", \"transport is closing\", or a panic. Its container has usually
        restarted.",
    waiting: "If it was restarted once, as by an upgrade. Not if each retry ends the same way.",
    remedy: "See why its container last ended. Raise its memory limit if that was OOMKilled: mkfs and fsck of a large
        disk need much. For a panic, look for a release that mends it.",
    avoid: "Do not recreate claims or workloads. The fault is the driver's.",
    blame: Blame::Actor,
};

pub fn advice(names: &Names) -> Advice {
    let why = "read why its container last ended, and that run's log (kubectl logs --previous).";
    let find = match names.stage {
        Stage::Mount | Stage::Container => {
            Step::new(format!("Find the driver's Pod on {}, and {why}", names.the_node()))
                .run(command!("kubectl get pods -A --field-selector spec.nodeName={}", names.node))
        }
        _ if names.is_hosted => Step::new("The provider runs the driver's controller, so tell its support."),
        _ => Step::new(format!("Find the driver's Pod that takes this call, and {why}"))
            .run(command!("kubectl get pods -A -o wide | grep -iE 'csi|provisioner'")),
    };
    let mend = Step::new(
        "If it was OOMKilled, raise that container's memory limit. If it panicked, move to a release of the driver that \
         mends it.",
    );
    let verdict = format!("{} because {} stopped or dropped the connection", names.blocked(), names.the_driver());
    Advice::new(verdict).outlook(Outlook::Unknown).steps([find, mend])
}
