//! The command line.

mod approve;
mod audit;
mod diagnose;
mod explain;
mod files;
mod gaps;
mod render;
mod snapshot;
mod source;
mod target;

use crate::{
    api,
    cluster::Connection,
    controller,
    time::{Time, parse_duration},
};
use clap::{CommandFactory, FromArgMatches, Parser};
use serde_json::Value;
use std::{
    io::{ErrorKind, Write},
    path::PathBuf,
    process::ExitCode,
    time::Duration,
};

/// Names the cause when a Kubernetes Pod is stuck on a volume.
#[derive(Parser)]
#[command(name = "volume-doctor", version, max_term_width = 110)]
#[command(after_help = "diagnose and audit exit 0 with nothing found, 1 with findings, and 2 on an error.")]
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
    #[command(after_help = "Examples:\n  volume-doctor diagnose -A\n  volume-doctor diagnose -n shop \
        deployment/web\n  kubectl describe pod web-0 | volume-doctor diagnose -f -")]
    Diagnose {
        /// A Pod, or KIND/NAME of a workload, claim, PV, attachment or node [default: all in the namespace]
        #[arg(value_name = "POD | KIND/NAME")]
        target: Option<target::Target>,
        #[command(flatten)]
        inputs: Inputs,
        #[command(flatten)]
        timing: Timing,
    },
    /// List the Deployments that will stall at their next rollout or scale-up
    #[command(after_help = "Examples:\n  volume-doctor audit -A\n  helm template my-chart | volume-doctor audit -f -")]
    Audit {
        #[command(flatten)]
        inputs: Inputs,
    },
    /// Show the manual page of a cause, or list the causes
    Explain {
        /// A cause's code, such as RollingUpdateDeadlock
        cause: Option<String>,
    },
    /// Print a dump for `diagnose -f` that holds only the fields the rules read, fit for a bug report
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

#[derive(clap::Args)]
#[command(next_help_heading = "Cluster")]
struct Scope {
    /// The namespace [default: the context's, or with -f all]
    #[arg(short, long, global = true)]
    namespace: Option<String>,
    /// All namespaces, and the cluster-scoped objects
    #[arg(short = 'A', long, global = true)]
    all_namespaces: bool,
}

#[derive(clap::Args)]
struct Inputs {
    /// Read this file, folder, support bundle or pasted text instead of a cluster; - is stdin. Can be repeated
    #[arg(short, long = "filename", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print a List in this format
    #[arg(short, long, value_name = "FORMAT")]
    output: Option<Format>,
}

#[derive(clap::Args)]
struct Timing {
    /// Judge the files as of this time [default: their newest timestamp]
    #[arg(long, value_name = "TIME", requires = "files")]
    now: Option<Time>,
    /// How long silence must last before anything is concluded from it
    #[arg(long, value_name = "DURATION", default_value = "60s", value_parser = parse_duration)]
    stuck_after: Duration,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Json,
    Yaml,
}

impl Format {
    fn list(self, items: Vec<Value>) -> anyhow::Result<String> {
        let list = serde_json::json!({"apiVersion": "v1", "kind": "List", "items": items});
        match self {
            Self::Json => Ok(serde_json::to_string_pretty(&list)? + "\n"),
            Self::Yaml => api::yaml(&list),
        }
    }
}

/// What a command has for stdout, and whether it found anything.
struct Report {
    text: String,
    has_findings: bool,
}

impl From<String> for Report {
    fn from(text: String) -> Self {
        Self { text, has_findings: false }
    }
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    let is_plugin = std::env::args_os().next().is_some_and(|program| program.to_string_lossy().contains("kubectl-"));
    let matches =
        Cli::command().bin_name(if is_plugin { "kubectl volume-doctor" } else { "volume-doctor" }).get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let outcome = runtime.map_err(anyhow::Error::from).and_then(|runtime| {
        let report = runtime.block_on(run(cli));
        // A name look-up that still hangs must not keep us from exiting.
        runtime.shutdown_background();
        print(report?)
    });
    outcome.unwrap_or_else(|error| {
        note(format!("error: {error:#}"));
        ExitCode::from(2)
    })
}

async fn run(Cli { command, connection, scope }: Cli) -> anyhow::Result<Report> {
    Ok(match command {
        Command::Diagnose { target, inputs, timing } => {
            diagnose::run(&connection, &scope, &inputs, &timing, target.as_ref()).await?
        }
        Command::Audit { inputs } => audit::run(&connection, &scope, &inputs).await?,
        Command::Explain { cause } => explain::page(cause.as_deref())?.into(),
        Command::Snapshot { inputs } => snapshot::run(&connection, &scope, &inputs).await?.into(),
        Command::Approve(options) => approve::run(&connection, &scope, &options).await?.into(),
        Command::Run(_) if scope.namespace.is_some() => {
            anyhow::bail!("`run` takes --watch-namespace or --controller-namespace, not -n")
        }
        Command::Run(options) => controller::run(&connection, options).await.map(|()| String::new())?.into(),
        Command::Crds => api::crds()?.into_iter().map(|(_, text)| text).collect::<Vec<_>>().join("---\n").into(),
        Command::Completion { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(
                shell,
                &mut explain::with_cause_hints(Cli::command()),
                "volume-doctor",
                &mut script,
            );
            String::from_utf8(script)?.into()
        }
    })
}

/// anstream drops the colours unless stdout is a terminal and NO_COLOR is unset.
fn print(report: Report) -> anyhow::Result<ExitCode> {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(report.text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => anyhow::bail!("cannot write the output: {error}"),
        _ => Ok(ExitCode::from(u8::from(report.has_findings))),
    }
}

/// A line for stderr, which may be closed.
fn note(line: impl std::fmt::Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}
