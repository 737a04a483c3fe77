//! Tests the reader as a whole against `samples.txt`.

use super::*;
use crate::cause::{Cause, Stage};

struct Sample {
    cause: Cause,
    stage: Stage,
    source: Source,
    driver: Option<&'static str>,
    message: &'static str,
}

impl Sample {
    fn parse(line: &'static str) -> Self {
        let [cause, setting, message] = line.splitn(3, " | ").collect::<Vec<_>>()[..] else { panic!("{line}") };
        let (stage, volume) = setting.split_once(' ').unwrap_or((setting, "Other"));
        use Source::*;
        let sources = [Csi, Nfs, Iscsi, Local, HostPath, ConfigMap, Secret, Projected, Other];
        let source = sources.into_iter().find(|source| format!("{source:?}") == volume);
        Self {
            cause: *Cause::ALL.iter().find(|known| known.code() == cause).expect(line),
            stage: *Stage::ALL.iter().find(|known| known.code() == stage).expect(line),
            source: source.unwrap_or(Csi),
            driver: source.is_none().then_some(volume),
            message,
        }
    }

    fn text(&self, name: &str) -> String {
        self.message.replace("NAME", name).replace("\\n", "\n")
    }

    fn read(&self, text: &str, name: &str) -> Cause {
        classify(text, &Context { stage: self.stage, source: self.source, driver: self.driver, names: &[name] }).cause
    }
}

fn samples() -> impl Iterator<Item = Sample> {
    include_str!("samples.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(Sample::parse)
}

/// The causes that the knowledge can name.
pub(crate) fn known_causes() -> Vec<Cause> {
    knowledge::tests::library().files.iter().flat_map(|file| &file.entries).map(|entry| entry.cause).collect()
}

fn assert_all_hold(name: &str, change: impl Fn(&str) -> String) {
    let miss = |sample: Sample| {
        let text = change(&sample.text(name));
        let cause = sample.read(&text, name);
        (cause != sample.cause).then(|| format!("{cause}, not {}, with a claim called {name}: {text}", sample.cause))
    };
    let misses: Vec<_> = samples().filter_map(miss).collect();
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

fn at(stage: Stage) -> Context<'static> {
    Context { stage, source: Source::Other, driver: None, names: &[] }
}

#[test]
fn each_sample_gives_its_cause() {
    assert_all_hold("web-1", str::to_owned);
}

#[test]
fn names_do_not_sway_the_cause() {
    let names = "quota-exceeded quota throttled unauthorized forbidden timeout secret configmap server snapshot not \
        found volume node data resize2fs iscsiadm mount.nfs x509 read-only";
    for name in names.split(' ') {
        assert_all_hold(name, str::to_owned);
    }
}

#[test]
fn wrapping_masking_and_escaping_keep_the_cause() {
    assert_all_hold("web-1", |text| format!("(combined from similar events): {text}"));
    assert_all_hold("web-1", |text| mask_credentials(text).into_owned());
    assert_all_hold("web-1", |text| format!("{text:?}"));
    assert_all_hold("web-1", normalize);
}

#[test]
fn what_hides_the_cause_weighs_least() {
    let weight = |message| classify(message, &at(Stage::Mount)).weight;
    assert_eq!(weight("unmounted volumes=[a]: timed out waiting for the condition"), Weight::Noise);
    assert_eq!(weight("context deadline exceeded"), Weight::Vague);
    assert_eq!(weight("something new"), Weight::Vague);
    assert_eq!(weight("mount.nfs: Connection timed out"), Weight::Specific);
}

#[test]
fn the_end_of_a_flood_is_still_read() {
    let flood = format!("{} no space left on device", "é€ ".repeat(200_000));
    assert_eq!(classify(&flood, &at(Stage::Mount)).cause, Cause::FilesystemFull);
}

#[test]
fn hostile_text_is_harmless() {
    let pieces = [
        "é",
        "volume \"",
        "password=\"€",
        "a://",
        "-----BEGIN ",
        "12:",
        "Error: ",
        "\\",
        "\" not found",
        "AQ/",
        "key=",
        ",password=a ",
        "request id: ",
    ];
    let floods = pieces.iter().map(|piece| piece.repeat((1 << 20) / piece.len()));
    let cut = samples().flat_map(|sample| {
        let ends = (0..sample.message.len()).step_by(7).filter_map(move |at| sample.message.split_at_checked(at));
        ends.map(|(head, tail)| format!("{tail}€{head}"))
    });
    for text in floods.chain(cut) {
        classify(&text, &at(Stage::Mount));
        request_id(&text);
        let parts = [volume_named(&text), missing_node(&text), forbidden(&text).map(|denial| denial.account)];
        assert!(parts.into_iter().flatten().chain(unmounted_volumes(&text)).all(|part| part.len() < text.len()));
        assert!(text.trim_end().ends_with(innermost(&text)));
        assert!(!normalize(&text).is_empty() && !mask_credentials(&text).is_empty());
    }
}
