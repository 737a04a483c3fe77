//! A sidecar that Kubernetes does not let take its Lease, list what it works on, or register its driver. It then does nothing at all.

use regex::regex;

use super::{
    entry::Entry,
    report::{Outcome, Report, group},
    wording,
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
    if let Some(outcome) = registration(entry) {
        return Some(outcome.of(Registrar, About::default()));
    }
    regex!(r"^(?:reflector|leaderelection)\.go$").is_match(&entry.file).then_some(())?;
    let known = known.or_else(|| named_in(&entry.whole));
    let (component, resource) = forbidden(text, known).or_else(|| Some((known?, unserved(entry, text)?)))?;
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
        Kubelet | ControlPlane | Registrar | Driver => &[],
    };
    needed.contains(&&*resource).then(|| Outcome::failed(Operation::Start, text).of(component, About::default()))
}

fn forbidden(text: &str, known: Option<Component>) -> Option<(Component, String)> {
    text.contains("forbidden").then_some(())?;
    let Forbidden { account, resource, .. } = messages::forbidden(text)?;
    account.starts_with("system:serviceaccount:").then_some(())?;
    let is_storage = regex!("csi|provisioner|storage").is_match(account);
    let component = known.or(match resource {
        _ if !is_storage || text.contains("snapshotter") => None,
        "volumeattachments" => Some(Attacher),
        _ => Some(Provisioner),
    })?;
    Some((component, resource.into()))
}

/// The resource that it asks for in a version which the cluster does not serve.
fn unserved(entry: &Entry, text: &str) -> Option<String> {
    text.contains("the server could not find the requested resource").then_some(())?;
    Some(match group(text, regex!(r"(?-u)[Ff]ailed to list \*\w+\.(\w+)")).to_ascii_lowercase() {
        _ if entry.file == "leaderelection.go" => "leases".into(),
        kind if kind.ends_with("class") => kind + "es",
        kind => kind + "s",
    })
}

/// The kubelet's answer to node-driver-registrar.
fn registration(entry: &Entry) -> Option<Outcome> {
    if entry.message.starts_with("Registration process failed with error") {
        return Some(Outcome::failed(Operation::Start, &wording::error(entry, &entry.message, false)));
    }
    regex!(r#"^Received NotifyRegistrationStatus call.*[Rr]egistered"?: ?true"#)
        .is_match(&entry.whole)
        .then_some(Outcome::Past(&[Operation::Start]))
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
