//! A module that is ready to run.

use std::borrow::Borrow;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock};

use foldhash::HashMap;

use super::code::{Lowered, Site};
use super::error::RunError;
use super::kernel::Kernel;
use super::lock::lock;
use super::lower::function::lower;
use super::lower::recipe::Recipes;
use super::lower::source::{Owner, Source};
use super::memory::address::CONST;
use super::memory::layout::Layout;
use crate::analysis::index::ModuleIndex;
use crate::analysis::index::entity::{EntityId, Place, RangePart};
use crate::analysis::source_map::SourceMap;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::suggest::{nearest, quoted};
use crate::check::options::CheckOptions;
use crate::instruction::set::InstructionSet;
use crate::lex::name::Name;
use crate::symbols::resolved::ResolvedFunction;
use crate::symbols::resolved::ids::StatementId;
use crate::symbols::resolved::resolver::ResolveError;
use crate::symbols::symbol::SymbolId;
use crate::tree::header::AddressSize;
use crate::tree::module::Module;
use crate::vocabulary::target::Architecture;
use crate::vocabulary::types::StateSpace;

/// The free bytes after each constant variable.
const CONSTANT_GAP: u32 = 1024;

struct Function {
    resolved: ResolvedFunction,
    code: OnceLock<Lowered>,
    kernel: OnceLock<Result<Kernel, RunError>>,
}

/// A checked module whose kernels can be launched. It lowers each function when that is first needed.
pub struct Program<'m> {
    /// Tells a device which of its variables are this program's.
    pub(crate) id: u64,
    pub(crate) source: Box<dyn Source + 'm>,
    pub(crate) index: ModuleIndex,
    pub(crate) variables: HashMap<SymbolId, EntityId>,
    /// The `.const` variables, and the entity of each.
    pub(crate) constants: (Layout, Vec<EntityId>),
    gpu: Architecture,
    /// Those with a body, by entity.
    functions: Vec<Option<Box<Function>>>,
    /// The same, by the position of their item in the module.
    bodies: HashMap<u32, EntityId>,
    recipes: Mutex<Recipes>,
    source_map: OnceLock<SourceMap>,
}

impl<'m> Program<'m> {
    /// Prepares a module, which may be borrowed, owned or in an `Arc`, to run as its own target would.
    ///
    /// It fails if the module does not pass the checks.
    pub fn new<I: InstructionSet>(
        module: impl Borrow<Module<I>> + Send + Sync + 'm,
    ) -> Result<Self, RunError> {
        Self::for_gpu(module, None)
    }

    /// Prepares a module to run as a GPU would, or as its own target if that is `None`.
    pub fn for_gpu<I: InstructionSet>(
        module: impl Borrow<Module<I>> + Send + Sync + 'm,
        gpu: impl Into<Option<Architecture>>,
    ) -> Result<Self, RunError> {
        let (tree, gpu) = (module.borrow(), gpu.into());
        let mut errors =
            tree.check_with(&CheckOptions::default().with_relocatable(true)).into_iter();
        if let Some(error) = errors.find(Diagnostic::is_error) {
            return Err(error.into());
        }
        let header = &tree.header;
        if header.address_size.map(AddressSize::bits) == Some(32) {
            return Err(RunError::new(
                Code::Unsupported,
                header.address_size_span,
                "32-bit addresses are not modelled",
            ));
        }
        let no_target =
            || RunError::new(Code::UnknownTarget, header.span, "the module names no GPU");
        let target = header.architecture().ok_or_else(no_target)?;
        if let Some(gpu) = gpu.filter(|gpu| !gpu.can_run(target)) {
            return Err(RunError::new(
                Code::WrongGpu,
                header.span,
                format!("`{gpu}` cannot run a module for `{target}`"),
            ));
        }
        let too_large = |error: ResolveError| RunError::plain(Code::Limit, error.to_string());
        let index = tree.index().map_err(|_| too_large(ResolveError::TooManyTargets))?;
        let resolved = tree.resolve().map_err(too_large)?;
        Self::assemble(Box::new(Owner(module, PhantomData)), index, resolved, gpu.unwrap_or(target))
    }

    fn assemble(
        source: Box<dyn Source + 'm>,
        index: ModuleIndex,
        resolved: Vec<ResolvedFunction>,
        gpu: Architecture,
    ) -> Result<Self, RunError> {
        static PROGRAMS: AtomicU64 = AtomicU64::new(0);
        let mut functions: Vec<_> = index.iter().map(|_| None).collect();
        let mut bodies = HashMap::default();
        for resolved in resolved {
            if let Some(id) = index.function(resolved.name().as_str()) {
                bodies.extend(resolved.statement_ids().next().map(|first| (first.item, id)));
                functions[id as usize] = Some(Box::new(Function {
                    resolved,
                    code: OnceLock::new(),
                    kernel: OnceLock::new(),
                }));
            }
        }
        let (mut variables, mut constants) = (HashMap::default(), (Layout::default(), Vec::new()));
        for (id, entity) in index.iter() {
            let Some(variable) = entity.variable().filter(|it| it.range != Some(RangePart::Whole))
            else {
                continue;
            };
            variables.insert(variable.symbol, id);
            if variable.space == StateSpace::Const {
                let placed = constants.0.place(
                    variable.name.clone(),
                    variable.bytes.unwrap_or(0),
                    variable.alignment,
                    CONSTANT_GAP,
                );
                placed.ok_or_else(|| {
                    RunError::new(Code::Limit, variable.span, "the constants are too large")
                })?;
                constants.1.push(id);
            }
        }
        let id = PROGRAMS.fetch_add(1, Ordering::Relaxed);
        Ok(Self {
            id,
            source,
            index,
            variables,
            constants,
            gpu,
            functions,
            bodies,
            recipes: Mutex::default(),
            source_map: OnceLock::new(),
        })
    }

