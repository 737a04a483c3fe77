//! Turns the templates of a YAML file into what etcd holds.

use std::collections::HashMap;

use anyhow::{Context, Result};
use e2e::{Object, api, merged};
use jiff::{SignedDuration, Timestamp};
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

/// Values for a template's `${NAME}`s. The first of a name counts.
pub type Values<'v> = [(&'v str, &'v str)];

/// One object, as a key and a value of etcd.
pub struct Stored {
    pub key: String,
    pub json: String,
}

struct Template {
    kind: String,
    folder: String,
    is_namespaced: bool,
    json: String,
}

pub struct Templates {
    by_name: HashMap<String, Template>,
    /// Every timestamp: longer ago than any grace period.
    past: String,
}

impl Templates {
    /// With managedFields, as an API server stores objects.
    pub fn managed(yaml: &str) -> Result<Self> {
        Self::new(yaml, with_managed_fields)
    }

    pub fn bare(yaml: &str) -> Result<Self> {
        Self::new(yaml, |object| object)
    }

    fn new(yaml: &str, finish: fn(Value) -> Value) -> Result<Self> {
        let all: Map<String, Value> = serde_saphyr::from_str(yaml)?;
        let by_name = all.keys().map(|name| Ok((name.clone(), Template::new(finish(resolve(&all, name)))?)));
        let past = format!("{:.0}", Timestamp::now() - SignedDuration::from_mins(20));
        Ok(Self { by_name: by_name.collect::<Result<_>>()?, past })
    }

    pub fn kind(&self, template: &str) -> &str {
        &self.by_name[template].kind
    }

    pub fn fill(&self, template: &str, name: &str, values: &Values) -> Result<Stored> {
        let Template { kind, folder, is_namespaced, json: text } = &self.by_name[template];
        let (uid, digest) = (uid(kind, name), digest(name));
        let own = [("name", name), ("uid", &uid), ("digest", &digest), ("past", &self.past)];
        let value = |wanted: &str| {
            let found = own.iter().chain(values).find(|(name, _)| *name == wanted);
            found.map(|(_, value)| *value).with_context(|| format!("{template} needs a value for {wanted}"))
        };
        let mut parts = text.split("${");
        let mut json = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (placeholder, rest) = part.split_once('}').context("a placeholder has no end")?;
            // `"${#NAME}"` stands for JSON that is not a string, and loses its quotes.
            let bare = placeholder.strip_prefix('#');
            let quotes = usize::from(bare.is_some());
            json.truncate(json.len() - quotes);
            json.extend([value(bare.unwrap_or(placeholder))?, &rest[quotes..]]);
        }
        let scope = if *is_namespaced { format!("{}/", value("namespace")?) } else { String::new() };
        Ok(Stored { key: format!("/registry/{folder}/{scope}{name}"), json })
    }
}

fn resolve(all: &Map<String, Value>, name: &str) -> Value {
    let base = all[name]["base"].as_str().map_or(json!({}), |base| resolve(all, base));
    merged(merged(base, all[name].clone()), json!({"base": null}))
}

impl Template {
    fn new(object: Value) -> Result<Self> {
        let kind = object.text("/kind").to_owned();
        let path = api::path(&kind, "", "")?;
        let folder = if kind == "Node" { "minions" } else { path.rsplit('/').next().unwrap_or_default() };
        let object = merged(json!({"metadata": {"uid": "${uid}", "creationTimestamp": "${past}"}}), object);
        Ok(Self {
            kind,
            folder: folder.into(),
            is_namespaced: !object.namespace().is_empty(),
            json: object.to_string(),
        })
    }
}

fn with_managed_fields(object: Value) -> Value {
    let entry = |manager, subresource, fields| {
        json!({
            "manager": manager, "operation": "Update", "apiVersion": object["apiVersion"], "time": "${past}",
            "subresource": subresource, "fieldsType": "FieldsV1", "fieldsV1": fields,
        })
    };
    let declared = merged(object.clone(), json!({"apiVersion": null, "kind": null, "status": null}));
    let mut managers = vec![entry("kube-controller-manager", "", fields_of(&declared))];
    managers.extend(object.get("status").map(|it| entry("kubelet", "status", json!({"f:status": fields_of(it)}))));
    merged(object, json!({"metadata": {"managedFields": managers}}))
}

/// The field set that an API server records for the writer of a value.
fn fields_of(value: &Value) -> Value {
    let keyed = |item: &Value| {
        let key = ["uid", "type", "name"].into_iter().find(|key| item[key].is_string())?;
        Some((format!("k:{}", json!({key: item[key]})), merged(fields_of(item), json!({".": {}}))))
    };
    Value::Object(match value {
        Value::Object(fields) => fields.iter().map(|(name, value)| (format!("f:{name}"), fields_of(value))).collect(),
        Value::Array(items) => items.iter().filter_map(keyed).collect(),
        _ => Map::new(),
    })
}

/// 64 hexadecimal digits that depend on the text alone, so that every run has the same names.
pub fn digest(text: &str) -> String {
    format!("{:x}", Sha256::digest(text))
}

pub fn uid(kind: &str, name: &str) -> String {
    let hex = digest(&format!("{kind}/{name}"));
    [&hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..32]].join("-")
}
