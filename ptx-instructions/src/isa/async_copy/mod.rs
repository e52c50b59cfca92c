//! Asynchronous, bulk and tensor copies.

pub mod applypriority_async_bulk;
pub mod applypriority_async_bulk_tensor;
pub mod cp_async;
pub mod cp_async_bulk;
pub mod cp_async_bulk_commit_group;
pub mod cp_async_bulk_prefetch;
pub mod cp_async_bulk_prefetch_tensor;
pub mod cp_async_bulk_tensor;
pub mod cp_async_bulk_wait_group;
pub mod cp_async_commit_group;
pub mod cp_async_wait_group;
pub mod cp_reduce_async_bulk;
pub mod cp_reduce_async_bulk_tensor;
pub mod multimem_cp_async_bulk;
pub mod multimem_cp_reduce_async_bulk;
pub mod tensormap_query;
pub mod tensormap_replace;
