//! The table's phrase language, and its matcher.
//!
//! | Written | Matches |
//! |---|---|
//! | `no space left` | those words in a row, whatever their case and the punctuation between them |
//! | `VolumeInUse`, `volume_in_use` | the same as `volume in use` |
//! | `disk\|file_share` | either |
//! | `<absent>` | any of a group of synonyms |
//! | `@device` | a path or URL of that kind |
//! | `~` | a few names, IDs and filler words, or none |
//! | `..` | anything |
//!
//! A semicolon or a new line ends a phrase.

use super::words::{self, Role};
use std::collections::HashMap;

const FILLERS: &str = "with id uuid name named the a an is was are has been by of for s \
    still currently specified requested given valid";
const MOST_SKIPPED: usize = 8;
/// Stands for every word that no phrase uses.
const OTHER_WORD: usize = 0;

/// Words are numbered so that a message is looked up once and then compared as integers.
pub struct Vocabulary {
    numbers: HashMap<Box<str>, usize>,
    fillers: usize,
    groups: &'static [(&'static str, &'static str)],
    /// For each distinct term, the runs of words that satisfy it.
    terms: Vec<Vec<Vec<usize>>>,
    term_numbers: HashMap<&'static str, usize>,
}

#[derive(Clone, Copy)]
enum Item {
    Term(usize),
    Skip,
}

/// Runs of adjacent items, which must occur in this order.
pub struct Phrase(Vec<Vec<Item>>);

struct Word {
    number: usize,
    role: Role,
}

/// A message, ready for matching.
pub struct Text<'a> {
    vocabulary: &'a Vocabulary,
    words: Vec<Word>,
    /// For each term, whether it could match anywhere. This rules out most phrases at a glance.
    possible: Vec<bool>,
}

impl Vocabulary {
    pub fn new(groups: &'static [(&'static str, &'static str)]) -> Self {
        let numbers: HashMap<_, _> = FILLERS.split(' ').map(Box::from).zip(OTHER_WORD + 1..).collect();
        Self { fillers: numbers.len(), numbers, groups, terms: Vec::new(), term_numbers: HashMap::new() }
    }

    pub fn compile(&mut self, phrases: &'static str) -> Vec<Phrase> {
        let mut run = |text: &'static str| text.split_whitespace().map(|item| self.item(item)).collect();
        let phrases = phrases.split([';', '\n']).map(str::trim).filter(|phrase| !phrase.is_empty());
        phrases.map(|phrase| Phrase(phrase.split(" .. ").map(&mut run).collect())).collect()
    }

    fn item(&mut self, text: &'static str) -> Item {
        if text == "~" {
            return Item::Skip;
        }
        if let Some(&known) = self.term_numbers.get(text) {
            return Item::Term(known);
        }
        let groups = self.groups;
        let expand =
            |choice: &'static str| groups.iter().find(|(name, _)| *name == choice).map_or(choice, |group| group.1);
        let choices = text.split('|').flat_map(|choice| expand(choice).split_whitespace());
        let term = choices.map(|choice| self.number_words(choice)).collect();
        self.term_numbers.insert(text, self.terms.len());
        self.terms.push(term);
        Item::Term(self.terms.len() - 1)
    }

    fn number_words(&mut self, choice: &str) -> Vec<usize> {
        let mut numbers = Vec::new();
        words::split_code(choice, |word| {
            let next = self.numbers.len() + 1;
            numbers.push(*self.numbers.entry(word.to_ascii_lowercase().into()).or_insert(next));
        });
        numbers
    }

    /// The words of phrases that no message can yield, such as a misspelt group.
    #[cfg(test)]
    pub fn unmatchable(&self) -> Vec<&str> {
        let stray = |word: &&str| word.contains(|c: char| !c.is_ascii_alphanumeric() && !"-./'@".contains(c));
        self.numbers.keys().map(AsRef::as_ref).filter(stray).collect()
    }

    pub fn read(&self, message: &str, names: &[&str]) -> Text<'_> {
        let mut words = Vec::new();
        let mut present = vec![false; self.numbers.len() + 1];
        let mut lower = String::new();
        words::split(message, names, |word, role| {
            word.clone_into(&mut lower);
            lower.make_ascii_lowercase();
            let known = self.numbers.get(lower.as_str()).filter(|_| role != Role::Name);
            let number = known.copied().unwrap_or(OTHER_WORD);
            present[number] = true;
            words.push(Word { number, role });
        });
        let all_present = |choice: &Vec<usize>| choice.iter().all(|&number| present[number]);
        let possible = self.terms.iter().map(|term| term.iter().any(all_present)).collect();
        Text { vocabulary: self, words, possible }
    }
}

impl Text<'_> {
    /// Lets words that looked like names count as prose after all. False if there were none.
    pub fn doubt_names(&mut self) -> bool {
        let likely = self.words.iter_mut().filter(|word| word.role == Role::LikelyName);
        likely.map(|word| word.role = Role::Namesake).count() > 0
    }

    pub fn has_any(&self, phrases: &[Phrase]) -> bool {
        phrases.iter().any(|phrase| self.has(phrase))
    }

    fn has(&self, Phrase(runs): &Phrase) -> bool {
        let possible = |item: &Item| !matches!(*item, Item::Term(term) if !self.possible[term]);
        let find = |from, run: &Vec<Item>| {
            (from..self.words.len()).find_map(|start| {
                // One word that may be a name proves nothing.
                let proves =
                    |&end: &usize| runs.len() > 1 || end - start > 1 || self.words[start].role != Role::Namesake;
                self.end_of(run, start).filter(proves)
            })
        };
        runs.iter().flatten().all(possible) && runs.iter().try_fold(0, find).is_some()
    }

    fn end_of(&self, run: &[Item], at: usize) -> Option<usize> {
        let ahead = &self.words[at..];
        match run.split_first() {
            None => Some(at),
            Some((Item::Skip, rest)) => {
                let skippable = ahead.iter().take(MOST_SKIPPED).take_while(|word| self.is_skippable(word)).count();
                (at..=at + skippable).find_map(|next| self.end_of(rest, next))
            }
            Some((&Item::Term(term), rest)) => {
                let same = |(word, &number): (&Word, &usize)| word.number == number && word.role != Role::LikelyName;
                let fits = |choice: &&Vec<usize>| choice.len() <= ahead.len() && ahead.iter().zip(*choice).all(same);
                self.vocabulary.terms[term].iter().filter(fits).find_map(|choice| self.end_of(rest, at + choice.len()))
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

    fn matches(phrase: &'static str, message: &str) -> bool {
        let mut vocabulary = Vocabulary::new(&[("<absent>", "not_found does_not_exist")]);
        let phrases = vocabulary.compile(phrase);
        vocabulary.read(message, &["busy"]).has_any(&phrases)
    }

    #[test]
    fn the_short_gap_skips_names_but_not_prose() {
        assert!(matches("disk|volume ~ <absent>", "Volume with ID vol-1 does not exist"));
        assert!(matches("disk|volume ~ <absent>", "DiskNotFound"));
        assert!(!matches("disk|volume ~ <absent>", "attaching volume: server not found"));
    }

    #[test]
    fn the_long_gap_keeps_order() {
        assert!(matches("mount .. denied", "mount of the share was denied"));
        assert!(!matches("mount .. denied", "denied the mount"));
    }

    #[test]
    fn a_name_alone_matches_nothing() {
        assert!(!matches("busy", "cannot publish busy"));
        assert!(matches("resource busy", "device or resource busy"));
    }
}
