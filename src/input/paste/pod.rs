//! A Pod from its description, and from its events where that is silent.

use jiff::Timestamp;
use regex::regex;
use serde_json::{Value, json};

use super::describe::{self, Description, Field};
use super::find::{between, word_after};
use super::subject::{Event, Subject};
use super::{clock, volumes};
use crate::runtime_error::is_about_mount;

const PHASES: [&str; 5] = ["Pending", "Running", "Succeeded", "Failed", "Unknown"];
const VOLUME_WARNINGS: [&str; 3] = ["FailedMount", "FailedAttachVolume", "FailedMapVolume"];
/// The kubelet does none of this before every volume is mounted.
const PAST_VOLUMES: [&str; 8] =
    ["Pulling", "Pulled", "Created", "Started", "Killing", "BackOff", "Unhealthy", "FailedCreatePodSandBox"];

pub fn pod(subject: &Subject<'_>, now: Timestamp) -> Value {
    let Subject { description, events, .. } = subject;
    let (init_containers, init_statuses) = containers(description.under("Init Containers"));
    let (containers, statuses) = containers(description.under("Containers"));
    let is_running = statuses.iter().any(|status| status["state"]["running"].is_object());
    let shown_phase = description.get("Status").filter(|status| PHASES.contains(status));
    let phase = shown_phase.unwrap_or(if is_running || got_past_volumes(events) { "Running" } else { "Pending" });
    let mut metadata = subject.metadata(now);
    metadata["ownerReferences"] = owner(description).map(|owner| vec![owner]).into();
    json!({
        "metadata": metadata,
        "spec": {
            "nodeName": node(description, events),
            "volumes": filled(volumes::volumes(description.under("Volumes"))),
            "initContainers": filled(init_containers),
            "containers": containers,
        },
        "status": {
            "phase": phase,
            "conditions": filled(conditions(description, events)),
            "initContainerStatuses": filled(init_statuses),
            "containerStatuses": filled(statuses),
        },
    })
}

fn filled(list: Vec<Value>) -> Option<Vec<Value>> {
    (!list.is_empty()).then_some(list)
}

fn owner(description: &Description<'_>) -> Option<Value> {
    let (kind, name) = description.get("Controlled By").or(description.get("Controllers"))?.split_once('/')?;
    let api_version = match kind {
        "ReplicaSet" | "StatefulSet" | "DaemonSet" => Some("apps/v1"),
        "Job" => Some("batch/v1"),
        _ => None,
    };
    Some(json!({ "apiVersion": api_version, "kind": kind, "name": name, "controller": true }))
}

fn node<'a>(description: &Description<'a>, events: &'a [Event]) -> Option<&'a str> {
    let shown = description.get("Node").and_then(|node| node.split('/').next());
    let in_event = |event: &'a Event| match event.row.reason.as_str() {
        "Scheduled" => word_after(&event.row.message, " to "),
        _ => event.row.host.as_deref(),
    };
    let inferred = events.iter().rev().find_map(in_event).filter(|_| unschedulable(events).is_none());
    shown.or(inferred).filter(|node| !node.is_empty())
}

/// The scheduler's last refusal, unless anything later shows that the Pod got a node.
fn unschedulable(events: &[Event]) -> Option<&Event> {
    let decides = |event: &&Event| is_about_starting(event) || PAST_VOLUMES.contains(&event.row.reason.as_str());
    events.iter().rev().find(decides).filter(|event| event.row.reason == "FailedScheduling")
}

fn is_about_starting(event: &Event) -> bool {
    let reason = event.row.reason.as_str();
    ["Scheduled", "FailedScheduling", "SuccessfulAttachVolume"].contains(&reason) || VOLUME_WARNINGS.contains(&reason)
}

/// A container's mounts are made after the image is pulled, and again at each try.
fn is_container_mount_failure(event: &Event) -> bool {
    event.row.reason == "Failed" && is_about_mount(&event.row.message)
}

