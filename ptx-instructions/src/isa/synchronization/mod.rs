//! Barriers, atomics and warp-wide communication.

pub mod activemask;
pub mod atom;
pub mod bar;
pub mod bar_warp_sync;
pub mod barrier_cluster;
pub mod clusterlaunchcontrol_query_cancel;
pub mod clusterlaunchcontrol_try_cancel;
pub mod elect_sync;
pub mod griddepcontrol;
pub mod match_sync;
pub mod membar;
pub mod multimem_red_async;
pub mod red;
pub mod red_async;
pub mod redux_sync;
pub mod tensormap_cp_fenceproxy;
pub mod vote;
pub mod vote_sync;
