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

/// Where the fault can lie, and so what several Pods that have it can be said to share.
#[derive(Clone, Copy, PartialEq)]
pub enum Blame {
    /// In its own declaration.
    Workload,
    Node,
    DriverController,
    Anywhere,
}
