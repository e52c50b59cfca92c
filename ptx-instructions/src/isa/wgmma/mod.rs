//! Warpgroup-level matrix operations.

pub mod wgmma_commit_group;
pub mod wgmma_fence;
pub mod wgmma_mma_async;
pub mod wgmma_mma_async_sp;
pub mod wgmma_wait_group;
