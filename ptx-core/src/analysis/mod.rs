//! Learn what a module offers, needs and does.
//!
//! [`Module::info`](crate::Module::info) describes its kernels, with what a launcher must know.
//!
//! ```
//! use ptx_core::{Module, UntypedInstruction};
//!
//! let text = ".version 8.0 .target sm_80 .entry k(.param .u32 n, .param .u64 p) { ret; }";
//! let info = text.parse::<Module<UntypedInstruction>>()?.info()?;
//! assert_eq!(info.kernels[0].parameters[1].offset, Some(8));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Module::resolve`](crate::Module::resolve) gives each function ids for its statements and
//! registers. From there, each analysis is one call, and owns its result:
//!
//! | To learn | Call |
//! | --- | --- |
//! | The basic blocks and their edges | [`ResolvedFunction::graph`](crate::symbols::ResolvedFunction::graph) |
//! | Which blocks control must pass | [`ControlFlowGraph::dominators`], [`ControlFlowGraph::post_dominators`] |
//! | Which branches decide whether a block runs | [`ControlFlowGraph::control_dependence`] |
//! | The loops | [`ControlFlowGraph::loops`] |
//! | Which registers are in use | [`ControlFlowGraph::liveness`] |
//! | Where a value comes from and goes | [`ControlFlowGraph::def_use`] |
//! | Which threads agree on a value or a branch | `ControlFlowGraph::uniformity`, with the feature `hazards` |
//! | What an address points to | `ControlFlowGraph::pointers`, with the same feature |
//! | The result of an [`Analysis`] of your own | [`ControlFlowGraph::solve`] |
//! | Which functions call which | [`Module::call_graph`](crate::Module::call_graph) |
//! | The source line of a statement | [`Module::source_map`](crate::Module::source_map) |

#[cfg(feature = "check")]
pub(crate) mod body;
pub(crate) mod call_graph;
pub(crate) mod control_dependence;
pub(crate) mod dataflow;
pub(crate) mod dominators;
#[cfg(feature = "hazards")]
pub(crate) mod formulas;
pub(crate) mod graph;
pub(crate) mod grouped;
pub(crate) mod index;
pub(crate) mod loops;
#[cfg(feature = "hazards")]
pub(crate) mod pointers;
pub(crate) mod reflect;
pub(crate) mod source_map;
#[cfg(feature = "hazards")]
pub(crate) mod ssa;
#[cfg(feature = "hazards")]
pub(crate) mod uniformity;

pub use call_graph::{CallGraph, CallSite};
pub use control_dependence::ControlDependence;
pub use dataflow::def_use::{DefUse, Definition, Use};
pub use dataflow::liveness::Liveness;
pub use dataflow::register_set::RegisterSet;
pub use dataflow::solver::{Analysis, FlowDirection, Solution};
pub use dominators::Dominators;
pub use graph::ControlFlowGraph;
pub use graph::edge::{BlockId, Condition, Edge, EdgeKind};
pub use index::entity::CallKind;
pub use index::memory::DeclaredMemory;
pub use loops::{Loop, Loops};
#[cfg(feature = "hazards")]
pub use pointers::{PointerBase, Pointers, PointsTo};
pub use reflect::code::CodeInfo;
pub use reflect::error::InfoError;
pub use reflect::launch::LaunchBounds;
pub use reflect::layout::{ParameterInfo, ParameterLayout};
pub use reflect::{FunctionInfo, ModuleInfo};
pub use source_map::SourceMap;
#[cfg(feature = "hazards")]
pub use uniformity::{
    Uniformity, assumptions::Assumptions, assumptions::BlockShape, level::Uniform,
};
