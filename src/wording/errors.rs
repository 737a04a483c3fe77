//! Error messages as evidence.

use super::finding::{Finding, evidence};
use crate::{
    api::Evidence,
    facts::{ErrorHistory, ErrorMessage},
    logged::LOG,
    messages,
};

const TIMELINE_LENGTH: usize = 4;

impl ErrorMessage<'_> {
    pub fn quoted(&self, lead: &str) -> Evidence {
        self.cited(format!("{lead}: {}", self.gist(900)))
    }

    /// A fact about the object or the log that has the message.
    pub fn cited(&self, fact: impl Into<String>) -> Evidence {
        match self.log {
            Some(trouble) => evidence(LOG, trouble.component.name(), fact),
            None => evidence(self.kind, &self.name, fact),
        }
    }
}

impl Finding {
    pub fn with_request_id_of(self, error: Option<&ErrorMessage>) -> Self {
        Self { request_id: error.and_then(|error| messages::request_id(error.message)).map(str::to_owned), ..self }
    }
}

impl ErrorHistory<'_> {
    /// The deciding message, then the others that say something else, oldest first.
    pub fn evidence(&self) -> Vec<Evidence> {
        let mut seen = vec![self.decisive.gist(300)];
        let mut timeline = Vec::new();
        for error in &self.rest {
            let (gist, lead) = (error.gist(300), self.lead(error));
            if !seen.contains(&gist) {
                timeline.push(evidence(error.kind, &error.name, format!("{lead}: {gist}")));
                seen.push(gist);
            }
        }
        let recent = timeline.split_off(timeline.len().saturating_sub(TIMELINE_LENGTH));
        std::iter::once(self.decisive.quoted("reports")).chain(recent).collect()
    }

    /// By when each began, since they take turns at being the latest.
    fn lead(&self, error: &ErrorMessage) -> &'static str {
        match &self.decisive {
            decisive if error.stage > decisive.stage => "also",
            decisive if error.first > decisive.first => "later",
            _ => "earlier",
        }
    }
}
