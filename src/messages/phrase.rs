//! The patterns of `knowledge/`, whose README has the notation, and their matcher.

use super::words::{self, Role};
use std::{
    collections::{BTreeMap, HashMap},
    ops::Range,
};

const FILLERS: &str = "with id uuid name named the a an is was are has been by of for s \
    still currently specified requested given valid";
const MOST_SKIPPED: usize = 8;
/// Stands for every word that no pattern uses.
const OTHER_WORD: Number = 0;

/// Words are numbered so that a message is looked up once and then compared as integers.
pub type Number = u32;

/// The runs of words that can stand in one place of a pattern.
type Term = Box<[Box<[Number]>]>;

pub struct Vocabulary {
    numbers: HashMap<Box<str>, Number>,
    fillers: Number,
    terms: Vec<Term>,
    /// For each word, the terms with a choice that ends in it.
    endings: Vec<Vec<u32>>,
}

/// Builds a vocabulary from patterns.
pub struct Compiler<'a> {
    pub vocabulary: Vocabulary,
    synonyms: &'a BTreeMap<String, String>,
    term_numbers: HashMap<String, u32>,
}

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Term(u32),
    /// With how many plain words it may take too.
    Skip(u8),
    Anything,
}

pub struct Phrase(Box<[Item]>);

/// Where a phrase stands in a message.
#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    /// Positions among the message's words.
    pub span: Range<usize>,
    /// How many of those the phrase spells out.
    pub words: usize,
}

struct Word {
    number: Number,
    role: Role,
    offset: usize,
    /// It is the "failed" of a ": failed to", which begins the next error and does not end this one.
    opens_clause: bool,
}

/// A message, ready for matching.
pub struct Text<'a> {
    vocabulary: &'a Vocabulary,
    words: Vec<Word>,
    /// For each term, whether the words of one of its choices all occur. This rules most phrases out at a glance.
    possible: Vec<bool>,
}

impl<'a> Compiler<'a> {
    pub fn new(synonyms: &'a BTreeMap<String, String>) -> Self {
        let numbers: HashMap<_, _> = FILLERS.split(' ').map(Box::from).zip(OTHER_WORD + 1..).collect();
        let vocabulary =
            Vocabulary { fillers: numbers.len() as Number, numbers, terms: Vec::new(), endings: Vec::new() };
        Self { vocabulary, synonyms, term_numbers: HashMap::new() }
    }

    pub fn compile(&mut self, pattern: &str) -> Phrase {
        let items: Vec<_> = pattern.split_whitespace().filter_map(|item| self.item(item)).collect();
        let is_term = |item: &Item| matches!(item, Item::Term(_));
        let ends = items.iter().position(is_term).zip(items.iter().rposition(is_term));
        Phrase(ends.map(|(first, last)| items[first..=last].into()).unwrap_or_default())
    }

    /// None for mere punctuation.
    fn item(&mut self, text: &str) -> Option<Item> {
        match text.trim_matches([':', ',', '"', '\'', '(', ')']) {
            "~" => return Some(Item::Skip(0)),
            "*" => return Some(Item::Skip(1)),
            ".." => return Some(Item::Anything),
            _ => {}
        }
        if let Some(&known) = self.term_numbers.get(text) {
            return Some(Item::Term(known));
        }
        let synonyms = self.synonyms;
        let group = |choice: &str| synonyms.get(choice.strip_prefix('<')?.strip_suffix('>')?).map(String::as_str);
        let mut term = Vec::new();
        for choice in text.split('|').flat_map(|choice| group(choice).unwrap_or(choice).split_whitespace()) {
            term.push(self.number_words(choice));
            // "ConfigMap" is two words and "configmap" one.
            if choice.contains(char::is_uppercase) {
                term.push(self.number_words(&choice.to_ascii_lowercase()));
            }
        }
        term.retain(|choice| !choice.is_empty());
        term.dedup();
        let number = (!term.is_empty()).then_some(self.vocabulary.terms.len() as u32)?;
        self.term_numbers.insert(text.into(), number);
        let Vocabulary { numbers, terms, endings, .. } = &mut self.vocabulary;
        endings.resize_with(numbers.len() + 1, Vec::new);
        for &last in term.iter().filter_map(|choice| choice.last()) {
            if endings[last as usize].last() != Some(&number) {
                endings[last as usize].push(number);
            }
        }
        terms.push(term.into());
        Some(Item::Term(number))
    }

