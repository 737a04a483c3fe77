//! The `Key: value` lines of `kubectl describe`, sorted under their headings.

use crate::kind::Kind;

/// Keys that end the part before them in the description of a Pod.
const HEADINGS: [&str; 13] = [
    "Labels",
    "Annotations",
    "Status",
    "Init Containers",
    "Containers",
    "Ephemeral Containers",
    "Readiness Gates",
    "Conditions",
    "Volumes",
    "QoS Class",
    "QoS Tier",
    "Node-Selectors",
    "Tolerations",
];

#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub line: &'a str,
    /// Empty for a line that has none.
    pub key: &'a str,
    pub value: &'a str,
    heading: &'a str,
}

#[derive(Default)]
pub struct Description<'a> {
    fields: Vec<Field<'a>>,
}

/// A line that shows that a description has begun.
pub fn is_landmark(line: &str) -> bool {
    let (key, value) = split(line);
    match key {
        "Name" => !value.is_empty() && !value.contains(' '),
        "Events" => true,
        _ => value.is_empty() && ["Containers", "Init Containers", "Conditions", "Volumes"].contains(&key),
    }
}

fn split(line: &str) -> (&str, &str) {
    match line.split_once(':') {
        // A value that fills its column can touch the colon, but not so in `kubernetes.io/not-ready:NoExecute`.
        Some((key, value)) if value.is_empty() || value.starts_with([' ', '\t']) || !key.contains(['/', '.']) => {
            (key, value.trim())
        }
        _ => ("", line),
    }
}

impl<'a> Description<'a> {
    pub fn push(&mut self, line: &'a str) {
        let (key, value) = split(line);
        if key.is_empty() && self.fields.is_empty() {
            return;
        }
        let heading = if HEADINGS.contains(&key) { key } else { self.fields.last().map_or("", |last| last.heading) };
        self.fields.push(Field { line, key, value, heading });
    }

    pub fn is_empty(&self) -> bool {
        self.fields.is_empty()
    }

    pub fn is_in_container(&self) -> bool {
        self.fields.last().is_some_and(|last| last.heading.ends_with("Containers"))
    }

    pub fn can_go_on_with(&self, line: &str) -> bool {
        let (key, _) = split(line);
        self.is_empty() || (key != "Name" && self.fields.iter().all(|field| field.key != key))
    }

    /// Whether a `Name:` now would be a part's, such as a ConfigMap volume's, and not the next object's.
    pub fn expects_name(&self, after_blank: bool) -> bool {
        let Some(last) = self.fields.last() else { return false };
        let is_in_templates = !self.after("Volume Claims").is_empty() || last.key == "Volume Claims";
        let is_in_part = is_in_templates || self.is_in_container() || ["Kind", "APIGroup"].contains(&last.key);
        last.value.starts_with("ConfigMap") || (is_in_part && !after_blank)
    }

    /// The first value of this key, unless it is empty.
    pub fn get(&self, key: &str) -> Option<&'a str> {
        value(&self.fields, key)
    }

    /// The object's own name, not that of a part of it.
    pub fn name(&self) -> Option<&'a str> {
        self.fields.first().filter(|first| first.key == "Name").and_then(|_| self.get("Name"))
    }

    /// The lines below a heading of a Pod's description.
    pub fn under(&self, heading: &str) -> &[Field<'a>] {
        let rest = self.after(heading);
        &rest[..rest.iter().take_while(|field| field.heading == heading).count()]
    }

    /// Every line after the first with this key.
    pub fn after(&self, key: &str) -> &[Field<'a>] {
        self.fields.iter().position(|field| field.key == key).map_or(&[], |at| &self.fields[at + 1..])
    }

    /// Some(None) if it surely describes another kind than those that are pieced together.
    pub fn kind(&self) -> Option<Option<Kind>> {
        let has = |keys: &[&str]| self.fields.iter().any(|field| keys.contains(&field.key));
        if has(&["Attacher"]) {
            Some(Some(Kind::VolumeAttachment))
        } else if has(&["Reclaim Policy"]) && has(&["Claim"]) {
            Some(Some(Kind::PersistentVolume))
        } else if has(&["Used By", "Mounted By"]) || has(&["StorageClass"]) && has(&["Volume"]) && !has(&["Volumes"]) {
            Some(Some(Kind::PersistentVolumeClaim))
        } else if has(&["Pod Template", "Roles", "IsDefaultClass", "API Version", "Selector"]) {
            Some(None)
        } else {
            has(&["Node", "Containers", "Volumes", "QoS Class"]).then_some(Some(Kind::Pod))
        }
    }
}

pub fn value<'a>(fields: &[Field<'a>], key: &str) -> Option<&'a str> {
    let value = fields.iter().find(|field| field.key == key)?.value;
    (!["", "<none>", "<nil>", "nil", "<unset>"].contains(&value)).then_some(value)
}

/// Each `name:` that is followed by one of `first_keys`, and the lines from there to the next such.
pub fn entries<'a, 'b>(fields: &'b [Field<'a>], first_keys: &[&str]) -> Vec<(&'a str, &'b [Field<'a>])> {
    let is_name =
        |field: &Field<'_>| field.value.is_empty() && field.key.starts_with(|c: char| !c.is_ascii_uppercase());
    let begins =
        |at: &usize| is_name(&fields[*at]) && fields.get(at + 1).is_some_and(|next| first_keys.contains(&next.key));
    let starts: Vec<usize> = (0..fields.len()).filter(begins).collect();
    let ends = starts.iter().copied().skip(1).chain([fields.len()]);
    starts.iter().zip(ends).map(|(&start, end)| (fields[start].key, &fields[start + 1..end])).collect()
}
