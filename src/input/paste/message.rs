//! An event's message on its own, or quoted in a sentence or a kubelet log.

use regex::regex;

use super::find::between;
use super::row::{Row, is_about_claim};
use crate::{kind::Kind, runtime_error::is_about_mount};

pub fn parse(line: &str) -> Option<Row> {
    // How Kubernetes begins a message, in a group named for the reason that it gives the event.
    let openings = regex!(
        r#"(?x) (?<FailedMount> Unable\ to\ (?: attach\ or\ mount\ volumes | mount\ volumes\ for\ pod ) | MountVolume\.
            | Failed\ to\ attach\ volume\ " )
        | (?<FailedMapVolume> MapVolume\. )
        | (?<FailedAttachVolume> AttachVolume\.
            | (?: Attach\ failed | Multi-Attach\ error | Waiting\ for\ detach ) \ for\ volume )
        | (?<Failed> (?: Error:\ )? failed\ to\ (?: (?: prepare | create ) \ subPath | generate\ (?: container | spec )
            | create\ containerd\ task | start\ container ) | Error:\ (?: Error\ response\ from\ daemon | cannot\ find\ volume ) )
        | (?<FailedScheduling> running\ PreBind\ plugin\ "VolumeBinding" | pod\ has\ unbound\ .*olume
            | [0-9/]* \ nodes\ are\ available:\  )
        | (?<ProvisioningFailed> [Ff]ailed\ to\ provision\ volume\ with\ StorageClass | storageclass\.storage\.k8s\.io\ " )
        | (?<FailedBinding> no\ persistent\ volumes\ available\ for\ this\ claim )
        | (?<ExternalProvisioning> [Ww]aiting\ for\ a\ volume\ to\ be\ created )
        | (?<VolumeMismatch> Cannot\ bind\ to\ requested\ volume )
        | (?<VolumeResizeFailed> resize\ volume\ "[^"]*"\ by\ resizer | Unable\ to\ expand\ [^\ ]+\ because )
        | (?<ClaimLost> Bound\ claim\ has\ lost .*olume )"#
    );
    let found = openings.captures(line)?;
    let reason = openings.capture_names().flatten().find(|reason| found.name(reason).is_some())?;
    let (start, opening) = (found.get_match().start(), found.get_match().as_str());
    // Success, and progress in a kubelet's log, begin in the same way.
    if opening.ends_with("Volume.") && !line[start..].split(' ').take(4).any(|word| word == "failed") {
        return None;
    }
    // What follows inline code or a quotation is the writer's.
    let rest = &line[start..];
    let rest = rest.split_once('`').filter(|_| line[..start].ends_with('`')).map_or(rest, |(code, _)| code);
    let is_quoted = line[..start].ends_with(" \"") && rest.matches('"').count() % 2 == 1;
    let rest = rest.rsplit_once('"').filter(|_| is_quoted).map_or(rest, |(quoted, _)| quoted);
    let message = if line.contains("\\\"") { unescaped(rest) } else { rest.to_owned() };
    if reason == "Failed" && !is_about_mount(&message) {
        return None;
    }
    let (namespace, name) = logged_object(line, &message).unzip();
    Some(Row {
        is_warning: !matches!(reason, "ExternalProvisioning" | "FailedBinding"),
        reason: reason.to_owned(),
        namespace: namespace.flatten().map(str::to_owned),
        kind: name.map(|_| {
            Some(if is_about_claim(reason) || reason == "VolumeResizeFailed" {
                Kind::PersistentVolumeClaim
            } else {
                Kind::Pod
            })
        }),
        name: name.map(str::to_owned),
        message,
        ..Row::default()
    })
}

/// The reason that Kubernetes gives an event with this message, for tables that leave it out.
pub fn reason_for(message: &str) -> Option<String> {
    let routine = regex!(
        r"(?x) ^ (?: (?<Scheduled> Successfully\ assigned ) | (?<SuccessfulAttachVolume> AttachVolume\.Attach\ succeeded )
        | (?<Pulling> Pulling\ image ) | (?<Pulled> Successfully\ pulled | Container\ image\ .*\ already\ present )
        | (?<Created> Created\ container ) | (?<Started> Started\ container | Container\ started )
        | (?<Provisioning> External\ provisioner\ is ) | (?<ProvisioningSucceeded> Successfully\ provisioned ) )"
    );
    let found = routine.captures(message);
    let reason = found.and_then(|found| routine.capture_names().flatten().find(|reason| found.name(reason).is_some()));
    reason.map(str::to_owned).or_else(|| Some(parse(message)?.reason))
}

/// A driver's error with all of Kubernetes' words around it cut off.
pub fn of_driver(line: &str) -> Option<Row> {
    let lower = line.starts_with("rpc error: code = ").then(|| line.to_lowercase())?;
    let operations = [
        ("mount", "FailedMount"),
        ("stage", "FailedMount"),
        ("attach", "FailedAttachVolume"),
        ("publish", "FailedAttachVolume"),
        ("createvolume", "ProvisioningFailed"),
        ("create volume", "ProvisioningFailed"),
    ];
    let (_, reason) = operations.into_iter().find(|(word, _)| lower.contains(word))?;
    Some(Row { is_warning: true, reason: reason.to_owned(), message: line.to_owned(), ..Row::default() })
}

/// The namespace and name that a component's log gives beside the message.
fn logged_object<'a>(line: &'a str, message: &'a str) -> Option<(Option<&'a str>, &'a str)> {
    let path = between(line, " pod=\"", '"').or(between(line, " object=\"", '"')).and_then(|path| path.split_once('/'));
    let reference = || between(line, ", Namespace:\"", '"').zip(between(line, ", Name:\"", '"'));
    let named = path.or_else(reference).map(|(namespace, name)| (Some(namespace), name));
    named.or_else(|| Some((None, between(message, ") pod \"", '"')?)))
}

fn unescaped(text: &str) -> String {
    text.replace("\\\"", "\"").replace("\\n", "\n")
}
