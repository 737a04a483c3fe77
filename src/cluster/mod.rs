//! Talking to an API server: single requests, watches, and loading just what a question needs.

mod client;
mod error;
mod loader;
mod request;
mod review;
mod watch;

pub use {
    client::{Client, Connection},
    error::ApiError,
    loader::{Fetch, Loader},
    request::{Request, Resource},
    review::{ask_about_account, may_i},
    watch::{Backoff, Store, watch},
};
