//! Reads error text from Kubernetes, drivers and providers. The text is evidence only: anyone can write it.

mod classify;
mod extract;
mod mask;
mod normalize;
mod phrase;
mod reading;
#[cfg(test)]
mod samples;
mod table;
mod words;

pub use classify::classify;
pub use extract::{Forbidden, forbidden, innermost, missing_node, unmounted_volumes, volume_named};
pub use mask::mask_credentials;
pub use normalize::normalize;
pub use reading::{Context, Reading, Source, Weight};
#[cfg(test)]
pub(crate) use samples::sample_causes;
