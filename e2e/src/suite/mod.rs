//! A test runner for scenarios that share a cluster, each of which is a test of its own to `cargo test`.
//!
//! A [`Group`] runs on a thread of its own, and only if one of its scenarios is selected. libtest-mimic lists and
//! prints: each of its trials just waits for a group's report.

mod group;
mod scenario;
mod selection;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use libtest_mimic::{Arguments, Conclusion, Trial};

pub use group::Group;
use group::Reports;
pub use scenario::Scenario;
pub use selection::Selection;

type Run = Box<dyn FnOnce(Reports) + Send>;

/// Groups start in the order in which they were added.
#[derive(Default)]
pub struct Suite {
    groups: Vec<(Vec<String>, Run)>,
}

impl Suite {
    pub fn add<F: 'static>(&mut self, group: Group<F>) {
        let names: Vec<_> = group.names().map(String::from).collect();
        let mut known: BTreeSet<_> = self.names().collect();
        for name in &names {
            assert!(known.insert(name), "two scenarios are called {name}");
        }
        self.groups.push((names, Box::new(|reports| group.run(reports))));
    }

    /// Adds scenarios that share nothing, from [`standalone!`](crate::standalone).
    pub fn add_each(&mut self, scenarios: Vec<Scenario<()>>) {
        for scenario in scenarios {
            self.add(Group::on(async || Ok(())).in_turn(vec![scenario]));
        }
    }

    /// Whether [`Suite::run`] would start anything.
    pub fn has_work(&self, selection: &Selection) -> bool {
        self.names().any(|name| selection.runs(name))
    }

    /// Returns once every group has been torn down.
    pub fn run(self, selection: &Selection) -> Conclusion {
        let (mut trials, mut queue, mut left_out) = (Vec::new(), Vec::new(), Vec::new());
        for (names, run) in self.groups {
            let mut reports = Reports::default();
            for name in names {
                let (sender, receiver) = mpsc::channel();
                if selection.runs(&name) {
                    reports.expect(&name, sender);
                } else if !selection.matches(&name) {
                    left_out.push(name.clone());
                }
                trials.push(Trial::test(name, move || Ok(receiver.recv()??)));
            }
            queue.extend((!reports.is_empty()).then_some((run, reports)));
        }

        // A thread for each trial, so that each is printed as it ends.
        let test_threads = Some(trials.len() - left_out.len()).max(Some(1));
        let arguments = Arguments { filter: None, exact: true, skip: left_out, test_threads, ..selection.arguments() };
        let queue = Mutex::new(queue.into_iter());
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        thread::scope(|scope| {
            for _ in 0..selection.groups_at_once() {
                scope.spawn(|| std::iter::from_fn(next).for_each(|(run, reports)| run(reports)));
            }
            libtest_mimic::run(&arguments, trials)
        })
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        self.groups.iter().flat_map(|(names, _)| names)
    }
}
