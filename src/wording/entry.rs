//! What every cause's file declares, as its `ENTRY`.

/// The first five fields are its manual page. Line breaks in them mean nothing: they are wrapped when shown.
pub struct Entry {
    pub meaning: &'static str,
    pub shows: &'static str,
    pub waiting: &'static str,
    pub remedy: &'static str,
    pub avoid: &'static str,
    pub blame: Blame,
}

/// Where the fix goes. Where that is not known, the volume stands in, and for it the workload.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Blame {
    Workload,
    /// The claim, or without one the PV.
    Volume,
    Class,
    Node,
    Driver,
    /// Whoever acts at that stage: the node for a mount, and otherwise the driver.
    Actor,
}
