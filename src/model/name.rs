//! Interned, printable strings. A PV's name stands in its claim, its attachment and the index, and is stored once.

use crate::text;
use arcstr::ArcStr;
use std::{
    cmp::Ordering,
    collections::HashSet,
    fmt,
    hash::{Hash, Hasher},
    ops::Deref,
    sync::{LazyLock, Mutex, PoisonError},
};

/// One pointer wide. Empty stands for "not set".
#[derive(Clone, Default)]
pub struct Name(Option<ArcStr>);

#[derive(Default)]
struct Pool {
    names: HashSet<ArcStr>,
    sweep_at: usize,
}

static POOL: LazyLock<Mutex<Pool>> = LazyLock::new(Mutex::default);

impl Pool {
    fn intern(&mut self, text: &str) -> ArcStr {
        if let Some(name) = self.names.get(text) {
            return name.clone();
        }
        // Sweeping only after growth by a fixed share keeps the cost for each name constant.
        if self.names.len() >= self.sweep_at {
            self.names.retain(|name| ArcStr::strong_count(name) != Some(1));
            self.sweep_at = self.names.len() + self.names.len() / 8 + 4096;
        }
        let name = ArcStr::from(text);
        self.names.insert(name.clone());
        name
    }
}

impl Name {
    pub fn new(raw: &str) -> Self {
        if raw.is_empty() {
            return Self::default();
        }
        Self(Some(POOL.lock().unwrap_or_else(PoisonError::into_inner).intern(&text::name(raw))))
    }

    /// Equal names share one allocation, so their addresses can stand for them.
    fn address(&self) -> Option<*const u8> {
        self.0.as_ref().map(|text| text.as_ptr())
    }

    pub fn non_empty(&self) -> Option<String> {
        (!self.is_empty()).then(|| self.to_string())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unused_names_are_swept_and_used_ones_keep_their_identity() {
        let mut pool = Pool::default();
        let kept = pool.intern("kept");
        for number in 0..100_000 {
            pool.intern(&number.to_string());
        }
        assert!(pool.names.len() < 5000);
        assert!(ArcStr::ptr_eq(&kept, &pool.intern("kept")));
        assert_eq!(Name::new(""), Name::default());
    }
}
