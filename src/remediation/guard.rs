//! What the guards of all actions are written with.

/// The reason of the first guard that refuses. Each is worded to follow "Refused:".
pub fn first_of<const N: usize>(guards: [(bool, String); N]) -> Option<String> {
    guards.into_iter().find(|(refuses, _)| *refuses).map(|(_, reason)| reason)
}

/// Follows the name of whatever has opted out.
pub const OPTED_OUT: &str = "has the annotation volumedoctor.dev/remediation: disabled";
