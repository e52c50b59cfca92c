//! Access to memory on the fabric.

pub mod fabric_submit;
pub mod fabric_try_atom;
pub mod fabric_try_get;
pub mod fabric_try_get_async_tensor;
pub mod fabric_try_pullred;
pub mod fabric_try_put;
pub mod fabric_try_put_async_tensor;
pub mod fabric_try_red;
pub mod fabric_try_red_async_tensor;
pub mod fabric_wait;
