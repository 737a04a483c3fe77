//! What one entry of a log says about a volume.

use regex::Regex;

use crate::{
    logged::{About, Component, Operation},
    time::Time,
};

pub struct Report {
    pub component: Component,
    pub about: About,
    pub outcome: Outcome,
    /// Where the text gives the time with its year and zone, and the heading may not.
    pub exact: Option<Time>,
}

pub enum Outcome {
    /// It only ties names together.
    Mentioned,
    Failed(Operation, String),
    Succeeded(Operation),
    /// Any error of these operations is over: for this volume, or without one for all of the Pod's.
    Past(&'static [Operation]),
}

impl Report {
    /// Whether it is of work on the machine where it was written.
    pub fn is_on_node(&self) -> bool {
        use Operation::*;
        match (&self.outcome, self.component) {
            (Outcome::Failed(operation, _) | Outcome::Succeeded(operation), Component::Driver) => {
                matches!(operation, MountDevice | SetUp | TearDown | UnmountDevice)
            }
            (_, component) => component == Component::Kubelet,
        }
    }

    /// Whether its writer has got further with a volume. The kubelet's news of a Pod may be of any.
    pub fn is_outcome(&self) -> bool {
        !matches!((&self.outcome, self.component), (Outcome::Mentioned, _) | (Outcome::Past(_), Component::Kubelet))
    }
}

impl Outcome {
    pub fn failed(operation: Operation, message: &str) -> Self {
        Self::Failed(operation, message.trim().to_owned())
    }

    pub fn of(self, component: Component, about: About) -> Report {
        Report { component, about, outcome: self, exact: None }
    }
}

/// The first group that takes part in the pattern's first match, or nothing.
pub fn group<'a>(text: &'a str, pattern: &Regex) -> &'a str {
    crate::input::capture::group(text, pattern).unwrap_or_default()
}

/// Of `namespace/name`, or of a name alone.
pub fn namespace_and_name(path: &str) -> (String, String) {
    let (namespace, name) = path.split_once('/').unwrap_or(("", path));
    (namespace.to_owned(), name.to_owned())
}

impl About {
    pub(super) fn of_claim(path: &str) -> Self {
        let (namespace, claim) = namespace_and_name(path);
        Self { namespace, claim, ..Self::default() }
    }

    pub(super) fn of_pod(path: &str) -> Self {
        let (namespace, pod) = namespace_and_name(path);
        Self { namespace, pod, ..Self::default() }
    }

    /// What the kubelet's folders in a text show.
    pub(super) fn of_paths(text: &str) -> Self {
        let mut about = Self::default();
        let of_pod =
            regex::regex!(r"(?-u)/pods/([0-9a-f-]{32,36})/volume(?:s|Devices)/kubernetes\.io~([\w-]+)/([\w.-]+)");
        if let Some(found) = of_pod.captures(text) {
            [about.pod_uid, about.plugin, about.volume] = found.extract().1.map(str::to_owned);
        } else if let Some(found) =
            regex::regex!(r"(?-u)/pods/([0-9a-f-]{32,36})/volume-subpaths/([\w.-]+)").captures(text)
        {
            [about.pod_uid, about.volume] = found.extract().1.map(str::to_owned);
        }
        if let Some(found) = regex::regex!(r"(?-u)kubernetes\.io/csi/([\w.-]+)/([\w.-]+)/globalmount").captures(text) {
            match found.extract().1 {
                ["pv", name] => about.pv = name.into(),
                [driver, hash] => (about.driver, about.staging) = (driver.into(), hash.into()),
            }
        }
        if about.volume.starts_with("pvc-") {
            about.pv.clone_from(&about.volume);
        }
        about
    }
}
