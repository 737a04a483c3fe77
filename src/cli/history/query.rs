//! What the user asks for, and whether an incident is part of it.

use super::record::{Object, Record, word};
use crate::{cli::extent::kind_named, kind::Kind, text, time::parse_duration};
use anyhow::{bail, ensure};
use std::{fmt, str::FromStr, time::Duration};

/// The most that `affected.namespaces` holds.
pub const MOST_NAMESPACES: usize = 500;

pub enum Wanted {
    All,
    Incident(String),
    Namespace(String),
    Object(Target),
}

impl Wanted {
    pub fn parse(first: Option<&str>, second: Option<&str>) -> anyhow::Result<Self> {
        let Some(first) = first else { return Ok(Self::All) };
        let (kind, name) = match (first.split_once('/'), second) {
            (Some(_), Some(_)) => bail!("give one target, as KIND/NAME or as KIND NAME"),
            (Some(both), None) => both,
            (None, Some(name)) => (first, name),
            (None, None) => ("vinc", first),
        };
        let kind = kind.split('.').next().unwrap_or(kind);
        // An incident's name goes into a field selector, where a comma would start another term.
        let is_fit = |part: &str| !part.is_empty() && !part.contains('/') && word(part) == part;
        ensure!(
            is_fit(kind) && is_fit(name),
            "cannot look up \"{}\": expected an incident's name, or KIND/NAME such as deployment/web, with any \
             namespace in -n",
            text::name(&[Some(first), second].into_iter().flatten().collect::<Vec<_>>().join(" "))
        );
        const MORE_KINDS: [(&str, &str); 3] =
            [("VolumeIncident", "vinc"), ("StorageClass", "sc"), ("CSIDriver", "csidriver")];
        let more = MORE_KINDS.into_iter().find(|(full, short)| kind.eq_ignore_ascii_case(short) || spells(kind, full));
        Ok(match kind_named(kind).or(more.map(|(full, _)| full)) {
            Some("VolumeIncident") => Self::Incident(name.into()),
            Some("Namespace") => Self::Namespace(name.into()),
            known => Self::Object(Target {
                kind: known.unwrap_or(kind).into(),
                is_known: known.is_some(),
                name: name.into(),
            }),
        })
    }
}

/// In any case, singular or plural.
fn spells(typed: &str, kind: &str) -> bool {
    typed.to_lowercase().strip_prefix(&kind.to_lowercase()).is_some_and(|ending| ["", "s", "es"].contains(&ending))
}

pub struct Target {
    /// As typed, unless it is known: any custom resource that owns Pods is a workload.
    pub kind: String,
    pub is_known: bool,
    pub name: String,
}

impl Target {
    pub fn has_kind_of(&self, object: &Object) -> bool {
        spells(&self.kind, &object.kind)
    }

    pub fn built_in(&self) -> Option<Kind> {
        Kind::identify(&self.kind, None)
    }

    fn can_be_blocked(&self) -> bool {
        !matches!(self.built_in(), Some(Kind::Node | Kind::CSIDriver | Kind::StorageClass))
    }
}

#[derive(Clone)]
pub struct Since {
    pub period: Duration,
    typed: String,
}

impl FromStr for Since {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let period = match text.split_once('d') {
            Some((days, rest)) => days.parse::<u32>().ok().and_then(|days| {
                let rest = parse_duration(if rest.is_empty() { "0" } else { rest }).ok()?;
                Duration::from_secs(u64::from(days) * 86_400).checked_add(rest)
            }),
            None => parse_duration(text).ok(),
        };
        let period = period.ok_or("expected a duration like 90m, 24h or 30d")?;
        Ok(Self { period, typed: if period.is_zero() { "0s".into() } else { text::message(text) } })
    }
}

impl fmt::Display for Since {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.typed)
    }
}

pub struct Filter {
    /// Empty for all.
    pub namespace: String,
    pub target: Option<Target>,
    pub since: Since,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fit {
    Yes,
    /// It would be in the part of a list that was cut off.
    Perhaps,
    /// It would fit with -A.
    Elsewhere,
    No,
}

impl Filter {
    pub fn new(namespace: &str, target: Option<Target>, since: Since) -> Self {
        let is_global = target.as_ref().and_then(Target::built_in).is_some_and(|kind| !kind.is_namespaced());
        Self { namespace: if is_global { String::new() } else { word(namespace) }, target, since }
    }

    pub fn includes(&self, namespace: &str) -> bool {
        self.namespace.is_empty() || self.namespace == namespace
    }

    /// Whatever its age.
    pub fn fit(&self, record: &Record) -> Fit {
        let mut namespaces = record.namespaces.iter().chain(record.objects().map(|object| &object.namespace));
        let touches = namespaces.any(|namespace| self.includes(namespace));
        let may_touch = touches || record.namespaces.len() >= MOST_NAMESPACES;
        let Some(target) = &self.target else {
            return match (touches, may_touch) {
                (true, _) => Fit::Yes,
                (_, true) => Fit::Perhaps,
                _ => Fit::Elsewhere,
            };
        };
        let named: Vec<_> = record.objects().filter(|it| it.name == target.name && target.has_kind_of(it)).collect();
        if named.iter().any(|object| object.namespace.is_empty() || self.includes(&object.namespace)) {
            Fit::Yes
        } else if record.has_more_workloads && may_touch && target.can_be_blocked() {
            Fit::Perhaps
        } else if named.is_empty() {
            Fit::No
        } else {
            Fit::Elsewhere
        }
    }
}
