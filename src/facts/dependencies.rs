//! What an answer depends on.

use crate::{index::Lookup, time::Time};

pub struct Dependencies {
    pub reads: Vec<Lookup>,
    /// The next moment at which time alone could change it.
    pub wake: Option<Time>,
}
