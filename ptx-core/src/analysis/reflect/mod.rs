//! What a loader or launcher needs to know about a module.

pub(crate) mod code;
pub(crate) mod error;
pub(crate) mod launch;
pub(crate) mod layout;

use code::CodeInfo;
use launch::LaunchBounds;
use layout::ParameterInfo;

use error::{InfoError, bounded};

use ptx_grammar::collect::CollectVec;

use super::call_graph::CallGraph;
use super::index::ModuleIndex;
use super::index::entity::{Entity, RangePart, Variable};
use super::index::memory::{DeclaredMemory, MemoryUse};
use crate::base::limits::MAX_CALL_STEPS;
use crate::base::span::Span;
use crate::instruction::set::InstructionSet;
use crate::lex::name::Name;
use crate::parallel;
use crate::tree::header::{AddressSize, TargetEntry};
use crate::tree::module::Module;
use crate::vocabulary::cuda::CudaVersion;
use crate::vocabulary::target::{Architecture, ArchitectureKind, Version};

/// A module's interface. It serialises to the JSON of `ptx-tool info --json`.
#[derive(Clone, Debug, PartialEq, Eq)]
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
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FunctionInfo {
    /// The name.
    pub name: Name,
    /// The parameters. Only those of a kernel have offsets.
    pub parameters: Vec<ParameterInfo>,
    /// The size of a kernel's parameter block, with its padding. That of a function is 0.
    pub parameter_bytes: u64,
    /// The limits on a launch.
    pub launch: LaunchBounds,
    /// The variables that it or any function that it may run declares or names, each counted once.
    pub memory: DeclaredMemory,
    /// The bytes of that static shared memory with the padding that `ptxas` adds. A GPU limits this.
    pub padded_shared: u64,
    /// The functions that it [may call](CallGraph::callees), each once.
    pub callees: Vec<Name>,
    /// Whether it calls through a pointer.
    pub calls_indirectly: bool,
    /// Figures about its code, unless the module is too large to be [resolved](Module::resolve).
    pub code: Option<CodeInfo>,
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
        let (figures, index) = parallel::join(self.size(), || self.code_info(), || self.index());
        let calls = CallGraph(index.map_err(|_| InfoError::TooManyTargets)?);
        let (index, header) = (&calls.0, &self.header);
        let memory = defined_memory(index)?;
        let ids =
            self.functions().filter_map(|it| index.function(it.name().as_str())).collect_vec();
        let uses = index.memory_use(&ids).map_err(|_| InfoError::TooManyCalls)?;
        let mut figures = figures.into_iter();
        let (mut kernels, mut functions, mut listed_callees) = (Vec::new(), Vec::new(), 0);
        for ((function, id), used) in self.functions().zip(ids).zip(uses) {
            let (signature, name) = (&function.signature, function.name());
            let layout = self.parameter_layout(function, architecture)?;
            let callees = Vec::from_iter(calls.callees(name.as_str()).into_iter().cloned());
            // Many calls through one long table would otherwise take quadratic space.
            listed_callees += callees.len().saturating_sub(index[id].calls.len());
            if listed_callees > MAX_CALL_STEPS {
                return Err(InfoError::TooManyCalls);
            }
            let list = if signature.is_kernel() { &mut kernels } else { &mut functions };
            list.push(FunctionInfo {
                name: name.clone(),
                parameters: layout.parameters,
                parameter_bytes: layout.bytes,
                launch: LaunchBounds::of(signature),
                memory: bounded_memory(used, name, signature.name_span)?,
                padded_shared: bounded(used.padded_shared(), name.as_str(), signature.name_span)?,
                callees,
                calls_indirectly: index[id].first_indirect_call().is_some(),
                code: figures.next(),
            });
        }
        let external = index.iter().map(|(_, entity)| entity).filter(|entity| is_external(entity));
        Ok(ModuleInfo {
            version: header.version,
            target: header.targets.iter().flat_map(|target| &target.entries).copied().collect_vec(),
            address_size: header.address_size.unwrap_or(AddressSize::Bits32).bits(),
            architecture,
            cuda: CudaVersion::first_for(header.version),
            gpus: header.architecture().into_iter().flat_map(gpus_of).collect_vec(),
            kernels,
            functions,
            memory,
            external_symbols: external.filter_map(Entity::name).cloned().collect_vec(),
        })
    }

    /// Returns the figures of each function, or none if the module is too large to be resolved.
    fn code_info(&self) -> Vec<CodeInfo> {
        let functions = self.functions().zip(self.resolve().unwrap_or_default());
        parallel::map(
            functions,
            |(_, resolved)| resolved.statement_ids().len(),
            |(function, resolved)| {
                let views = function.instructions().map(|it| it.instruction.view());
                CodeInfo::new(&resolved, &mut views.map(|view| view.mnemonic()))
            },
        )
    }
}

fn is_external(entity: &Entity) -> bool {
    // The launch provides an `.extern .shared` array that has no size.
    let is_provided = |it: &Variable| it.is_dynamic_shared() || it.range == Some(RangePart::Member);
    !entity.is_defined && !entity.variable().is_some_and(is_provided)
}

/// Adds up the variables that take room in the module.
fn defined_memory(index: &ModuleIndex) -> Result<DeclaredMemory, InfoError> {
    let mut total = MemoryUse::default();
    for (_, entity) in index.iter() {
        if let Some(variable) = entity.variable()
            && (entity.is_defined || variable.is_dynamic_shared())
        {
            total = total.then(MemoryUse::of(variable));
            bounded_memory(total, &variable.name, variable.span)?;
        }
    }
    Ok(total.declared)
}

fn bounded_memory(used: MemoryUse, name: &Name, span: Span) -> Result<DeclaredMemory, InfoError> {
    let DeclaredMemory { shared, local, constant, global, .. } = used.declared;
    bounded(shared.max(local).max(constant).max(global), name.as_str(), span)?;
    Ok(used.declared)
}

/// The GPUs that run `target`. One that is newer than this library runs at least on its own.
fn gpus_of(target: Architecture) -> Vec<Architecture> {
    let own = Architecture::new(target.number, ArchitectureKind::Baseline);
    own.first_version().is_none().then_some(own).into_iter().chain(target.gpus()).collect_vec()
}
