//! The whole state of the program, and how actions change it. It holds no window and no process.
//!
//! [`state`] defines [`App`] from the parts in [`model`], and [`update`] hands each [`Action`] to the
//! file for its subject.

mod action;
mod advice;
mod connect;
mod engines;
mod files;
mod games;
mod model;
mod network;
mod permissions;
mod practice;
mod preferences;
mod review;
mod state;
mod study;
#[cfg(test)]
pub mod tests;
mod update;

pub use action::Action;
pub use model::{
    Candidates, Column, Edit, Editor, Listing, Network, Picture, Practice, PracticeStage,
    ReviewJob, Screen,
};
pub use permissions::Permission;
pub use state::App;
