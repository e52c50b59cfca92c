//! Watches a kernel for faults that do not stop it. It never changes a result.
//!
//! Asynchronous work is done at once, so the sanitizer alone knows that it is still in flight: its
//! accesses count as those of another agent, which only a wait puts in order with anything.

pub(crate) mod clock;
mod explain;
pub(crate) mod findings;
pub(crate) mod held;
pub(crate) mod order;
pub(crate) mod races;
pub(crate) mod stamp;
pub(crate) mod synchronize;
pub(crate) mod tensor_fences;
pub(crate) mod unwritten;
mod watch;
