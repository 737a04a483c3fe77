//! What stands for a name or namespace that the input does not show.
//!
//! No object can be called so, nobody takes it for a name, and `command!` keeps it out of commands.

/// For a name, or a namespace.
pub const NOT_SHOWN: &str = "(not shown)";

/// For the first, second… object of a kind that has no name.
pub fn numbered(number: usize) -> String {
    if number == 1 { NOT_SHOWN.into() } else { known_by(&format!("no. {number}")) }
}

/// For an object that is known by something else, such as `UID 0e35…` or `volume pvc-1`.
pub fn known_by(clue: &str) -> String {
    format!("(not shown; {clue})")
}

/// Also true of a word that was built from a stand-in.
pub fn is_stand_in(word: &str) -> bool {
    word.contains("(not shown")
}
