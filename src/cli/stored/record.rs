//! A stored diagnosis. Whoever may write one chose its text, so it is made safe here, and its commands are never read.

use crate::{
    api::{Evidence, ObjectRef, Remediation, SharedFate},
    cause::{Cause, Confidence, Outlook, Risk, Stage},
    model::{Key, Name, Uid},
    step::Step,
    text,
    time::Time,
    walk::Subject,
    wording::Root,
};
use serde::Deserialize;
use serde_json::{Value, json};

/// Of findings, of one finding's facts and steps, and of a plan's lines.
const MOST_ITEMS: usize = 16;
const LONGEST_TEXT: usize = 1000;

#[derive(Clone)]
pub struct Stored {
    /// The diagnosis's own.
    pub key: Key,
    pub subject: Subject,
    pub uid: Uid,
    pub outlook: Outlook,
    pub expected_by: Option<Time>,
    pub since: Option<Time>,
    pub incident: Name,
    pub fate: Option<SharedFate>,
    pub remediation: Option<Remediation>,
    pub main: StoredFinding,
    pub others: Vec<StoredFinding>,
}

#[derive(Clone)]
pub struct StoredFinding {
    /// Unknown also for a code of a later version.
    pub cause: Cause,
    pub code: Name,
    pub stage: Stage,
    pub confidence: Confidence,
    pub summary: String,
    pub volume: Name,
    pub claim: Name,
    pub persistent_volume: Name,
    pub driver: Name,
    pub root: Option<Root>,
    pub evidence: Vec<Evidence>,
    /// Without their commands, and without the last, which only verifies.
    pub steps: Vec<Step>,
}

impl Stored {
    /// `None` for one that has no status yet, or makes no sense to this version.
    pub fn new(diagnosis: &Value) -> Option<Self> {
        let (about, status) = (&diagnosis["spec"]["subject"], &diagnosis["status"]);
        let mut findings = items(&status["findings"]).map(StoredFinding::new);
        let fate = SharedFate::deserialize(&status["sharedFate"]).ok();
        Some(Self {
            key: key(&diagnosis["metadata"]),
            subject: Subject::from_reference(&ObjectRef::deserialize(about).ok()?)?,
            uid: Uid::new(about["uid"].as_str().filter(|uid| !uid.is_empty())?),
            outlook: Outlook::deserialize(&status["outlook"]).unwrap_or(Outlook::Unknown),
            expected_by: status["expectedBy"].as_str().and_then(Time::parse),
            since: status["stuckSince"].as_str().and_then(Time::parse),
            incident: name(&status["incident"]),
            fate: fate.map(|it| SharedFate { name: sentence(&it.name), message: sentence(&it.message), ..it }),
            remediation: Remediation::deserialize(&status["remediation"]).ok().map(remediation),
            main: findings.next()??,
            others: findings.flatten().collect(),
        })
    }
}

impl StoredFinding {
    fn new(finding: &Value) -> Option<Self> {
        let code = finding["cause"].as_str().filter(|code| !code.is_empty())?;
        let fact = |it: &Value| {
            let (kind, name) = (name(&it["object"]["kind"]).to_string(), name(&it["object"]["name"]).to_string());
            Some(Evidence {
                object: ObjectRef { kind, name, ..Default::default() },
                fact: sentence(it["fact"].as_str()?),
            })
        };
        let step = |it: &Value| {
            let risk = Risk::deserialize(&it["risk"]).unwrap_or(Risk::DataLoss);
            Some(Step::new(sentence(it["description"].as_str()?)).risking(risk))
        };
        let steps = finding["steps"].as_array().map_or(0, Vec::len).saturating_sub(1);
        Some(Self {
            cause: Cause::deserialize(json!(code)).unwrap_or(Cause::Unknown),
            code: Name::new(&text::shorten(code, 60)),
            stage: Stage::deserialize(&finding["stage"]).ok()?,
            confidence: Confidence::deserialize(&finding["confidence"]).unwrap_or(Confidence::Possible),
            summary: sentence(finding["summary"].as_str()?),
            volume: name(&finding["volume"]),
            claim: name(&finding["claim"]),
            persistent_volume: name(&finding["persistentVolume"]),
            driver: name(&finding["driver"]),
            root: Root::new(&name(&finding["root"]["kind"]), key(&finding["root"])),
            evidence: items(&finding["evidence"]).filter_map(fact).collect(),
            steps: items(&finding["steps"]).take(steps).map_while(step).collect(),
        })
    }

    /// Whether the controller names a cause, be it one that this version does not know.
    pub fn names_cause(&self) -> bool {
        self.code != Cause::Unknown.code()
    }
}

fn remediation(stored: Remediation) -> Remediation {
    Remediation {
        policy: text::name(&stored.policy).into(),
        plan_id: stored.plan_id.as_deref().map(|id| text::name(id).into()),
        message: stored.message.lines().take(MOST_ITEMS).map(sentence).collect::<Vec<_>>().join("\n"),
        ..stored
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten().take(MOST_ITEMS)
}

fn name(value: &Value) -> Name {
    Name::new(value.as_str().unwrap_or(""))
}

fn key(object: &Value) -> Key {
    Key::new(&name(&object["namespace"]), &name(&object["name"]))
}

fn sentence(raw: &str) -> String {
    text::shorten(&text::message(raw), LONGEST_TEXT).into_owned()
}
