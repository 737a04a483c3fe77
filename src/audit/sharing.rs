//! Which users of one volume can keep it from each other, and which are kept together.

use super::{
    parted,
    reach::{self, Barrier},
    user::{Habit, MOST_RIVALS, User, holders},
};
use crate::{
    facts::{ResolvedVolume, Seen, View},
    model::{ClaimTemplate, Disk, HOSTNAME, LabelIndex, Name, Pin, Source},
};
use std::{
    cell::LazyCell,
    collections::{BTreeMap, BTreeSet, HashMap},
    rc::Rc,
};

/// How one user stands with the others.
#[derive(Default)]
pub struct Company<'i> {
    /// Over the first volume that others can keep from it.
    pub rivalry: Option<Rivalry<'i>>,
    /// Its affinity sends its Pods to the node of another user.
    pub is_led: bool,
    /// Of its claims, those that a StatefulSet's manifest stands for.
    templated: BTreeSet<Name>,
}

pub struct Rivalry<'i> {
    pub volume: ResolvedVolume<'i>,
    /// Some of them.
    pub rivals: Vec<Rc<User<'i>>>,
    /// Set where they keep it from the volume's node or zone, rather than hold the volume.
    pub barrier: Option<Barrier>,
}

impl Company<'_> {
    pub fn is_made_by_template(&self, volume: &ResolvedVolume) -> bool {
        self.templated.contains(&volume.claim_key.name)
    }
}

