//! What `knowledge/` says, ready for matching: which files speak for a message, and which of their entries it matches.

#[cfg(test)]
pub mod tests;

use super::{
    Context, Fix, Reading,
    chain::{Chain, Code},
    format::{self, Tier, Weight},
    phrase::{Compiler, Found, Phrase, Text, Vocabulary},
};
use crate::cause::{Cause, Confidence, Risk, Stage};
use crate::only::only;
use std::{collections::BTreeMap, sync::LazyLock};

/// A shorter pattern may mean something else from another driver.
const FEWEST_WORDS_TO_LEND: usize = 4;

pub static BUILT_IN: LazyLock<Knowledge> = LazyLock::new(|| {
    let packed = include_str!(concat!(env!("OUT_DIR"), "/knowledge.json"));
    Knowledge::new(serde_json::from_str(packed).expect("the build script writes this from the same types"))
});

pub struct Knowledge {
    pub vocabulary: Vocabulary,
    files: Vec<File>,
}

pub struct File {
    product: Option<String>,
    drivers: Vec<String>,
    signs: Box<[Phrase]>,
    fixes: BTreeMap<Cause, format::UsualFix>,
    entries: Box<[Entry]>,
}

pub struct Entry {
    patterns: Box<[Phrase]>,
    codes: Box<[Code]>,
    unless: Box<[Phrase]>,
    stages: Box<[Stage]>,
    tier: Tier,
    pub cause: Cause,
    confidence: Confidence,
    weight: Weight,
    fix: Option<Box<str>>,
    risk: Risk,
}

/// Why a file is read for a message, the closest last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bearing {
    /// It is another driver's, and this one has none.
    Lent,
    Everyone,
    /// It is that of a tool, an SDK or a kind of volume at work here, or of a driver that this one relays or renames.
    Tool,
    Driver,
}

/// An entry that a message matches.
pub struct Match<'k> {
    pub entry: &'k Entry,
    file: &'k File,
    pub bearing: Bearing,
    pub tier: Tier,
    /// Whether it stands in the error's own text, not in a status or in advice; then how far inside.
    pub depth: (bool, usize),
    /// Empty where only a code matched.
    pub found: Found,
}

impl Knowledge {
    fn new(library: format::Library) -> Self {
        let mut compiler = Compiler::new(&library.synonyms);
        let mut compile = |patterns: &[String]| patterns.iter().map(|pattern| compiler.compile(pattern)).collect();
        let mut files = Vec::new();
        for format::File { product, drivers, signs, fixes, entries, .. } in library.files {
            let signs = compile(&signs);
            let entries = entries.into_iter().map(|entry| {
                let is_vague = matches!(entry.cause, Cause::Unknown | Cause::OperationTimedOut);
                Entry {
                    patterns: compile(&entry.pattern),
                    codes: entry.code.iter().filter_map(|code| Code::parse(code)).collect(),
                    unless: compile(&entry.unless),
                    stages: entry.stages.into(),
                    tier: entry.tier,
                    cause: entry.cause,
                    confidence: entry.confidence.unwrap_or(Confidence::Likely),
                    weight: entry.weight.unwrap_or(if is_vague { Weight::Vague } else { Weight::Specific }),
                    fix: entry.fix.map(Box::from),
                    risk: entry.risk.unwrap_or(Risk::None),
                }
            });
            files.push(File { product, drivers, signs, fixes, entries: entries.collect() });
        }
        Self { vocabulary: compiler.vocabulary, files }
    }

    /// The files to read for a message.
    pub fn files_for(&self, message: &str, text: &Text, context: &Context) -> Vec<(&File, Bearing)> {
        let plugin = context.plugin();
        let is_ours = |file: &File| match plugin {
            Some(plugin) => file.drivers.iter().any(|name| has_parts(plugin, name)),
            None => file.is_named_in(message),
        };
        let bearing = |file: &File| match file {
            _ if file.drivers.is_empty() && file.signs.is_empty() => Bearing::Everyone,
            File { product: Some(_), .. } if is_ours(file) => Bearing::Driver,
            _ if !is_ours(file) && !text.has_any(&file.signs) => Bearing::Lent,
            File { product: Some(_), .. } if plugin.is_none() => Bearing::Driver,
            _ => Bearing::Tool,
        };
        let mut files: Vec<_> = self.files.iter().map(|file| (file, bearing(file))).collect();
        let borrows = context.may_be_a_driver() && files.iter().all(|(_, bearing)| *bearing != Bearing::Driver);
        files.retain(|(file, bearing)| *bearing != Bearing::Lent || (borrows && file.product.is_some()));
        files
    }

