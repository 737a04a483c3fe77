//! The command line.

mod all_clear;
mod approve;
mod audit;
mod diagnose;
mod examination;
mod explain;
mod extent;
mod files;
mod follow;
mod gaps;
mod grounds;
mod grouping;
mod hearsay;
mod history;
mod labels;
mod last_words;
mod live;
mod logs;
mod options;
mod output;
mod overview;
mod page;
mod preflight;
mod preflight_page;
mod render;
mod rerun;
mod snapshot;
mod snapshot_scope;
mod source;
mod stored;
mod survey;
mod table;
mod tails;
mod target;
mod unplaced;

use crate::{api, cluster::Connection, controller, invocation};
use clap::{CommandFactory, FromArgMatches, Parser};
use options::{Inputs, Scope};
use output::{Output, note};
use std::{path::Path, process::ExitCode};

/// Names the cause when a Kubernetes Pod is stuck on a volume.
#[derive(Parser)]
#[command(name = "volume-doctor", version, max_term_width = 110)]
#[command(after_help = "diagnose, preflight and audit exit 0 with nothing found, 1 with findings, and 2 on an error.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    scope: Scope,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Say why Pods are stuck on volumes, and what to do. Reads only; needs nothing installed in the cluster
    Diagnose(diagnose::Options),
    /// Say what would get stuck on a volume, or lose its data, if these nodes were drained together. Reads only
    Preflight(preflight::Options),
    /// List the incidents that the controller has recorded, or print the timeline of one
    History(history::Options),
    /// List the workloads that will stall on a volume at their next rollout, run or scale-up
    Audit {
        #[command(flatten)]
        inputs: Inputs,
    },
    /// Show the manual page of a cause, or list the causes
    Explain {
        /// A cause's code, such as RollingUpdateDeadlock
        cause: Option<String>,
    },
    /// Print a dump for `diagnose -f` or `preflight -f` that holds only the fields the rules read, fit for a bug report
    Snapshot {
        #[command(flatten)]
        inputs: Inputs,
    },
    /// Approve the plan that a diagnosis proposes
    Approve(approve::Options),
    /// Run the controller
    Run(controller::Options),
    /// Print the CustomResourceDefinitions
    Crds,
    /// Print a completion script for a shell
    Completion { shell: clap_complete::Shell },
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    let file = std::env::args_os().next().unwrap_or_default();
    let is_plugin = Path::new(&file).file_name().is_some_and(|name| name.to_string_lossy().starts_with("kubectl-"));
    let matches = command_named(invocation::program(is_plugin)).get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    if !matches!(cli.command, Command::Run(_)) {
        cli.connection.invocation(is_plugin).adopt();
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let outcome = runtime.map_err(anyhow::Error::from).and_then(|runtime| {
        let output = runtime.block_on(run(cli));
        // A name look-up that still hangs must not keep us from exiting.
        runtime.shutdown_background();
        output::finish(output?)
    });
    outcome.unwrap_or_else(|error| {
        note(format!("error: {error:#}"));
        ExitCode::from(2)
    })
}

fn command_named(name: &'static str) -> clap::Command {
    let diagnose = format!(
        "Examples:\n  {name} diagnose -A\n  {name} diagnose -n shop deployment/web -w\n  {name} diagnose -l app=web\n  \
         kubectl describe pod web-0 | {name} diagnose -f -"
    );
    let audit = format!("Examples:\n  {name} audit -A\n  helm template my-chart | {name} audit -f -");
    let history = format!(
        "Examples:\n  {name} history -A\n  {name} history -n shop deployment/web --since 30d\n  \
         {name} history node-2-3fa9c1d2 > post-mortem.md"
    );
    let preflight = format!(
        "Examples:\n  {name} preflight node-1 && kubectl drain node-1 --ignore-daemonsets\n  {name} preflight -l pool=old"
    );
    Cli::command().bin_name(name).mut_subcommands(|command| match command.get_name() {
        "diagnose" => command.after_help(&diagnose),
        "preflight" => command.after_help(&preflight),
        "history" => command.after_help(&history),
        "audit" => command.after_help(&audit),
        _ => command,
    })
}

async fn run(Cli { command, connection, scope }: Cli) -> anyhow::Result<Output> {
    Ok(match command {
        Command::Diagnose(options) => diagnose::run(&connection, &scope, &options).await?,
        Command::Preflight(options) => preflight::run(&connection, &scope, &options).await?,
        Command::History(options) => history::run(&connection, &scope, &options).await?.into(),
        Command::Audit { inputs } => audit::run(&connection, &scope, &inputs).await?,
        Command::Explain { cause } => explain::page(cause.as_deref())?.into(),
        Command::Snapshot { inputs } => {
            snapshot::run(&connection, &scope, &inputs).await.map(|()| String::new())?.into()
        }
        Command::Approve(options) => approve::run(&connection, &scope, &options).await?.into(),
        Command::Run(_) if scope.namespace.is_some() => {
            anyhow::bail!("`run` takes --watch-namespace or --controller-namespace, not -n")
        }
        Command::Run(_) if connection.request_timeout.is_some() => {
            anyhow::bail!(
                "`run` takes no --request-timeout, since its Lease and its actions rely on their own deadlines"
            )
        }
        Command::Run(options) => controller::run(&connection, options).await.map(|()| String::new())?.into(),
        Command::Crds => api::crds()?.into_iter().map(|(_, text)| text).collect::<Vec<_>>().join("---\n").into(),
        Command::Completion { shell } => {
            let (mut command, mut script) = (explain::with_cause_hints(Cli::command()), Vec::new());
            clap_complete::generate(shell, &mut command, "volume-doctor", &mut script);
            String::from_utf8(script)?.into()
        }
    })
}
