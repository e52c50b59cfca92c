//! What a loader or launcher needs to know about a module.

pub(crate) mod code;
pub(crate) mod launch;
pub(crate) mod layout;
pub(crate) mod memory;
mod survey;

use serde::Serialize;

use code::CodeInfo;
use launch::LaunchBounds;
use layout::ParameterInfo;
use memory::DeclaredMemory;

use crate::base::span::Span;
use crate::base::suggest::quoted;
use crate::instruction::set::InstructionSet;
use crate::lex::name::Name;
use crate::symbols::mentions::TooManyTargets;
use crate::tree::header::TargetEntry;
use crate::tree::module::Module;
use crate::vocabulary::cuda::CudaVersion;
use crate::vocabulary::target::{Architecture, Version};

/// A module's interface. It serialises to the JSON of `ptx-tool info --json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ModuleInfo {
    /// The `.version`.
    pub version: Version,
    /// The words of the header's `.target` directives.
    pub target: Vec<TargetEntry>,
    /// The width of addresses in bits, which is 32 unless stated.
    pub address_size: u32,
    /// The architecture that the parameters are laid out for.
    pub architecture: Architecture,
    /// The first release of CUDA that reads the `.version`, unless that is newer than this library.
    pub cuda: Option<CudaVersion>,
    /// The known GPUs that can run the `.target`, by rising number.
    pub gpus: Vec<Architecture>,
    /// The kernels that have a body, in the order written.
    pub kernels: Vec<FunctionInfo>,
    /// The functions that have a body, in the order written.
    pub functions: Vec<FunctionInfo>,
    /// All that the module defines, in bodies and outside them.
    pub memory: DeclaredMemory,
    /// The variables and functions that the driver or another module must provide.
    pub external_symbols: Vec<Name>,
}

/// A kernel or function.
///
/// Nothing here includes what its callees need. For that, [`extract`](Module::extract) the kernel
/// and ask the module that you get.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FunctionInfo {
    /// The name.
    pub name: Name,
    /// The parameters. Only those of a kernel have offsets.
    #[serde(rename = "params")]
    pub parameters: Vec<ParameterInfo>,
    /// The size of a kernel's parameter block, with its padding. That of a function is 0.
    #[serde(rename = "param_bytes")]
    pub parameter_bytes: u64,
    /// The limits on a launch.
    pub launch: LaunchBounds,
    /// The variables that the body declares, and those outside it that it names.
    pub memory: DeclaredMemory,
    /// The functions that it calls by name or lists in `.calltargets`, each once.
    pub callees: Vec<Name>,
    /// Whether it calls through a pointer.
    pub calls_indirectly: bool,
    /// Figures about its code, unless the module is too large to be [resolved](Module::resolve).
    pub code: Option<CodeInfo>,
}

/// Why a module cannot be described.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InfoError {
    /// A size or a sum of sizes is 2^53 bytes or more, past which JSON readers round.
    #[error("{} is too large: sizes must stay below 2^53 bytes, alone and in sum", quoted(.name))]
    #[non_exhaustive]
    TooLarge {
        /// The variable or parameter.
        name: String,
        /// Its declaration.
        span: Span,
    },
    /// The module, which was built by hand, names no architecture.
    #[error("the `.target` names no architecture")]
    NoArchitecture,
    /// The module is past [`MAX_LISTED_BYTES`](crate::limits::MAX_LISTED_BYTES).
    #[error("{}", TooManyTargets::message())]
    TooManyTargets,
}

impl<I: InstructionSet> Module<I> {
    /// Describes the kernels, their parameters and what they need, for the module's `.target`.
    ///
    /// ```
    /// use ptx_core::{Module, UntypedInstruction};
    ///
    /// let text = ".version 8.0 .target sm_80 .entry k(.param .u8 flag, .param .u64 out) { exit; }";
    /// let info = text.parse::<Module<UntypedInstruction>>()?.info()?;
    /// let out = &info.kernels[0].parameters[1];
    /// assert_eq!((out.offset, out.size), (Some(8), 8));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn info(&self) -> Result<ModuleInfo, InfoError> {
        self.info_for(self.header.architecture().ok_or(InfoError::NoArchitecture)?)
    }

    /// Describes the module as [`info`](Self::info) does, for the GPU that the module is assembled for.
    ///
    /// That decides the offsets of parameters aligned to more than 16 bytes.
    pub fn info_for(&self, architecture: Architecture) -> Result<ModuleInfo, InfoError> {
        survey::survey(self, architecture)
    }
}

/// Passes a size that the declaration of `name` leads to, if it is small enough.
fn bounded(bytes: u64, name: &str, span: Span) -> Result<u64, InfoError> {
    if bytes < 1 << f64::MANTISSA_DIGITS {
        return Ok(bytes);
    }
    Err(InfoError::TooLarge { name: name.to_owned(), span })
}
