//! The structure of an error: the links of its chain of wrappers, the codes in them, and the advice around them.

use regex::regex;
use std::ops::Range;

/// A code that is written apart from the wording.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Code {
    Grpc(Box<str>),
    Http(u16),
    Errno(u16),
    Exit(u16),
}

impl Code {
    /// As the knowledge writes one: `http 429`.
    pub fn parse(text: &str) -> Option<Self> {
        let (kind, value) = text.split_once(' ')?;
        Self::of(kind, value)
    }

    fn of(kind: &str, value: &str) -> Option<Self> {
        match kind {
            "grpc" => Some(Self::Grpc(value.into())),
            "http" => value.parse().ok().map(Self::Http),
            "errno" => value.parse().ok().map(Self::Errno),
            "exit" => value.parse().ok().map(Self::Exit),
            _ => None,
        }
    }

    /// A status is the envelope of a reply, even where an SDK prints it after the reply's text.
    pub fn is_status(&self) -> bool {
        matches!(self, Self::Grpc(_) | Self::Http(_))
    }
}

pub struct Chain {
    /// Where each link but the outermost begins.
    starts: Vec<usize>,
    /// Sentences that tell the reader what to try. They name faults that nobody has seen.
    advice: Vec<Range<usize>>,
    /// Each with where it stands, in order within its kind.
    pub codes: Vec<(Code, usize)>,
}

impl Chain {
    pub fn of(message: &str) -> Self {
        let joints = regex!(r#"(?-u):[ "\\{\[(]|\n|\\n| desc = | (?:Message|Error|err|Details?|Original Error) ?="#);
        let advice = regex!(
            r#"(?x) (?: ^ | [.,;:!(\n] | \\n ) \ *
              (?: [Pp]lease | Refer\ to | See | [Tt]ry | [Mm]ake\ sure | Ensure | Check | Verify | Consider | Learn\ more
                | For\ (?: more | further | details ) | If\ (?: the | you | this ) | In\ some\ cases | You\ (?: can | may | could )
                | This\ (?: may | can | could | might ) | To\ (?: resolve | fix ) )
              \  (?: [^.:"\\\n] | [.:][^\ "\\\n] )*"#
        );
        Self {
            starts: joints.find_iter(message).map(|joint| joint.start() + 1).collect(),
            advice: advice.find_iter(message).map(|sentence| sentence.range()).collect(),
            codes: codes(message),
        }
    }

    /// How many wrappers lie around this byte.
    pub fn depth(&self, at: usize) -> usize {
        self.starts.partition_point(|&start| start <= at)
    }

    pub fn is_advice(&self, at: usize) -> bool {
        let next = self.advice.partition_point(|sentence| sentence.end <= at);
        self.advice.get(next).is_some_and(|sentence| sentence.contains(&at))
    }
}

fn codes(message: &str) -> Vec<(Code, usize)> {
    let forms = [
        ("grpc", regex!(r"(?-u)code = (\w+) desc|status: (\w+), message")),
        (
            "http",
            regex!(
                r#"(?x-u) (?i: code | status | http | HTTP/\d\.\d | response | error | got | returned ) [\ :=("'\\\[]{1,6} ([45]\d\d) \b
                 | \b ([45]\d\d) \ \(? (?: Bad | Unauthorized | Forbidden | Not\ Found | Conflict | Unprocessable | Too\ Many
                                     | Internal\ Server | Service\ Unavailable | Gateway | request\  )
                 | \[ ([45]\d\d) \] | :// [!-~]+ :\  ([45]\d\d) \ "#
            ),
        ),
        (
            "errno",
            regex!(
                r#"(?-u)(?:mount error[( ]|(?i:errno)[ :="\\]{1,4}-?|ret=-|os error )(\d{1,3})\b|\(-?(\d{1,3})\) [A-Z]"#
            ),
        ),
        (
            "exit",
            regex!(r#"(?-u)(?i:exit(?:ed with)?[ _]?(?:status|code))[ :=]{1,3}(\d{1,3})\b|code\\*":(\d{1,3}),\\*"std"#),
        ),
    ];
    let of_form = |(kind, form): (&'static str, &'static regex::Regex)| {
        form.captures_iter(message).filter_map(move |found| {
            let value = found.iter().skip(1).flatten().next()?;
            Some((Code::of(kind, value.as_str())?, value.start()))
        })
    };
    forms.into_iter().flat_map(of_form).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_are_found_in_each_sdks_spelling() {
        for (message, code) in [
            ("rpc error: code = NotFound desc = gone", "grpc NotFound"),
            ("https response error StatusCode: 403, RequestID: 1", "http 403"),
            ("Expected HTTP response code [200 202], but got 413 instead", "http 413"),
            ("POST https://api.example/v2/volumes: 429 slow down", "http 429"),
            ("upstream said 503 Service Unavailable", "http 503"),
            ("mount error(112): Host is down", "errno 112"),
            ("rados: ret=-13", "errno 13"),
            ("map failed: (110) Connection timed out", "errno 110"),
            (r#"{"code":32,"stdout":""}"#, "exit 32"),
            ("login failed: exit status 24", "exit 24"),
        ] {
            let found: Vec<_> = Chain::of(message).codes.into_iter().map(|(code, _)| code).collect();
            assert_eq!(found, [Code::parse(code).unwrap()], "{message}");
        }
    }

    #[test]
    fn a_size_a_port_and_a_name_are_no_codes() {
        assert_eq!(Chain::of("dial tcp 192.0.2.1:443: 500 GiB of volume error-403 at https://a:429/b").codes, []);
    }

    #[test]
    fn each_wrapper_is_one_deeper() {
        let message = "attach failed: calling https://a:1/b failed: refused";
        let depth = |word| Chain::of(message).depth(message.rfind(word).unwrap());
        assert_eq!(["attach", "calling", "failed", "refused"].map(depth), [0, 1, 1, 2]);
    }

    #[test]
    fn advice_ends_with_its_sentence() {
        let message = "no answer. Please check the quota in docs.example: i/o timeout";
        let is_advice = |word| Chain::of(message).is_advice(message.find(word).unwrap());
        assert_eq!(["answer", "quota", "example", "timeout"].map(is_advice), [false, true, true, false]);
    }
}
