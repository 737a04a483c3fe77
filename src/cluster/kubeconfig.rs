//! Reads kubeconfig files by kubectl's rules.
//!
//! kube's reader fails on a missing file or on a flaw in an entry that is not used, and takes a blank field for a value.

use crate::text;
use anyhow::{Context as _, anyhow, bail};
use kube::config::{AuthInfo, Cluster, Context};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use serde_saphyr::DuplicateKeyPolicy;
use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
};

/// Relative to the file that names them.
const PATH_FIELDS: [&str; 4] = ["certificate-authority", "client-certificate", "client-key", "tokenFile"];
const BASE64_FIELDS: [&str; 3] = ["certificate-authority-data", "client-certificate-data", "client-key-data"];

/// One context, with its cluster and user.
pub struct Chosen {
    pub namespace: Option<String>,
    pub cluster: Cluster,
    pub user: AuthInfo,
}

/// YAML documents with their files. The first that has a setting or an entry wins.
struct Documents(Vec<(PathBuf, Value)>);

/// `None` if no context is asked for and none is current.
pub fn choose(file: Option<&Path>, context: Option<&str>) -> anyhow::Result<Option<Chosen>> {
    let documents = Documents::read(file)?;
    let current = documents.0.iter().filter_map(|(_, document)| word(&document["current-context"]));
    let Some(name) = context.map(str::to_owned).into_iter().chain(current).next() else { return Ok(None) };
    let Some(context) = documents.entry::<Context>("context", &name)? else {
        bail!("the kubeconfig has no context {}; `kubectl config get-contexts` lists them", text::name(&name));
    };
    let Some(cluster) = documents.entry("cluster", &context.cluster)? else {
        bail!("the kubeconfig lacks the cluster of context {}; check KUBECONFIG", text::name(&name));
    };
    let user = documents.entry("user", &context.user.unwrap_or_default())?.unwrap_or_default();
    Ok(Some(Chosen { namespace: context.namespace, cluster, user }))
}

impl Documents {
    fn read(explicit: Option<&Path>) -> anyhow::Result<Self> {
        let paths: Vec<PathBuf> = match (explicit, std::env::var_os("KUBECONFIG").filter(|list| !list.is_empty())) {
            (Some(path), _) => vec![path.into()],
            (None, Some(list)) => std::env::split_paths(&list).collect(),
            (None, None) => std::env::home_dir().map(|home| home.join(".kube").join("config")).into_iter().collect(),
        };
        let mut documents = Vec::new();
        for path in paths {
            let bytes = match std::fs::read(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound && explicit.is_none() => continue,
                read => read.with_context(|| format!("cannot read {}", path.display()))?,
            };
            documents.extend(parse(&path, &bytes)?.into_iter().map(|document| (path.clone(), document)));
        }
        Ok(Self(documents))
    }

    /// `kind` is `context`, `cluster` or `user`.
    fn entry<T: DeserializeOwned>(&self, kind: &str, name: &str) -> anyhow::Result<Option<T>> {
        let found = self.0.iter().find_map(|(path, document)| {
            let entries = document[format!("{kind}s")].as_array()?;
            Some((path, &entries.iter().find(|entry| word(&entry["name"]).unwrap_or_default() == name)?[kind]))
        });
        let Some((path, entry)) = found else { return Ok(None) };
        let mut fields = entry.as_object().cloned().unwrap_or_default();
        tidy(&mut fields, path.parent().unwrap_or(path));
        // serde's message would quote the value, which can be a secret.
        serde_json::from_value(fields.into()).map(Some).map_err(|_| {
            let (name, path) = (text::name(name), path.display());
            anyhow!("{kind} {name} in {path} lacks a field, or has one of the wrong type; mend it")
        })
    }
}

fn parse(path: &Path, bytes: &[u8]) -> anyhow::Result<Vec<Value>> {
    // This follows a byte order mark, which PowerShell writes.
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let options = serde_saphyr::options! { duplicate_keys: DuplicateKeyPolicy::LastWins };
    let documents: Vec<Value> = serde_saphyr::from_multiple_with_options(&text, options).map_err(|error| {
        let line = error.location().map(|at| format!(" at line {}", at.line())).unwrap_or_default();
        anyhow!("{} is not valid YAML{line}; mend it", path.display())
    })?;
    if documents.iter().any(|document| !document.is_object() && !document.is_null()) {
        bail!("{} is not a kubeconfig; check KUBECONFIG or --kubeconfig", path.display());
    }
    Ok(documents)
}

/// A scalar that is not blank.
fn word(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned).or(value.as_number().map(ToString::to_string)).filter(|word| !word.is_empty())
}

/// Brings an entry into the form that kube expects.
fn tidy(fields: &mut Map<String, Value>, folder: &Path) {
    fields.retain(|_, value| !value.is_null() && *value != "");
    for (name, value) in fields {
        let Some(text) = word(value) else {
            value.as_object_mut().filter(|_| name != "config").into_iter().for_each(|inner| tidy(inner, folder));
            continue;
        };
        // A bare command is looked up on the PATH.
        let is_path = PATH_FIELDS.contains(&&**name) || name == "command" && text.contains(std::path::is_separator);
        *value = match () {
            () if is_path => folder.join(text).to_string_lossy().into(),
            () if BASE64_FIELDS.contains(&&**name) => text.split_whitespace().collect::<String>().into(),
            () => text.into(),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error(content: &[u8]) -> String {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, content).unwrap();
        choose(Some(file.path()), Some("c")).err().map(|error| format!("{error:#}")).unwrap_or_default()
    }

    #[test]
    fn a_broken_file_is_named_and_not_quoted() {
        let start = "contexts: [{name: c, context: {cluster: c, user: u}}]\nclusters: [{name: c}]\n";
        for (rest, expected) in [
            ("users: [{name: u, user: {token: s3cr3t, ]", "at line 3"),
            ("users: [{name: u, user: {exec: s3cr3t}}]", "user u in"),
        ] {
            let error = error(format!("{start}{rest}").as_bytes());
            assert!(error.contains(expected) && !error.contains("s3cr3t"), "{error}");
        }
        assert!(error(b"\xff\xfea\0b").contains("is not a kubeconfig"));
    }
}
