//! The flags that several commands take.

use crate::{cluster::Client, model::Name};
use std::path::PathBuf;

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Cluster")]
pub struct Scope {
    /// The namespace [default: the context's, or with -f all]
    #[arg(short, long, global = true)]
    pub namespace: Option<String>,
    /// All namespaces, and the cluster-scoped objects
    #[arg(short = 'A', long, global = true)]
    pub all_namespaces: bool,
}

impl Scope {
    /// Empty for all namespaces.
    pub fn in_cluster(&self, client: &Client) -> Name {
        let chosen = self.namespace.as_deref().unwrap_or(client.default_namespace());
        Name::new(if self.all_namespaces { "" } else { chosen })
    }

    pub fn in_files(&self) -> Name {
        Name::new(self.namespace.as_deref().filter(|_| !self.all_namespaces).unwrap_or(""))
    }
}

#[derive(clap::Args)]
pub struct Inputs {
    /// Read this file, folder, support bundle or pasted text instead of a cluster; - is stdin. Can be repeated
    #[arg(short, long = "filename", value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Print a List in this format
    #[arg(short, long, value_name = "FORMAT")]
    pub output: Option<Format>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Json,
    Yaml,
}