    fn number_words(&mut self, choice: &str) -> Box<[Number]> {
        let mut numbered = Vec::new();
        let mut number = |word: &str| {
            let numbers = &mut self.vocabulary.numbers;
            let next = numbers.len() as Number + 1;
            numbered.push(*numbers.entry(word.to_ascii_lowercase().into()).or_insert(next));
        };
        for part in choice.split('_') {
            match part.starts_with(['@', '<']) {
                true => number(part),
                false => words::split(part, &[], |word, _, _| number(word)),
            }
        }
        numbered.into()
    }
}

impl Vocabulary {
    /// The words of patterns that no message can yield, such as a misspelt group.
    #[cfg(test)]
    pub fn unmatchable(&self) -> Vec<&str> {
        let is_stray = |word: &&str| word.starts_with('<') || (word.starts_with('@') && !words::is_path_kind(word));
        self.numbers.keys().map(AsRef::as_ref).filter(is_stray).collect()
    }

    pub fn read(&self, message: &str, names: &[&str]) -> Text<'_> {
        let mut words = Vec::new();
        let mut present = vec![false; self.numbers.len() + 1];
        let mut lower = String::new();
        words::split(message, names, |word, role, offset| {
            word.clone_into(&mut lower);
            lower.make_ascii_lowercase();
            let known = self.numbers.get(lower.as_str()).filter(|_| role != Role::Name);
            let number = known.copied().unwrap_or(OTHER_WORD);
            present[number as usize] = true;
            let (before, rest) = message.split_at(offset);
            let is_failed_to = rest.get(..10).is_some_and(|start| start.eq_ignore_ascii_case("failed to "));
            words.push(Word { number, role, offset, opens_clause: is_failed_to && before.ends_with(": ") });
        });
        let mut possible = vec![false; self.terms.len()];
        let all_present = |choice: &[Number]| choice.iter().all(|&number| present[number as usize]);
        for (terms, _) in self.endings.iter().zip(&present).filter(|(_, is_present)| **is_present) {
            for &term in terms {
                possible[term as usize] = self.terms[term as usize].iter().any(|choice| all_present(choice));
            }
        }
        Text { vocabulary: self, words, possible }
    }
}

