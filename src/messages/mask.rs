//! Hides the credentials that drivers and mount tools echo into their errors.

use regex::{Captures, Regex, regex};
use std::{borrow::Cow, ops::Range};

const MASK: &str = "***";
/// A longer value is masked unread, so that a hostile message cannot make the search quadratic.
const LONGEST_VALUE: usize = 512;
const SCHEMES: &[&str] = &["Bearer", "bearer", "Basic", "SharedKey"];

/// A word that is a credential, or may announce one. Its groups say which.
fn candidates() -> &'static Regex {
    regex!(
        r#"(?x-u) (?: ^ | (?u:[^[:word:].-]) ) (?:
            [\w.-]* -----BEGIN (?u:[^[:word:].-]) (?su:.*?) ----- (?<pem> (?su:.*?) ) (?: -----END | $ )
          | [\w.-]+ :// (?u:[^\ /"\n:]*) : (?<url_password> [0-9]* [!-~--"/0-9] [!-~--"]{0,128} | (?u:[^\ /"\n]*) ) @
          # mount.cifs takes the password behind the user.
          | user (?:name)? = [\w.@/\\-]+ (?<after_user> % )
          | message:\  (?<encoded> [\w.+/=~%-]* )
          | (?: [Bb]earer | Basic | SharedKey ) \  (?<after_scheme> [\w.+/=~%:-]* )
          # Well-known tokens, by how they begin.
          | (?<token> (?: eyJ [\w.+/=~%-] | AKIA | ASIA | hvs\. | ghp_ ) [\w.+/=~%-]{16,} | ya29\. [\w.+/=~%-]{15,}
                    | dop_v1_ [\w.+/=~%-]{13,} | AQ [\w.+/=~%-]{36,} )
          | (?<key> (?i:
              (?<sure_key> [\w.-]* (?:
                  pass [-_.]* (?: word [-_.]* (?: 2 | in )? | wd | phrase ) | pwd | authorization
                | (?: client | chap | initiator | target ) [-_.]* secret
                | (?: secret | access | account | api | private | admin | user | encryption | shared ) [-_.]* key
                | (?: sas | access | auth | session | security | refresh | api | vault | id ) [-_.]* token
                | access [-_.]* key [-_.]* id | client [-_.]* assertion | amz [-_.]* (?: credential | signature ) ) )
              # These are also plain English, as in "failed to get secret: ...".
              | [-_.]* (?<name_label> key | secret )
              | [\w.-]* (?: secret | token ) | [-_.]* (?: pass | sig | signature | credentials? )
            ) [-_.]* )
            (?<key_quote> [\\"']+ )? (?<separator> = | \ =\  | :\ ? | \ -v\  | \ --value\  | \  )
        )"#
    )
}

/// The message with each credential replaced by `***`. Names of Secrets and keys stay.
pub fn mask_credentials(message: &str) -> Cow<'_, str> {
    let mut masked = String::new();
    let (mut copied, mut at) = (0, 0);
    // A healthy cluster has only empty messages, and so never compiles the pattern.
    while at < message.len()
        && let Some(found) = candidates().captures_at(message, at)
    {
        at = message.ceil_char_boundary(found.get_match().start() + 1);
        if let Some(secret) = secret_of(message, &found).filter(|secret| !secret.is_empty()) {
            masked.extend([&message[copied..secret.start], MASK]);
            (copied, at) = (secret.end, secret.end);
        }
    }
    if masked.is_empty() { message.into() } else { (masked + &message[copied..]).into() }
}

fn secret_of(message: &str, found: &Captures) -> Option<Range<usize>> {
    let outright = ["pem", "url_password", "token"].iter().find_map(|group| found.name(group));
    // Outside the pattern, since these words may have been masked as the value before.
    let is_announced = message[..found.get_match().start()].ends_with("authorization failure");
    let encoded = found.name("encoded").filter(|_| is_announced);
    let after_scheme = found.name("after_scheme").filter(|token| looks_random(token.as_str(), 8));
    let after_user =
        found.name("after_user").map(|it| it.end()..it.end() + bare_value(",", &message[it.end()..]).len());
    let secret = outright.or(encoded).or(after_scheme).map(|secret| secret.range());
    secret.or(after_user).or_else(|| value_of_key(message, found))
}

