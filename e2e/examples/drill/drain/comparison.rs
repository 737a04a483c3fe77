//! `preflight`'s predictions against what happened, by workload.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::AddAssign;

use anyhow::{Context, Result};
use e2e::Object;
use e2e::played::World;
use serde_json::Value;

use super::fates::Stuck;
use super::hazards::FULL;
use super::plan::Stake;
use crate::checks::answer::{Answer, described, is_firm};

/// The status of each diagnosis, by its Pod's workload.
pub type Predictions = BTreeMap<String, Value>;

/// Workloads, by what was said of them and what became of them.
#[derive(Clone, Copy, Default, Debug, PartialEq)]
pub struct Tally {
    firm: Fates,
    /// Possible, in a contest.
    rivals: Fates,
    possible: Fates,
    unnamed: Fates,
    /// Contests for slots, and those for which the right number of losers was given.
    shortfalls: usize,
    counted_rightly: usize,
}

#[derive(Clone, Copy, Default, Debug, PartialEq)]
struct Fates {
    stuck: usize,
    back: usize,
}

pub fn predictions(before: &World, answer: &Answer) -> Result<Predictions> {
    let by_workload = |(name, diagnosis): (String, &Value)| {
        let subject = &diagnosis["spec"]["subject"];
        let pod = before.get(subject.text("/kind"), subject.text("/namespace"), subject.text("/name"));
        let workload =
            pod.filter(|it| it["kind"] == "Pod").with_context(|| format!("preflight names {name}, no Pod"))?;
        Ok((workload.text("/metadata/labels/app").into(), diagnosis["status"].clone()))
    };
    answer.by_subject().map(by_workload).collect()
}

pub fn compare(stakes: &[Stake], predictions: &Predictions, stuck: &Stuck) -> (Vec<String>, Tally) {
    let (mut failures, mut tally) = (Vec::new(), Tally::default());
    let mut workloads: BTreeMap<_, Option<&Stake>> =
        predictions.keys().chain(stuck.keys()).map(|it| (it, None)).collect();
    workloads.extend(stakes.iter().flat_map(|stake| stake.workloads.iter().map(move |name| (name, Some(stake)))));
    for (name, stake) in workloads {
        let (prediction, obstacle) = (predictions.get(name), stuck.get(name));
        let fates = match prediction {
            Some(status) if is_firm(status) => &mut tally.firm,
            Some(_) if stake.is_some_and(is_contest) => &mut tally.rivals,
            Some(_) => &mut tally.possible,
            None => &mut tally.unnamed,
        };
        *(if obstacle.is_some() { &mut fates.stuck } else { &mut fates.back }) += 1;
        failures.extend(mistake(stake, prediction, obstacle).map(|mistake| format!("{name}: {mistake}")));
    }
    for stake in stakes.iter().filter(|stake| is_contest(stake) && stake.hazard.causes == FULL) {
        let lost = stake.workloads.iter().filter(|name| stuck.contains_key(*name)).count();
        let named: Vec<_> = stake.workloads.iter().filter_map(|name| predictions.get(name)).collect();
        tally.shortfalls += 1;
        match named.iter().find(|status| shortfall(status) != Some(lost)) {
            None if !named.is_empty() => tally.counted_rightly += 1,
            None => {}
            Some(status) => {
                failures.push(format!("{}: {lost} got stuck, saw {}", stake.hazard.name, described(status)))
            }
        }
    }
    (failures, tally)
}

/// Possible is only for an outcome that the objects do not settle. Otherwise a product that named every Pod would pass.
fn mistake(stake: Option<&Stake>, prediction: Option<&Value>, obstacle: Option<&String>) -> Option<String> {
    let Some(status) = prediction else { return obstacle.map(|obstacle| format!("missed, though {obstacle}")) };
    let is_open = stake.is_some_and(|stake| stake.losses.is_none() || is_contest(stake));
    if obstacle.is_none() && (is_firm(status) || !is_open) {
        return Some(format!("it came back, though preflight said {}", described(status)));
    }
    let causes = stake.map_or(&[][..], |stake| stake.hazard.causes);
    let is_true = causes.contains(&status.text("/cause"));
    (!is_true).then(|| format!("expected {}, saw {}", causes.join(" or "), described(status)))
}

/// Whether some of its workloads come back, and the order of events decides which.
fn is_contest(stake: &Stake) -> bool {
    stake.losses.is_some_and(|losses| (1..stake.workloads.len()).contains(&losses))
}

