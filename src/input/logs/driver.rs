//! The log of a CSI driver's own container. Each words it differently, but all name the calls of the specification.

use regex::regex;

use super::{
    calls::Calls,
    entry::Entry,
    report::{Outcome, Report, group},
    wording::{self, Method},
};
use crate::{
    logged::{About, Component, Operation},
    time::Time,
};

#[derive(Default)]
pub struct Driver {
    calls: Calls,
    /// Each call has a last line, so a word of success before it does not end the call.
    logs_answers: bool,
    /// The volume that the line before this one named, and when.
    mentioned: Option<(About, Time)>,
}

impl Driver {
    pub fn read(&mut self, entry: &Entry, at: Time) -> Option<Report> {
        regex!("(?i-u)rpc|volume|mount|disk|Req-ID|handl|method|^panic: ").is_match(&entry.whole).then_some(())?;
        let tags = regex!(r"(?-u)^(?:\[ID:\d+\] |ID: \d+ (?:Req-ID: [!-~]+ )?)?").find(&entry.message)?.as_str();
        let id = [group(tags, regex!("ID: ?([0-9]+)")), entry.value(&["TraceId", "requestID"])].concat();
        let (text, method) = (&entry.message[tags.len()..], wording::method(entry));
        let about = wording::names(entry, method);
        let before = self.mentioned.take().filter(|(_, then)| at.since(*then).as_secs() < 2).map(|(about, _)| about);
        // A sidecar logs its calls too, without a level: an answer, and then an error that may be nil.
        let is_caller = entry.file == "connection.go";
        let is_nil = text == "GRPC error: <nil>";
        let is_failure = entry.is_error || text.starts_with("GRPC error") || text.starts_with("handler error");
        let is_failure = !is_nil && (is_failure || entry.error().is_some() && (is_caller || method.is_some()));
        let (outcome, about) = if is_failure {
            self.failure(entry, text, &id, about, before, at)?
        } else if text.starts_with("GRPC request") {
            self.logs_answers = true;
            self.calls.describe(&id, &about);
            (Outcome::Mentioned, about)
        } else if is_nil || wording::is_answer(text) && !(is_caller && entry.value(&["err"]).is_empty()) {
            self.logs_answers = true;
            let call = self.calls.end(&id, &About::default(), at)?;
            (Outcome::Succeeded(call.operation?), call.about)
        } else if let Some(operation) = wording::success(entry, text, method) {
            let call = self.calls.find(&id, &about, at).map(|call| call.about.clone());
            let is_nameless = about.handle.is_empty() && about.pv.is_empty();
            let about = about.or(&call.or(before.filter(|_| is_nameless)).unwrap_or_default());
            if !self.logs_answers {
                self.calls.forget(&about);
            }
            (Outcome::Succeeded(operation), about)
        } else if let Some(Method(operation)) = method.filter(|_| wording::is_call(text, self.logs_answers)) {
            self.calls.begin(&id, operation, about.clone(), at);
            (Outcome::Mentioned, about)
        } else {
            self.mentioned = (!about.ids().is_empty()).then_some((about, at));
            return None;
        };
        Some(outcome.of(Component::Driver, about))
    }

    fn failure(
        &mut self,
        entry: &Entry,
        text: &str,
        id: &str,
        about: About,
        before: Option<About>,
        at: Time,
    ) -> Option<(Outcome, About)> {
        let (method, is_last) = (wording::method(entry), wording::ends_call(text));
        let call = if is_last { self.calls.end(id, &about, at) } else { self.calls.find(id, &about, at).cloned() };
        let message = wording::error(entry, text, is_last);
        let is_of_call = is_last || method.is_some() || !id.is_empty() && call.is_some();
        (is_of_call || wording::is_of_volumes(entry)).then_some(())?;
        // No Pod waits for this call, so its error is understood and of no concern.
        if call.as_ref().is_some_and(|call| call.operation.is_none()) && method.is_none_or(|it| it.0.is_none()) {
            return Some((Outcome::Mentioned, About::default()));
        }
        let stated = method.or(call.as_ref().map(|call| Method(call.operation)));
        let operation =
            stated.or_else(|| wording::guess(entry, &message)).map_or(Some(Operation::Unstated), |it| it.0)?;
        let about = match call {
            Some(call) => about.or(&call.about),
            None if about.ids().is_empty() => about.or(&before.unwrap_or_default()),
            None => about,
        };
        // Many a program speaks gRPC.
        let is_placed = operation != Operation::Unstated
            || !about.ids().is_empty()
            || text.starts_with("GRPC error")
            || is_last && message.contains("volume");
        is_placed.then(|| (Outcome::failed(operation, &message), about))
    }
}
