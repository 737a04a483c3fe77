//! What all findings on a claim that is to grow share: its sizes, and how far it can be taken back.

use super::finding::{Finding, Part};
use crate::{
    cause::{Cause, Confidence},
    facts::expansion::Expansion,
    kind::Kind,
    model::{GrowthPhase, Key},
    step::{Step, command},
};

impl Expansion<'_> {
    /// With the claim's sizes as its first evidence, and the chain as far as the node.
    pub fn finding(&self, cause: Cause, confidence: Confidence, summary: String) -> Finding {
        let (has, wanted, tried) = (&self.claim.capacity, &self.growth.wanted, &self.growth.tried);
        const KIND: Kind = Kind::PersistentVolumeClaim;
        let name = self.claim.meta.name();
        let mut finding = Finding::new(&self.volume, cause, self.stage(), confidence, summary);
        if !has.is_empty() && !wanted.is_empty() {
            let tried = match self.growth.phase {
                GrowthPhase::Disk if !tried.is_empty() && tried != wanted => {
                    format!("; the resizer still tries {tried}")
                }
                _ => String::new(),
            };
            finding = finding.fact(KIND, name, format!("has {has} and asks for {wanted}{tried}"));
        }
        if self.growth.phase == GrowthPhase::Node {
            finding =
                finding.fact(KIND, name, "its disk has grown and does not shrink, so the request cannot be taken back");
        }
        let finding = Finding { is_expanding: true, ..finding };
        match self.node() {
            node if node.is_empty() => finding.broken_at(Part::Pv),
            node => finding.broken_link(Part::Node, node, "has not grown the filesystem"),
        }
    }

    /// ` to 50Gi`, where the request shows.
    pub fn to_size(&self) -> String {
        if self.growth.wanted.is_empty() { String::new() } else { format!(" to {}", self.growth.wanted) }
    }

    /// For as long as the disk has not grown.
    pub fn take_back(&self) -> Option<Step> {
        self.lower("Only if you would rather have less, lower the request")
    }

    pub fn ask_for_less(&self) -> Option<Step> {
        self.lower("Lower the request to a size that the provider allows")
    }

    fn lower(&self, lead: &str) -> Option<Step> {
        let Key { namespace, name } = &self.claim.meta.key;
        let has = if self.claim.capacity.is_empty() { "its present capacity" } else { &self.claim.capacity };
        let lower = format!(
            "{lead}. It can go back only to more than {has}: the API refuses that size or less. Change it where \
             the claim is declared too."
        );
        let description = match (self.growth.phase, self.growth.is_recoverable) {
            (GrowthPhase::Node, _) => return None,
            (_, true) => lower,
            (_, false) => format!(
                "{lower} That takes the gate RecoverVolumeExpansionFailure, on by default since Kubernetes 1.32. \
                 Without it only a new claim can ask for less, and its PV must be set to Retain first."
            ),
        };
        Some(Step::new(description).run(command!("kubectl edit pvc {} -n {}", name, namespace)))
    }
}
