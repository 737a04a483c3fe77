//! What backs a pasted Pod's volume, where no object says so and the paths in its errors do.

use super::{ErrorMessage, ResolvedVolume};
use crate::{
    model::{Meta, Name, Source},
    only::only,
};
use regex::regex;
use std::sync::LazyLock;

static NFS: LazyLock<Source> = LazyLock::new(|| Source::Nfs(Name::default()));

impl<'i> ResolvedVolume<'i> {
    /// Not for a Pod from a cluster: there a tenant's Event must not choose the driver that gets the blame.
    pub fn with_source_shown_in(&self, errors: &[ErrorMessage]) -> Self {
        let is_unknown = self.driver.is_empty()
            && matches!(self.source(), Source::Claim(_) | Source::Ephemeral(_) | Source::Other)
            && self.pod.map(|pod| &pod.meta).or(self.claim.present().map(|it| &it.meta)).is_some_and(Meta::is_pasted);
        let messages = || errors.iter().filter(|_| is_unknown).map(|error| error.message);
        match (only(messages().filter_map(driver_in)), only(messages().filter_map(in_tree_source_in))) {
            (Some(driver), _) => Self { driver: Name::new(driver), ..self.clone() },
            (None, shown_source) => Self { shown_source, ..self.clone() },
        }
    }
}

fn driver_in(message: &str) -> Option<&str> {
    // Before 1.24 the staging path had `pv` in the driver's place, which the dot rules out.
    let named = regex!(
        r#"(?x) (?: kubernetes\.io/csi/ | driver\ name\  | /kubelet/plugins/ | by\ resizer\ " ) ( [a-z0-9-]+ (?:\.[a-z0-9-]+)+ ) (?: \^ | /[0-9a-f]{64} | /csi\.sock | \ not\ found | " )"#
    );
    Some(named.captures(message)?.get(1)?.as_str())
}

fn in_tree_source_in(message: &str) -> Option<&'static Source> {
    match &regex!("/volumes/kubernetes\\.io~([a-z]+)/|/plugins/kubernetes\\.io/([a-z]+)/").captures(message)?.extract()
    {
        (_, ["nfs"]) => Some(&NFS),
        (_, ["iscsi"]) => Some(&Source::Iscsi),
        (_, ["rbd" | "fc"]) => Some(&Source::Block),
        (_, ["projected"]) => Some(&Source::Projected),
        _ => None,
    }
}
