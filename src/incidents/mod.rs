//! Incidents over time: which stuck subjects are one thing to fix, when that began and how it ended. No I/O.

mod journal;
mod record;
mod review;
mod sighting;
mod terminating;
mod timeline;

pub use self::{
    journal::{Journal, News, Notice},
    record::Record,
    sighting::{Sighting, Witness, Words},
};

#[cfg(test)]
mod tests;
