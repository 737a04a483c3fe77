//! Cuts a message into the words that patterns are made of, and sets user text apart.
//!
//! `InvalidVolume.NotFound`, `VOLUME_NOT_FOUND` and "volume not found" all become plain words, so one phrase covers a
//! provider's code and its prose. Kubernetes names have no capitals or underscores, so `quota-exceeded` stays one word.

use regex::regex;

/// How far a word can be trusted to be the sender's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Prose,
    /// An ID, number, address, path or quoted word.
    Identifier,
    /// Spelt like one of the user's names, which may be chance.
    Namesake,
    /// Spelt like one of the user's names, and standing where a name would: "volume quota ...".
    LikelyName,
    /// Certainly user text, or otherwise no statement of the sender's.
    Name,
}

/// Words after which Kubernetes and drivers put a name.
const NAMING: &[&str] = &[
    "volume",
    "pod",
    "namespace",
    "claim",
    "pvc",
    "pv",
    "node",
    "class",
    "storageclass",
    "name",
    "secret",
    "secrets",
    "configmap",
    "container",
    "mount",
    "snapshot",
    "key",
];

/// A path or URL becomes one word that tells its kind: the first here whose mark it holds.
const PATH_KINDS: &[(&str, &str)] = &[
    ("/volume-subpaths/", "@subpath"),
    ("csi.sock", "@csi-socket"),
    (".sock", "@socket"),
    ("/api/v1/namespaces/", "@kube-api"),
    ("/api/v1/nodes/", "@kube-api"),
    ("/api/v1/persistentvolumes/", "@kube-api"),
    ("/apis/storage.k8s.io/", "@kube-api"),
    ("nvmf://", "@target"),
    ("iscsi://", "@target"),
    ("://", "@url"),
    ("/dev/fuse", "@module"),
    ("/dev/nvme-fabrics", "@module"),
    ("/dev/zfs", "@module"),
    ("/sys/class/iscsi_", "@module"),
    ("/sys/module/", "@module"),
    ("/lib/modules", "@module"),
    ("/dev/", "@device"),
    ("/sys/", "@device"),
    ("/kubelet/", "@kubelet-dir"),
    ("\\kubelet\\", "@kubelet-dir"),
    ("/instances/", "@machine"),
    ("/virtualMachine", "@machine"),
    ("/servers/", "@machine"),
    ("/diskTypes/", "@disk-type"),
    ("/snapshots/", "@snapshot"),
    ("/disks/", "@disk"),
    ("/storageAccounts/", "@disk"),
    (".vmdk", "@disk"),
    ("/etc/", "@config"),
    ("-config/", "@config"),
];

/// Calls `emit` for each word of `text`, in its original case, with the byte at which its chunk begins.
pub fn split<'a>(text: &'a str, names: &[&str], mut emit: impl FnMut(&'a str, Role, usize)) {
    let mut previous = "";
    let mut previous_end = 0;
    let mut in_volume_list = false;
    let mut in_question = false;
    for (start, end) in chunks(text) {
        let (gap, chunk) = (&text[previous_end..start], &text[start..end]);
        in_volume_list = if in_volume_list { !gap.contains(']') } else { opens_volume_list(previous, gap) };
        in_question = opens_question(previous, chunk) || (in_question && !gap.contains([':', ',', '.', ';', '\n']));
        // Drivers pick their status freely, so it must not pass for their words. `chain` reads it.
        let is_grpc_code = previous == "code" && gap == " = " && text[end..].starts_with(" desc");
        let set_apart = in_volume_list || in_question || is_grpc_code || is_denied(&text[end..]);
        let role = if set_apart { Role::Name } else { role_of(chunk, previous, gap, &text[end..], names) };
        previous = chunk;
        previous_end = end;
        if role == Role::Name {
            emit(chunk, role, start);
        } else if chunk.starts_with("{{") {
            emit("@template", role, start);
        } else if chunk.contains(['/', '\\']) {
            emit(path_word(chunk), role, start);
        } else {
            split_code(chunk, |word| {
                previous = word;
                emit(word, role, start);
            });
        }
    }
}

fn opens_volume_list(previous: &str, gap: &str) -> bool {
    previous == "volumes" && gap == "=["
}

/// "failed to check if the disk is already attached" does not say that it is.
fn opens_question(previous: &str, chunk: &str) -> bool {
    const ASKING: &[&str] = &["check", "checking", "determine", "determining", "verify", "verifying"];
    matches!(chunk, "if" | "whether") && ASKING.iter().any(|verb| verb.eq_ignore_ascii_case(previous))
}

/// A field such as `"timeout": false` does not say what its name does.
fn is_denied(rest: &str) -> bool {
    let value = rest.trim_start_matches(['\\', '"']).strip_prefix([':', '=']);
    value.is_some_and(|value| value.trim_start_matches(' ').starts_with("false"))
}

