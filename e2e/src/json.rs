//! Short ways to read API objects held as JSON.

use serde_json::Value;

pub trait Object {
    /// The string at a JSON pointer such as `/spec/nodeName`, or `""`.
    fn text(&self, pointer: &str) -> &str;

    /// The array at a JSON pointer, or none.
    fn items(&self, pointer: &str) -> &[Value];

    fn name(&self) -> &str {
        self.text("/metadata/name")
    }

    fn namespace(&self) -> &str {
        self.text("/metadata/namespace")
    }

    fn is_deleting(&self) -> bool {
        !self.text("/metadata/deletionTimestamp").is_empty()
    }

    fn condition(&self, kind: &str) -> Option<&Value> {
        self.items("/status/conditions").iter().find(|condition| condition["type"] == kind)
    }

    fn is_ready(&self) -> bool {
        self.condition("Ready").is_some_and(|condition| condition["status"] == "True")
    }
}

impl Object for Value {
    fn text(&self, pointer: &str) -> &str {
        self.pointer(pointer).and_then(Value::as_str).unwrap_or_default()
    }

    fn items(&self, pointer: &str) -> &[Value] {
        self.pointer(pointer).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }
}

/// Applies a JSON merge patch: objects merge, `null` removes, anything else replaces.
pub fn merged(mut target: Value, patch: Value) -> Value {
    let Value::Object(fields) = patch else { return patch };
    let mut result = target.as_object_mut().map(std::mem::take).unwrap_or_default();
    for (key, value) in fields {
        let old = result.remove(&key).unwrap_or_default();
        if !value.is_null() {
            result.insert(key, merged(old, value));
        }
    }
    Value::Object(result)
}

/// The time in whole seconds, as most API fields hold it.
pub fn now() -> String {
    format!("{:.0}", jiff::Timestamp::now())
}

/// The time in microseconds, as Leases hold it.
pub fn now_micro() -> String {
    format!("{:.6}", jiff::Timestamp::now())
}
