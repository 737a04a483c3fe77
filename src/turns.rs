//! A queue in which a backlog delays nothing new, and nothing new starves the backlog.

use std::{
    collections::{BTreeMap, HashMap},
    hash::Hash,
    time::Instant,
};

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Lane {
    /// Nobody has been told of it yet.
    New,
    Again,
    /// Served only while the others are empty.
    Last,
}

/// A lane, and whether from its newest end. The fault that has just begun need not wait for thousands that came first.
const ROUND: [(Lane, bool); 3] = [(Lane::New, true), (Lane::New, false), (Lane::Again, false)];

pub struct Turns<T> {
    /// By ticket, with the time of arrival.
    lanes: [BTreeMap<u64, (T, Instant)>; 3],
    places: HashMap<T, (Lane, u64)>,
    tickets: u64,
    turn: usize,
}

impl<T> Default for Turns<T> {
    fn default() -> Self {
        Self { lanes: Default::default(), places: HashMap::new(), tickets: 0, turn: 0 }
    }
}

impl<T: Clone + Eq + Hash> Turns<T> {
    /// One that waits already keeps its age, and the better of the two lanes.
    pub fn push(&mut self, item: T, lane: Lane) {
        let (ticket, since) = match self.places.get(&item) {
            Some((held, _)) if *held <= lane => return,
            _ => self.remove(&item).unwrap_or((self.tickets, Instant::now())),
        };
        self.tickets += 1;
        self.places.insert(item.clone(), (lane, ticket));
        self.lanes[lane as usize].insert(ticket, (item, since));
    }

    /// Returns its ticket and its time of arrival.
    pub fn remove(&mut self, item: &T) -> Option<(u64, Instant)> {
        let (lane, ticket) = self.places.remove(item)?;
        self.lanes[lane as usize].remove(&ticket).map(|(_, since)| (ticket, since))
    }

    /// The turn stays with its lane until `spend_turn`, so that an item which needs no work costs none.
    pub fn pop(&mut self) -> Option<(T, Lane)> {
        let mut turns = (0..ROUND.len()).map(|step| (self.turn + step) % ROUND.len());
        let turn = turns.find(|turn| !self.lanes[ROUND[*turn].0 as usize].is_empty());
        self.turn = turn.unwrap_or(0);
        let (lane, is_newest) = turn.map_or((Lane::Last, false), |turn| ROUND[turn]);
        let waiting = &mut self.lanes[lane as usize];
        let (_, (item, _)) = if is_newest { waiting.pop_last() } else { waiting.pop_first() }?;
        self.places.remove(&item);
        Some((item, lane))
    }

    pub fn spend_turn(&mut self) {
        self.turn = (self.turn + 1) % ROUND.len();
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    /// Whether something waits that goes before the last lane.
    pub fn is_pressed(&self) -> bool {
        self.lanes[Lane::Last as usize].len() < self.len()
    }

    /// When the one came that has waited longest.
    pub fn oldest(&self) -> Option<Instant> {
        self.lanes.iter().filter_map(|lane| lane.values().next()).map(|(_, since)| *since).min()
    }
}

#[cfg(test)]
mod tests {
    use super::{Lane::*, *};

    fn serve(turns: &mut Turns<u32>, count: usize) -> Vec<u32> {
        std::iter::from_fn(|| turns.pop().inspect(|_| turns.spend_turn())).take(count).map(|(item, _)| item).collect()
    }

    #[test]
    fn the_newest_the_oldest_and_the_repeats_all_get_their_turn() {
        let mut turns = Turns::default();
        turns.push(99, Last);
        (20..23).for_each(|item| turns.push(item, Again));
        (0..5).for_each(|item| turns.push(item, New));
        assert_eq!(serve(&mut turns, 100), [4, 0, 20, 3, 1, 21, 2, 22, 99]);
        assert_eq!((turns.len(), turns.oldest()), (0, None));
    }

    #[test]
    fn asking_again_loses_neither_the_place_nor_the_age() {
        let mut turns = Turns::default();
        [(1, Last), (2, Again), (3, Again)].into_iter().for_each(|(item, lane)| turns.push(item, lane));
        let oldest = turns.oldest();
        [(1, Again), (2, Again), (3, Last)].into_iter().for_each(|(item, lane)| turns.push(item, lane));
        assert_eq!((turns.oldest(), serve(&mut turns, 100)), (oldest, vec![1, 2, 3]));
    }

    #[test]
    fn a_turn_that_is_not_spent_stays_with_its_lane() {
        let mut turns = Turns::default();
        (0..3).for_each(|item| turns.push(item, Again));
        assert_eq!(turns.pop(), Some((0, Again)));
        turns.push(9, New);
        assert_eq!(serve(&mut turns, 100), [1, 9, 2]);
    }
}
