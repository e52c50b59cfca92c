//! Data movement and conversion.

pub mod applypriority;
pub mod createpolicy;
pub mod cvt;
pub mod cvt_pack;
pub mod cvta;
pub mod discard;
pub mod getctarank;
pub mod isspacep;
pub mod ld;
pub mod ld_global_nc;
pub mod ldu;
pub mod mapa;
pub mod mov;
pub mod mov_pack;
pub mod multimem;
pub mod multimem_st_async;
pub mod prefetch;
pub mod prmt;
pub mod shfl;
pub mod shfl_sync;
pub mod spcompress;
pub mod spdecompress;
pub mod st;
pub mod st_async;
pub mod st_bulk;