    /// The driver that the text names, or else whose signs it holds, if there is just one.
    pub fn driver_shown_by(&self, message: &str) -> Option<&str> {
        let text = self.vocabulary.read(message, &[]);
        let only = |test: &dyn Fn(&File) -> bool| {
            let shown = self.files.iter().filter(|file| file.product.is_some() && test(file));
            only(shown.map(|file| file.drivers.first()))?.filter(|name| name.contains('.'))
        };
        only(&|file| file.is_named_in(message)).or_else(|| only(&|file| text.has_any(&file.signs))).map(|name| &**name)
    }
}

/// Whole parts only: "efs" is in "juicefs" by chance.
fn has_parts(plugin: &str, name: &str) -> bool {
    let is_edge = |next: Option<char>| !next.is_some_and(char::is_alphanumeric);
    let mut places = plugin.match_indices(name);
    places.any(|(at, _)| is_edge(plugin[..at].chars().next_back()) && is_edge(plugin[at + name.len()..].chars().next()))
}

impl File {
    /// By a full name. In a Pod's directory the kubelet writes `kubernetes.io~nfs`.
    fn is_named_in(&self, message: &str) -> bool {
        let mut names = self.drivers.iter().filter(|name| name.contains('.'));
        names
            .any(|name| has_parts(message, name) || (name.contains('/') && has_parts(message, &name.replace('/', "~"))))
    }

    pub fn matches<'k>(&'k self, bearing: Bearing, text: &Text, chain: &Chain, stage: Stage) -> Vec<Match<'k>> {
        let mut matches = Vec::new();
        for entry in self.entries.iter().filter(|entry| entry.applies_at(stage)) {
            let code = chain.codes.iter().rfind(|(code, _)| entry.codes.contains(code));
            if code.is_none() && !entry.codes.is_empty() {
                continue;
            }
            let by_code = code.filter(|_| entry.patterns.is_empty());
            let by_code = by_code.map(|(code, at)| (Found { span: 0..0, words: 0 }, !code.is_status(), *at, false));
            let by_words = entry.patterns.iter().filter_map(|pattern| text.find(pattern)).map(|found| {
                let is_advice = chain.is_advice(text.offset(found.span.start));
                let end = text.offset(found.span.end - 1);
                (found, !is_advice, end, is_advice)
            });
            for (found, is_text, at, is_advice) in by_words.chain(by_code) {
                let is_lent = bearing == Bearing::Lent;
                if (is_lent && found.words < FEWEST_WORDS_TO_LEND) || text.has_any(&entry.unless) {
                    continue;
                }
                let tier = match entry.tier {
                    Tier::Loose if is_advice || is_lent => Tier::Fallback,
                    Tier::General if is_advice => Tier::Loose,
                    Tier::Exact | Tier::General if is_lent => Tier::Loose,
                    tier => tier,
                };
                matches.push(Match { entry, file: self, bearing, tier, depth: (is_text, chain.depth(at)), found });
            }
        }
        matches
    }

    pub fn usual_fix(&'static self, cause: Cause, bearing: Bearing) -> Option<Fix> {
        let usual = self.fixes.get(&cause)?;
        Some(self.fix(&usual.fix, usual.risk.unwrap_or(Risk::None), bearing))
    }

    fn fix(&'static self, text: &'static str, risk: Risk, bearing: Bearing) -> Fix {
        Fix { text, risk, only_for: self.product.as_deref().filter(|_| bearing != Bearing::Driver) }
    }
}

impl Entry {
    /// The scheduler's text lists whatever keeps a Pod off each node, so only entries that ask for it read it.
    fn applies_at(&self, stage: Stage) -> bool {
        match &*self.stages {
            [] => stage != Stage::Schedule,
            stages => stages.contains(&stage) || (stage == Stage::Container && stages.contains(&Stage::Mount)),
        }
    }
}

impl Match<'static> {
    /// How much besides its words had to fit.
    pub fn narrowness(&self) -> (Bearing, bool, bool) {
        (self.bearing, !self.entry.codes.is_empty(), !self.entry.stages.is_empty())
    }

    pub fn reading(&self) -> Reading {
        let &Entry { cause, confidence, weight, .. } = self.entry;
        let at_most = match self.tier {
            _ if weight < Weight::Specific => Confidence::Possible,
            Tier::Exact => Confidence::Confirmed,
            Tier::General => Confidence::Likely,
            Tier::Loose | Tier::Fallback => Confidence::Possible,
        };
        Reading { cause, confidence: confidence.max(at_most), weight, fixes: [None; 2] }
    }

    pub fn fix(&self) -> Option<Fix> {
        Some(self.file.fix(self.entry.fix.as_deref()?, self.entry.risk, self.bearing))
    }
}
