//! The source of a web page, and text that still has its entities.

use std::borrow::Cow;

use html_escape::decode_html_entities;
use regex::{Captures, regex};

use super::dump::{self, Line};

#[derive(Default)]
pub struct Page {
    is_open: bool,
    is_escaped: bool,
}

impl Page {
    /// What a browser would show. Unlike [`unescaped`], it reaches into dumps.
    pub fn text_of<'t>(&mut self, block: &'t str, may_be_in_dump: bool) -> Cow<'t, str> {
        let start = if self.is_open { Some(0) } else { start_of_markup(block, may_be_in_dump) };
        if let Some((before, rest)) = start.map(|start| block.split_at(start)) {
            let last_tag = regex!("(?i-u)</?(?:pre|code|table|html|body|div|p|blockquote)[ >]").find_iter(rest).last();
            let end = last_tag.filter(|tag| tag.as_str().starts_with("</")).map(|tag| tag.end());
            self.is_open = end.is_none();
            let (markup, after) = rest.split_at(end.unwrap_or(rest.len()));
            return format!("{before}{}{after}", decoded(&without_tags(markup))).into();
        }
        self.is_escaped = !block.contains('"') && (self.is_escaped || is_escaped(block));
        if self.is_escaped { decoded(block).into() } else { block.into() }
    }
}

fn start_of_markup(block: &str, may_be_in_dump: bool) -> Option<usize> {
    let opening = regex!("(?i-u)^ *<(?:!doctype|html|body|table|div|p|blockquote|code|pre)[ >]|: ?<pre>|><pre[ >]");
    block.contains('<').then_some(())?;
    let line = dump::lines(block, may_be_in_dump).find(|line| !line.is_dump && opening.is_match(line.text))?;
    Some(line.text.as_ptr().addr() - block.as_ptr().addr())
}

/// Only HTML's own tags: kubectl prints `<none>` and `<unknown>`, and people leave those unescaped.
fn without_tags(markup: &str) -> Cow<'_, str> {
    let tags = regex!(
        r"(?x) (?s: (?i-u:<script)[\ >].*?(?:(?i-u:</script>)|$) | (?i-u:<style)[\ >].*?(?:(?i-u:</style>)|$) | <!--.*?(?:-->|$) )
        | (?<fence> \n? </?(?i-u:pre) (?:[\ \n][^<>]*)? > \n? )
        | (?<cell> (?i-u: </t[dh]> [\ \t\n]* <t[dh] ) (?:[\ \n][^<>]*)? > )
        | (?<end> (?i-u: <br\ ?/?> | </(?:p|div|tr|li|h[1-6])> ) \n? )
        | </? (?i-u: !doctype | html | head | body | title | meta | link | div | span | p | a | b | i | u | em | strong | tt | code | font
            | hr | img | h[1-6] | ul | ol | li | blockquote | table | thead | tbody | tr | td | th | wbr ) (?:[\ \n/][^<>]*)? >"
    );
    tags.replace_all(markup, |tag: &Captures<'_>| {
        let texts = [("fence", "\n```\n"), ("cell", "\t"), ("end", "\n")];
        texts.into_iter().find(|(name, _)| tag.name(name).is_some()).map_or("", |(_, text)| text)
    })
}

/// For text without one plain `"`. A dump's strings may hold entities, so there they must stand where its
/// syntax or Kubernetes' own words have quotes.
fn is_escaped(block: &str) -> bool {
    let sign = match block.contains("apiVersion:") || block.contains("metadata:") {
        true => {
            regex!(
                "(?m)^&gt;|(?:^|[ >])(?:status|resourceVersion|imageID|message): &(?:quot|apos|#0?3[49]|#x2[27]);|(?:volume|claim) &quot;"
            )
        }
        false => regex!("(?m)^&gt;|&(?:quot|#0?34|#x22);"),
    };
    sign.is_match(block)
}

pub fn unescaped(lines: &[Line<'_>]) -> Option<String> {
    dump::rewritten(lines, |line| line.contains('&').then(|| decoded(line)).filter(|new| new != line).map(Cow::from))
}

fn decoded(text: &str) -> String {
    decode_html_entities(text).replace('\u{a0}', " ")
}
