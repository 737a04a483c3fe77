//! The modules under test, included by path so that fuzzing does not build the Kubernetes client.

// The macros that these modules share with the rest of the product have no user here.
#[allow(unused_imports)]
#[path = "../../../src/cause.rs"]
pub mod cause;
#[path = "../../../src/input/mod.rs"]
pub mod input;
#[path = "../../../src/invocation.rs"]
pub mod invocation;
#[allow(unused_imports)]
#[path = "../../../src/kind.rs"]
pub mod kind;
#[path = "../../../src/logged.rs"]
pub mod logged;
#[path = "../../../src/messages/mod.rs"]
pub mod messages;
#[path = "../../../src/only.rs"]
pub mod only;
#[path = "../../../src/refused_claim.rs"]
pub mod refused_claim;
#[path = "../../../src/runtime_error.rs"]
pub mod runtime_error;
#[path = "../../../src/time.rs"]
pub mod time;
#[path = "../../../src/unshown.rs"]
pub mod unshown;

use serde::de::IgnoredAny;
use serde_json::Value;

use crate::kind::Kind;

/// Reads `bytes` as `diagnose -f -` does, and checks what must hold for any input.
pub fn read(mut bytes: &[u8]) {
    let now = jiff::Timestamp::constant(1_800_000_000, 0);
    let mut checker = Checker::default();
    let said = input::read_from("input", &mut bytes, now, &mut checker).unwrap_or_else(|error| vec![error.to_string()]);
    assert!(!said.concat().contains(char::is_control), "{said:?}");
    for trouble in checker.0.finish(now.into()) {
        let is_sound = |error: &logged::LoggedError| !error.message.is_empty() && error.first <= error.last;
        assert!(!trouble.errors.is_empty() && trouble.errors.iter().all(is_sound), "{trouble:?}");
    }
}

#[derive(Default)]
struct Checker(input::logs::Ledger);

impl input::Sink for Checker {
    fn object(&mut self, _: Kind, json: &str) -> Result<(), String> {
        serde_json::from_str(json).map(|IgnoredAny| ()).map_err(|error| error.to_string())
    }

    fn listed(&mut self, _: Kind, _: Option<&str>) {}

    fn pasted(&mut self, kind: Kind, json: &str) -> Result<(), String> {
        let object: Value = serde_json::from_str(json).expect("a pasted object is JSON");
        assert_eq!(object["kind"], kind.name());
        assert!(object["metadata"]["name"].as_str().is_some_and(|name| !name.is_empty()), "{json}");
        let times = [&object["firstTimestamp"], &object["lastTimestamp"], &object["metadata"]["creationTimestamp"]];
        let [first, last, _] = times.map(|time| time.as_str().map(|time| time.parse::<jiff::Timestamp>().unwrap()));
        assert!(first <= last, "{json}");
        Ok(())
    }

    fn ledger(&mut self) -> &mut input::logs::Ledger {
        &mut self.0
    }

    fn progress(&mut self, _: &str, _: u64, _: Option<u64>) {}
}
