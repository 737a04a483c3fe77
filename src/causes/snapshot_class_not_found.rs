use crate::wording::{prelude::*, snapshot::list_classes};

pub const ENTRY: Entry = Entry {
    meaning: "A VolumeSnapshot names no class that exists, and there is no single default.",
    shows: "The snapshot is not ready, with \"Failed to get snapshot class\" or \"Failed to set default snapshot
        class\".",
    waiting: "Only if the class is about to be installed.",
    remedy:
        "Create the VolumeSnapshotClass, or correct volumeSnapshotClassName. A snapshot that names none needs exactly
        one default class for its volume's driver.",
    avoid: "Do not count on a StorageClass of that name, or on another driver's default.",
    blame: Blame::Driver,
};

pub use super::unknown::advice;

/// The classes in sight outweigh an error, which stays until the snapshot-controller's next try.
pub fn check(view: &View, snapshot: &ResolvedSnapshot) -> Option<Finding> {
    let own = snapshot.own;
    let finding = match own.class.is_empty() {
        false => of_named(view, snapshot)?,
        true if own.is_in_group || !snapshot.source.has_claim() || snapshot.is_handed_over() => return None,
        true => of_default(view, snapshot)?,
    };
    Some(finding.facts(snapshot.report()))
}

fn of_named(view: &View, snapshot: &ResolvedSnapshot) -> Option<Finding> {
    let (wanted, is_reported) = (&snapshot.own.class, snapshot.complaint() == Some(Complaint::NoSuchClass));
    let seen = view.named::<SnapshotClass>(Kind::VolumeSnapshotClass, wanted);
    let confidence = match seen {
        Seen::Absent(_) if is_reported => Confidence::Confirmed,
        Seen::Absent(Confidence::Confirmed) if !snapshot.is_handed_over() => Confidence::Confirmed,
        Seen::Absent(confidence) if !snapshot.is_handed_over() && snapshot.error.is_none() => confidence,
        Seen::Unknown if is_reported => Confidence::Likely,
        Seen::Present(_) | Seen::Absent(_) | Seen::Unknown => return None,
    };
    let classes = of_driver(view, snapshot.driver()).present();
    let fact = match (classes.is_empty(), snapshot.driver().is_empty()) {
        (false, false) => format!("does not exist; {} has {}", snapshot.driver(), names(&classes)),
        _ => "does not exist".into(),
    };
    let summary = format!("{snapshot} names VolumeSnapshotClass {wanted}, which does not exist.");
    let fix = "Create the class, or correct volumeSnapshotClassName where the snapshot is declared. The snapshot is \
        then taken, of the data as it is by that time.";
    let finding = snapshot.finding(Cause::SnapshotClassNotFound, confidence, summary);
    let finding = finding.facts((seen != Seen::Unknown).then(|| evidence(Kind::VolumeSnapshotClass, wanted, fact)));
    Some(finding.rooted_at(Root::global(Kind::VolumeSnapshotClass, wanted)).steps([list_classes(), Step::new(fix)]))
}

fn of_default(view: &View, snapshot: &ResolvedSnapshot) -> Option<Finding> {
    let (driver, classes) = (snapshot.driver(), of_driver(view, snapshot.driver()));
    let completeness = classes.completeness.filter(|_| !driver.is_empty());
    let classes = classes.present();
    let defaults: Vec<_> = classes.iter().copied().filter(|class| class.is_default).collect();
    let (has_several, confidence) = match (defaults.len(), completeness, snapshot.complaint()) {
        (2.., ..) => (true, Confidence::Confirmed),
        (0, Some(Confidence::Confirmed), _) | (0, Some(_), Some(Complaint::NoDefaultClass)) => {
            (false, Confidence::Confirmed)
        }
        (_, Some(Confidence::Confirmed), _) => return None,
        (0, _, Some(Complaint::NoDefaultClass)) => (false, Confidence::Likely),
        (_, _, Some(Complaint::SeveralDefaultClasses)) => (true, Confidence::Likely),
        _ => return None,
    };
    let annotate = |class: &str, value| {
        command!("kubectl annotate volumesnapshotclass {} {} --overwrite", class, format!("{DEFAULT_MARK}={value}"))
    };
    let (state, fix) = match (has_several, &classes[..]) {
        (true, _) => {
            let which = if defaults.len() > 1 { format!(": {}", names(&defaults)) } else { String::new() };
            let fix = format!("Take the annotation {DEFAULT_MARK} off all but one of them, where they are declared.");
            (format!("several default VolumeSnapshotClasses{which}"), Step::new(fix))
        }
        (false, classes) => {
            let fix = match classes {
                [only] => Step::new(format!("Make {} the default.", only.name)).run(annotate(&only.name, "true")),
                _ => Step::new(format!("Give the driver one class with the annotation {DEFAULT_MARK}: \"true\".")),
            };
            ("no default VolumeSnapshotClass".into(), fix)
        }
    };
    let fact = |class: &SnapshotClass| {
        let is = if class.is_default { "a default class" } else { "not a default, but a class" };
        evidence(Kind::VolumeSnapshotClass, &class.name, format!("is {is} of {driver}"))
    };
    let cited = if has_several { &defaults } else { &classes };
    let summary = format!("{snapshot} names no class, and {} has {state}.", named("driver", driver));
    let finding = snapshot.finding(Cause::SnapshotClassNotFound, confidence, summary);
    let finding = finding.fact(Kind::VolumeSnapshot, snapshot.own.meta.name(), "has no volumeSnapshotClassName");
    let name_one = Step::new("Or name a class in volumeSnapshotClassName, where the snapshot is declared.");
    Some(finding.facts(cited.iter().take(4).map(|class| fact(class))).steps([list_classes(), fix, name_one]))
}

const DEFAULT_MARK: &str = "snapshot.storage.kubernetes.io/is-default-class";

fn of_driver<'i>(view: &View<'i>, driver: &Name) -> Listing<Vec<&'i SnapshotClass>> {
    view.list::<SnapshotClass>(Lookup::SnapshotClassesOfDriver(driver.clone())).filter(|_| !driver.is_empty())
}

fn names(classes: &[&SnapshotClass]) -> String {
    text::list(classes.iter().map(|class| &class.name))
}
