//! Picks names and the inner error out of Kubernetes' own wording.

use regex::{Regex, regex};

/// The volume that a message is about: a PV's name for a claim, otherwise the name in the Pod.
pub fn volume_named(message: &str) -> Option<&str> {
    let message = without_aggregation(message);
    let named = |pattern: &Regex| Some(pattern.captures(message)?.iter().flatten().last()?.as_str());
    // In order of trust: the outermost wrapper names the Pod's volume. Logs escape quotes, sometimes more than once.
    named(regex!(r#"^ephemeral volume ([[:alnum:].-]+)|for volume \\*"([^"]*?)\\*""#))
        .or_else(|| named(regex!(r#"volumeMount \\*"([^"]*?)\\*""#)))
        .or_else(|| named(regex!(r#"Volume \\*"([^"]*?)\\*"|volume ([[:alnum:].-]+) has volumeMode "#)))
        .or_else(|| named(regex!(r"/volume-subpaths/([[:alnum:].-]+)")))
        .or_else(|| named(regex!(r"/volumes/kubernetes\.io~[^/]*/([[:alnum:].-]+)")))
}

/// The Pod's volumes that the kubelet's summary lists as not mounted.
pub fn unmounted_volumes(message: &str) -> Vec<&str> {
    let list = message.split_once("unmounted volumes=[").and_then(|(_, rest)| rest.split_once(']'));
    list.map(|(names, _)| names.split([' ', ',']).filter(|name| !name.is_empty()).collect()).unwrap_or_default()
}

/// The message without the wrappers that Kubernetes and gRPC put in front of it.
pub fn innermost(message: &str) -> &str {
    let mut rest = message.trim();
    while let Some(inner) = unwrap_once(rest).map(str::trim_start).filter(|inner| !inner.is_empty()) {
        rest = inner;
    }
    rest
}

/// The message without an opening that every failure of its stage has. Its words ("MountDevice", "volume",
/// "StorageClass") would pass for the subject of whatever error follows.
pub fn without_routine_wrapper(message: &str) -> &str {
    const TELLING: &[&str] = &["NewMounter", "NodeAffinity", "NodeExpand", "MountOptionSupport", "expanding"];
    let message = without_aggregation(message.trim_start_matches('"'));
    let opening = message.split_once('"').map_or(message, |(opening, _)| opening);
    let tells = opening.starts_with("rpc error") || TELLING.iter().any(|word| opening.contains(word));
    unwrap_once(message).filter(|_| !tells).unwrap_or(message)
}

fn unwrap_once(message: &str) -> Option<&str> {
    const LONGEST_WRAPPER: usize = 600;
    let wrapper = regex!(
        r#"(?xs) ^ (?: \(combined\ from\ similar\ events\): | Error:
          | Volume\ provisioning\ failed\ with\ infeasible\ error\.\ Retries\ will\ be\ delayed\.
          | (?: Attach | Detach | Mount | Map | Unmount | NodeExpand ) Volume\. (?: .*? \ : | .*? \ with: )
          | failed\ to\ expand\ pvc\ with | resize\ volume\ "[^"]*"\ by\ resizer\ "[^"]*"\ failed:
          | Expander\.NodeExpand\ failed\ to\ expand\ the\ volume\ :
          | [Ff]ailed\ to\ provision\ volume\ with\ StorageClass\ .*? ":
          | rpc\ error:\ code\ =\ .*? desc\ = ) \ "#
    );
    let head = &message[..message.floor_char_boundary(LONGEST_WRAPPER)];
    let from_csi = || head.starts_with("kubernetes.io/csi: ").then(|| head.find("rpc error: code = "))?;
    Some(&message[wrapper.find(head).map(|found| found.end()).or_else(from_csi)?..])
}

/// A request that Kubernetes' authorizer refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forbidden<'a> {
    /// The user's full name, such as `system:serviceaccount:kube-system:attacher`.
    pub account: &'a str,
    pub verb: &'a str,
    /// With its subresource, if any.
    pub resource: &'a str,
    /// Empty for the core group.
    pub group: &'a str,
}

pub fn forbidden(message: &str) -> Option<Forbidden<'_>> {
    let denial = regex!(
        r#"(?xs) User\ \\*" ([^"]*?) \\*" .*? \ cannot\ ([a-z/]+) \  (?:
            resource\ \\*" ([a-z/]+) \\*" (?: .*? in\ API\ group\ \\*" ([^"]*?) \\*" )?
            # Before 1.12: "cannot list volumeattachments.storage.k8s.io at the cluster scope".
          | ([a-z/]+) (?: \. ([^\ ]*) | \  | $ ) )"#
    );
    let found = denial.captures(message)?;
    let mut parts = found.iter().skip(1).flatten().map(|part| part.as_str());
    let [account, verb, resource, group] = [(); 4].map(|()| parts.next().unwrap_or_default());
    // The newer wording, cut short, reads as the older.
    (resource != "resource").then_some(Forbidden { account, verb, resource, group })
}

/// The Node that the attacher could not look up.
pub fn missing_node(message: &str) -> Option<&str> {
    let missing =
        regex!(r#"(?:^|[ "\\])(?i-u:nodes?|csinodes?(?:\.storage\.k8s\.io)?)[ "\\]+([^ "\\]+)\\*" not found"#);
    Some(missing.captures(message)?.get(1)?.as_str())
}

/// The ID that the provider gave the failed call, which its support and its audit log go by.
pub fn request_id(message: &str) -> Option<&str> {
    let labelled = regex!(
        r#"(?x-u) (?i: (?: request | correlation | trace | activity | tracking ) [-_\ ]? id | \b opId ) [\\"':=\ \[(]{1,8} ([\w./+-]{8,128})
         | \(request\ \\*" ([\w-]{8,128}) | \b ( (?: req | operation ) - [[:xdigit:]]{8,} - [[:xdigit:]-]{8,128} )"#
    );
    let mut ids = labelled.captures_iter(message).filter_map(|found| found.iter().flatten().last());
    let is_id = |id: &&str| id.contains(|c: char| c.is_ascii_digit());
    ids.find_map(|id| Some(id.as_str().trim_end_matches('.')).filter(is_id))
}

fn without_aggregation(message: &str) -> &str {
    message.strip_prefix("(combined from similar events): ").unwrap_or(message)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_volume_is_the_outermost_name() {
        for (message, name) in [
            (r#"MountVolume.SetUp failed for volume "a" : lookup for volume "b" failed"#, Some("a")),
            (r#"Multi-Attach error for volume \"pvc-1\" Volume is already used"#, Some("pvc-1")),
            (r#"Error: failed to prepare subPath for volumeMount "conf" of container "c""#, Some("conf")),
            ("ephemeral volume scratch: create PVC web-scratch: denied", Some("scratch")),
            ("unmounted volumes=[a]: volume raw has volumeMode Block, but is specified in volumeMounts", Some("raw")),
            ("error mounting /var/lib/kubelet/pods/1/volume-subpaths/conf/app/0 to rootfs", Some("conf")),
            ("Setting volume ownership for /k/pods/1/volumes/kubernetes.io~csi/pvc-1/mount is taking", Some("pvc-1")),
            ("attach timeout for volume vol-1", None),
        ] {
            assert_eq!(volume_named(message), name, "{message}");
        }
    }

    #[test]
    fn every_generation_of_the_summary_gives_its_volumes() {
        assert_eq!(unmounted_volumes("unmounted volumes=[a b], unattached volumes=[c]: timed out"), ["a", "b"]);
        assert_eq!(unmounted_volumes("list of unattached/unmounted volumes=[a]"), ["a"]);
        assert_eq!(unmounted_volumes("list of unmounted volumes=[]. list of unattached volumes=[c]"), [""; 0]);
    }

    #[test]
    fn wrappers_come_off_and_the_drivers_words_stay() {
        let wrapped = "(combined from similar events): AttachVolume.Attach failed for volume \"a\" : \
            rpc error: code = Internal desc = rpc error: code = Unknown desc = no disk: gone";
        assert_eq!(innermost(wrapped), "no disk: gone");
        assert_eq!(innermost(r#"Failed to provision volume with StorageClass "c": full"#), "full");
        let on_node = "Expander.NodeExpand failed to expand the volume : rpc error: code = Internal desc = full";
        for wrapper in [
            "failed to expand pvc with",
            r#"resize volume "a" by resizer "b" failed:"#,
            r#"NodeExpandVolume.NodeExpandVolume failed for volume "a" :"#,
        ] {
            assert_eq!(innermost(&format!("{wrapper} {on_node}")), "full");
        }
        assert_eq!(innermost("rpc error: code = Internal desc = "), "rpc error: code = Internal desc =");
    }

    #[test]
    fn denials_are_read_in_old_and_new_wording() {
        let denial =
            |resource, group| Some(Forbidden { account: "system:serviceaccount:a:b", verb: "patch", resource, group });
        let new = r#"is forbidden: User \"system:serviceaccount:a:b\" cannot patch resource \"volumeattachments/status\" in API group \"storage.k8s.io\" at the cluster scope"#;
        assert_eq!(forbidden(new), denial("volumeattachments/status", "storage.k8s.io"));
        let old = r#"User "system:serviceaccount:a:b" cannot patch csinodes.storage.k8s.io at the cluster scope"#;
        assert_eq!(forbidden(old), denial("csinodes", "storage.k8s.io"));
        let core =
            r#"User "system:serviceaccount:a:b" cannot patch resource "nodes" in API group "" at the cluster scope"#;
        assert_eq!(forbidden(core), denial("nodes", ""));
        assert_eq!(forbidden("User: arn:aws:sts::1:role is not authorized and cannot do it"), None);
    }

    #[test]
    fn a_request_id_is_found_and_is_no_part_of_what_is_stored() {
        let id = "4f0c2a91-77b2-4e0d-9c11-0a5de1f3b8c6";
        for form in [
            "status code: 400, request id: {id}",
            "https response error StatusCode: 403, RequestID: {id}, api error",
            r#"{\"x-ms-request-id\":\"{id}\"}"#,
            "Trace ID: {id} Timestamp: now",
            r#"POST https://api.example/v2: 422 (request "{id}") no"#,
            "Code=Gone, RequestId={id}.",
            r#"opId: "{id}""#,
        ] {
            let message = form.replace("{id}", id);
            assert_eq!(request_id(&message), Some(id), "{message}");
            assert!(!crate::messages::normalize(&message).contains("4f0c"), "{message}");
        }
        assert_eq!(
            request_id("status code: 400, request id: , RequestID: unavailable for volume vol-0123456789"),
            None
        );
    }

    #[test]
    fn only_a_missing_node_is_one() {
        assert_eq!(missing_node(r#"failed to detach: node "n-1" not found"#), Some("n-1"));
        assert_eq!(missing_node(r#"err="csinode.storage.k8s.io \"n-1\" not found""#), Some("n-1"));
        assert_eq!(missing_node(r#"on node "n-1": volume "v" not found"#), None);
    }
}
