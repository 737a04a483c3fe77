use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "The provider refuses the driver's credentials, role or encryption key.",
    shows: "401, 403, UnauthorizedOperation, AuthorizationFailed, or no credentials at all. On AWS, a volume that
        vanishes right after its creation usually means that its KMS key may not be used.",
    waiting: "Only for the few minutes that a new grant takes to spread.",
    remedy: "Find the identity and the action in the error, then renew the credentials or grant that action. Some
        drivers read credentials only at start.",
    avoid: "Do not grant an administrator's role, or paste credentials into a ticket.",
    blame: Blame::Driver,
};

pub fn advice(names: &Names) -> Advice {
    let (blocked, driver) = (names.blocked(), names.the_driver());
    let check =
        "Check that the driver's credentials are present and current, and allow the action that the error names.";
    let renew = Step::new(
        "Renew the credentials or grant the missing right where they are declared. Restart the driver if it reads them \
         only at start.",
    );
    Advice::new(format!("{blocked} because {driver} lacks credentials or a key that the provider accepts"))
        .steps(names.unless_fixed(Step::new(check)).into_iter().chain([renew]))
}
