//! Removes what differs between two tries of the same failing call, so that an unchanged fault reads the same.

use std::ops::Range;

const BLANK: &str = "…";

/// Labels, without case or punctuation, whose value is new on each try.
const TICKING_LABELS: &[&str] = &[
    "requestid",
    "request",
    "reqid",
    "traceid",
    "correlationid",
    "operationid",
    "opid",
    "taskid",
    "task",
    "actionid",
    "activityid",
    "trackingid",
    "spanid",
    "jobid",
    "sessionid",
    "hostid",
    "errorreport",
    "pid",
    "attempt",
    "attempts",
    "try",
    "retry",
    "retries",
    "retrycount",
    "retryafter",
    "processed",
    "resourceversion",
    "timestamp",
    "elapsed",
    "errorid",
    "incidentid",
];
/// Words that start with one of these end in a fresh number or ID.
const TICKING_PREFIXES: &[&str] = &["req-", "run-", "task-", "operation-", "/tmp/"];
const COUNTED: &[&str] = &["attempts", "retries", "times", "tries", "seconds", "second", "sec", "secs", "ms", "files"];
const MONTHS: &[&str] = &["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
const WEEKDAYS: &[&str] = &["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

/// The message with request IDs, times, counters and the like blanked. Volume IDs, names, addresses and codes stay.
pub fn steady(message: &str) -> String {
    let spans = word_spans(message);
    let word = |index: Option<usize>| index.and_then(|i| spans.get(i)).map_or("", |span| &message[span.clone()]);
    let mut steady = String::with_capacity(message.len());
    let mut copied = 0;
    for (index, span) in spans.iter().enumerate() {
        let place = Place {
            earlier: word(index.checked_sub(2)),
            previous: word(index.checked_sub(1)),
            word: word(Some(index)),
            next: word(Some(index + 1)),
            before: &message[..span.start],
            after: &message[span.end..],
        };
        if let Some(kept) = place.steady_length() {
            steady.push_str(&message[copied..span.start + kept]);
            steady.push_str(BLANK);
            copied = span.end;
        }
    }
    steady + &message[copied..]
}

fn word_spans(message: &str) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut start = 0;
    for (end, separator) in message.match_indices(|c| !is_word_character(c)).chain([(message.len(), "")]) {
        // In quoted output a line break is the two characters \n, and the n is no part of the next word.
        let escape = usize::from(message[..start].ends_with('\\') && message[start..end].starts_with(['n', 't', 'r']));
        let length = message[start..end].trim_end_matches(['.', '-']).len();
        if length > escape {
            spans.push(start + escape..start + length);
        }
        start = end + separator.len();
    }
    spans
}

fn is_word_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || "-_./+µ".contains(c)
}

/// A word and its surroundings.
struct Place<'a> {
    earlier: &'a str,
    previous: &'a str,
    word: &'a str,
    next: &'a str,
    before: &'a str,
    after: &'a str,
}