    /// Returns the GPU that the runner acts as.
    pub fn gpu(&self) -> Architecture {
        self.gpu
    }

    /// Returns the function of a name, or the one that it is an alias of.
    pub(crate) fn function_named(&self, name: &str) -> Option<EntityId> {
        self.index.function(name).map(|id| self.index[id].aliasee.unwrap_or(id))
    }

    pub(crate) fn is_callable(&self, id: EntityId) -> bool {
        (id as usize) < self.functions.len()
            && self.index[id].signature().is_some_and(|it| !it.is_kernel())
    }

    #[inline]
    fn function(&self, id: EntityId) -> Option<&Function> {
        self.functions.get(id as usize)?.as_deref()
    }

    pub(crate) fn resolved(&self, id: EntityId) -> Option<&ResolvedFunction> {
        self.function(id).map(|function| &function.resolved)
    }

    /// Returns the function whose body holds a place.
    pub(crate) fn resolved_at(&self, place: Place) -> Option<&ResolvedFunction> {
        self.resolved(*self.bodies.get(&place.item).filter(|_| place.statement.is_some())?)
    }

    /// Returns the steps of a function, if it has a body.
    #[inline]
    pub(crate) fn code(&self, id: EntityId) -> Option<&Lowered> {
        let function = self.function(id)?;
        function.code.get().or_else(|| {
            let signature = self.index[id].signature()?;
            Some(function.code.get_or_init(|| {
                lower(self, &function.resolved, signature, &mut lock(&self.recipes))
            }))
        })
    }

    pub(crate) fn kernel(&self, name: &str) -> Result<&Kernel, RunError> {
        let id = self.index.function(name).filter(|&id| self.index[id].is_kernel());
        let found = id.and_then(|id| Some((id, self.function(id)?, self.index[id].signature()?)));
        let Some((id, function, signature)) = found else {
            let kernels =
                self.index.iter().filter(|(_, it)| it.is_kernel()).filter_map(|(_, it)| it.name());
            let advice = nearest(name, kernels.map(Name::as_str))
                .map(|it| format!("; did you mean {}?", quoted(it)));
            let message =
                format!("the module has no kernel {}{}", quoted(name), advice.unwrap_or_default());
            return Err(RunError::plain(Code::InvalidLaunch, message));
        };
        let kernel = function.kernel.get_or_init(|| {
            let packing = self.source.parameters(&function.resolved, self.gpu).and_then(Result::ok);
            let too_large = || {
                RunError::new(
                    Code::Limit,
                    signature.parameters_span,
                    "the parameters are too large",
                )
            };
            packing.and_then(|it| Kernel::new(&self.index, id, signature, it)).ok_or_else(too_large)
        });
        kernel.as_ref().map_err(RunError::clone)
    }

    pub(crate) fn kernel_parameter_offset(
        &self,
        kernel: &ResolvedFunction,
        name: &Name,
    ) -> Option<u32> {
        self.kernel(kernel.name().as_str()).ok()?.parameter_offsets.get(name).copied()
    }

    /// Returns the address of a `.global` or `.const` variable in its own space, given those of the allocations.
    pub(crate) fn address_of(
        &self,
        variable: EntityId,
        allocations: &HashMap<EntityId, u64>,
    ) -> u64 {
        match self.constants.1.binary_search(&variable) {
            Ok(position) => (CONST + self.constants.0.variables[position].offset).into(),
            Err(_) => allocations.get(&variable).copied().unwrap_or(0),
        }
    }

    /// Returns the statement of a step, or the last one before it if the step has none.
    pub(crate) fn statement(&self, Site { function, step }: Site) -> Option<StatementId> {
        self.code(function)?.origins.get(..=step as usize)?.iter().rev().find_map(|origin| *origin)
    }

    /// Returns the file and line that `.loc` gives for a step.
    pub(crate) fn line(&self, site: Site) -> Option<(String, u32)> {
        let map = self.source_map.get_or_init(|| self.source.source_map());
        let line = map.lines(self.statement(site)?).next()?;
        Some((line.file.into_owned(), line.line))
    }

    pub(crate) fn register_name(&self, function: EntityId, row: u32) -> Option<&str> {
        Some(self.resolved(function)?.register_name(self.code(function)?.register_at(row)?.0))
    }
}