fn value_of_key(message: &str, found: &Captures) -> Option<Range<usize>> {
    let (key, separator, has) = (found.name("key")?, found.name("separator")?, |group| found.name(group).is_some());
    let is_flag = key.as_str().starts_with("--") && !has("key_quote") && !message[separator.end()..].starts_with('-');
    if separator.as_str() == " " && !is_flag {
        return None;
    }
    let value = value_span(message, key.start(), separator.end());
    let text = &message[value.clone()];
    let in_prose = separator.as_str().contains(':') && !has("key_quote");
    let is_credential = match (has("sure_key"), in_prose) {
        // The credential comes after these, and they must stay to announce it.
        _ if SCHEMES.contains(&text) || text == "-----BEGIN" || text == MASK => false,
        _ if key.as_str() == "passwd" && message[..key.start()].ends_with("/etc/") => false,
        _ if text.len() > LONGEST_VALUE => true,
        (true, false) => true,
        (true, true) => !reads_on(text, &message[value.end..]),
        // `key` and `secret` are also how logs label a Secret's name and its keys, which are lower-case.
        (false, false) => !has("name_label") || looks_random(text, 8),
        (false, true) => looks_random(text, 20) && !reads_on(text, &message[value.end..]),
    };
    is_credential.then_some(value)
}

fn span(message: &str, start: usize, keeps: impl Fn(char) -> bool) -> Range<usize> {
    start..message[start..].find(|c| !keeps(c)).map_or(message.len(), |length| start + length)
}

/// A quoted value ends at a quote that is escaped as often as its first, which a pattern cannot say.
fn value_span(message: &str, key: usize, start: usize) -> Range<usize> {
    let opening = message[start..].trim_start_matches('\\');
    let Some(quote) = opening.chars().next().filter(|c| matches!(c, '"' | '\'')) else {
        return start..start + bare_value(&message[..key], &message[start..]).len();
    };
    let inside = message.len() - opening.len() + 1;
    let closing = &message[start..inside];
    let unescaped = |&(at, _): &(usize, &str)| !message[inside..inside + at].ends_with('\\');
    let length = message[inside..].match_indices(closing).find(unescaped).map(|(at, _)| at);
    let goes_on = |length: &usize| message[inside + length + closing.len()..].starts_with(char::is_alphanumeric);
    match length {
        // The quotes are the password's own.
        Some(length) if goes_on(&length) => start..start + bare_value(&message[..key], &message[start..]).len(),
        Some(length) => inside..inside + length,
        None => span(message, inside, |c| c != quote && c != '\n'),
    }
}

/// A password may hold any sign, so only the separator of the list that it stands in ends it.
fn bare_value<'a>(before_key: &str, rest: &'a str) -> &'a str {
    let in_query = regex!(r#"^[^&"\t\n ]*"#);
    let in_connection_string = regex!(r"^[^;\t\n ]*");
    // A comma ends it where an option or a field can follow; mount.cifs doubles any other.
    let in_list = regex!(
        r#"^([^\t\n ]*?[^,\t\n ])(?:[\t\n ]|$|,(?:$|[\t\n "\\]|[A-Za-z_][[:word:].-]*[=:]|[a-z_][a-z0-9_-]*(?:$|[\t\n ,")\]])))"#
    );
    // Among mount options even a space does not, if the next option or the source follows soon.
    let with_spaces = regex!(r"^([^ ,]+(?: [^ ,/:-][^ ,/:]*){1,4})(?:,[a-z_]| //| [^ ]*:/)");
    let is_option = before_key.ends_with(',') || before_key.ends_with("-o ");
    let value = match before_key.chars().next_back() {
        Some('?' | '&') => in_query.find(rest),
        Some(';') => in_connection_string.find(rest),
        _ => is_option
            .then(|| with_spaces.captures(rest))
            .flatten()
            .or_else(|| in_list.captures(rest))
            .and_then(|it| it.get(1)),
    };
    value
        .map_or_else(|| rest.split([' ', '\t', '\n']).next().unwrap_or(rest), |it| it.as_str())
        .trim_end_matches(['"', '\'', '\\'])
}

/// Whether a value is the start of a wrapped error, as in "failed to read password: permission denied".
fn reads_on(value: &str, rest: &str) -> bool {
    let word = value.trim_end_matches([':', '.']);
    let is_word = word.chars().all(|c| c.is_ascii_alphabetic() || c == '.' || c == '#');
    value.ends_with(':') || (is_word && (rest.starts_with([' ', '\'']) || word.ends_with("orized") || word == "EOF"))
}

