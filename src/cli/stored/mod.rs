//! What the controller's diagnoses add to a live `diagnose`: a cause that the command cannot see, and a plan.

mod borrow;
mod doubt;
mod read;
mod record;
mod told;

#[cfg(test)]
mod tests;

pub use {
    borrow::Enquiry,
    doubt::Gap,
    read::Shelf,
    told::{Plan, Source, Told},
};
