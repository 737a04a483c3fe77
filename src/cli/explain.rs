//! `volume-doctor explain`.

use crate::{cause::Cause, causes, invocation::Spelled, manual, text};
use clap::builder::PossibleValuesParser;

pub const COMMAND: Spelled = Spelled("volume-doctor explain");

pub fn page(code: Option<&str>) -> anyhow::Result<String> {
    let Some(code) = code else {
        let lines = Cause::ALL.iter().map(|cause| format!("{cause:29}{}\n", causes::entry(*cause).meaning));
        return Ok(lines.collect::<String>() + &format!("\nFor a cause's page: {COMMAND} CAUSE\n"));
    };
    let wanted = text::name(code).to_lowercase().replace(['-', '_'], "");
    let distance = |cause: &&Cause| {
        let known = cause.code().to_lowercase();
        (known != wanted, !known.contains(&wanted), strsim::osa_distance(&known, &wanted))
    };
    match Cause::ALL.iter().min_by_key(distance) {
        Some(cause) if cause.code().eq_ignore_ascii_case(&wanted) => Ok(manual::explain(*cause)),
        nearest => {
            let hint = nearest.map(|cause| format!("; did you mean {cause}?")).unwrap_or_default();
            anyhow::bail!("there is no cause {}{hint} `{COMMAND}` lists them all", text::name(code))
        }
    }
}

/// Lets shells complete the codes, which would swamp `--help` if they were always declared.
pub fn with_cause_hints(command: clap::Command) -> clap::Command {
    let codes = PossibleValuesParser::new(Cause::ALL.iter().map(|cause| cause.code()));
    command.mut_subcommand("explain", |explain| explain.mut_arg("cause", |cause| cause.value_parser(codes)))
}
