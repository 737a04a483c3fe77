//! How the user ran us, so that a printed command runs the same program, on the same cluster, as the same user.

use std::{borrow::Cow, fmt, sync::OnceLock};

const PROGRAM: &str = "volume-doctor";
const PLUGIN: &str = "kubectl volume-doctor";
/// Our commands that read no cluster.
const LOCAL_COMMANDS: [&str; 2] = ["explain", "crds"];

static ADOPTED: OnceLock<Invocation> = OnceLock::new();

/// A flag's name and its value.
pub type Flag = (&'static str, String);

#[derive(Default, PartialEq)]
pub struct Invocation {
    pub is_plugin: bool,
    /// The flags that chose the cluster.
    pub cluster: Vec<Flag>,
    /// The flags that chose whom to impersonate.
    pub identity: Vec<Flag>,
}

pub fn program(is_plugin: bool) -> &'static str {
    if is_plugin { PLUGIN } else { PROGRAM }
}

impl Invocation {
    /// Makes it apply to every command that this process builds. The controller adopts none: a status is for everyone.
    pub fn adopt(self) {
        if self != Self::default() {
            ADOPTED.get_or_init(|| self);
        }
    }

    fn spell(&self, part: &str, template: &str) -> String {
        // A second --as would replace the user, and keep the first one's groups.
        let identity = if template.contains(" --as ") { &[] } else { &self.identity[..] };
        let (mut spelled, mut previous) = (Vec::new(), "");
        for word in part.split(' ') {
            spelled.push(Cow::from(if word == PROGRAM { program(self.is_plugin) } else { word }));
            // kubectl takes no flag before a plugin's name, so ours come after the command.
            if word == "kubectl" || previous == PROGRAM && !LOCAL_COMMANDS.contains(&word) {
                spelled.extend(self.cluster.iter().chain(identity).map(|(name, value)| {
                    format!("{name}{}{}", if value.starts_with('-') { '=' } else { ' ' }, shell_word(value)).into()
                }));
            }
            previous = word;
        }
        spelled.join(" ")
    }
}

/// A part of a command's template, in which the words `kubectl` and `volume-doctor` stand for the programs as the user
/// runs them. No value may have been filled in yet.
pub fn spell<'p>(part: &'p str, template: &str) -> Cow<'p, str> {
    ADOPTED.get().map_or(part.into(), |invocation| invocation.spell(part, template).into())
}

/// A command without arguments from elsewhere, for use in a sentence.
pub struct Spelled(pub &'static str);

impl fmt::Display for Spelled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&spell(self.0, self.0))
    }
}

/// Quotes a text unless a shell takes it as it is.
pub fn shell_word(text: &str) -> Cow<'_, str> {
    if !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_./:=,@".contains(c)) {
        return text.into();
    }
    format!("'{}'", text.replace('\'', r"'\''")).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelled(template: &str) -> String {
        let cluster = vec![("--context", "José's $(lab)".into())];
        let identity = vec![("--as", "-x".into()), ("--as-group", "ops".into())];
        Invocation { is_plugin: true, cluster, identity }.spell(template, template)
    }

    const CONTEXT: &str = r"--context 'José'\''s $(lab)'";

    #[test]
    fn each_program_of_a_line_gets_the_flags() {
        let flags = format!("{CONTEXT} --as=-x --as-group ops");
        assert_eq!(spelled("kubectl wait a && kubectl b"), format!("kubectl {flags} wait a && kubectl {flags} b"));
        assert_eq!(spelled("volume-doctor diagnose x"), format!("kubectl volume-doctor diagnose {flags} x"));
        assert_eq!(spelled("volume-doctor explain X"), "kubectl volume-doctor explain X");
        assert_eq!(spelled("aws ec2 describe-volumes"), "aws ec2 describe-volumes");
    }

    #[test]
    fn a_command_that_impersonates_keeps_only_the_cluster() {
        assert_eq!(spelled("kubectl auth can-i --as sa"), format!("kubectl {CONTEXT} auth can-i --as sa"));
    }
}
