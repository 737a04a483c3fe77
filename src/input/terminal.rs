//! The lines that a terminal, kubectl or a ticket puts around the output itself.

use regex::regex;

const TOOLS: [&str; 8] = ["kubectl", "kubectl.exe", "oc", "k", "kc", "helm", "kustomize", "cat"];
const PROMPT_ENDS: [char; 8] = ['$', '#', '%', '>', '❯', '➜', '»', 'λ'];

pub fn indent_of(line: &str) -> usize {
    line.bytes().take_while(|&byte| byte == b' ').count()
}

/// A Markdown or Jira mark around code.
pub fn is_fence(line: &str) -> bool {
    regex!(r"^(?:```|~~~|\{code|\{noformat|</?pre>|</?details)").is_match(line)
}

/// A prompt, with or without a command.
pub fn is_prompt(line: &str) -> bool {
    let first = line.split(' ').next().unwrap_or_default();
    matches!(first, "$" | "%" | "❯" | "➜" | "PS")
        || (first.contains(['@', '\\']) && !first.contains('"') && line.split(' ').take(3).any(ends_as_prompt))
        || command(line).is_some()
}

fn ends_as_prompt(word: &str) -> bool {
    word.ends_with(PROMPT_ENDS)
}

/// The arguments of a kubectl command line.
pub fn command(line: &str) -> Option<impl Iterator<Item = &str>> {
    let is_tool = |word: &str| word.rsplit(PROMPT_ENDS).next().is_some_and(|tool| TOOLS.contains(&tool));
    let mut words = line.split_ascii_whitespace();
    let mut after_prompt = true;
    for word in words.by_ref().take(6) {
        if is_tool(word) && (after_prompt || word.contains(PROMPT_ENDS)) {
            return Some(words);
        }
        after_prompt =
            ends_as_prompt(word) || matches!(word, "sudo" | "microk8s" | "k3s" | "+") || line.starts_with('➜');
    }
    None
}

/// kubectl could not get all that it was asked for.
pub fn is_error(line: &str) -> bool {
    regex!("^(?:Error from server|error: |Unable to connect to the server|The connection to the server)").is_match(line)
}

/// What kubectl and helm write to stderr.
pub fn is_stderr(line: &str) -> bool {
    let is_notice = regex!("^(?:(?:[Ww]arning|WARNING): |No resources found|Defaulted container)").is_match(line);
    is_notice || is_error(line) || is_klog(line)
}

/// A line of kubectl's own log, which can come before its output.
pub fn is_kubectls(line: &str) -> bool {
    regex!(r" (?:memcache|request|round_trippers|loader|helpers|warnings|gcp)\.go:").is_match(line)
}

/// A line that begins as `I1025 00:51:35`.
pub fn is_klog(line: &str) -> bool {
    regex!("^[IWEF][0-9]{4} ..:").is_match(line)
}

/// The heading of any `kubectl get` table but that of events.
pub fn is_table_heading(line: &str) -> bool {
    let mut words = line.split_ascii_whitespace();
    matches!((words.next(), words.next()), (Some("NAME"), Some(_)) | (Some("NAMESPACE"), Some("NAME")))
}
