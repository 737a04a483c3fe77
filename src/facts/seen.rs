//! The answers to a look-up. "There is none" and "we could not look" are different values.

use crate::cause::Confidence;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Seen<T> {
    Present(T),
    /// Confirmed where an API server listed the kind. Only Likely in a dump, which may hold just some of a kind.
    Absent(Confidence),
    /// The kind was not read: no permission, no sync yet, or not in the input.
    #[default]
    Unknown,
}

impl<T> Seen<T> {
    /// For a rule that concludes nothing without the object. To conclude from its lack, match on all three.
    pub fn present(self) -> Option<T> {
        if let Self::Present(found) = self { Some(found) } else { None }
    }

    #[expect(clippy::wrong_self_convention, reason = "as Option::is_some_and")]
    pub fn is_present_and(self, test: impl FnOnce(T) -> bool) -> bool {
        self.present().is_some_and(test)
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Seen<U> {
        match self {
            Self::Present(found) => Seen::Present(change(found)),
            Self::Absent(confidence) => Seen::Absent(confidence),
            Self::Unknown => Seen::Unknown,
        }
    }
}

/// Several objects. It is no iterator, so that an empty one cannot pass for proof that there are none.
#[derive(Clone)]
pub struct Listing<C> {
    pub(super) items: C,
    /// How sure it is that there are no others. `None` where we could not look.
    pub completeness: Option<Confidence>,
}

impl<C: IntoIterator> Listing<C> {
    /// Those in sight, which may not be all.
    pub fn present(self) -> C {
        self.items
    }

    pub fn find(self, test: impl FnMut(&C::Item) -> bool) -> Seen<C::Item> {
        let lack = self.completeness.map_or(Seen::Unknown, Seen::Absent);
        self.items.into_iter().find(test).map_or(lack, Seen::Present)
    }

    pub fn first(self) -> Seen<C::Item> {
        self.find(|_| true)
    }

    pub fn filter(self, test: impl FnMut(&C::Item) -> bool) -> Listing<Vec<C::Item>> {
        Listing { items: self.items.into_iter().filter(test).collect(), completeness: self.completeness }
    }
}

impl<T: Copy> Listing<Vec<T>> {
    pub fn iter(&self) -> Listing<impl Iterator<Item = T>> {
        Listing { items: self.items.iter().copied(), completeness: self.completeness }
    }
}