fn got_past_volumes(events: &[Event]) -> bool {
    let later = |at: usize| events[at + 1..].iter().map(|event| event.row.reason.as_str());
    if let Some(at) = events.iter().rposition(is_container_mount_failure) {
        return later(at).any(|reason| reason == "Started");
    }
    match events.iter().rposition(is_about_starting) {
        Some(at) => later(at).any(|reason| PAST_VOLUMES.contains(&reason)),
        // The events of its start have expired.
        None => !events.is_empty(),
    }
}

fn conditions(description: &Description<'_>, events: &[Event]) -> Vec<Value> {
    let shown = description.under("Conditions").iter().filter_map(|field| {
        let mut words = field.line.split_ascii_whitespace();
        Some((words.next()?, words.next().filter(|status| ["True", "False", "Unknown"].contains(status))?))
    });
    let mut conditions: Vec<Value> = shown.map(|(name, status)| json!({ "type": name, "status": status })).collect();
    let is_scheduled = |condition: &Value| condition["type"] == "PodScheduled" && condition["status"] == "True";
    if let Some(refusal) = unschedulable(events).filter(|_| !conditions.iter().any(is_scheduled)) {
        conditions.retain(|condition| condition["type"] != "PodScheduled");
        conditions.push(json!({
            "type": "PodScheduled",
            "status": "False",
            "reason": "Unschedulable",
            "message": refusal.row.message,
            "lastTransitionTime": clock::written(refusal.first),
        }));
    }
    conditions
}

/// Their specs, and the statuses of those that show one.
fn containers(fields: &[Field<'_>]) -> (Vec<Value>, Vec<Value>) {
    let entries = describe::entries(fields, &["Container ID", "Image"]);
    let specs = entries.iter().map(|(name, fields)| {
        json!({
            "name": name,
            "image": describe::value(fields, "Image"),
            "volumeMounts": filled(fields.iter().filter_map(|field| mount(field.line)).collect()),
        })
    });
    (specs.collect(), entries.iter().filter_map(|(name, fields)| container_status(name, fields)).collect())
}

/// `/data from store (rw,path="logs")`
fn mount(line: &str) -> Option<Value> {
    let (_, [path, name, options]) = regex!(r"^(.*) from (.*?) \((r[ow].*)").captures(line)?.extract();
    let (read_only, sub_path) = (options.starts_with("ro").then_some(true), between(options, "path=\"", '"'));
    Some(json!({ "name": name, "mountPath": path, "readOnly": read_only, "subPath": sub_path }))
}

fn container_status(name: &str, fields: &[Field<'_>]) -> Option<Value> {
    Some(json!({
        "name": name,
        "state": state(fields, "State")?,
        "lastState": state(fields, "Last State"),
        "ready": describe::value(fields, "Ready") == Some("True"),
        "restartCount": describe::value(fields, "Restart Count").and_then(|count| count.parse::<u16>().ok()).unwrap_or(0),
    }))
}

fn state(fields: &[Field<'_>], key: &str) -> Option<Value> {
    let (first, rest) = fields[fields.iter().position(|field| field.key == key)?..].split_first()?;
    let details = &rest[..rest.iter().take_while(|field| !["Last State", "Ready"].contains(&field.key)).count()];
    let detail = |key| describe::value(details, key);
    let name = ["Waiting", "Running", "Terminated"].into_iter().find(|name| *name == first.value)?;
    let exit_code = detail("Exit Code").and_then(|code| code.parse::<i32>().ok());
    // A program's own last words go on over several lines.
    let lines = details.iter().skip_while(|field| field.key != "Message").take_while(|field| field.key != "Exit Code");
    let more = lines.skip(1).filter(|_| detail("Reason") == Some("Error")).map(|field| field.line);
    let message =
        Some(Vec::from_iter(detail("Message").into_iter().chain(more)).join("\n")).filter(|it| !it.is_empty());
    Some(json!({ name.to_lowercase(): { "reason": detail("Reason"), "message": message, "exitCode": exit_code } }))
}
