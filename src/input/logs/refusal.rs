//! A sidecar that Kubernetes does not let take its Lease or list what it works on. It then does nothing at all.

use regex::regex;

use super::{
    entry::Entry,
    report::{Outcome, Report},
};
use crate::{
    logged::{About, Component, Component::*, Operation},
    messages::{self, Forbidden},
};

/// `known` is who writes this log, if its name or its other lines have shown that.
pub fn read(entry: &Entry, known: Option<Component>) -> Option<Report> {
    let text = entry.error_or_message();
    if regex!("^(?:[Ss]uccessfully acquired lease|Started provisioner controller)").is_match(&entry.message) {
        return Some(Outcome::Past(&[Operation::Start]).of(known?, About::default()));
    }
    (text.contains("forbidden") && regex!(r"^(?:reflector|leaderelection)\.go$").is_match(&entry.file)).then_some(())?;
    let Forbidden { account, resource, .. } = messages::forbidden(text)?;
    account.starts_with("system:serviceaccount:").then_some(())?;
    let is_storage = regex!("csi|provisioner|storage").is_match(account);
    let component = known.or_else(|| named_in(&entry.whole)).or(match resource {
        _ if !is_storage || text.contains("snapshotter") => None,
        "volumeattachments" => Some(Attacher),
        _ => Some(Provisioner),
    })?;
    // Without snapshots, capacities and the like it still works.
    let needed: &[&str] = match component {
        Attacher => &["leases", "volumeattachments", "persistentvolumes", "csinodes", "nodes"],
        Provisioner => &[
            "leases",
            "endpoints",
            "persistentvolumeclaims",
            "persistentvolumes",
            "storageclasses",
            "csinodes",
            "nodes",
            "volumeattachments",
        ],
        Resizer => &["leases", "persistentvolumeclaims", "persistentvolumes", "pods"],
        Kubelet | ControlPlane | Driver => &[],
    };
    needed.contains(&resource).then(|| Outcome::failed(Operation::Start, text).of(component, About::default()))
}

/// The sidecar that a container's name, a file's or a line of its start names.
pub fn named_in(text: &str) -> Option<Component> {
    let name = regex!("(?:csi|CSI|external)[- ](?:attacher|provisioner|resizer|snapshotter)|provisioner controller");
    // A Pod can be named after one of its containers, and the container comes last.
    match name.find_iter(text).last()?.as_str() {
        name if name.ends_with("attacher") => Some(Attacher),
        name if name.ends_with("resizer") => Some(Resizer),
        name if name.ends_with("snapshotter") => Some(Driver),
        _ => Some(Provisioner),
    }
}