/// For each of the users, in their order.
pub fn company<'i>(view: &View<'i>, users: &[Rc<User<'i>>]) -> Vec<Company<'i>> {
    let mut companies: Vec<Company> = users.iter().map(|_| Company::default()).collect();
    for Shared { source, members, template } in shared_volumes(users) {
        let Some(mut volume) = users[members[0]].resolve(view, source) else { continue };
        if let (None, Some(claim)) = (volume.claim.present(), template.and_then(|it| it.claim.as_deref())) {
            volume.claim = Seen::Present(claim);
            members.iter().for_each(|at| _ = companies[*at].templated.insert(volume.claim_key.name.clone()));
        }
        let sharers: Vec<&Rc<User>> = members.iter().map(|at| &users[*at]).collect();
        if !reach::is_contested(view, &volume) {
            for (at, rivals) in members.iter().zip(parted::rivals(view, &sharers, &volume)) {
                let rivals = Vec::from_iter(rivals.into_iter().map(|rival| Rc::clone(sharers[rival])));
                let (Some(first), None) = (rivals.first(), &companies[*at].rivalry) else { continue };
                let by_rule_of = |user, other| parted::by_rule_of(view, user, other, &volume);
                let barrier = by_rule_of(&users[*at], first).or_else(|| by_rule_of(first, &users[*at]));
                companies[*at].rivalry = Some(Rivalry { volume: volume.clone(), rivals, barrier });
            }
            continue;
        }
        let ties = Ties::new(view, &sharers, &volume);
        for (position, at) in members.iter().enumerate() {
            let company = &mut companies[*at];
            company.is_led |= ties.leaders[position].is_some();
            let rivals: Vec<_> = ties.rivals(position).map(|rival| Rc::clone(sharers[rival])).collect();
            if company.rivalry.is_none() && !rivals.is_empty() {
                company.rivalry = Some(Rivalry { volume: volume.clone(), rivals, barrier: None });
            }
        }
    }
    companies
}

struct Shared<'u, 'i> {
    source: &'u Source,
    members: Vec<usize>,
    template: Option<&'i ClaimTemplate>,
}

/// The volumes that have several users.
fn shared_volumes<'u, 'i>(users: &'u [Rc<User<'i>>]) -> Vec<Shared<'u, 'i>> {
    let mut named = BTreeMap::<(Option<&Name>, Option<&Disk>), (&Source, BTreeSet<usize>)>::new();
    let mut stems = HashMap::<&str, (usize, &'i ClaimTemplate)>::new();
    for (at, user) in users.iter().enumerate() {
        for source in &user.template.volumes {
            named.entry((source.claim(), source.disk())).or_insert((source, BTreeSet::new())).1.insert(at);
        }
        stems.extend(user.claim_templates.iter().map(|template| (&*template.stem, (at, template))));
    }
    let maker = |claim: &Name| {
        let (stem, ordinal) = claim.rsplit_once('-')?;
        let (at, template) = *stems.get(stem)?;
        let position = ordinal.parse::<u32>().ok()?.checked_sub(template.first_ordinal)?;
        (position < users[at].count).then_some((at, template))
    };
    let shared = named.into_values().map(|(source, mut members)| {
        let maker = source.claim().and_then(maker);
        members.extend(maker.map(|(at, _)| at));
        Shared { source, members: members.into_iter().collect(), template: maker.map(|(_, template)| template) }
    });
    shared.filter(|shared| shared.members.len() > 1).collect()
}

/// What keeps the users of one volume together. Each is known by its position among them.
struct Ties<'t, 'i> {
    users: &'t [&'t Rc<User<'i>>],
    /// The other user to whose node its affinity sends it.
    leaders: Vec<Option<usize>>,
    /// It has a leader or a pin, so the scheduler has no choice.
    is_held: Vec<bool>,
    /// Equal for users that end up on one node.
    groups: Vec<usize>,
    holders: Vec<usize>,
    /// One holder of each group, and one that is held.
    heads: Vec<usize>,
    held_heads: Vec<usize>,
}

impl<'t, 'i> Ties<'t, 'i> {
    fn new(view: &View, users: &'t [&'t Rc<User<'i>>], volume: &ResolvedVolume) -> Self {
        let (claim, is_single_pod) = (&volume.claim_key.name, volume.is_single_pod());
        let (all, holders) = (0..users.len(), holders(users));
        let index = LazyCell::new(|| LabelIndex::new(holders.iter().map(|at| (*at, users[*at].labels_on(claim)))));
        let leader = |at: usize| {
            let terms = users[at].template.seeks.iter().filter(|_| !is_single_pod);
            let lists = terms.flat_map(|term| index.candidates(&term.requirements));
            let leads = |other: &usize| *other != at && users[at].follows(users[*other], claim);
            lists.filter_map(|list| list.iter().copied().find(leads)).min()
        };
        let leaders: Vec<_> = all.clone().map(leader).collect();
        let hosts: Vec<_> = users.iter().map(|user| host(view, user).filter(|_| !is_single_pod)).collect();
        let (mut parents, mut first_on) = (Vec::from_iter(all.clone()), HashMap::new());
        for at in all.clone() {
            let neighbour = hosts[at].as_ref().map(|host| *first_on.entry(host).or_insert(at));
            for other in leaders[at].into_iter().chain(neighbour) {
                let (own, others) = (root(&mut parents, at), root(&mut parents, other));
                parents[own] = others;
            }
        }
        let groups: Vec<_> = all.clone().map(|at| root(&mut parents, at)).collect();
        let is_held: Vec<_> = all.map(|at| leaders[at].is_some() || hosts[at].is_some()).collect();
        let [heads, held_heads] = [false, true].map(|only_held| {
            let mut seen = BTreeSet::new();
            holders.iter().copied().filter(|at| (is_held[*at] || !only_held) && seen.insert(groups[*at])).collect()
        });
        Self { users, leaders, is_held, groups, holders, heads, held_heads }
    }

    /// Those that can have the volume on another node than its next Pod. Where one of two is free to go anywhere, that
    /// one gets the warning, since the fix goes there.
    fn rivals(&self, at: usize) -> impl Iterator<Item = usize> {
        let is_holder = self.holders.binary_search(&at).is_ok();
        let candidates: &[usize] = match (self.users[at].habit, self.is_held[at], is_holder) {
            (Habit::Settled, ..) => &[],
            (_, false, _) => &self.holders,
            (_, true, false) => &self.heads,
            (_, true, true) => &self.held_heads,
        };
        let is_apart =
            move |other: &usize| *other != at && (!self.is_held[at] || self.groups[*other] != self.groups[at]);
        candidates.iter().copied().filter(is_apart).take(MOST_RIVALS)
    }
}

fn root(parents: &mut [usize], mut at: usize) -> usize {
    while parents[at] != at {
        parents[at] = parents[parents[at]];
        at = parents[at];
    }
    at
}

/// A node's hostname label need not be its name.
fn host(view: &View, user: &User) -> Option<Name> {
    Some(match user.template.pin.as_ref()? {
        Pin::Hostname(name) => name.clone(),
        Pin::Node(name) => {
            view.node(name).present().and_then(|it| it.traits.labels.get(HOSTNAME)).unwrap_or(name).clone()
        }
    })
}
