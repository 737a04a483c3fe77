//! End-to-end tests against a real control plane on loopback. Scenarios of one topic share a cluster.

mod audit;
mod claims;
mod command;
mod crash_loops;
mod drivers;
mod expansion;
mod faults;
mod harness;
mod healthy;
mod history;
mod holders;
mod k9s;
mod lifecycle;
mod logs;
mod memory;
mod networks;
mod plugin;
mod preflight;
mod proxy;
mod records;
mod refused_claims;
mod remediation;
mod snapshots;
mod steps;
mod stored;
mod support;

use std::process::ExitCode;

use e2e::suite::{Selection, Suite};

fn main() -> ExitCode {
    let mut suite = Suite::default();
    // The longest first, so that none is left to run alone at the end.
    faults::register(&mut suite);
    remediation::register(&mut suite);
    records::register(&mut suite);
    claims::register(&mut suite);
    snapshots::register(&mut suite);
    refused_claims::register(&mut suite);
    crash_loops::register(&mut suite);
    command::register(&mut suite);
    audit::register(&mut suite);
    plugin::register(&mut suite);
    preflight::register(&mut suite);
    stored::register(&mut suite);
    k9s::register(&mut suite);
    networks::register(&mut suite);
    drivers::register(&mut suite);
    expansion::register(&mut suite);
    healthy::register(&mut suite);
    history::register(&mut suite);
    holders::register(&mut suite);
    lifecycle::register(&mut suite);
    logs::register(&mut suite);
    memory::register(&mut suite);
    steps::register(&mut suite);
    harness::register(&mut suite);
    proxy::register(&mut suite);
    suite.run(&Selection::from_args()).exit_code()
}
