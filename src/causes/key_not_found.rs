use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "The ConfigMap or Secret lacks a key that the volume lists.",
    shows: "\"references non-existent config key\", or \"secret key\".",
    waiting: "Only if something is about to add the key.",
    remedy: "Add the key, or correct the volume's items. Keys are case-sensitive.",
    avoid: "Do not print the Secret's values to see its keys.",
    blame: Blame::Workload,
};

pub fn advice(names: &Names) -> Advice {
    let object =
        named(if names.object_kind.is_empty() { "ConfigMap or Secret" } else { names.object_kind }, names.object);
    Advice::new(format!("{object} lacks a key that {} needs", names.the_volume())).steps([
        names.pod_volumes("See which keys the volume lists under items."),
        Step::new("Compare them with the keys that exist. This prints no values.").run(command!(
            "kubectl get {} {} -n {} -o go-template='{{range $key, $_ := .data}}{{println $key}}{{end}}'",
            names.object_kind.to_lowercase(),
            names.object,
            names.namespace
        )),
        Step::new("Add the key, or correct the list where the workload is declared."),
    ])
}
