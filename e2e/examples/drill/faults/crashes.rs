//! A container crash-loops on its volume, and says so in its termination message.

use anyhow::Result;

use super::{Blocks, Fault, Part, Stops};
use crate::plan::{Draft, Kind, pick};
use crate::stage::{Stage, crash, leave_message};

/// In another line of each message, which the product must not keep.
pub const PRIVATE_WORDS: &str = "patient 4711";

const CRASH: Fault = Fault {
    blocks: Blocks::Container,
    stage: Some("Container"),
    shape: |mut draft| restart_on_failure(&mut draft),
    ..Fault::new(Part::Life, Stops::OnNode)
};

pub const ALL: &[Fault] = &[
    Fault {
        name: "crash-on-full-volume",
        causes: &["FilesystemFull"],
        strike: |stage| {
            Box::pin(die(stage, "FATAL:  could not write to file \"PATH/wal/42\": No space left on device"))
        },
        ..CRASH
    },
    Fault {
        name: "crash-on-read-only-volume",
        causes: &["FilesystemReadOnly"],
        strike: |stage| Box::pin(die(stage, "panic: open PATH/index.db: read-only file system")),
        ..CRASH
    },
    Fault {
        name: "crash-on-foreign-volume",
        causes: &["OwnershipNotApplied"],
        shape: |mut draft| {
            restart_on_failure(&mut draft);
            draft.victim.app.user = Some(1001);
            draft.hit.mentions.push("fsGroup".into());
        },
        strike: |stage| Box::pin(die(stage, "PermissionError: [Errno 13] Permission denied: 'PATH/uploads'")),
        ..CRASH
    },
];

/// A Job's Pod here is never restarted.
fn restart_on_failure(draft: &mut Draft) {
    draft.victim.app.kind = *pick(draft.rng, &[Kind::RollingDeployment, Kind::RecreateDeployment, Kind::StatefulSet]);
    draft.hit.mentions.push(draft.hit.volume.claim.clone());
}

/// `PATH` in `error` stands for where the volume is mounted.
async fn die(stage: &Stage<'_>, error: &str) -> Result<()> {
    let (app, path) = (&stage.victim.app.name, format!("/{}", stage.volume().claim));
    crash(stage.cluster, app, &["app"], |_| true).await?;
    let message = format!("loading the record of {PRIVATE_WORDS}\n{}\n", error.replace("PATH", &path));
    leave_message(stage.cluster, app, &message).await
}
