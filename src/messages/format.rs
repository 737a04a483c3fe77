//! The files in `knowledge/`, whose README explains each field. The build script shares this module.

use crate::cause::{Cause, Confidence, Risk, Stage};
use serde::{Deserialize, Deserializer, Serialize, de::DeserializeOwned};
use std::{collections::BTreeMap, fs, path::Path};

#[derive(Serialize, Deserialize)]
pub struct Library {
    pub synonyms: BTreeMap<String, String>,
    pub files: Vec<File>,
}

#[derive(Serialize, Deserialize, Default)]
#[serde(deny_unknown_fields, default)]
pub struct File {
    #[serde(skip)]
    pub name: String,
    pub product: Option<String>,
    pub drivers: Vec<String>,
    pub signs: Vec<String>,
    pub fixes: BTreeMap<Cause, UsualFix>,
    pub entries: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UsualFix {
    pub fix: String,
    pub risk: Option<Risk>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    #[serde(default, deserialize_with = "one_or_more", skip_serializing_if = "Vec::is_empty")]
    pub pattern: Vec<String>,
    #[serde(default, deserialize_with = "one_or_more", skip_serializing_if = "Vec::is_empty")]
    pub code: Vec<String>,
    #[serde(default, deserialize_with = "one_or_more", skip_serializing_if = "Vec::is_empty")]
    pub unless: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stages: Vec<Stage>,
    pub cause: Cause,
    #[serde(default)]
    pub tier: Tier,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confidence: Option<Confidence>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<Weight>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub risk: Option<Risk>,
    #[serde(default, skip_serializing)]
    #[cfg_attr(not(test), allow(dead_code, reason = "for people and tests, and left out of the program"))]
    pub source: String,
    #[serde(default, deserialize_with = "one_or_more", skip_serializing)]
    #[cfg_attr(not(test), allow(dead_code, reason = "for people and tests, and left out of the program"))]
    pub example: Vec<String>,
}

/// How surely an entry's words mean its cause, surest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    #[default]
    Exact,
    General,
    Loose,
    Fallback,
}

/// How much a message tells, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Weight {
    /// Follows from the fault and hides it, like the kubelet's summary or a back-off notice.
    Noise,
    /// A timeout, or an error that is not known.
    Vague,
    /// Names a cause.
    Specific,
}

fn one_or_more<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected text or a list of texts; quote any that holds \": \"")]
    enum Texts {
        One(String),
        More(Vec<String>),
    }
    Ok(match Texts::deserialize(deserializer)? {
        Texts::One(text) => vec![text],
        Texts::More(texts) => texts,
    })
}

#[cfg_attr(not(test), allow(dead_code, reason = "for the build script and the tests"))]
impl Library {
    pub fn read(folder: &Path) -> Result<Self, String> {
        let synonyms = folder.join("synonyms.yaml");
        let listing = fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
        let mut paths: Vec<_> = listing.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| *path != synonyms && path.extension().is_some_and(|it| it == "yaml" || it == "yml"));
        paths.sort();
        let files = paths.iter().map(|path| Ok(File { name: path.display().to_string(), ..parse(path)? }));
        Ok(Self { files: files.collect::<Result<_, String>>()?, synonyms: parse(&synonyms)? })
    }
}

fn parse<T: DeserializeOwned>(path: &Path) -> Result<T, String> {
    let text = fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?;
    serde_saphyr::from_str(&text).map_err(|error| format!("{}: {error}", path.display()))
}
