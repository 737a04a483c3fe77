//! Finds the sources in a path, a folder or an archive, and decides which failures a collection may pass over.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::bytes::{self, Bytes, Content, Counted};
use super::error::{Error, Fault, printable};
use super::objects::{Objects, Progress};
use super::text::Text;
use super::{Sink, bundle, limits, log_file, paste, stream, undress};

const NAMES_IN_A_NOTE: usize = 5;

pub struct Reader<'a> {
    sink: &'a mut dyn Sink,
    now: Timestamp,
    notes: Vec<String>,
    passed_over: Vec<String>,
    /// Pasted objects and their sources. They wait for the end, since a bundle's logs are known for that only then.
    pasted: Vec<(String, paste::Object)>,
    /// Goes up whenever something is recognised.
    recognised: u64,
}

impl<'a> Reader<'a> {
    pub fn new(sink: &'a mut dyn Sink, now: Timestamp) -> Self {
        Self { sink, now, notes: Vec::new(), passed_over: Vec::new(), pasted: Vec::new(), recognised: 0 }
    }

    pub fn path(&mut self, path: &Path) -> Result<(), Error> {
        if path.is_dir() { self.folder(path) } else { self.file(path) }
    }

    pub fn source(&mut self, path: &Path, source: &mut dyn Read, size: Option<u64>) -> Result<(), Error> {
        let name = path.display().to_string();
        let mut progress = Progress::new(&name, size);
        match bytes::open(Counted::new(source, progress.counter())).map_err(|fault| named(path, fault))? {
            Content::Tar(archive) => self.archive(path, archive, &mut progress),
            Content::Text(text) => {
                self.text(&name, bundle::member(&resolved(path)), undress::text(text), &mut progress)
            }
        }
    }

    pub fn finish(mut self) -> Result<Vec<String>, Error> {
        for (name, (kind, json)) in &self.pasted {
            self.sink.pasted(*kind, json).map_err(|why| Error::from(Fault::Undecodable(why)).of(name))?;
        }
        if !self.passed_over.is_empty() {
            let more = self.passed_over.len().saturating_sub(NAMES_IN_A_NOTE);
            let more = if more > 0 { format!(" and {more} more") } else { String::new() };
            self.passed_over.truncate(NAMES_IN_A_NOTE);
            self.notes
                .push(format!("passed over, as nothing there is recognised: {}{more}", self.passed_over.join(", ")));
        }
        Ok(self.notes.iter().map(|note| printable(note)).collect())
    }

    fn file(&mut self, path: &Path) -> Result<(), Error> {
        let mut file = File::open(path).map_err(|error| named(path, error))?;
        let size = file.metadata().ok().filter(fs::Metadata::is_file).map(|metadata| metadata.len());
        if size > Some(limits::SOURCE_BYTES) {
            return Err(named(path, Fault::SourceTooLarge));
        }
        self.source(path, &mut file, size)
    }

    fn folder(&mut self, folder: &Path) -> Result<(), Error> {
        let files = files_under(folder)?;
        let base = resolved(folder);
        let full = |file: &Path| base.join(file.strip_prefix(folder).unwrap_or(file));
        let bundles: HashSet<PathBuf> =
            files.iter().filter_map(|file| Some(bundle::root(&full(file))?.into())).collect();
        for file in &files {
            let full = full(file);
            let is_in_bundle = full.ancestors().any(|above| bundles.contains(above));
            if log_file::is_named_so(file.strip_prefix(folder).unwrap_or(file)) {
                let source = File::open(file).map_err(|error| named(file, error))?;
                let name = file.display().to_string();
                self.log(&name, source, is_in_bundle, &mut Progress::new(&name, None))?;
            } else if !is_in_bundle || bundle::member(&full).is_some() {
                self.optionally(file, |reader| reader.file(file))?;
            }
        }
        if self.recognised == 0 { Err(named(folder, Fault::Unrecognised)) } else { Ok(()) }
    }

