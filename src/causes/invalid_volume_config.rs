use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "A parameter, mount option, access mode, volume mode or disk type is refused.",
    shows: "InvalidArgument, \"not supported\" or \"incorrect mount option\". ReadWriteMany on a block disk is the
        commonest.",
    waiting: "No.",
    remedy: "Correct the setting that the error names, in the class, claim, PV or Pod. A class's parameters cannot be
        changed, so replace the class; existing PVs keep their own copy of its settings.",
    avoid: "Do not delete a bound claim to change a setting.",
    blame: Blame::Class,
};

pub fn advice(names: &Names) -> Advice {
    let steps = if names.stage == Stage::Claim {
        vec![
            names.describe_claim("Check the claim's access modes, volume mode and size against the error."),
            names.describe_class("Check the class's parameters against the driver's documentation."),
            Step::new("Correct the setting where it is declared. A class or an unbound claim has to be made anew."),
        ]
    } else {
        let why = "Find the option, mode, type or attribute that the error names.";
        let inline = names.claim.is_empty() && names.persistent_volume.is_empty();
        vec![
            if inline { names.pod_volumes(why) } else { names.describe_volume(why) },
            Step::new("Correct it where it is declared. A PV keeps the settings that its class had when it was made."),
        ]
    };
    Advice::new(format!("{} because one of its settings is refused", names.blocked())).steps(steps)
}