/// From a summary with "3 volumes" and "2 slots free". Each Pod of a contest has one disk.
fn shortfall(status: &Value) -> Option<usize> {
    let words: Vec<_> = status.text("/summary").split(' ').collect();
    let last_count = |noun: &str| -> Option<usize> {
        words.windows(2).rev().filter(|pair| pair[1].starts_with(noun)).find_map(|pair| pair[0].parse().ok())
    };
    last_count("volume")?.checked_sub(last_count("slot")?)
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        let sums = [&mut self.firm, &mut self.rivals, &mut self.possible, &mut self.unnamed];
        for (sum, row) in sums.into_iter().zip([other.firm, other.rivals, other.possible, other.unnamed]) {
            *sum = Fates { stuck: sum.stuck + row.stuck, back: sum.back + row.back };
        }
        self.shortfalls += other.shortfalls;
        self.counted_rightly += other.counted_rightly;
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { firm, rivals, possible, unnamed, shortfalls, counted_rightly } = self;
        let rows = [
            ("Confirmed or Likely", firm),
            ("Possible, of rivals for a slot or disk", rivals),
            ("Possible, of others", possible),
            ("nothing", unnamed),
        ];
        writeln!(formatter, "{:<38} {:>6} {:>10}", "What preflight said of a workload", "stuck", "came back")?;
        for (said, fates) in rows {
            writeln!(formatter, "{said:<38} {:>6} {:>10}", fates.stuck, fates.back)?;
        }
        write!(formatter, "Missed: {}. Falsely predicted: {}. ", unnamed.stuck, firm.back)?;
        write!(formatter, "Shortfalls of slots that it counted rightly: {counted_rightly} of {shortfalls}.")
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::drain::hazards::Hazard;

    const HAZARD: Hazard = Hazard { name: "slots", causes: FULL, shape: |_| None };

    /// The workloads are `a` and `b`. Each that is `named` gets the same diagnosis.
    fn judge(losses: Option<usize>, named: &[&str], status: &Value, stuck: &[&str]) -> (Vec<String>, Tally) {
        let stake = Stake { hazard: &HAZARD, workloads: vec!["a".into(), "b".into()], losses };
        let predictions = named.iter().map(|&name| (name.into(), status.clone())).collect();
        compare(&[stake], &predictions, &stuck.iter().map(|&name| (name.into(), "no slot".into())).collect())
    }

    fn said(confidence: &str, summary: &str) -> Value {
        json!({"cause": "AttachLimitReached", "confidence": confidence, "summary": summary})
    }

    #[test]
    fn a_stuck_workload_must_be_named_for_its_cause() {
        let (failures, tally) = judge(Some(2), &["a"], &said("Likely", ""), &["a", "b"]);
        assert_eq!(failures, ["b: missed, though no slot"]);
        assert_eq!((tally.firm.stuck, tally.unnamed.stuck), (1, 1));
        let other = json!({"cause": "TopologyConflict", "confidence": "Likely"});
        assert_eq!(judge(Some(2), &["a", "b"], &other, &["a", "b"]).0.len(), 2);
    }

    #[test]
    fn one_that_comes_back_may_be_named_only_as_possible_and_where_the_scheduler_chooses() {
        assert_eq!(judge(None, &["a"], &said("Possible", ""), &[]).0.len(), 0);
        assert_eq!(judge(None, &["a"], &said("Likely", ""), &[]).0.len(), 1);
        assert_eq!(judge(Some(0), &["a"], &said("Possible", ""), &[]).0.len(), 1);
        assert_eq!(judge(None, &["bystander"], &said("Possible", ""), &[]).0.len(), 1);
    }

    #[test]
    fn a_contest_must_be_given_its_number_of_losers() {
        let (failures, tally) = judge(Some(1), &["a", "b"], &said("Possible", "2 volumes, 1 slot free"), &["b"]);
        assert!(failures.is_empty(), "{failures:?}");
        assert_eq!((tally.rivals, tally.counted_rightly), (Fates { stuck: 1, back: 1 }, 1));
        for summary in ["3 volumes, 1 slot free", "too few slots"] {
            assert_eq!(judge(Some(1), &["a", "b"], &said("Possible", summary), &["b"]).0.len(), 1, "{summary}");
        }
    }
}
