//! Interned, printable strings. A PV's name stands in its claim, its attachment and the index, and is stored once.

use super::pool::Pool;
use crate::{text, wire};
use arcstr::ArcStr;
use std::{
    cmp::Ordering,
    fmt,
    hash::{Hash, Hasher},
    ops::Deref,
};

/// One pointer wide. Empty stands for "not set".
#[derive(Clone, Default)]
pub struct Name(Option<ArcStr>);

static NAMES: Pool<ArcStr> = Pool::new();

impl Name {
    pub fn new(raw: &str) -> Self {
        if raw.is_empty() {
            return Self::default();
        }
        let text = &*text::name(raw);
        Self(Some(NAMES.find_or(text, || text.into())))
    }

    /// Equal names share one allocation, so their addresses can stand for them.
    fn address(&self) -> Option<*const u8> {
        self.0.as_ref().map(|text| text.as_ptr())
    }

    pub fn non_empty(&self) -> Option<String> {
        (!self.is_empty()).then(|| self.to_string())
    }
}

impl wire::Str<'_> {
    pub fn name(&self) -> Name {
        Name::new(self)
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        self.0.as_deref().unwrap_or("")
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        self
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.address() == other.address()
    }
}

impl Eq for Name {}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.address().hash(state);
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        **self == **other
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        if self == other { Ordering::Equal } else { self.0.cmp(&other.0) }
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&**self, f)
    }
}
