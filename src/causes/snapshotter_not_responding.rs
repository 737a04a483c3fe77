use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "A VolumeSnapshot gets neither progress nor an error.",
    shows:
        "A snapshot with no status waits for the cluster's snapshot-controller. One whose VolumeSnapshotContent has no
        status waits for the driver's csi-snapshotter sidecar.",
    waiting: "No, unless that component is starting. A snapshot that is cut and still uploads is not reported.",
    remedy: "Install or repair the one that the diagnosis names. The snapshot CRDs do not bring the snapshot-controller
        with them, and many drivers' charts leave the sidecar out unless it is asked for.",
    avoid: "Do not count on the snapshot as a backup: it holds the data of the moment when it is at last cut.",
    blame: Blame::Driver,
};

pub use super::unknown::advice;

pub fn controller_health(view: &View) -> std::rc::Rc<DriverHealth> {
    driver::controller(view, &Name::new(SNAPSHOT_CONTROLLER), Role::SnapshotController)
}

/// The snapshot-controller has the next move, and has long not made it.
pub fn of_controller(view: &View, snapshot: &ResolvedSnapshot) -> Finding {
    let (health, name, content) = (controller_health(view), snapshot.own.meta.name(), &snapshot.content_name);
    let (undone, fact) = match snapshot.content_is_done() {
        Some(is_ready) => {
            let fact = if is_ready { "is ready" } else { "is ready or gone" };
            let fact = format!("{fact}, and the snapshot does not say so");
            ("has stopped updating it", evidence(Kind::VolumeSnapshotContent, content, fact))
        }
        None if snapshot.error.is_some() => {
            ("has not tried it again", evidence(Kind::VolumeSnapshot, name, "has only an error that no longer holds"))
        }
        None => ("has not taken it up", evidence(Kind::VolumeSnapshot, name, "has neither a content nor an error")),
    };
    let summary = format!("{snapshot} waits for the cluster's snapshot-controller, which {undone}.");
    let confidence = if health.is_failing() { Confidence::Confirmed } else { Confidence::Likely };
    let find = || {
        Step::new(
            "Check that the snapshot-controller is installed and runs. It comes with neither the CRDs nor most drivers; \
             GKE and AKS run it out of sight, and on EKS it is an add-on.",
        )
        .run(command!("kubectl get deployments,statefulsets --all-namespaces | grep -i snapshot"))
    };
    // It keeps one name, whether its Pods are crashing, gone or out of sight.
    let root = Root::new("Controller", Key::global(&health.driver));
    let mut finding = snapshot.finding(Cause::SnapshotterNotResponding, confidence, summary).rooted_at(root);
    // The two objects are not read at the same instant.
    finding.provisional = snapshot.content_is_done().is_some();
    finding
        .facts([fact].into_iter().chain(last_answer(snapshot)))
        .facts(health.evidence())
        .step(health.snapshot_controller_step().unwrap_or_else(find))
}

/// The driver's sidecar has the next move, and has long not made it.
pub fn of_sidecar(view: &View, snapshot: &ResolvedSnapshot, health: &DriverHealth) -> Finding {
    let (driver, content) = (snapshot.driver(), snapshot.own_content());
    let is_left_out = !health.shows_a_sign()
        && !health.is_failing()
        && !health.is_in_doubt
        && view.is_whole()
        && view.knows_all(Kind::Pod)
        && driver::controller(view, driver, Role::Provisioner).focus.is_some();
    let has_begun = content.is_some_and(|it| it.is_being_created) || snapshot.error.is_some();
    let (confidence, outlook) = match (health.is_failing(), content.is_some() && !has_begun || is_left_out) {
        (true, _) => (Confidence::Confirmed, Outlook::NeedsAction),
        (false, true) => (Confidence::Likely, Outlook::NeedsAction),
        (false, false) => (Confidence::Possible, Outlook::Unknown),
    };
    let state = match content {
        _ if snapshot.is_cut() => "is cut, and only the sidecar can report that it has become ready",
        _ if has_begun => "was taken up by the sidecar, and has had no snapshot from the driver",
        Some(_) => "has no word from the sidecar",
        None => "was made for it and could not be seen; the snapshot shows no answer from the driver",
    };
    let reason = if is_left_out { " No Pod of the driver was found to run one.".into() } else { health.reason() };
    let summary = format!(
        "{snapshot} waits for the csi-snapshotter sidecar of {}, which does not answer.{reason}",
        named("driver", driver)
    );
    let find = Step::new(
        "Check that the driver supports snapshots, and that its controller runs a csi-snapshotter container. Many \
         charts add it only on request, or only if the snapshot CRDs were there first.",
    )
    .run(command!("kubectl get deployments,statefulsets --all-namespaces -o wide | grep -i snapshotter"));
    let rule_out =
        "See whether the content has a status. If it has, the cluster's snapshot-controller is the silent one.";
    let is_unseen = content.is_none() && !health.is_failing();
    snapshot
        .finding(Cause::SnapshotterNotResponding, confidence, summary)
        .outlook(outlook)
        .broken_link(Part::Content, &snapshot.content_name, "no answer")
        .fact(Kind::VolumeSnapshotContent, &snapshot.content_name, state)
        .facts(last_answer(snapshot))
        .facts(health.evidence())
        .steps(is_unseen.then(|| snapshot.describe_content(rule_out)))
        .step(health.next_step().unwrap_or(find))
}

fn last_answer(snapshot: &ResolvedSnapshot) -> Option<Evidence> {
    snapshot.error.as_ref().map(|error| error.message().quoted("its last error was"))
}
