//! What a Node's providerID says of the machine and the region.

use super::{ResolvedVolume, View};
use crate::{
    kind::Kind,
    model::{Name, Node},
};
use regex::regex;

/// Empty where the Node is not in sight, or has none.
pub fn id<'i>(view: &View<'i>, node: &Name) -> &'i str {
    view.node(node).present().map_or("", |node| &node.traits.provider_id)
}

/// The region of `aws:///ZONE/INSTANCE`. A local zone's name goes on after its region's.
pub fn aws_region_of(id: &str) -> Option<&str> {
    Some(regex!(r"^aws:///?([a-z]+(?:-[a-z]+)+-[0-9]+)").captures(id)?.get(1)?.as_str())
}

/// For a volume of AWS. A cluster lies in one region, so any node tells where the Pod has none.
pub fn aws_region<'i>(view: &View<'i>, volume: &ResolvedVolume) -> &'i str {
    let of_any = || {
        let first = view.shared((), |view, ()| {
            let nodes = view.all::<Node>(Kind::Node).present().filter(|it| it.traits.provider_id.starts_with("aws:"));
            nodes.map(|node| &node.traits.name).min().cloned().unwrap_or_default()
        });
        aws_region_of(&view.traits(&first)?.provider_id)
    };
    let is_of_aws = volume.driver.ends_with(".aws.com") || volume.driver.ends_with(".amazonaws.com");
    is_of_aws.then(|| aws_region_of(id(view, &volume.node())).or_else(of_any)).flatten().unwrap_or("")
}
