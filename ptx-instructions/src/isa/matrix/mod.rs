//! Warp-level matrix operations.

pub mod ldmatrix;
pub mod mma;
pub mod mma_sp;
pub mod movmatrix;
pub mod stmatrix;
pub mod wmma_load;
pub mod wmma_mma;
pub mod wmma_store;
