use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "The backing disk, share or export does not exist.",
    shows: "The PV is there, but the provider or file server answers \"not found\".",
    waiting: "No.",
    remedy: "Look the PV's handle up at the provider, in the account and region that the driver uses. Correct a wrong
        handle or path, or restore the disk from a snapshot or backup.",
    avoid: "Do not delete the claim or PV until you know where the data is. The disk may only be hidden from the
        driver.",
    blame: Blame::Volume,
};

pub fn advice(names: &Names) -> Advice {
    Advice::new(format!("the disk or share behind {} cannot be found", names.the_volume())).steps([
        storage_system::disk(
            names,
            "check that it exists, in the account, region or server that the PV and the driver use",
        ),
        Step::new(
            "If it exists under another ID or path, declare a PV that points there. If it is gone, restore a snapshot \
             or backup. Keep this claim and PV until the data is found.",
        ),
    ])
}
