//! Tells what a person wrote beside a message from the message's own further lines.

use regex::regex;

/// Whether this line, below a message, is somebody's remark on it.
pub fn follows(message: &str, line: &str, after_blank: bool) -> bool {
    // A remark may begin in a line that is still the message's.
    let line = Some(cut_off(line)).filter(|own| !own.is_empty()).unwrap_or(line);
    let quotes_output = quotes_output(message);
    if is_personal(line) {
        return true;
    }
    if message.is_empty() || message.ends_with(':') || is_providers(line) || is_announced(message, line, after_blank) {
        return false;
    }
    // The output of mount, fsck and the like has blank lines and whole sentences in it.
    if after_blank {
        return !quotes_output || is_words(line) && !is_tools(line);
    }
    let is_unfinished = regex!("(?:[,=(-]| (?:the|a|an|to|of|for|with|in|on|and|or|is|by|from))$").is_match(message);
    is_sentence(line) && !is_unfinished && !(quotes_output && is_tools(line))
}

/// Whether the message ends as it does where the details are still to come.
fn is_announced(message: &str, line: &str, after_blank: bool) -> bool {
    message.ends_with("Error making API request.") && !is_words(line)
        || !after_blank && message.ends_with(" failed") && may_be_output(message, line)
}

/// Whether the line has a tool's output right above it, and more such as `rbd: map failed` right below.
pub fn is_amid_output(message: &str, line: &str, next: &str) -> bool {
    regex!("^[a-z][a-z0-9._-]*: ").is_match(next) && !is_personal(next) && may_be_output(message, line)
}

/// The message quotes a tool, and the line neither begins as people's sentences do nor introduces another quotation.
fn may_be_output(message: &str, line: &str) -> bool {
    let narrates = regex!(
        "^(?:The|Th[eo]se|This|That|There|Then|Here|It|An?|Another|And|But|Also|So|Now|Same|After|Before|When|On|In)[ ,']|:$"
    );
    quotes_output(message) && !narrates.is_match(line) && !is_personal(line)
}

fn quotes_output(message: &str) -> bool {
    regex!("(?i-u)\n|output:|stderr|details:|fsck").is_match(message)
}

/// No tool speaks so. Providers say "We encountered an internal error", and fsck asks "Fix?".
pub fn is_personal(line: &str) -> bool {
    let speaks = regex!(
        r"(?x) (?: ^ | [.,!?]\ | ^[A-Za-z]+\ (?:[a-z]+\ ){0,6} ) (?: [Ii] (?:['’](?:m|ve|d))? | [Ww]e (?:['’](?:re|ve))? | [Mm]y | [Oo]urs? ) \ [a-z]
        | (?i-u: ^ (?: thanks | thank\ you | thx | cheers | regards | best\ regards | hi | hello | btw | fyi | any\ (?:idea|help|hint|clue|thought|suggestion)s?
            | edit: | update: | p\.?s\.?:? ) (?: [\ ,.!?] | $ ) )
        | (?i-u: last\ (?:week|night|month|year) | yesterday | this\ (?:morning|afternoon) | ruled\ out | (?:could|might|is|can)\ (?:this|it)\ be\  | (?:other|different)\ cluster
            | ^ [(*\ -]* (?: tried | checked | restarted | maybe | we\ also | i\ also ) \  | (?:earlier|before)\ it\  )
        | ^ (?: Source | Count | Sub-object | Last\ seen ) (?: $ | \t )  # Lens puts these below a message.
        | ^ (?: @[A-Za-z] | Note:\  | \#{1,4}\ | \*\*[A-Z] | --\ ?$ | On\ .*\ wrote:$ | Sent\ from\ )
        | (?: ^ | \ ) [A-Za-z']+ \ [A-Za-z']+ \ ?\?+ $"
    );
    speaks.is_match(line) && !is_providers(line)
}

fn is_providers(line: &str) -> bool {
    regex!("We (?:currently|encountered an internal|are (?:sorry|unable to process))").is_match(line)
}

/// It begins as a sentence does, and not as an error does.
pub fn is_sentence(line: &str) -> bool {
    let is_error = regex!(
        "^(?:Failed|Unable|Could|Cannot|Can't|Error|Warning|Invalid|Permission|No such|No space|Access|Connection|Timed|Please \
         (?:retry|try|run|check|make|ensure|use|contact|see|refer)|Volume is already|Operation|Request|Original|Status|Encoded|Make sure|Ensure|\
         (?:For more|See) |The (?:[a-z]+ ['\"]|(?:specified|request|operation|maximum) ))"
    );
    line.starts_with(|c: char| c.is_ascii_uppercase()) && is_words(line) && !is_error.is_match(line)
}

fn is_words(line: &str) -> bool {
    regex!(r#"^[A-Za-z][A-Za-z']*,? (?:[A-Za-z][A-Za-z0-9'-]*,? )[A-Za-z0-9"`'][^ :=]*(?: |$)"#).is_match(line)
}

/// The sentences of mount, mkfs, fsck and systemd.
fn is_tools(line: &str) -> bool {
    regex!(
        r"(?x) \([0-9]\) | /dev/ | [A-Z]{4,}\ [A-Z]{2,} | (?i-u: superblock | inode | fsck | xfs_ | mke2fs | dmesg | syslog | journal | metadata
            | \ blocks?(?:[\ .,]|$) | the\ log | file\ ?system | scope\ as\ unit | created\ symlink | corrupt | magic\ number | mount\ point | helper )"
    )
    .is_match(line)
}

/// The message without a remark that goes on in its last line.
pub fn cut_off(message: &str) -> &str {
    let remark = regex!(
        r"(?:`|[.!,] | - | {2,}|<-+) *(?:(?:but|and|so) )?(?:I(?:['’](?:m|ve))? [a-z]|My [a-z]|Any (?:idea|help)|(?:Does|Has|Can) (?:any|some)one)"
    );
    let last_line = message.rfind('\n').unwrap_or(0);
    let stop =
        message[last_line..].rfind(". ").map(|stop| last_line + stop).filter(|stop| is_personal(&message[stop + 2..]));
    let start = remark.find(message).map(|found| found.start()).or(stop);
    start.map_or(message, |start| message[..start].trim_end())
}
