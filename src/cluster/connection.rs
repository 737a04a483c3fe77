//! The flags that say which cluster to talk to and as whom, with kubectl's names and meanings.

use crate::{
    invocation::{Flag, Invocation},
    time::parse_duration,
};
use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    time::Duration,
};

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Cluster")]
pub struct Connection {
    /// The kubeconfig file [default: $KUBECONFIG, ~/.kube/config, or the Pod's service account]
    #[arg(long, global = true, value_name = "FILE")]
    kubeconfig: Option<OsString>,
    /// The kubeconfig context
    #[arg(long, global = true, value_name = "NAME")]
    context: Option<String>,
    /// Impersonate this user or service account
    #[arg(long = "as", global = true, value_name = "USER")]
    as_user: Option<String>,
    /// Impersonate this group too; can be repeated
    #[arg(long, global = true, value_name = "GROUP")]
    as_group: Vec<String>,
    /// Impersonate this UID too
    #[arg(long, global = true, value_name = "UID")]
    as_uid: Option<String>,
    /// How long one request may take, such as 30 or 2m; 0 is for ever [default: 15s, and 60s for a list]
    #[arg(long, global = true, value_name = "DURATION", value_parser = parse_timeout)]
    pub request_timeout: Option<Duration>,
}

fn parse_timeout(text: &str) -> Result<Duration, String> {
    text.parse().map(Duration::from_secs).or_else(|_| parse_duration(text))
}

/// A script passes an empty value for a variable that is not set, and kubectl takes that for no flag.
fn given(value: &Option<String>) -> Option<&str> {
    value.as_deref().filter(|value| !value.is_empty())
}

impl Connection {
    pub(super) fn kubeconfig(&self) -> Option<PathBuf> {
        self.kubeconfig.as_ref().filter(|path| !path.is_empty()).map(PathBuf::from)
    }

    pub(super) fn context(&self) -> Option<&str> {
        given(&self.context)
    }

    /// Each flag replaces the kubeconfig's field of its name.
    pub(super) fn impersonate(&self, user: &mut kube::config::AuthInfo) -> anyhow::Result<()> {
        user.impersonate = given(&self.as_user).map(str::to_owned).or(user.impersonate.take());
        user.impersonate_uid = given(&self.as_uid).map(str::to_owned).or(user.impersonate_uid.take());
        if !self.as_group.is_empty() {
            user.impersonate_groups = Some(self.as_group.clone());
        }
        let has_details = user.impersonate_uid.is_some() || user.impersonate_groups.iter().flatten().next().is_some();
        anyhow::ensure!(user.impersonate.is_some() || !has_details, "a group or UID needs a user too; add --as");
        Ok(())
    }

    pub fn invocation(&self, is_plugin: bool) -> Invocation {
        let flag = |name, value: Option<&str>| -> Option<Flag> { Some((name, value?.to_owned())) };
        let file = self.kubeconfig();
        let file = file.as_deref().map(Path::to_string_lossy);
        let cluster = [flag("--kubeconfig", file.as_deref()), flag("--context", self.context())];
        let user = [flag("--as", given(&self.as_user)), flag("--as-uid", given(&self.as_uid))];
        let groups = self.as_group.iter().map(|group| ("--as-group", group.clone()));
        Invocation {
            is_plugin,
            cluster: cluster.into_iter().flatten().collect(),
            identity: user.into_iter().flatten().chain(groups).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_timeout_is_seconds_or_a_duration() {
        let millis = |text| parse_timeout(text).ok().map(|timeout| timeout.as_millis());
        assert_eq!(["0", "0s", "7", "1.5s", "1m30s"].map(millis), [0, 0, 7000, 1500, 90_000].map(Some));
        assert_eq!(["", "-1", "soon"].map(millis), [None; 3]);
    }
}
