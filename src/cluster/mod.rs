//! Talking to an API server: single requests, watches, and loading just what a question needs.

mod backoff;
mod body;
mod buffering;
mod client;
mod connection;
pub mod container_log;
mod credentials;
mod endpoint;
mod error;
mod exec_plugin;
mod history;
mod kubeconfig;
mod loader;
mod lookout;
mod patience;
mod questions;
mod request;
mod stale;
mod watch;
mod watch_body;

pub use {
    backoff::Backoff,
    client::Client,
    connection::Connection,
    error::ApiError,
    loader::{Fetch, Loader},
    lookout::Lookout,
    questions::{ask, may_i, who_am_i},
    request::{Request, Resource, Verb},
    watch::{Store, watch},
};