    fn archive(&mut self, path: &Path, source: Bytes<'_>, progress: &mut Progress) -> Result<(), Error> {
        let damaged = |error: io::Error| named(path, error);
        let before = (self.recognised, self.notes.len(), self.passed_over.len(), self.pasted.len());
        let mut archive = tar::Archive::new(source);
        let mut is_bundle = false;
        // A bundle's unrelated files may come before anything shows that it is one.
        let mut outside_bundle = Ok(());
        for (index, entry) in archive.entries().map_err(damaged)?.enumerate() {
            let entry = entry.map_err(damaged)?;
            if index >= limits::FILES {
                return Err(named(path, Fault::TooManyFiles));
            }
            progress.report(self.sink);
            let inner = entry.path().map_err(damaged)?.into_owned();
            if !entry.header().entry_type().is_file() || is_hidden(&inner) {
                continue;
            }
            if !is_bundle && bundle::root(&inner).is_some() {
                (is_bundle, outside_bundle) = (true, Ok(()));
                self.notes.truncate(before.1);
                self.passed_over.truncate(before.2);
                self.pasted.truncate(before.3);
                self.recognised = before.0;
            }
            if bundle::member(&inner).is_some() {
                self.entry(path, &inner, entry, progress)?;
            } else if log_file::is_named_so(&inner) {
                let read = self.log(&format!("{}:{}", path.display(), inner.display()), entry, is_bundle, progress);
                outside_bundle = outside_bundle.and(read);
            } else if !is_bundle && outside_bundle.is_ok() {
                outside_bundle = self.entry(path, &inner, entry, progress);
            }
        }
        // Reading on checks gzip's checksum, and that the second of tar's two closing blocks is there.
        if io::copy(&mut archive.into_inner(), &mut io::sink()).map_err(damaged)? < 512 {
            return Err(named(path, Fault::Damaged));
        }
        outside_bundle?;
        if self.recognised == before.0 { Err(named(path, Fault::Unrecognised)) } else { Ok(()) }
    }

    fn entry(&mut self, archive: &Path, inner: &Path, entry: impl Read, progress: &mut Progress) -> Result<(), Error> {
        let name = format!("{}:{}", archive.display(), inner.display());
        let path = Path::new(&name);
        self.optionally(path, |reader| match bytes::open(entry).map_err(|fault| named(path, fault))? {
            Content::Text(text) => reader.text(&name, bundle::member(inner), undress::text(text), progress),
            Content::Tar(_) => Err(named(path, Fault::Packed("tar"))),
        })
    }

    /// A file of a collection that is named as a log. Whatever a program has written there, it fails nothing.
    fn log(&mut self, name: &str, source: impl Read, is_in_bundle: bool, progress: &mut Progress) -> Result<(), Error> {
        let Ok(Content::Text(text)) = bytes::open(source) else { return Ok(()) };
        let mut text = if is_in_bundle { Text::new(text) } else { undress::text(text) };
        if !is_in_bundle && log_file::is_misnamed(name, &mut text) {
            return self.optionally(Path::new(name), |reader| reader.text(name, None, text, progress));
        }
        let (is_recognised, note) =
            log_file::read(name, &mut text, &mut Objects::new(self.sink, progress, None), self.now);
        self.recognised += u64::from(is_recognised);
        self.notes.extend(note);
        Ok(())
    }

    /// Passes over a file of a folder or archive if nothing in it was meant for us.
    fn optionally(&mut self, path: &Path, read: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<(), Error> {
        let before = self.recognised;
        match read(self) {
            Err(error) if error.fault.is_foreign() && self.recognised == before => {
                self.passed_over.push(path.display().to_string());
                Ok(())
            }
            result => result,
        }
    }

    fn text(
        &mut self,
        name: &str,
        member: Option<bundle::Member>,
        mut text: Text<'_>,
        progress: &mut Progress,
    ) -> Result<(), Error> {
        let mut objects = Objects::new(self.sink, progress, member);
        let result = stream::read(name, &mut text, &mut objects, self.now);
        self.recognised += objects.recognised();
        let found = result.map_err(|error| error.of(name))?;
        self.recognised += 1;
        self.notes.extend(found.notes.iter().map(|note| format!("{name}: {note}")));
        self.pasted.extend(found.objects.into_iter().map(|object| (name.to_owned(), object)));
        Ok(())
    }
}

fn named(path: &Path, fault: impl Into<Fault>) -> Error {
    Error::from(fault).of(&path.display().to_string())
}

/// The path in full, so that a bundle is known also from inside it.
fn resolved(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Regular files, sorted. Links are followed, but nothing is visited twice.
fn files_under(root: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut seen = HashSet::from([resolved(root)]);
    let (mut folders, mut files) = (vec![root.to_owned()], Vec::new());
    while let Some(folder) = folders.pop() {
        let entries = fs::read_dir(&folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut entries: Vec<PathBuf> = entries.map_err(|error| named(&folder, error))?;
        entries.sort_by_cached_key(|path| (path.is_symlink(), path.clone()));
        for path in entries.into_iter().filter(|path| !is_hidden(path) && seen.insert(resolved(path))) {
            if path.is_dir() {
                folders.push(path);
            } else if path.is_file() {
                files.push(path);
            }
        }
        if seen.len() > limits::FILES {
            return Err(named(root, Fault::TooManyFiles));
        }
    }
    files.sort();
    Ok(files)
}
