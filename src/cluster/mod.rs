//! Talking to an API server: single requests, watches, and loading just what a question needs.

mod body;
mod client;
mod connection;
mod credentials;
mod endpoint;
mod error;
mod exec_plugin;
mod kubeconfig;
mod loader;
mod patience;
mod questions;
mod request;
mod watch;

pub use {
    client::Client,
    connection::Connection,
    error::ApiError,
    loader::{Fetch, Loader},
    questions::{ask, may_i, who_am_i},
    request::{Request, Resource, Verb},
    watch::{Backoff, Store, watch},
};
