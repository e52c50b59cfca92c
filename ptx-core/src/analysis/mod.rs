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

pub(crate) mod reflect;

pub use reflect::launch::LaunchBounds;
pub use reflect::layout::ParameterInfo;
pub use reflect::memory::DeclaredMemory;
pub use reflect::{FunctionInfo, InfoError, ModuleInfo};
