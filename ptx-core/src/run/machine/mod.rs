//! The state of a launch, and the code that moves it on.

mod atomic;
pub(crate) mod barrier;
mod bytes;
mod call;
pub(crate) mod cluster;
mod cluster_barrier;
pub(crate) mod grid;
mod interpret;
pub(crate) mod locate;
pub(crate) mod mbarrier;
mod meeting;
pub(crate) mod payload;
mod printf;
pub(crate) mod reach;
mod report;
mod schedule;
pub(crate) mod special;
mod spin;
mod stack;
mod system;
pub(crate) mod tensor_memory;
pub(crate) mod threads;
pub(crate) mod transfer;
pub(crate) mod warp;
pub(crate) mod workers;
