//! The selector of `-l`. A cluster applies it itself, and for files we do.

use crate::{
    model::{Labels, Requirement, Selector},
    wire,
};
use regex::regex;
use std::str::FromStr;

#[derive(Clone)]
pub struct LabelQuery {
    pub text: String,
    selector: Selector,
}

impl LabelQuery {
    pub fn matches(&self, object: &str) -> bool {
        serde_json::from_str(object).is_ok_and(|it: wire::Bare| self.selects(&Labels::new(&it.metadata.labels)))
    }

    pub fn selects(&self, labels: &Labels) -> bool {
        self.selector.matches(labels)
    }
}

impl FromStr for LabelQuery {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut is_in_set = false;
        let terms = text.split(|c| {
            is_in_set = c == '(' || is_in_set && c != ')';
            c == ',' && !is_in_set
        });
        let requirements = terms.filter(|_| !text.trim().is_empty()).map(|term| requirement(term.trim()));
        let requirements: Option<_> = requirements.collect();
        let selector = Selector(requirements.ok_or("expected a selector like app=web,tier!=db or 'zone in (a,b)'")?);
        Ok(Self { text: text.trim().into(), selector })
    }
}

fn requirement(term: &str) -> Option<Requirement> {
    let is_key_character = |c: char| c.is_ascii_alphanumeric() || "-_./".contains(c);
    let (is_negated, term) = term.strip_prefix('!').map_or((false, term), |rest| (true, rest.trim_start()));
    let (key, rest) = term.split_at(term.find(|c| !is_key_character(c)).unwrap_or(term.len()));
    let rest = rest.trim_start();
    if key.is_empty() || is_negated || rest.is_empty() {
        let operator = if is_negated { "DoesNotExist" } else { "Exists" };
        return (!key.is_empty() && rest.is_empty()).then(|| Requirement::new(key, operator, []));
    }
    let comparison = regex!(r"^(==|=|!=|<|>) *([-_.a-zA-Z0-9]*)$").captures(rest);
    let set = || regex!(r"^(in|notin) *\(([-_.a-zA-Z0-9, ]*)\)$").captures(rest);
    let (_, [operator, values]) = comparison.or_else(set)?.extract();
    let operator = match operator {
        "!=" | "notin" => "NotIn",
        "<" => "Lt",
        ">" => "Gt",
        _ => "In",
    };
    Some(Requirement::new(key, operator, values.split(',').map(str::trim)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn selectors_read_as_in_kubectl() {
        let object = r#"{"metadata": {"labels": {"app": "web", "example.com/tier": "2", "blank": ""}}}"#;
        let matches = |text: &str| text.parse::<LabelQuery>().ok().map(|query| query.matches(object));
        for text in ["", "app", "app == web", "app in (db, web),!x", "x!=1,x notin (1)", "example.com/tier>1", "blank="]
        {
            assert_eq!(matches(text), Some(true), "{text}");
        }
        for text in ["x", "!app", "app=db", "app!=web", "app=web,x=1", "app notin (a,web)", "example.com/tier<2"] {
            assert_eq!(matches(text), Some(false), "{text}");
        }
        for text in ["=web", "app=web,", "app in web", "app in (a", "!app=web", "app=a b", "é"] {
            assert_eq!(matches(text), None, "{text}");
        }
    }
}
