//! Any of the structs that the table of kinds names.

use super::*;
use crate::kind::with_kinds;

/// A struct that the index can hold.
pub trait Slim: Sized {
    fn within(object: &Object) -> Option<&Self>;
}

macro_rules! objects {
    ($($(#[$meta:meta])* $group:ident {
        $($kind:ident $version:literal $plural:literal $scope:ident, $wire:ident $(=> $own:ident)? $(as $shared:ident)?;)+
    })+) => {
        // A struct that several kinds share is named here, since it must be named once.
        objects!(Workload $($($(, $own)?)+)+);
    };
    ($($slim:ident),+) => {
        #[derive(Debug, PartialEq)]
        pub enum Object { $($slim(Box<$slim>)),+ }

        $(impl From<$slim> for Object {
            fn from(slim: $slim) -> Self {
                Self::$slim(Box::new(slim))
            }
        }

        impl Slim for $slim {
            fn within(object: &Object) -> Option<&Self> {
                if let Object::$slim(slim) = object { Some(slim) } else { None }
            }
        })+
    };
}

with_kinds!(objects);
