//! How CSI drivers word the beginning of a call, its success, its failure and its volume.

use regex::regex;

use super::{entry::Entry, report::group};
use crate::logged::{About, Operation, Operation::*, last_part};

/// A call of the specification. `None` for one that no Pod waits for.
#[derive(Clone, Copy)]
pub struct Method(pub Option<Operation>);

/// The call that an entry names.
pub fn method(entry: &Entry) -> Option<Method> {
    const WAITED_FOR: [(&str, Operation); 10] = [
        ("createvolume", Provision),
        ("deletevolume", Delete),
        ("controllerpublishvolume", Attach),
        ("controllerunpublishvolume", Detach),
        ("controllerexpandvolume", Expand),
        ("nodeexpandvolume", Expand),
        ("nodestagevolume", MountDevice),
        ("nodeunstagevolume", UnmountDevice),
        ("nodepublishvolume", SetUp),
        ("nodeunpublishvolume", TearDown),
    ];
    let name = regex!(
        r"(?xi-u) \b (?: (?: controller | node ) [_\ ]? (?: (?:un)? (?: publish | stage ) | expand | modify ) [_\ ]? volume
          | (?: create | delete ) _? (?: volume | snapshot ) | list _? (?: volumes | snapshots ) | get _? capacity
          | (?: node | controller ) _? get \w+ | get _? plugin \w+ | validate _? volume \w+ | Identity/Probe ) \b"
    );
    // Further on, a provider's error may name its own CreateVolume.
    let opening = entry.message.split("rpc error").next().unwrap_or_default();
    let found = name.find(entry.value(&["method", "Method", "function", "func"])).or_else(|| name.find(opening))?;
    let plain = found.as_str().replace(['_', ' '], "").to_ascii_lowercase();
    Some(Method(WAITED_FOR.into_iter().find(|(name, _)| *name == plain).map(|(_, operation)| operation)))
}

/// Where every call is logged as `GRPC call`, the driver's own `called` only repeats that.
pub fn is_call(text: &str, is_framed: bool) -> bool {
    regex!("^GRPC call|: req: |^new request|^handling request").is_match(text)
        || !is_framed && regex!("(?i-u) called|^>>>> ").is_match(text)
}

pub fn is_answer(text: &str) -> bool {
    regex!("^GRPC response|^[A-Za-z]+: rsp: |^[^ ]+ returned with response|^new response|^finished handling")
        .is_match(text)
}

/// Whether it is the line with which a failed call returns.
pub fn ends_call(text: &str) -> bool {
    regex!(
        "^(?:GRPC (?:error|response)|[A-Za-z]+: err: |[^ ]+ returned with error|method failed|handler (?:failed|error)|error on grpc call|finished handling|panic: )"
    )
    .is_match(text)
}

/// The operation that a line of the driver's own says has succeeded.
pub fn success(entry: &Entry, text: &str, method: Option<Method>) -> Option<Operation> {
    let is_good = regex!(
        r"(?i-u)succe(?:ss|eded)|is finished|volume complete$|(?:: |volume (?:was )?)(?:attached|detached|created)$|^Mounted volume"
    );
    // Formatting, checking and mapping a device are only steps of a mount.
    let is_partial = regex!(r"(?i-u)unsucc|\bnot\b|fail|fsck|formatted|mapped|login|token|secret");
    (is_good.is_match(text) && !is_partial.is_match(text)).then_some(())?;
    method.or_else(|| guess(entry, text))?.0
}

/// The operation that the words are of, for a line that names no call.
pub fn guess(entry: &Entry, text: &str) -> Option<Method> {
    let is_on_node = regex!("^(?:node|mount|linux_os)").is_match(&entry.file);
    let of_pod = text.contains("/pods/") || !entry.value(&["pod"]).is_empty();
    let says = |pattern: &regex::Regex| pattern.is_match(text);
    Some(Method(Some(match () {
        () if says(regex!(r"(?i-u)statfs|\bstats\b|metrics|(?:create|delete|list) ?snapshot|stat (?:file|volume)")) => {
            return Some(Method(None));
        }
        // Ceph's calls go by the handle, once there is one.
        () if entry.message.contains("Req-ID: pvc-") => Provision,
        () if says(regex!("(?i-u)unmount|umount|unstage")) => {
            if of_pod {
                TearDown
            } else {
                UnmountDevice
            }
        }
        () if says(regex!("(?i-u)(?:resize|expand) (?:volume|disk)")) => Expand,
        () if is_on_node || says(regex!("(?i-u)\\bmount|format |fsck|device path|find (?:disk|device)|map failed")) => {
            if of_pod {
                SetUp
            } else {
                MountDevice
            }
        }
        () if says(regex!("(?i-u)(?:delete|deleted) (?:volume|disk)")) => Delete,
        () if says(regex!(
            "(?i-u)created? ?(?:[a-z]+ )?(?:volume|disk|share|access ?point)|volume created|provision"
        )) =>
        {
            Provision
        }
        () if says(regex!(r"(?i-u)\bdetach")) => Detach,
        () if says(regex!(r"(?i-u)\battach")) => Attach,
        () => return None,
    })))
}

/// Whether an error that is of no call is a driver's about a volume, and not any program's about anything.
pub fn is_of_volumes(entry: &Entry) -> bool {
    let is_drivers = regex!(r"^(?:node|node_?server|controller_?server|mount_(?:linux|windows)|linux_os_utils)\.go$");
    (is_drivers.is_match(&entry.file) || entry.whole.contains("rpc error: code = "))
        && regex!(r"(?i-u)volume|disk|\bpvc-|\bvol-|Mounting command|^failed to mount").is_match(&entry.whole)
}

pub fn error(entry: &Entry, text: &str, ends_call: bool) -> String {
    match entry.error() {
        Some(error) if ends_call || text.is_empty() => error.to_owned(),
        Some(error) => format!("{text}: {error}"),
        None => regex!("^(?:GRPC error: |[A-Za-z]+: err: |[^ ]+ returned with error: |handler error.*? error: )")
            .replace(text, "")
            .into_owned(),
    }
}

pub fn names(entry: &Entry, method: Option<Method>) -> About {
    let text = &*entry.whole;
    let keyed = regex!(r#"(?i-u)(?:\bvolume[_-]?id"?[=:] ?"?|Req-ID: )([\w/][\w/#:.@+-]*[\w#])"#);
    // Without a digit it is as likely a word of the sentence.
    let in_prose =
        regex!(r#"(?i-u)\b(vol-[0-9a-f]{8,})\b|\bvolume(?: id)?(?:: | |\()["(]?([\w/#.-]*\d[\w/#.-]*[\w#])"#);
    let is_new = method.is_some_and(|it| it.0 == Some(Provision)) || text.contains("Req-ID: pvc-");
    let handle = [keyed, in_prose].into_iter().map(|pattern| group(text, pattern)).find(|it| it.len() >= 5);
    let pv = group(text, regex!(r"(?-u)\b(pvc-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\b"));
    let handle = handle.filter(|it| !regex!("^/(?:var|dev)/").is_match(it)).filter(|it| !is_new || *it != pv);
    let named = About { handle: last_part(handle.unwrap_or_default()).into(), pv: pv.into(), ..About::default() };
    About::of_paths(text).or(&named).or(&About::of_pod(entry.value(&["pod"])))
}
