use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "A storage component lacks a Kubernetes permission.",
    shows: "An error or log line says that a service account cannot use a verb on a resource. It often follows an
        upgrade of the sidecars without their roles.",
    waiting: "No.",
    remedy: "Add the missing rule where the driver's roles are declared, or apply the roles that come with its
        version.",
    avoid: "Do not bind the driver to cluster-admin.",
    blame: Blame::Driver,
};

/// The API server has said that the attacher may not report on an attachment.
pub fn of_attacher(volume: &ResolvedVolume, health: &DriverHealth) -> Finding {
    let (driver, accounts) = (&health.driver, text::list(&health.accounts));
    let summary = format!(
        "The attacher of {driver} cannot report on {volume}: its service account {accounts} may not patch \
         volumeattachments/status."
    );
    Finding::new(volume, Cause::DriverForbidden, Stage::Attach, Confidence::Confirmed, summary)
        .fact("ServiceAccount", &accounts, "the API server says that it may not patch volumeattachments/status")
        .step(Step::new(format!(
            "Add the missing rule to the attacher's ClusterRole, in the chart or manifests that install the driver: \
             {STATUS_RULE}"
        )))
}

/// The permission that an error names.
pub fn denial(error: &ErrorMessage) -> Option<Evidence> {
    let messages::Forbidden { account, verb, resource, group } = messages::forbidden(error.message)?;
    let fact = format!("{account} may not {verb} {resource} in API group \"{group}\"");
    Some(error.cited(text::shorten(&fact, 600)))
}

pub fn advice(names: &Names) -> Advice {
    let step = Step::new(
        "Give the account that the error names that verb on that resource, in the driver's ClusterRole or Role. \
         After an upgrade, apply the roles that come with the new version.",
    );
    let verdict = format!("{} lacks a Kubernetes permission that {} needs", names.the_driver(), names.the_volume());
    Advice::new(verdict).steps([step])
}
