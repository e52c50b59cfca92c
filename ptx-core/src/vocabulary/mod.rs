//! The types, state spaces, versions, targets and special registers of PTX.
//!
//! These words mean the same in every declaration and instruction. Each parses from its PTX
//! spelling and prints as it.
//!
//! ```
//! use ptx_core::vocabulary::{Architecture, ScalarType};
//!
//! assert_eq!(".f16x2".parse::<ScalarType>()?.bits(), 32);
//! let hopper: Architecture = "sm_90a".parse()?;
//! assert!(hopper.supports("sm_80".parse()?));
//! # Ok::<(), ptx_core::PtxParseError>(())
//! ```

#[allow(missing_docs)]
pub(crate) mod class;
pub(crate) mod releases;
pub(crate) mod special_register;
pub(crate) mod target;
pub(crate) mod types;

pub use special_register::SpecialRegister;
pub use target::{Architecture, ArchitectureKind, Gate, Version};
pub use types::{ScalarType, StateSpace, TypeKind};
