use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "The driver runs, but its own set-up is wrong or incomplete.",
    shows: "Errors about missing cloud configuration, a missing provider or helper sidecar, paths under the kubelet's
        directory, or an API that the other side does not know.",
    waiting: "No.",
    remedy: "Compare the installation with the driver's documentation for this distribution and version. MicroK8s, k0s
        and some others keep the kubelet's directory elsewhere.",
    avoid: "Do not recreate claims or workloads. The fault is the driver's.",
    blame: Blame::Driver,
};

pub fn advice(names: &Names) -> Advice {
    let check = Step::new(match names.stage {
        Stage::Mount | Stage::Container => {
            "Check that the node plugin uses this distribution's kubelet directory, and has the configuration and \
             any helper sidecar that the error names."
        }
        _ => "Check the driver's cloud or cluster configuration, and that its version suits this Kubernetes.",
    });
    let correct = Step::new("Correct it where the driver is installed from, such as its chart's values.");
    Advice::new(format!("{} because {} is set up wrongly", names.blocked(), names.the_driver()))
        .steps(names.unless_fixed(check).into_iter().chain([correct]))
}
