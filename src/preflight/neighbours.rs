//! Required pod affinity and anti-affinity, among the Pods that stay and those that move.

use super::{
    drain::{Drain, Fate, Mover},
    places::{Places, Topology},
};
use crate::{grouped::grouped, wording::prelude::*};
use std::{
    collections::{HashMap, HashSet},
    rc::Rc,
};

/// Some Pods, after the drain.
#[derive(Default)]
pub struct Party {
    /// The node of each that stays.
    pub staying: Vec<usize>,
    pub moving: Vec<usize>,
    /// None is in sight even today, or a namespaceSelector may leave some out.
    pub is_vague: bool,
}

impl Party {
    pub fn new<'i>(drain: &Drain, term: Option<&PodTerm>, pods: impl Iterator<Item = &'i Occupant>) -> Self {
        let (mut party, pods) = (Self::default(), Vec::from_iter(pods.map(|it| &it.pod)));
        for pod in &pods {
            match drain.mover(pod) {
                Some(mover) => party.moving.extend((mover.fate == Fate::Replaced).then_some(mover.position)),
                None => party.staying.extend(drain.map.position(&pod.node).filter(|_| drain.stays(pod))),
            }
        }
        let spans_namespaces = pods.windows(2).any(|two| two[0].meta.key.namespace != two[1].meta.key.namespace);
        party.is_vague = pods.is_empty() || term.is_some_and(|it| it.namespaces.is_none()) && spans_namespaces;
        party.moving.sort_unstable();
        party
    }

    fn nodes(&self) -> Places {
        self.staying.iter().copied().collect()
    }
}

/// Pods that another must not be near, whichever of them says so.
pub struct Aversion {
    pub label: Name,
    pub party: Party,
    /// Near those that stay.
    pub barred: Places,
}

/// The Pods of one required podAffinity, and those that they seek.
struct Following<'i> {
    terms: &'i [PodTerm],
    followers: Vec<usize>,
    sought: Party,
    /// Where those that stay meet every term.
    anchored: Places,
}

pub struct Neighbours<'i> {
    pub aversions: Vec<Aversion>,
    /// By evicted Pod.
    pub averse_to: Vec<Vec<usize>>,
    followings: Vec<Following<'i>>,
    following_of: HashMap<usize, usize>,
}

/// What a Pod's podAffinity makes it depend on.
pub enum Lead {
    /// It can count on these of its options.
    Anchored(Places),
    /// It goes where another evicted Pod has gone, into one domain of this topology.
    Follows(Rc<Topology>),
    /// That Pod may go where it cannot.
    Strays,
}

impl<'i> Neighbours<'i> {
    pub fn new(drain: &Drain<'_, 'i>) -> Self {
        let (mut aversions, mut averse_to) = (Vec::new(), vec![Vec::new(); drain.movers.len()]);
        let shuns = drain
            .occupants
            .iter()
            .flat_map(|it| it.placement.demand.shuns.iter().map(move |term| ((&it.pod.meta.key.namespace, term), it)));
        for ((home, term), owners) in grouped(shuns) {
            let owners = Party::new(drain, None, owners.into_iter());
            let shunned = Party::new(drain, Some(term), drain.selection.matching(home, term));
            let (is_vague, others) = (shunned.is_vague, [shunned.moving.clone(), owners.moving.clone()]);
            for (party, others) in [owners, shunned].into_iter().zip(others).filter(|(_, it)| !it.is_empty()) {
                others.iter().for_each(|mover| averse_to[*mover].push(aversions.len()));
                let barred = drain.topology(&term.topology).around(&party.nodes());
                aversions.push(Aversion { label: term.topology.clone(), party: Party { is_vague, ..party }, barred });
            }
        }
        let seekers = drain.replaced().filter(|it| !it.placement().seeks.is_empty());
        let (mut followings, mut following_of) = (Vec::new(), HashMap::new());
        for ((home, terms), followers) in grouped(seekers.map(|it| ((it.home(), &*it.placement().seeks), it.position)))
        {
            let meets_all = |it: &&Occupant| {
                terms.iter().all(|term| term.selects(home, &it.pod.meta.key.namespace, &it.pod.labels))
            };
            let sought = Party::new(drain, None, drain.selection.matching(home, &terms[0]).filter(meets_all));
            following_of.extend(followers.iter().map(|mover| (*mover, followings.len())));
            followings.push(Following { terms, followers, anchored: near(drain, terms, &sought.nodes()), sought });
        }
        Self { aversions, averse_to, followings, following_of }
    }

    pub fn aversions_of(&self, mover: &Mover) -> impl Iterator<Item = &Aversion> {
        self.averse_to[mover.position].iter().map(|it| &self.aversions[*it])
    }

