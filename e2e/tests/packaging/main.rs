//! The chart, `deploy/`, the alerts and the dashboard, checked with the tools that will consume them.

mod alerts;
mod chart;
mod generated;
mod helm;
mod openshift;
mod paging;
mod permissions;
mod prometheus;

use std::process::ExitCode;

use e2e::suite::{Selection, Suite};

fn main() -> ExitCode {
    let mut suite = Suite::default();
    alerts::register(&mut suite);
    paging::register(&mut suite);
    permissions::register(&mut suite);
    openshift::register(&mut suite);
    chart::register(&mut suite);
    generated::register(&mut suite);
    suite.run(&Selection::from_args()).exit_code()
}
