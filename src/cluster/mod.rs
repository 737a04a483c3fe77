//! Talking to an API server: single requests, watches, and loading just what a question needs.

mod client;
mod error;
mod loader;
mod questions;
mod request;
mod watch;

pub use {
    client::{Client, Connection},
    error::ApiError,
    loader::{Fetch, Loader},
    questions::{ask, may_i, who_am_i},
    request::{Request, Resource, Verb},
    watch::{Backoff, Store, watch},
};
