use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "The provider or array does not know the node's machine.",
    shows: "\"instance not found\" or the like: the machine was deleted, renamed or cloned, is in another account, or
        was never registered with the array.",
    waiting: "Only if the node is being replaced.",
    remedy: "Compare the Node's providerID and its ID in CSINode with the provider's inventory. Correct the identity or
        the driver's scope, or replace the node.",
    avoid: "Do not touch the disk or the claim. The fault is the node's.",
    blame: Blame::Node,
};

pub fn advice(names: &Names) -> Advice {
    let (node, volume) = (names.the_node(), names.the_volume());
    Advice::new(format!("the provider does not know the machine behind {node}, which needs {volume}")).steps([
        storage_system::machine(names, "check that it exists where the driver looks"),
        Step::new("Compare its ID with the one that the driver registered.")
            .run(command!("kubectl describe csinode {}", names.node)),
        Step::new(
            "If they differ, restart the driver's node plugin there so that it registers again. If the machine is \
             gone, replace the node.",
        )
        .risking(Risk::Downtime),
    ])
}