impl Text<'_> {
    /// Lets words that looked like names count as prose after all. False if there were none.
    pub fn doubt_names(&mut self) -> bool {
        let likely = self.words.iter_mut().filter(|word| word.role == Role::LikelyName);
        likely.map(|word| word.role = Role::Namesake).count() > 0
    }

    /// The byte at which a word's chunk begins.
    pub fn offset(&self, position: usize) -> usize {
        self.words[position].offset
    }

    pub fn has_any(&self, phrases: &[Phrase]) -> bool {
        phrases.iter().any(|phrase| self.find(phrase).is_some())
    }

    /// The last place where it stands, which is the innermost.
    pub fn find(&self, Phrase(items): &Phrase) -> Option<Found> {
        if items.iter().any(|item| matches!(*item, Item::Term(term) if !self.possible[term as usize])) {
            return None;
        }
        items.first()?;
        let is_one_run = !items.contains(&Item::Anything);
        let mut found: Option<Found> = None;
        for run in items.rsplit(|&item| item == Item::Anything) {
            let limit = found.as_ref().map_or(self.words.len(), |found| found.span.start);
            let at = |start: usize| {
                let (end, words) = self.end_of(run, start).filter(|(end, _)| *end <= limit)?;
                // One word that may be a name proves nothing.
                let proves = !is_one_run || words > 1 || self.words[start].role != Role::Namesake;
                let is_cut = is_one_run && words > 1 && self.words[end - 1].opens_clause;
                (proves && !is_cut).then_some(Found { span: start..end, words })
            };
            let before = (0..limit).rev().find_map(at)?;
            found = Some(match found {
                Some(after) => Found { span: before.span.start..after.span.end, words: before.words + after.words },
                None => before,
            });
        }
        found
    }

    /// Where the run ends if it begins here, and how many words it spells out.
    fn end_of(&self, run: &[Item], at: usize) -> Option<(usize, usize)> {
        let ahead = &self.words[at..];
        match run.split_first() {
            None | Some((Item::Anything, _)) => Some((at, 0)),
            Some((&Item::Skip(mut plain), rest)) => {
                let mut may_skip = |word| self.is_skippable(word) || plain.checked_sub(1).map(|n| plain = n).is_some();
                let skippable = ahead.iter().take(MOST_SKIPPED).take_while(|word| may_skip(word)).count();
                (at..=at + skippable).find_map(|next| self.end_of(rest, next))
            }
            Some((&Item::Term(term), rest)) => {
                let same = |(word, &number): (&Word, &Number)| word.number == number && word.role != Role::LikelyName;
                let choices = self.vocabulary.terms[term as usize].iter();
                let fitting =
                    choices.filter(|choice| choice.len() <= ahead.len() && ahead.iter().zip(*choice).all(same));
                let ends =
                    fitting.filter_map(|it| self.end_of(rest, at + it.len()).map(|(end, n)| (end, n + it.len())));
                ends.max()
            }
        }
    }

    fn is_skippable(&self, word: &Word) -> bool {
        word.role != Role::Prose || (OTHER_WORD + 1..=self.vocabulary.fillers).contains(&word.number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn find(pattern: &str, message: &str) -> Option<Found> {
        let synonyms = BTreeMap::from([("absent".into(), "not_found does_not_exist".into())]);
        let mut compiler = Compiler::new(&synonyms);
        let phrase = compiler.compile(pattern);
        compiler.vocabulary.read(message, &["busy"]).find(&phrase)
    }

    fn matches(pattern: &str, message: &str) -> bool {
        find(pattern, message).is_some()
    }

    #[test]
    fn the_short_gaps_skip_names_but_not_prose() {
        assert!(matches("disk|volume ~ <absent>", "Volume with ID vol-1 does not exist"));
        assert!(matches("disk|volume ~ <absent>", "DiskNotFound"));
        assert!(!matches("disk|volume ~ <absent>", "attaching volume: server not found"));
        assert!(matches("volume * <absent>", "volume photos not found"));
        assert!(!matches("volume * <absent>", "volume failed: server not found"));
    }

    #[test]
    fn the_long_gap_keeps_order() {
        assert!(matches("mount .. denied", "mount of the share was denied"));
        assert!(!matches("mount .. denied", "denied the mount"));
    }

    #[test]
    fn the_next_error_does_not_finish_a_phrase() {
        assert!(matches("authorization failed", "authorization: failed with 401"));
        assert!(!matches("authorization failed", "WithAuthorization: Failed to dial"));
    }

    #[test]
    fn a_name_alone_matches_nothing() {
        assert!(!matches("busy", "cannot publish busy"));
        assert!(matches("resource busy", "device or resource busy"));
    }

    #[test]
    fn a_pattern_can_be_pasted_from_source_with_its_punctuation() {
        assert!(matches(r#"get ConfigMap "*": open /dev/sda"#, r#"get configmap "a-1": open /dev/vdb"#));
        assert!(!matches("* : ..", "anything"));
    }

    #[test]
    fn the_innermost_place_is_found() {
        assert_eq!(find("no .. disk", "no disk: no good disk"), Some(Found { span: 2..5, words: 2 }));
    }
}
