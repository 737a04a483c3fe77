//! Each drain is of node-1, unless it says otherwise.

mod exhaustive;
mod leaving;
mod placing;

use super::{Forecast, foresee};
use crate::{
    facts::View,
    kind::Kind,
    model::{Decoder, Extra, Name, Occupants},
    testing::*,
};
use serde_json::{Value, json};

const ZONE: &str = "topology.kubernetes.io/zone";
const HOST: &str = "kubernetes.io/hostname";

/// Pod `db` of a StatefulSet runs on node-1 with claim `db`, and could go to node-2.
fn world() -> World {
    World::with_volume().app("db", "node-1")
}

impl World {
    /// A running Pod of a StatefulSet, labelled `app=NAME`, with an attached volume of its name.
    fn app(self, name: &str, node: &str) -> Self {
        self.with(claim(name)).with(volume(name)).with(attachment(name, node)).user(name, node, name, "StatefulSet")
    }

    fn user(self, name: &str, node: &str, claim: &str, owner: &str) -> Self {
        let pod = merged(running(name, node), mounting(json!({"persistentVolumeClaim": {"claimName": claim}})));
        self.with(owned(merged(pod, json!({"metadata": {"labels": {"app": name}}})), owner, name))
    }

    fn bystander(self, name: &str, node: &str, owner: &str) -> Self {
        self.user(name, node, "", owner).spec("Pod", name, json!({"volumes": []}))
    }

    fn spec(self, kind: &str, name: &str, spec: Value) -> Self {
        self.edit(kind, name, json!({"spec": spec}))
    }

    fn label(self, kind: &str, name: &str, key: &str, value: &str) -> Self {
        self.edit(kind, name, json!({"metadata": {"labels": {key: value}}}))
    }

    fn and_node(self, name: &str) -> Self {
        self.with(node(name)).with(csi_node(name))
    }

    fn limit(self, node: &str, count: usize) -> Self {
        self.spec("CSINode", node, json!({"drivers": [{"name": DRIVER, "allocatable": {"count": count}}]}))
    }

    fn modes(self, claim: &str, mode: &str) -> Self {
        let modes = json!({"accessModes": [mode]});
        self.spec("PersistentVolumeClaim", claim, modes.clone()).spec("PersistentVolume", &format!("pv-{claim}"), modes)
    }

    fn pin(self, claim: &str, label: &str, value: &str) -> Self {
        self.edit("PersistentVolume", &format!("pv-{claim}"), only_where(label, value))
    }

    /// `rule` is podAffinity or podAntiAffinity.
    fn rule(self, pod: &str, rule: &str, app: &str, topology: &str) -> Self {
        let term = json!({"topologyKey": topology, "labelSelector": {"matchLabels": {"app": app}}});
        self.spec("Pod", pod, json!({"affinity": {rule: {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}}))
    }

    fn drain(&self, nodes: &[&str]) -> Forecast {
        let (index, mut occupants) = (self.index(), Occupants::default());
        let decoder = Decoder { extra: Extra::Occupant, ..Decoder::new(Kind::Pod) };
        for pod in self.objects.iter().filter(|it| it["kind"] == "Pod") {
            occupants.take_from(&mut decoder.object(&pod.to_string()).unwrap());
        }
        foresee(&View::new(&index, self.now, STUCK_AFTER), &occupants, &nodes.iter().map(|it| Name::new(it)).collect())
    }

    /// Each is `POD CAUSE CONFIDENCE`.
    #[track_caller]
    fn foresees(&self, expected: &[&str]) {
        let Forecast { verdicts, unseen, .. } = self.drain(&["node-1"]);
        let line = |it: &crate::walk::Verdict| {
            format!("{} {} {}", it.subject.key.name, it.cause(), it.main.published.confidence)
        };
        assert_eq!(Vec::from_iter(verdicts.iter().map(line)), expected);
        assert!(unseen.is_empty(), "{unseen:?}");
        for finding in verdicts.iter().flat_map(|it| it.findings()).map(|it| &it.published) {
            assert!(!finding.evidence.is_empty() && !finding.steps.is_empty(), "{finding:?}");
        }
    }

    fn remarks(&self) -> String {
        self.drain(&["node-1"]).remarks.sentences().collect()
    }
}
