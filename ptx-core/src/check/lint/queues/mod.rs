//! Lints on the queues in which a thread's asynchronous work waits to complete.

pub(super) mod empty_wait;
pub(super) mod in_flight;
pub(super) mod register_fence;
pub(super) mod steps;
pub(super) mod unawaited;
