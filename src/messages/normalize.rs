//! Removes what differs between two tries of the same failing call, so that an unchanged fault reads the same.

use regex::Regex;
use std::{collections::BTreeMap, sync::LazyLock};

const BLANK: &str = "…";

/// What ticks is in a group, and runs to the end of a word. At each word the first form that fits counts.
const FORMS: &str = r"(?x-u) (?: ^ | <break> ) (?:
    # No group: a MAC address, a WWN or a SCSI address is not a time.
    <letter>* \d (?: :\d\d ){2,} :\d+
  | (?: ( <date> \d\d | \d\d ) | <letter>* \d\d ) : (\d\d) : ( \d\d <rest> )
  | ( <date> <rest> )
  | ( <weekday> ) <gap> (?: \d | <month> <end> )
  | ( <month> ) <gap> (?: ( <number> ) <end> | \d )
  | ( <number> ) <gap> <month> <end>
  # A fresh ID after a prefix that stays.
  | (?: req- | run- | task- | operation- | /tmp/ ) ( <letter>* \d <letter>* \d <with-digit> )
  | <letter>*? /operations/ ( <rest> )
  | [-_.]* <label> <gap> ( <with-digit> )
  | ( <number> (?: / <number> )* ) <gap> (?: attempts | retries | times | tries | seconds? | secs? | ms | files ) <end>
  # A duration as Go prints one, and its monotonic clock.
  | ( <number> (?: [hm] <number> )* (?u:[mµn])? s ) <end>
  | <letter>* m= ( <with-digit> )
  # The date and thread in klog's heading.
  | ( [EWIF] \d{4} ) \  \d\d :
  | ( <with-digit> ) <gap> <letter>* \.go <end>
  # A client's port, a process ID, a thread, a pointer.
  | <letter>* : (\d+) ->
  | <letter>* [A-Za-z] \[ (\d+) \]:
  | ( 7f \w{10} ) <end>
  | ( 0xc0 <rest> )
)";

/// The parts that the forms name. Each may name those below it.
const PARTS: &[(&str, &str)] = &[
    (
        "<label>",
        r"(?i: <letter>* request <joint> id | error <joint> report | resource <joint> version
          | (?: req | trace | correlation | operation | op | task | action | activity | tracking | span | job | session
              | host | error | incident ) <joint> id
          | retry (?: <joint> (?: count | after ) )?
          | request | task | pid | attempts? | try | retries | processed | timestamp | elapsed )",
    ),
    ("<date>", r"(?: \d{4}-\d\d-\d\d | \d{4}/\d\d/\d\d ) <letter>*?"),
    ("<weekday>", "Mon | Tue | Wed | Thu | Fri | Sat | Sun"),
    ("<month>", "Jan | Feb | Mar | Apr | May | Jun | Jul | Aug | Sep | Oct | Nov | Dec"),
    ("<number>", r"[\d.]* \d"),
    ("<with-digit>", r"<letter>* \d <rest>"),
    ("<joint>", "[-_.] | <gap> |"),
    ("<gap>", "(?: [.-]* <break> )+"),
    // A full stop or dash that ends a word is not part of it.
    ("<end>", "[.-]* (?: <break> | $ )"),
    ("<rest>", "(?: <letter>* (?u-i:[[:word:]/+µ]) )?"),
    // In quoted output a line break is the two characters \n, and the n is no part of the next word.
    ("<break>", r"\\[nrt] | (?u-i:[^[:word:]./+µ-])"),
    ("<letter>", "(?u-i:[[:word:]./+µ-])"),
];

static TICKING: LazyLock<Regex> = LazyLock::new(|| {
    let expand = |pattern: String, (name, part): &(&str, &str)| pattern.replace(name, &format!("(?:{part})"));
    Regex::new(&PARTS.iter().fold(FORMS.to_owned(), expand)).expect("the tests compile this pattern")
});

/// The message with request IDs, times, counters and the like blanked. Volume IDs, names, addresses and codes stay.
pub fn normalize(message: &str) -> String {
    let (mut starts_by_end, mut at) = (BTreeMap::new(), 0);
    while let Some(found) = TICKING.captures_at(message, at) {
        // One form's last word may be the next one's first, so only what is to stay is skipped whole.
        at = found.get_match().end();
        for ticking in found.iter().skip(1).flatten() {
            starts_by_end.insert(ticking.end(), ticking.start());
            at = message.ceil_char_boundary(found.get_match().start() + 1);
        }
    }
    let (mut normalized, mut copied) = (String::with_capacity(message.len()), 0);
    for (end, start) in starts_by_end {
        normalized.extend([&message[copied..start.max(copied)], BLANK]);
        copied = end;
    }
    normalized + &message[copied..]
}

#[cfg(test)]
mod tests {
    use super::normalize;

    #[test]
    fn two_tries_read_the_same() {
        for (first, second) in [
            ("status code: 400, request id: 1f0c-aa", "status code: 400, request id: 77b2-0e"),
            (
                r#"{"x-ms-request-id":"9a-1"}\nRequestId:4a\nTime:2026-01-02T03:04:05.1Z"#,
                r#"{"x-ms-request-id":"b7-2"}\nRequestId:5b\nTime:2026-01-03T13:14:15.77Z"#,
            ),
            ("Trace ID: 1a Correlation ID: 2b", "Trace ID: 3c Correlation ID: 4d"),
            ("(Request-ID: req-12ab-34) opId: \"7c1\"", "(Request-ID: req-98cd-76) opId: \"8d2\""),
            (
                "until 2026-01-02 03:04:05.6 +0000 UTC m=+12.5 (durationBeforeRetry 500ms)",
                "until 2026-01-02 03:06:07.8 +0000 UTC m=+134.1 (durationBeforeRetry 2m2s)",
            ),
            ("Date: Mon, 31 Aug 2026 23:59:58 GMT", "Date: Tue, 01 Sep 2026 00:00:03 GMT"),
            ("read udp 10.0.0.1:40122->10.0.0.2:53: i/o timeout", "read udp 10.0.0.1:51877->10.0.0.2:53: i/o timeout"),
            ("Running scope as unit: run-r12ab34.scope", "Running scope as unit: run-r98fe76.scope"),
            ("--keyfile=/tmp/csi/keys/keyfile-123456 failed", "--keyfile=/tmp/csi/keys/keyfile-98765 failed"),
            ("processed 120 files. attempt 1/3, after 4 retries", "processed 9800 files. attempt 2/3, after 5 retries"),
            (
                "E0102 03:04:05.678 123 mount.go:9] fuse[44]: (*types.NotFound)(0xc000a1)",
                "E0103 04:05:06.789 456 mount.go:9] fuse[45]: (*types.NotFound)(0xc000b2)",
            ),
            ("operation (operation-1700-5f) failed", "operation (operation-1801-6a) failed"),
        ] {
            assert_eq!(normalize(first), normalize(second));
        }
    }

    #[test]
    fn what_identifies_the_fault_stays() {
        for message in [
            "Could not attach volume \"vol-0a1b\" to node \"i-0c2d\": status code: 403, exit status 32",
            "dial tcp 10.0.0.2:443: volume pvc-6f1c2d3e-1111-2222-3333-444455556666 on k8s-task-1, size 10Gi",
            "no disk at 20:00:00:25:b5:00 or 2:0:0:1, mount error(13), target iqn.2026-01.com.example:a é",
        ] {
            assert_eq!(normalize(message), message);
        }
    }
}
