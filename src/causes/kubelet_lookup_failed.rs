use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "The kubelet cannot read an object that the volume needs.",
    shows: "\"failed to sync cache\", \"not registered\" or \"no relationship found between node\". The object itself
        may be fine.",
    waiting: "Usually, for a minute or so after a restart or under load.",
    remedy:
        "If it lasts, check the API server's health, the node's connection to it, and that the kubelet's credentials
        carry the node's name. Then restart the kubelet.",
    avoid: "Do not widen the nodes' permissions.",
    blame: Blame::Node,
};

pub fn advice(names: &Names) -> Advice {
    let verdict =
        format!("the kubelet on {} cannot read an object that {} needs", names.the_node(), names.the_volume());
    Advice::new(verdict).outlook(Outlook::Unknown).steps([
        api_health(),
        names.kubelet_log(),
        names
            .on_node("restart the kubelet if this has lasted for minutes and its credentials carry the node's name.")
            .run(command!("systemctl restart kubelet"))
            .risking(Risk::Downtime),
    ])
}
