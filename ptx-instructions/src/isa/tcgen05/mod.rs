//! Fifth-generation tensor cores.

pub mod tcgen05_alloc;
pub mod tcgen05_commit;
pub mod tcgen05_cp;
pub mod tcgen05_fence;
pub mod tcgen05_ld;
pub mod tcgen05_mma;
pub mod tcgen05_mma_sp;
pub mod tcgen05_mma_ws;
pub mod tcgen05_mma_ws_sp;
pub mod tcgen05_shift;
pub mod tcgen05_st;
pub mod tcgen05_wait;