    /// Narrows each Pod's options to where one that it seeks is or could be, and returns those left with none.
    pub fn follow(&self, drain: &Drain, options: &mut [Places]) -> Vec<usize> {
        let (mut stranded, mut has_changed) = (self.waiting_for_each_other(drain), true);
        stranded.retain(|it| !std::mem::take(&mut options[*it]).is_empty());
        while std::mem::take(&mut has_changed) {
            for following in &self.followings {
                let mut nodes = following.sought.nodes();
                following.leaders().for_each(|leader| nodes.add(&options[leader]));
                if following.starts_anywhere() {
                    nodes = (0..drain.map.names.len()).collect();
                }
                let allowed = near(drain, following.terms, &nodes);
                for follower in &following.followers {
                    if !options[*follower].is_within(&allowed) {
                        (options[*follower], has_changed) = (options[*follower].and(&allowed), true);
                        stranded.extend(options[*follower].is_empty().then_some(*follower));
                    }
                }
            }
        }
        stranded
    }

    /// Those that can only join each other on a node, so that none can be the first.
    fn waiting_for_each_other(&self, drain: &Drain) -> Vec<usize> {
        let needs_a_leader = |it: &Following| {
            it.sought.staying.is_empty()
                && !it.starts_anywhere()
                && it.terms.iter().any(|term| drain.topology(&term.topology).is_by_node())
        };
        let mut waits = Vec::from_iter(self.followings.iter().map(needs_a_leader));
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (at, following) in self.followings.iter().enumerate() {
                let can_start = |leader| self.following_of.get(&leader).is_none_or(|it| !waits[*it]);
                if waits[at] && following.leaders().any(can_start) {
                    (waits[at], has_changed) = (false, true);
                }
            }
        }
        let waiting = self.followings.iter().zip(waits).filter(|(_, waits)| *waits);
        waiting.flat_map(|(it, _)| it.followers.iter().copied()).collect()
    }

    fn following(&self, mover: &Mover) -> Option<&Following<'i>> {
        self.following_of.get(&mover.position).map(|it| &self.followings[*it])
    }

    /// The evicted Pods that some other one seeks.
    pub fn all_sought(&self) -> HashSet<usize> {
        self.followings.iter().flat_map(|it| &it.sought.moving).copied().collect()
    }

    pub fn sought(&self, mover: &Mover) -> Option<&Party> {
        self.following(mover).map(|it| &it.sought)
    }

    pub fn lead(&self, drain: &Drain, options: &[Places], mover: &Mover) -> Lead {
        let own = &options[mover.position];
        let Some(following) = self.following(mover) else { return Lead::Anchored(own.clone()) };
        if own.meets(&following.anchored) {
            return Lead::Anchored(own.and(&following.anchored));
        }
        let others = following.sought.moving.iter().filter(|it| **it != mover.position).map(|it| &options[*it]);
        let mut others = others.filter(|it| !it.is_empty()).peekable();
        if others.peek().is_none() {
            return Lead::Anchored(own.clone());
        }
        let reachable = near(drain, following.terms, own);
        let keeps_up = match following.starts_anywhere() {
            true => others.all(|it| it.is_within(&reachable)),
            false => following.leaders().any(|it| !options[it].is_empty() && options[it].is_within(&reachable)),
        };
        let topologies = following.terms.iter().map(|term| drain.topology(&term.topology));
        topologies.max_by_key(|it| it.is_by_node()).filter(|_| keeps_up).map_or(Lead::Strays, Lead::Follows)
    }

    /// Whether its podAffinity puts the one on the other's node.
    pub fn is_beside(&self, drain: &Drain, one: &Mover, other: &Mover) -> bool {
        self.following(one).is_some_and(|Following { terms, sought, anchored, .. }| {
            sought.moving.binary_search(&other.position).is_ok()
                && anchored.is_within(&drain.drained)
                && terms.iter().any(|term| drain.topology(&term.topology).is_by_node())
        })
    }
}

impl Following<'_> {
    fn leaders(&self) -> impl Iterator<Item = usize> {
        self.sought.moving.iter().copied().filter(|it| self.followers.binary_search(it).is_err())
    }

    /// The first Pod of a group that seeks itself may go anywhere, if no other of them is left.
    fn starts_anywhere(&self) -> bool {
        self.sought.staying.is_empty() && self.followers.iter().any(|it| self.sought.moving.binary_search(it).is_ok())
    }
}

/// The nodes that are near one of these by every term.
fn near(drain: &Drain, terms: &[PodTerm], nodes: &Places) -> Places {
    terms.iter().map(|it| drain.topology(&it.topology).around(nodes)).reduce(|a, b| a.and(&b)).unwrap_or_default()
}
