//! Reads a printed command just enough to tell whether the drill may run it.

/// kubectl's verbs that need a real kubelet or a terminal.
const UNPLAYABLE: &[&str] = &["logs", "exec", "debug", "attach", "cp", "port-forward", "top", "edit"];
const READING: &[&str] = &["get", "describe", "events", "auth", "wait"];
/// Programs that may feed or filter kubectl.
const FILTERS: &[&str] = &["printf", "echo", "grep", "head", "tail", "sort"];

/// Whether it runs kubectl, in a way that works without real kubelets, and nothing else but filters.
pub fn is_playable(line: &str) -> bool {
    let calls = calls(line);
    let can_run = |call: &Vec<String>| match kubectl_verb(call) {
        Some(verb) => !UNPLAYABLE.contains(&verb),
        None => call.first().is_none_or(|program| FILTERS.contains(&program.as_str())),
    };
    calls.iter().all(can_run) && calls.iter().any(|call| kubectl_verb(call).is_some())
}

pub fn writes(line: &str) -> bool {
    calls(line).iter().filter_map(|call| kubectl_verb(call)).any(|verb| !READING.contains(&verb))
}

/// A Pod or rollout gets time to become ready. All else waits for a machine to be mended, which none is.
pub fn with_short_timeouts(line: &str) -> String {
    let awaits_pod = ["wait pod", "wait deployment", "rollout status"].iter().any(|words| line.contains(words));
    let timeout = if awaits_pod { "--timeout=30s" } else { "--timeout=1s" };
    let words = line.split(' ').map(|word| if word.starts_with("--timeout=") { timeout } else { word });
    words.collect::<Vec<_>>().join(" ")
}

fn kubectl_verb(call: &[String]) -> Option<&str> {
    let is_part_of_xargs = |word: &&String| *word == "xargs" || word.starts_with('-') || word.parse::<u8>().is_ok();
    let mut words = call.iter().skip_while(is_part_of_xargs);
    words.next().filter(|program| *program == "kubectl").and(words.next()).map(String::as_str)
}

/// The words of each simple command in a line, without what is escaped or in single quotes.
fn calls(line: &str) -> Vec<Vec<String>> {
    let (mut unquoted, mut characters, mut in_double_quotes) = (String::new(), line.chars(), false);
    while let Some(character) = characters.next() {
        match character {
            '\\' => drop(characters.next()),
            '\'' if !in_double_quotes => drop(characters.find(|&next| next == '\'')),
            '"' => in_double_quotes = !in_double_quotes,
            _ => unquoted.push(character),
        }
    }
    let calls = unquoted.split(['|', '&', ';', '(', ')', '{', '}', '`', '\n']);
    calls.map(|call| call.split_whitespace().map(Into::into).collect()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kubectl_and_its_filters_are_run() {
        for line in [
            r#"printf %s '{"kind":"A|B"}' | kubectl create -n shop -f -"#,
            "kubectl wait pod/web --timeout=5m || { kubectl rollout undo deployment/web && kubectl get pods; }",
            "kubectl get pods -o name | xargs -n 1 kubectl delete",
        ] {
            assert!(is_playable(line) && writes(line), "{line}");
        }
        assert!(!writes("kubectl get volumeattachments | grep -F pv-data"));
    }

    #[test]
    fn nothing_else_is() {
        for line in [
            "",
            "aws ec2 describe-volumes",
            "kubectl get pods && ssh node-1 reboot",
            r"kubectl get pod 'it'\''s'; ssh node-1",
            r#"kubectl get pod "it's"; ssh node-1"#,
            r#"kubectl get node "$(aws ec2 describe-instances)""#,
            "kubectl get nodes -o name | xargs -n 1 ssh",
            "kubectl get pods -o name | xargs -n 1 kubectl logs",
        ] {
            assert!(!is_playable(line), "{line}");
        }
    }
}
