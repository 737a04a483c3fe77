use crate::wording::prelude::*;

pub const ENTRY: Entry = Entry {
    meaning: "The backend, pool or zone has no room for the volume.",
    shows: "\"insufficient capacity\", \"not enough free storage\", or too few nodes with room for the replicas.",
    waiting: "Sometimes in a cloud zone; not on storage of your own.",
    remedy: "Add capacity, or ask for a smaller volume, fewer replicas, or another type or zone.",
    avoid: "Do not raise over-provisioning on a pool that is really full. That puts every volume on it at risk.",
    blame: Blame::Class,
};

pub fn advice(names: &Names) -> Advice {
    let volume = names.the_volume();
    if names.is_expanding {
        return Advice::new(format!("the storage system has no room to grow {volume}")).steps([
            storage_system::backend(names, "Check the free space of the pool or nodes that hold the volume."),
            Step::new("Add capacity there: a volume grows where it is."),
        ]);
    }
    Advice::new(format!("the storage system has no room for {volume}")).steps([
        storage_system::backend(names, "Check the free space of the pool, nodes or zone that the class uses."),
        names.describe_class("Check how many replicas the class asks for, and where it may put them."),
        Step::new("Add capacity, or ask for a smaller volume, fewer replicas, or another type or zone."),
    ])
}