impl Place<'_> {
    /// How much of the word to keep, if the rest ticks.
    fn steady_length(&self) -> Option<usize> {
        let word = self.word;
        if self.is_calendar_name() {
            return Some(0);
        }
        if let Some(prefix) = TICKING_PREFIXES.iter().find(|prefix| word.starts_with(**prefix)) {
            let fresh = word.bytes().filter(u8::is_ascii_digit).count() >= 3;
            return fresh.then_some(prefix.len());
        }
        if let Some(at) = word.find("/operations/") {
            return Some(at + "/operations/".len());
        }
        let ticks = word.bytes().any(|byte| byte.is_ascii_digit())
            && (self.is_labelled() || self.is_time() || self.is_count() || self.is_process_detail());
        ticks.then_some(0)
    }

    fn is_labelled(&self) -> bool {
        const LONGEST_LABEL: usize = 40;
        if self.previous.len() > LONGEST_LABEL {
            return false;
        }
        let plain = |text: &str| text.to_ascii_lowercase().replace(['-', '_', '.'], "");
        let mut label = plain(self.previous);
        if matches!(label.as_str(), "id" | "after" | "count" | "report" | "version") {
            label.insert_str(0, &plain(self.earlier));
        }
        label.ends_with("requestid") || TICKING_LABELS.contains(&label.as_str())
    }

    fn is_calendar_name(&self) -> bool {
        let before_day = self.next.starts_with(|c: char| c.is_ascii_digit());
        (MONTHS.contains(&self.word) && before_day)
            || (WEEKDAYS.contains(&self.word) && (before_day || MONTHS.contains(&self.next)))
    }

    fn is_time(&self) -> bool {
        let dated = ["9999-99-99", "9999/99/99"].iter().any(|shape| has_shape(self.word, shape));
        let day = is_number(self.word) && (MONTHS.contains(&self.previous) || MONTHS.contains(&self.next));
        let log_header =
            self.word.len() == 5 && self.word.starts_with(['E', 'W', 'I', 'F']) && has_shape(self.after, " 99:");
        dated || day || log_header || self.before.ends_with("m=") || self.is_in_clock() || is_duration(self.word)
    }

    /// Whether the word is part of hh:mm:ss, but not of a MAC address, a WWN or a SCSI address.
    fn is_in_clock(&self) -> bool {
        let (before, after) = (self.before.as_bytes(), self.after);
        let ends_with =
            |shape: &str| before.len().checked_sub(shape.len()).is_some_and(|at| fits(&before[at..], shape));
        if !has_shape(self.word, "99") {
            return false;
        }
        let hour =
            self.word.len() == 2 && has_shape(after, ":99:99") && !has_shape(after, ":99:99:9") && !ends_with("9:");
        let minute = ends_with("99:") && !ends_with(":99:") && has_shape(after, ":99") && !has_shape(after, ":99:9");
        let second = ends_with("99:99:") && !ends_with(":99:99:") && (self.word.len() > 2 || !has_shape(after, ":9"));
        hour || minute || second
    }

    fn is_count(&self) -> bool {
        self.word.split('/').all(is_number) && COUNTED.contains(&self.next)
    }

    /// A client's port, a process or thread ID, or a pointer.
    fn is_process_detail(&self) -> bool {
        let client_port = self.before.ends_with(':') && self.after.starts_with("->");
        let pid = self.before.strip_suffix('[').is_some_and(|rest| rest.ends_with(|c: char| c.is_ascii_alphabetic()))
            && self.after.starts_with("]:");
        let thread = self.next.ends_with(".go") || (self.word.starts_with("7f") && self.word.len() == 12);
        (is_number(self.word) && (client_port || pid)) || thread || self.word.starts_with("0xc0")
    }
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
}

/// As Go prints one: 500ms, 2m2s, 1.5s.
fn is_duration(word: &str) -> bool {
    let number = ["ms", "µs", "ns", "s"].iter().find_map(|unit| word.strip_suffix(unit));
    number.is_some_and(|number| number.split(['h', 'm']).all(is_number))
}

/// Whether the text starts like `shape`, in which 9 stands for any digit.
fn has_shape(text: &str, shape: &str) -> bool {
    fits(text.as_bytes(), shape)
}

fn fits(text: &[u8], shape: &str) -> bool {
    let same = |(byte, wanted): (&u8, u8)| if wanted == b'9' { byte.is_ascii_digit() } else { *byte == wanted };
    text.len() >= shape.len() && text.iter().zip(shape.bytes()).all(same)
}

#[cfg(test)]
mod tests {
    use super::steady;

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
            assert_eq!(steady(first), steady(second));
        }
    }

    #[test]
    fn what_identifies_the_fault_stays() {
        for message in [
            "Could not attach volume \"vol-0a1b\" to node \"i-0c2d\": status code: 403, exit status 32",
            "dial tcp 10.0.0.2:443: volume pvc-6f1c2d3e-1111-2222-3333-444455556666 on k8s-task-1, size 10Gi",
            "no disk at 20:00:00:25:b5:00 or 2:0:0:1, mount error(13), target iqn.2026-01.com.example:a é",
        ] {
            assert_eq!(steady(message), message);
        }
    }
}
