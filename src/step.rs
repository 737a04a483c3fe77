//! A step that a person can take, and the only way to build its command.

use crate::{
    cause::Risk,
    invocation::{shell_word, spell},
    unshown,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// One thing to do about a finding.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Step {
    /// What to do, and what to look for.
    pub description: String,
    /// A shell command that does it, built from object fields only.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    /// The worst that this step can do: None, Downtime or DataLoss.
    pub risk: Risk,
}

impl Step {
    pub fn new(description: impl Into<String>) -> Self {
        Self { description: description.into(), command: None, risk: Risk::None }
    }

    /// Adds the command, if there is one: `command!` gives none when an argument is missing or unfit.
    pub fn run(self, command: Option<String>) -> Self {
        Self { command, ..self }
    }

    /// Leaves the namespace to the user's context.
    pub fn drop_namespace(&mut self, namespace: &str) {
        let Some(command) = self.command.take() else { return };
        let (mut words, mut kept) = (shell_words(&command).peekable(), Vec::new());
        while let Some(word) = words.next() {
            if word != "-n" || words.next_if_eq(&namespace).is_none() {
                kept.push(word);
            }
        }
        self.command = Some(kept.join(" "));
    }

    pub fn risking(self, risk: Risk) -> Self {
        Self { risk, ..self }
    }
}

/// Fills each `{}` with a shell-quoted argument, and gives `None` if one cannot stand in a command.
macro_rules! command {
    ($template:literal $(, $argument:expr)* $(,)?) => {
        $crate::step::fill($template, &[$(::std::convert::AsRef::<str>::as_ref(&$argument)),*])
    };
}
pub(crate) use command;

pub fn merge_patch(kind: &str, namespace: &str, name: &str, patch: &str) -> Option<String> {
    command!("kubectl patch {}/{} -n {} --type=merge -p {}", kind, name, namespace, patch)
}

/// Puts the words, quoted, in place of each `{}`, and names the programs as the user runs them.
pub fn fill(template: &str, words: &[&str]) -> Option<String> {
    debug_assert_eq!(template.matches("{}").count(), words.len(), "{template}");
    let mut parts = template.split("{}").map(|part| spell(part, template));
    let start = parts.next()?.into_owned();
    parts.zip(words).try_fold(start, |command, (part, word)| match command.strip_suffix(" -n ") {
        // The user's context has a namespace, and is more likely right than a guess.
        Some(command) if *word == unshown::NOT_SHOWN => Some(format!("{command}{part}")),
        _ => Some(command + &quote(word)? + &part),
    })
}

const LONGEST_ARGUMENT: usize = 600;

/// One shell word. Refuses what quoting cannot make safe: nothing at all, a flag, control characters, or a flood.
fn quote(word: &str) -> Option<Cow<'_, str>> {
    let printable = word.chars().all(|c| c == ' ' || c.is_ascii_graphic());
    if word.is_empty() || word.starts_with('-') || word.len() > LONGEST_ARGUMENT || !printable {
        return None;
    }
    (!unshown::is_stand_in(word)).then(|| shell_word(word))
}

/// Splits at the spaces that are not quoted.
fn shell_words(command: &str) -> impl Iterator<Item = &str> {
    let (mut is_quoted, mut is_escaped) = (false, false);
    command.split(move |c| {
        is_quoted ^= c == '\'' && !is_escaped;
        is_escaped = c == '\\' && !is_quoted;
        c == ' ' && !is_quoted
    })
}

#[cfg(test)]
mod tests {
    use super::Step;

    #[test]
    fn a_namespace_is_dropped_but_not_from_a_value() {
        let mut step = Step::new("").run(command!("kubectl get {} -n a && kubectl get x -n a", "it's -n a b"));
        step.drop_namespace("a");
        assert_eq!(step.command.as_deref(), Some(r"kubectl get 'it'\''s -n a b' && kubectl get x"));
    }

    #[test]
    fn what_the_input_does_not_show_stays_out_of_commands() {
        use crate::unshown::{NOT_SHOWN, known_by};
        assert_eq!(command!("kubectl get {} -n {} -w", "pods", NOT_SHOWN).as_deref(), Some("kubectl get pods -w"));
        for name in [NOT_SHOWN.into(), known_by("UID 1"), format!("involvedObject.name={NOT_SHOWN}")] {
            assert_eq!(command!("kubectl get {} -n {}", name, "shop"), None);
        }
    }

    #[test]
    fn arguments_are_quoted() {
        assert_eq!(command!("kubectl get pod {}", "web-1").as_deref(), Some("kubectl get pod web-1"));
        assert_eq!(command!("echo {}", "$(reboot) it's").as_deref(), Some(r"echo '$(reboot) it'\''s'"));
    }

    #[test]
    fn an_unfit_argument_gives_no_command() {
        for word in ["", "--all", "a\nb", "\u{1b}[2J", "a\u{202e}b", &"x".repeat(1000)] {
            assert_eq!(command!("kubectl delete pod {}", word), None, "{word:?}");
        }
    }
}
