//! Would stopping a workload's old Pods let its new one start? Actions, printed steps and `audit` all ask here.
//!
//! Only positive evidence makes a yes: nothing else holds a volume, the old node can release each, and the new Pod can
//! be placed and attached.

mod nodes;
mod obstacle;
mod question;
mod room;
mod volumes;

pub use {
    obstacle::{Obstacle, Sharing},
    question::Handover,
};
