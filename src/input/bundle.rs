//! Where a troubleshoot.sh support bundle keeps each kind.

use std::path::Path;

use crate::kind::Kind;

const RESOURCES: &str = "cluster-resources";

/// A file of a bundle that holds the complete list of one kind.
#[derive(Clone, Debug)]
pub struct Member {
    pub kind: Kind,
    pub namespace: Option<String>,
}

/// The folder of the bundle whose `cluster-resources` holds this file.
pub fn root(file: &Path) -> Option<&Path> {
    file.ancestors().skip(1).find(|folder| folder.ends_with(RESOURCES))?.parent()
}

pub fn member(file: &Path) -> Option<Member> {
    let stem = file.file_name()?.to_str()?.strip_suffix(".json")?;
    let folder = file.parent()?;
    if folder.ends_with(RESOURCES) {
        return kind(stem).filter(|kind| !kind.is_namespaced()).map(|kind| Member { kind, namespace: None });
    }
    let kind = kind(folder.file_name()?.to_str()?).filter(|kind| kind.is_namespaced())?;
    folder.parent()?.ends_with(RESOURCES).then(|| Member { kind, namespace: Some(stem.to_owned()) })
}

fn kind(name: &str) -> Option<Kind> {
    match name {
        "pvcs" => Some(Kind::PersistentVolumeClaim),
        "pvs" => Some(Kind::PersistentVolume),
        // Holds only the namespaces that were collected.
        "namespaces" => None,
        _ => Kind::ALL.iter().copied().find(|kind| kind.plural() == name.replace('-', "")),
    }
}