fn role_of(chunk: &str, previous: &str, gap: &str, rest: &str, names: &[&str]) -> Role {
    let enclosed = gap.ends_with(['"', '\'', '(', '[', '`']) && rest.starts_with(['"', '\'', '\\', ')', ']', '(', '`']);
    let introduced = || NAMING.iter().any(|noun| noun.eq_ignore_ascii_case(previous)) && !gap.contains(':');
    let named = names.contains(&chunk);
    let could_be_name = || !chunk.bytes().any(|byte| byte.is_ascii_uppercase() || byte == b'/');
    if enclosed && (named || (introduced() && could_be_name())) {
        Role::Name
    } else if named {
        if introduced() { Role::LikelyName } else { Role::Namesake }
    } else if enclosed
        || (previous == "name" && gap == " ")
        || chunk.bytes().any(|byte| byte.is_ascii_digit() || b"-./\\".contains(&byte))
    {
        Role::Identifier
    } else {
        Role::Prose
    }
}

/// Where each word, path or URL begins and ends. The `n` of an escaped line break begins none.
fn chunks(text: &str) -> impl Iterator<Item = (usize, usize)> {
    let chunk = regex!(
        r#"(?x-u) \\+ var \\+ lib \\+ [\w.~\\-]* \w | \\[nrt]
         | \{\{ [\w\ .$"\\-]{1,60} \}\}
         # People blank parts of a path as <pod-id>, [redacted] or ***.
         | / (?: [\w./~*-] | < [\w\ -]{1,40} > | \[ [\w-]{1,40} \] / )*
         | (?: n't | [[:alnum:]] ) (?: n't | [\w./~-] )* (?: :// (?: n't | [!-~--"'\\] )* )?"#
    );
    let found = chunk.find_iter(text).filter(|found| !matches!(found.as_str(), r"\n" | r"\r" | r"\t"));
    found.map(|found| (found.start(), found.start() + found.as_str().trim_end_matches(['.', '-', '_', '~']).len()))
}

#[cfg(test)]
pub fn is_path_kind(word: &str) -> bool {
    matches!(word, "@path" | "@template") || PATH_KINDS.iter().any(|(_, kind)| *kind == word)
}

fn path_word(path: &str) -> &str {
    if let Some((_, program)) = path.rsplit_once("bin/") {
        return program;
    }
    let kind = PATH_KINDS.iter().find(|(mark, _)| path.contains(mark)).map(|(_, kind)| *kind);
    kind.unwrap_or(if path.starts_with('/') { "@path" } else { path })
}

/// Splits at underscores and at the humps of CamelCase, but leaves iSCSI, NVMe and mount.nfs whole. Spells out "isn't".
fn split_code<'a>(chunk: &'a str, mut emit: impl FnMut(&'a str)) {
    if let Some(verb @ ("is" | "are" | "was" | "has" | "have" | "does" | "do")) = chunk.strip_suffix("n't") {
        emit(verb);
        return emit("not");
    }
    let has_capital = chunk.bytes().any(|byte| byte.is_ascii_uppercase());
    for part in chunk.split(|c| c == '_' || (c == '.' && has_capital)).filter(|part| !part.is_empty()) {
        let bytes = part.as_bytes();
        let lower = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_lowercase);
        let mut start = 0;
        for at in 2..bytes.len() {
            let after_acronym = bytes[at - 1].is_ascii_alphanumeric() && lower(at + 1) && lower(at + 2);
            if bytes[at].is_ascii_uppercase() && at - start > 1 && (lower(at - 1) || after_acronym) {
                emit(&part[start..at]);
                start = at;
            }
        }
        emit(&part[start..]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str) -> String {
        let mut all = Vec::new();
        split(text, &["data"], |word, role, _| all.push(if role == Role::Name { "NAME" } else { word }));
        all.join(" ").to_lowercase()
    }

    #[test]
    fn codes_become_words_and_names_do_not() {
        assert_eq!(words("InvalidVolume.NotFound, RATE_LIMIT"), "invalid volume not found rate limit");
        assert_eq!(words("CSINode iSCSI NVMe mount.nfs: can't."), "csi node iscsi nvme mount.nfs can't");
        assert_eq!(words("it isn't, and doesn't"), "it is not and does not");
        assert_eq!(
            words(r#"quota-exceeded volume \"throttled\" ('data')\nend"#),
            "quota-exceeded volume name name end"
        );
        assert_eq!(words("volumes=[quota exceeded], volumes=[]: late"), "volumes name name volumes late");
    }

    #[test]
    fn a_path_is_one_word() {
        let text = r#"/dev/sdb /sbin/mount.nfs Get "https://a:1/b?c=denied": i/o /srv/quota"#;
        assert_eq!(words(text), "@device mount.nfs get @url i/o @path");
        let blanked = r"/var/lib/kubelet/<pod id>/***/[redacted]/mount \var\lib\kubelet\a: gone";
        assert_eq!(words(blanked), "@kubelet-dir @kubelet-dir gone");
    }
}
