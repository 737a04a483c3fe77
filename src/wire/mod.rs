//! The fields that we read from API objects, borrowed from their JSON.
//!
//! These structs are also the allowlist of `snapshot`: a field that is not here is never held, logged or written.
//! Every field is optional and may be null, so old, future and partial objects all decode.

/// Declares lenient structs that serialise only what was set.
macro_rules! wire {
    ($($(#[$meta:meta])* $name:ident $(<$life:lifetime>)? { $($(#[$field_meta:meta])* $field:ident: $type:ty),* $(,)? })+) => {$(
        $(#[$meta])*
        #[derive(Default, PartialEq, serde::Deserialize, serde::Serialize)]
        #[serde(default, rename_all = "camelCase")]
        $(#[doc = concat!("Borrows from its JSON for ", stringify!($life))] #[serde(bound(deserialize = "'de: 'a"))])?
        pub struct $name $(<$life>)? {$(
            $(#[$field_meta])*
            #[serde(deserialize_with = "crate::wire::null_as_default", skip_serializing_if = "crate::wire::is_default")]
            pub $field: $type,
        )*}
    )+};
}

mod audited;
mod cluster;
mod meta;
mod newest;
mod pod;
mod scalar;
mod snapshot;
mod storage;
mod workload;

pub use {audited::*, cluster::*, meta::*, pod::*, scalar::*, snapshot::*, storage::*, workload::*};

use serde::{Deserialize, Deserializer};

fn null_as_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(deserializer: D) -> Result<T, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
