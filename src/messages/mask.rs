//! Hides the credentials that drivers and mount tools echo into their errors.

use std::borrow::Cow;
use std::ops::Range;

const MASK: &str = "***";
/// How far to look ahead without masking, so that a hostile message cannot make the search quadratic.
const NEAR: usize = 512;

/// A key that ends in one of these, without case or punctuation, is followed by a credential.
const SECRET_KEYS: &[&str] = &[
    "password",
    "passwd",
    "passphrase",
    "pwd",
    "password2",
    "passwordin",
    "clientsecret",
    "secretkey",
    "accesskey",
    "accesskeyid",
    "accountkey",
    "apikey",
    "privatekey",
    "adminkey",
    "userkey",
    "encryptionkey",
    "sharedkey",
    "sastoken",
    "accesstoken",
    "authtoken",
    "sessiontoken",
    "securitytoken",
    "refreshtoken",
    "apitoken",
    "vaulttoken",
    "idtoken",
    "chapsecret",
    "initiatorsecret",
    "targetsecret",
    "authorization",
    "clientassertion",
    "amzcredential",
    "amzsignature",
];
/// These are also plain English ("failed to get secret: ..."), so in prose their value must look like a credential.
const AMBIGUOUS_KEYS: &[&str] = &["secret", "token", "key", "pass", "sig", "signature", "credential", "credentials"];
const SCHEMES: &[&str] = &["Bearer", "bearer", "Basic", "SharedKey"];
/// How well-known credentials begin, and their least length.
const TOKEN_PREFIXES: &[(&str, usize)] =
    &[("eyJ", 20), ("AKIA", 20), ("ASIA", 20), ("ya29.", 20), ("hvs.", 20), ("dop_v1_", 20), ("ghp_", 20), ("AQ", 38)];

/// The message with each credential replaced by `***`. Names of Secrets and keys stay.
pub fn mask_credentials(message: &str) -> Cow<'_, str> {
    let mut masked = String::new();
    let (mut copied, mut at) = (0, 0);
    while let Some(word) = next_word(message, at) {
        at = word.end;
        if let Some(secret) = secret_at(message, word).filter(|secret| !secret.is_empty()) {
            masked.push_str(&message[copied..secret.start]);
            masked.push_str(MASK);
            (copied, at) = (secret.end, secret.end);
        }
    }
    if masked.is_empty() { message.into() } else { (masked + &message[copied..]).into() }
}

fn next_word(message: &str, from: usize) -> Option<Range<usize>> {
    let start = from + message[from..].find(is_key_character)?;
    Some(span(message, start, is_key_character))
}

fn is_key_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || "-_.".contains(c)
}

fn is_token_character(c: char) -> bool {
    is_key_character(c) || "+/=~%".contains(c)
}

fn span(message: &str, start: usize, keeps: impl Fn(char) -> bool) -> Range<usize> {
    start..message[start..].find(|c| !keeps(c)).map_or(message.len(), |length| start + length)
}

/// The credential that this word is, or announces.
fn secret_at(message: &str, word: Range<usize>) -> Option<Range<usize>> {
    let (text, rest) = (&message[word.clone()], &message[word.end..]);
    if text.ends_with("-----BEGIN") {
        let body = word.end + near(rest).find("-----")? + "-----".len();
        return Some(body..message[body..].find("-----END").map_or(message.len(), |length| body + length));
    }
    if let Some(address) = rest.strip_prefix("://") {
        let authority = near(address).split([' ', '/', '"', '\n']).next()?;
        let (user, password) = authority.rsplit_once('@')?.0.split_once(':')?;
        let start = word.end + "://".len() + user.len() + 1;
        return Some(start..start + password.len());
    }
    if text == "message" && message[..word.start].ends_with("authorization failure ") && rest.starts_with(": ") {
        return Some(span(message, word.end + 2, is_token_character));
    }
    if SCHEMES.contains(&text) && rest.starts_with(' ') {
        let token = span(message, word.end + 1, |c| is_token_character(c) || c == ':');
        return looks_random(&message[token.clone()], 8).then_some(token);
    }
    if let Some((_, least)) = TOKEN_PREFIXES.iter().find(|(prefix, _)| text.starts_with(prefix)) {
        let token = span(message, word.start, is_token_character);
        return (token.len() >= *least).then_some(token);
    }
    value_of_key(message, word)
}

fn near(text: &str) -> &str {
    &text[..text.floor_char_boundary(NEAR)]
}

fn value_of_key(message: &str, key: Range<usize>) -> Option<Range<usize>> {
    let name = &message[key.clone()];
    let plain = name.to_ascii_lowercase().replace(['-', '_', '.'], "");
    let certain = SECRET_KEYS.iter().any(|ending| plain.ends_with(ending));
    let ambiguous = AMBIGUOUS_KEYS.contains(&plain.as_str()) || plain.ends_with("secret") || plain.ends_with("token");
    if !certain && !ambiguous {
        return None;
    }
    let rest = &message[key.end..];
    let after_key = rest.trim_start_matches(['\\', '"', '\'']);
    let is_flag = name.starts_with("--");
    let separators: &[&str] = &["=", " = ", ": ", ":", " -v ", " --value "];
    let separator = separators.iter().find(|separator| after_key.starts_with(**separator)).copied();
    let separator = separator.or((is_flag && rest.starts_with(' ') && !rest.starts_with(" -")).then_some(" "))?;
    let value = value_span(message, message.len() - after_key.len() + separator.len());
    let text = &message[value.clone()];
    let quoted_key = after_key.len() < rest.len();
    let in_prose = separator.contains(':') && !quoted_key;
    let is_credential = match (certain, in_prose) {
        _ if SCHEMES.contains(&text) || text == MASK => false,
        _ if name == "passwd" && message[..key.start].ends_with("/etc/") => false,
        _ if text.len() > NEAR => true,
        (true, false) => true,
        (true, true) => !reads_on(text, &message[value.end..]),
        // `key` and `secret` are also how logs label a Secret's name and its keys, which are lower-case.
        (false, false) => !matches!(plain.as_str(), "key" | "secret") || looks_random(text, 8),
        (false, true) => looks_random(text, 20) && !reads_on(text, &message[value.end..]),
    };
    is_credential.then_some(value)
}

fn value_span(message: &str, start: usize) -> Range<usize> {
    let opening = message[start..].trim_start_matches('\\');
    let Some(quote) = opening.chars().next().filter(|c| matches!(c, '"' | '\'')) else {
        return span(message, start, |c| !c.is_whitespace() && !",;&\"'\\".contains(c));
    };
    let inside = message.len() - opening.len() + 1;
    let closing = &message[start..inside];
    let unescaped = |&(at, _): &(usize, &str)| !message[inside..inside + at].ends_with('\\');
    let length = message[inside..].match_indices(closing).find(unescaped).map(|(at, _)| at);
    length.map_or_else(|| span(message, inside, |c| c != quote && c != '\n'), |length| inside..inside + length)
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