/// Unlike a word or a Kubernetes name: it mixes cases with digits or symbols, or is one long run of hexadecimal.
fn looks_random(text: &str, least: usize) -> bool {
    let has = |test: fn(&u8) -> bool| text.as_bytes().iter().any(test);
    let mixed = has(u8::is_ascii_uppercase) && has(|byte| byte.is_ascii_digit() || b"+=".contains(byte));
    let unbroken = has(u8::is_ascii_digit) && text.bytes().all(|byte| byte.is_ascii_alphanumeric());
    text.len() >= least && (mixed || unbroken)
}

#[cfg(test)]
mod tests {
    use super::mask_credentials;

    #[test]
    fn credentials_are_masked_once() {
        for (message, masked) in [
            ("-o username=a,password=hunter2,vers=3", "-o username=a,password=***,vers=3"),
            ("-o name=admin,secret=AQBx1y== failed", "-o name=admin,secret=*** failed"),
            (r#"{"client_secret": "a \" b", "user":"c"}"#, r#"{"client_secret": "***", "user":"c"}"#),
            (r#"{\"token\":\"abc\"}"#, r#"{\"token\":\"***\"}"#),
            ("juicefs --secret-key é1 --bucket b", "juicefs --secret-key *** --bucket b"),
            ("-n node.session.auth.password -v chap", "-n node.session.auth.password -v ***"),
            ("Authorization: Bearer abc123def456 sent", "Authorization: Bearer *** sent"),
            ("got eyJhbGciOiJSUzI1NiJ9.e30.c2ln back", "got *** back"),
            ("https://a.example/c?sv=2026&sig=x%2By&sp=r", "https://a.example/c?sv=2026&sig=***&sp=r"),
            ("AccountName=a;AccountKey=Zm9v==;", "AccountName=a;AccountKey=***;"),
            ("key AKIAIOSFODNN7EXAMPLE is unknown", "key *** is unknown"),
            ("redis://user:p@ss@db:6379/1", "redis://user:***@db:6379/1"),
            ("private_key=-----BEGIN KEY-----MII-----END", "private_key=-----BEGIN KEY-----***-----END"),
            ("password: s3cret was refused", "password: *** was refused"),
            (
                "-----BEGIN PRIVATE KEY-----\nMII\n-----END PRIVATE KEY-----",
                "-----BEGIN PRIVATE KEY-----***-----END PRIVATE KEY-----",
            ),
            (
                "Encoded authorization failure message: aB-3_x status",
                "Encoded authorization failure message: *** status",
            ),
        ] {
            assert_eq!(mask_credentials(message), masked);
            assert_eq!(mask_credentials(masked), masked);
        }
    }

    #[test]
    fn a_password_is_masked_whole_whatever_it_holds() {
        for password in
            ["Qx7&Zk9", "Qx7;Zk9", "Qx7'Zk9", "Qx7\"Zk9", "Qx7\\Zk9", "Qx7,,Zk9", "Qx7,Zk9!", "Qx7 Zk9", "'Qx7'Zk9"]
        {
            for (form, masked) in [
                ("-o user=a,password={},vers=3 //a/b", "-o user=a,password=***,vers=3 //a/b"),
                ("-o password={} //a/b /mnt", "-o password=*** //a/b /mnt"),
            ] {
                assert_eq!(mask_credentials(&form.replace("{}", password)), masked);
            }
        }
        assert_eq!(mask_credentials("-o user=a%Qx7#Zk9,vers=3"), "-o user=a%***,vers=3");
        assert_eq!(mask_credentials("https://a:Qx7@Zk9/b@c.example/d"), "https://a:***@c.example/d");
        assert_eq!(mask_credentials("--password Qx7&Zk9;a failed"), "--password *** failed");
        assert_eq!(mask_credentials("redis://user:Qx7/Zk9@db:6379/1"), "redis://user:***@db:6379/1");
    }

    #[test]
    fn a_masked_word_still_announces_the_next_credential() {
        assert_eq!(mask_credentials("token=authorization failure message: aB-3_x"), "token=*** failure message: ***");
    }

    #[test]
    fn names_and_prose_stay() {
        for message in [
            r#"secret "app-secret" not found"#,
            "references non-existent secret key: db-password",
            r#"failed to fetch token: serviceaccounts "app" not found"#,
            r#"error mounting "/etc/x" to rootfs at "/etc/passwd": mount failed"#,
            "failed to read password: permission denied",
            "failed to refresh token: InvalidIdentityToken: no provider",
            r#"for volume "password" : secret=app-secret key=tls.crt"#,
            "Basic authentication to https://host:443/a@b failed",
        ] {
            assert_eq!(mask_credentials(message), message);
        }
    }
}
