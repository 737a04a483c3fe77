//! Everything that reads the text of an event or an error.
#![no_main]

use volume_doctor_fuzz::cause::Stage;
use volume_doctor_fuzz::messages::{self, Context, Source};

const SOURCES: [Source; 6] = [Source::Csi, Source::Nfs, Source::Iscsi, Source::HostPath, Source::Secret, Source::Other];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let message = text.as_ref();
    let name = messages::volume_named(message).unwrap_or_default();
    let context = Context {
        stage: Stage::ALL[bytes.len() % Stage::ALL.len()],
        source: SOURCES[usize::from(bytes.last().copied().unwrap_or(0)) % SOURCES.len()],
        driver: message.split(' ').next().filter(|first| first.contains('.')),
        names: &[name],
    };
    messages::classify(message, &context);
    messages::driver_shown_by(message);
    messages::request_id(message);
    messages::forbidden(message);
    messages::missing_node(message);
    messages::unmounted_volumes(message);
    messages::normalize(message);
    messages::mask_credentials(message);
    assert!(message.contains(messages::innermost(message)));
});
