//! Packs `knowledge/` into the program. A file that does not fit the format fails the build, and no run pays for YAML.

#[allow(unused, reason = "only the vocabularies that the format names are needed")]
#[path = "src/cause.rs"]
mod cause;
#[allow(unused, reason = "the fields are read by the program")]
#[path = "src/messages/format.rs"]
mod format;

use std::{env, fs, path::Path, process::ExitCode};

fn main() -> ExitCode {
    // The fuzz crate shares this script, and `file!` is relative to whichever crate is built.
    let folder = Path::new(file!()).with_file_name("knowledge");
    println!("cargo::rerun-if-changed={}", folder.display());
    let written = format::Library::read(&folder).and_then(|library| {
        let packed = serde_json::to_string(&library).map_err(|error| error.to_string())?;
        let out = env::var_os("OUT_DIR").ok_or("OUT_DIR is not set: build with cargo")?;
        fs::write(Path::new(&out).join("knowledge.json"), packed).map_err(|error| error.to_string())
    });
    written.map_or_else(
        |error| {
            eprintln!("{error}\nknowledge/README.md describes the format.");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
