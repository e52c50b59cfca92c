//! The memory of a made-up GPU. No address of it is an address of the host.

pub(crate) mod access;
pub(crate) mod address;
pub(crate) mod heap;
pub(crate) mod layout;
pub(crate) mod pattern;
pub(crate) mod storage;
