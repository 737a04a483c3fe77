//! Reads a controller's report that the API server refused a claim, for Events and pasted text alike.

use regex::regex;

/// Each claim that the message names as refused, with the API server's reason.
pub fn refusals(message: &str) -> Vec<(&str, &str)> {
    // The StatefulSet controller tells of each claim, and then of all of a Pod's in one bracketed list.
    let opening = regex!(
        "[Cc]reate Claim ([^ ]+) for Pod [^ ]+ in StatefulSet [^ ]+ failed error: |(?:, )?(?:[Ff]ailed to|:) create PVC ([^ :]+): "
    );
    let found: Vec<_> = opening.captures_iter(message).collect();
    let ends = found.iter().skip(1).map(|next| next.get_match().start());
    let last = if found.len() > 1 { message.trim_end_matches(']').len() } else { message.len() };
    let refusals = found.iter().zip(ends.chain([last])).filter_map(|(found, end)| {
        Some((found.get(1).or(found.get(2))?.as_str(), message.get(found.get_match().end()..end)?))
    });
    // The controller's cache lags behind a claim that it has just made.
    refusals.filter(|(_, reason)| !reason.ends_with("already exists")).collect()
}

/// The StatefulSet that the message is about, and the Pod that it was making.
pub fn set_and_pod(message: &str) -> Option<(&str, &str)> {
    let pattern = regex!("[Cc]reate (?:Claim [^ ]+ for )?Pod ([^ ]+) in StatefulSet ([^ ]+) (?:failed|success)");
    let (_, [pod, set]) = pattern.captures(message)?.extract();
    Some((set, pod))
}

#[cfg(test)]
mod tests {
    use super::refusals;

    #[test]
    fn every_version_of_the_message_gives_the_claim_and_the_reason() {
        for message in [
            "create Claim data-db-0 for Pod db-0 in StatefulSet db failed error: no [room]",
            "Create Claim data-db-0 for Pod db-0 in StatefulSet db failed error: no [room]",
            "(combined from similar events): create Claim data-db-0 for Pod db-0 in StatefulSet db failed error: no [room]",
            "create Pod db-0 in StatefulSet db failed error: Failed to create PVC data-db-0: no [room]",
            "Create Pod db-0 in StatefulSet db failed error: failed to create PVC data-db-0: no [room]",
            "ephemeral volume 0: create PVC data-db-0: no [room]",
        ] {
            assert_eq!(refusals(message), [("data-db-0", "no [room]")], "{message}");
        }
        let both = "create Pod db-0 in StatefulSet db failed error: \
            [failed to create PVC a-db-0: too big, by far, failed to create PVC b-db-0: too small]";
        assert_eq!(refusals(both), [("a-db-0", "too big, by far"), ("b-db-0", "too small")]);
    }

    #[test]
    fn other_failures_refuse_no_claim() {
        for error in [
            r#"pods "db-0" is forbidden: exceeded quota: cpu"#,
            r#"failed to create PVC data-db-0: persistentvolumeclaims "data-db-0" already exists"#,
            "pvc data-db-0 is being deleted",
        ] {
            assert!(
                refusals(&format!("create Pod db-0 in StatefulSet db failed error: {error}")).is_empty(),
                "{error}"
            );
        }
    }
}
