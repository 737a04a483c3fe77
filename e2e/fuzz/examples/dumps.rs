//! JSON, YAML and archives; and the fast YAML reader against the complete one.
#![no_main]

use serde_json::Value;
use volume_doctor_fuzz::input::yaml::{block, full};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match bytes {
        // Mutation seldom gets a checksum right, so these two marks ask for a sound wrapper around the rest.
        [b'T', rest @ ..] => volume_doctor_fuzz::read(&archive(rest)),
        [b'Z', rest @ ..] => volume_doctor_fuzz::read(&gzip(rest)),
        _ => volume_doctor_fuzz::read(bytes),
    }
    if let Ok(yaml) = str::from_utf8(bytes) {
        compare_yaml_readers(yaml);
    }
});

fn compare_yaml_readers(yaml: &str) {
    let Some(fast) = block::to_json(yaml) else { return };
    let complete = full::to_json(yaml, full::Style::Item).expect("only the fast reader accepts this");
    let [fast, complete] = [fast, complete].map(|json| serde_json::from_slice::<Value>(&json).unwrap());
    assert_eq!(fast, complete);
}

/// Files are parted by NUL, and the first line of each is its path.
fn archive(files: &[u8]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for file in files.split(|&byte| byte == 0).take(8) {
        let (path, content) = file.split_at(memchr::memchr(b'\n', file).unwrap_or(0).min(100));
        let mut header = tar::Header::new_gnu();
        header.as_old_mut().name[..path.len()].copy_from_slice(path);
        header.set_size(content.len() as u64);
        header.set_cksum();
        archive.append(&header, content).unwrap();
    }
    archive.into_inner().unwrap()
}

fn gzip(content: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    std::io::Write::write_all(&mut encoder, content).unwrap();
    encoder.finish().unwrap()
}
