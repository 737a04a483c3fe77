//! Reads error text from Kubernetes, drivers and providers. The text is evidence only: anyone can write it.

mod chain;
mod classify;
mod extract;
mod format;
mod knowledge;
mod mask;
mod normalize;
mod phrase;
mod reading;
#[cfg(test)]
mod samples;
mod words;

pub use classify::{classify, driver_shown_by};
pub use extract::{Forbidden, forbidden, innermost, missing_node, request_id, unmounted_volumes, volume_named};
pub use format::Weight;
pub use mask::mask_credentials;
pub use normalize::normalize;
pub use reading::{Context, Fix, Reading, Source};
#[cfg(test)]
pub(crate) use samples::known_causes;
