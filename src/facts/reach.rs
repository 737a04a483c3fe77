//! Where a volume can be used.

use super::{ResolvedVolume, Seen, View, matching};
use crate::{
    kind::Kind,
    model::{Affinity, StorageClass},
};
use std::{
    hash::{Hash, Hasher},
    ops::Deref,
    sync::Arc,
};

/// Volumes that are tied to one place share their affinity, so its address stands for it.
#[derive(Clone)]
pub struct Reach {
    affinity: Arc<Affinity>,
}

impl Reach {
    pub fn new(affinity: &Arc<Affinity>) -> Self {
        Self { affinity: affinity.clone() }
    }

    fn address(&self) -> Option<*const Affinity> {
        (!self.is_empty()).then_some(Arc::as_ptr(&self.affinity))
    }
}

impl Deref for Reach {
    type Target = Affinity;

    fn deref(&self) -> &Affinity {
        &self.affinity
    }
}

impl PartialEq for Reach {
    fn eq(&self, other: &Self) -> bool {
        self.address() == other.address()
    }
}

impl Eq for Reach {}

impl Hash for Reach {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.address().hash(state);
    }
}

/// Its PV's affinity or, for a claim that waits for its Pod, where one could be had.
pub fn of(view: &View, volume: &ResolvedVolume) -> Reach {
    let Some((claim, request)) = volume.claim.present().and_then(|it| Some((it, it.request.as_deref()?))) else {
        return Reach { affinity: volume.pv.present().map(|pv| pv.affinity.clone()).unwrap_or_default() };
    };
    match view.named::<StorageClass>(Kind::StorageClass, &volume.class()) {
        Seen::Present(class) if !class.is_static() => Reach::new(&class.topologies),
        _ => Reach::new(&matching::places(view, claim, request)),
    }
}

/// Whether an empty one means anywhere, and not that we could not tell.
pub fn is_seen(view: &View, volume: &ResolvedVolume) -> bool {
    match volume.claim {
        Seen::Present(claim) if claim.request.is_some() => {
            view.named::<StorageClass>(Kind::StorageClass, &volume.class()).present().is_some()
        }
        _ => !volume.has_claim() || volume.pv.present().is_some(),
    }
}
