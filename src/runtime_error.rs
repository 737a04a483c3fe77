//! The errors that keep a container from starting, as its status and its `Failed` Event give them.

use regex::regex;

/// Whether it is about a mount and not, say, an image or an environment variable's Secret.
pub fn is_about_mount(message: &str) -> bool {
    let message = message.strip_prefix("Error: ").unwrap_or(message);
    let is_other = regex!(r#"^(?:secret "|configmap "|couldn't find key|Failed to [a-z ]+ image )"#).is_match(message);
    let marks = regex!(
        r"(?x) [Ss]ubPath | subpath\ | volume-subpaths | volumeMount | /volumes/kubernetes\.io | cannot\ find\ volume
         | error\ mounting | spec:\ failed\ to\ mkdir | not\ a\ shared\ (?: or\ slave\ )? mount | mount\ source | Mounts\ denied
         | invalid\ (?: mount\ config | volume\ specification ) | Duplicate\ mount\ point | container\ volume\ configuration
         | ^l?stat\ / | ^missing\ value\ for\ "
    );
    !is_other && marks.is_match(message)
}
