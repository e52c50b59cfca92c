//! The parsed text that all views of one module share.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use ptx_instructions::analysis::{InfoError, SourceMap};
use ptx_instructions::check::CheckOptions;
use ptx_instructions::diagnostics::LineIndex;
use ptx_instructions::edit::{EditError, Extractor};
use ptx_instructions::render::GraphRenderer;
use ptx_instructions::run::{Program, RunError};
use ptx_instructions::source::binary::{StoredModule, demangle};
use ptx_instructions::symbols::{ResolveError, ResolvedFunction};
use ptx_instructions::vocabulary::Architecture;
use ptx_instructions::{AnyInstruction, Isa, Item, Node, Statement};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyBytes;

use crate::diagnostics::{Diagnostic, ParseError, converted, exception_arguments, unplaced};
use crate::graph::{Results, cached};
use crate::live_sets::LiveSets;

// The nodes, with the one instruction set of the package and the tool.
pub type Document = ptx_instructions::Document<AnyInstruction>;
pub type Module = ptx_instructions::Module<AnyInstruction>;
pub type Function = ptx_instructions::Function<AnyInstruction>;
pub type InstructionStatement = ptx_instructions::InstructionStatement<AnyInstruction>;

/// From this size of text on, freeing its tree takes long enough to let other threads run.
const SLOW_TO_FREE: usize = 1 << 16;

/// What `parse` or `load` knew of a module, and its text does not say.
#[derive(Clone, Copy)]
pub struct Origin {
    /// The instructions that it and its edits are read with.
    pub isa: Isa,
    /// The GPU that parameters are laid out for, if not the module's target.
    pub gpu: Option<Architecture>,
    /// For a library's module, the target of its entry and whether that is relocatable.
    pub entry: Option<(Architecture, bool)>,
}

impl Origin {
    pub fn new(isa: Isa) -> Self {
        Self { isa, gpu: None, entry: None }
    }

    pub fn of(stored: &StoredModule, isa: Isa) -> Self {
        Self {
            isa,
            gpu: None,
            entry: stored.entry().map(|it| (it.architecture, it.is_relocatable)),
        }
    }

    pub fn retargeted(self, target: Architecture) -> Self {
        Self {
            gpu: None,
            entry: self.entry.map(|(_, is_relocatable)| (target, is_relocatable)),
            ..self
        }
    }

    pub fn check_options(self, options: CheckOptions) -> CheckOptions {
        match self.entry {
            Some((target, is_relocatable)) => options.for_entry(target, is_relocatable),
            None => options,
        }
    }
}

/// Checks the text of the file `name`.
pub fn check_text(isa: Isa, name: &str, text: &[u8], options: &CheckOptions) -> Vec<Diagnostic> {
    converted(name, text, &isa.check(text, options))
}

/// Tables that make a view's lookup quick. Each is filled when it is first needed.
struct Tables<'a> {
    functions: Vec<FunctionTable<'a>>,
    /// The places of the kernels among the functions.
    kernels: Vec<usize>,
    by_name: OnceLock<HashMap<&'a str, usize>>,
    lines: OnceLock<LineIndex<'a>>,
    renderer: OnceLock<GraphRenderer<'a, AnyInstruction>>,
    /// For each instruction of each function, the registers that it reads and that it writes.
    registers: OnceLock<Vec<Vec<[Vec<&'a str>; 2]>>>,
    extractor: OnceLock<Result<Extractor<'a, AnyInstruction>, EditError>>,
    /// The module made ready to run, for each GPU that it has run as.
    programs: Mutex<HashMap<Option<Architecture>, Arc<Program<'a>>>>,
}

struct FunctionTable<'a> {
    function: &'a Function,
    instructions: OnceLock<Vec<&'a InstructionStatement>>,
    analyses: OnceLock<Arc<Results>>,
}

self_cell::self_cell! {
    struct Indexed {
        owner: Document,
        #[not_covariant]
        dependent: Tables,
    }
}

pub struct Tree {
    /// What messages call the text.
    pub name: String,
    pub origin: Origin,
    pub live_sets: LiveSets,
    source: PyOnceLock<Py<PyBytes>>,
    /// It is `None` only while the tree is being freed.
    indexed: Option<Indexed>,
    resolved: OnceLock<Result<Vec<ResolvedFunction>, ResolveError>>,
    source_map: OnceLock<SourceMap>,
}

impl Tree {
    pub fn new(name: String, origin: Origin, document: Document) -> Arc<Self> {
        let indexed = Indexed::new(document, |document| {
            let functions = document.module().functions().map(|function| FunctionTable {
                function,
                instructions: OnceLock::new(),
                analyses: OnceLock::new(),
            });
            let functions = Vec::from_iter(functions);
            let kernels = (0..functions.len()).filter(|&it| functions[it].function.is_kernel());
            let kernels = kernels.collect();
            let (by_name, lines, renderer, registers, extractor, programs) = Default::default();
            Tables { functions, kernels, by_name, lines, renderer, registers, extractor, programs }
        });
        Arc::new(Self {
            name,
            origin,
            live_sets: LiveSets::default(),
            source: PyOnceLock::new(),
            indexed: Some(indexed),
            resolved: OnceLock::new(),
            source_map: OnceLock::new(),
        })
    }

    /// Parses `source`, or raises all its syntax errors.
    pub fn parse(name: String, origin: Origin, source: &[u8]) -> PyResult<Arc<Self>> {
        let Ok(document) = origin.isa.document(source) else {
            let mut errors = check_text(origin.isa, &name, source, &CheckOptions::syntax_only());
            errors.retain(Diagnostic::is_error);
            return Err(ParseError::new_err(exception_arguments(errors)));
        };
        Ok(Self::new(name, origin, document))
    }

    /// Makes the tree of a module that a pass has changed, whose text is the canonical one.
    pub fn printed(name: String, origin: Origin, module: &Module) -> PyResult<Arc<Self>> {
        Self::parse(name, origin, module.to_string().as_bytes())
    }

    /// Makes the tree of an edit of this one.
    pub fn edited(&self, document: Document) -> Arc<Self> {
        Self::new(self.name.clone(), self.origin, document)
    }

    /// Returns the text as a Python object, which is copied only once.
    pub fn source(&self, py: Python<'_>) -> &Py<PyBytes> {
        self.source.get_or_init(py, || PyBytes::new(py, self.document().as_bytes()).unbind())
    }

    fn indexed(&self) -> &Indexed {
        self.indexed.as_ref().expect("only `drop` takes it")
    }

    pub fn document(&self) -> &Document {
        self.indexed().borrow_owner()
    }

    pub fn module(&self) -> &Module {
        self.document().module()
    }

    /// Returns the `Isa`, as it applies to this module's version.
    pub fn isa(&self) -> Isa {
        self.origin.isa.for_version(self.module().header.version)
    }

    pub fn function_count(&self) -> usize {
        self.indexed().with_dependent(|_, tables| tables.functions.len())
    }

    pub fn function(&self, index: usize) -> &Function {
        self.indexed().with_dependent(|_, tables| tables.functions[index].function)
    }

    /// Returns the place of the function whose text has `offset`.
    pub fn function_around(&self, offset: usize) -> usize {
        self.indexed().with_dependent(|_, tables| {
            tables.functions.partition_point(|table| table.function.span.end() <= offset)
        })
    }

    pub fn kernels(&self) -> &[usize] {
        self.indexed().with_dependent(|_, tables| &tables.kernels)
    }

    /// Returns the place of the first function that is called `name`.
    pub fn find_function(&self, name: &str) -> Option<usize> {
        self.indexed().with_dependent(|_, tables| {
            let names = tables.functions.iter().map(|table| table.function.name().as_str());
            let places = || names.enumerate().rev().map(|(index, name)| (name, index)).collect();
            tables.by_name.get_or_init(places).get(name).copied()
        })
    }

    pub fn instructions(&self, function: usize) -> &[&InstructionStatement] {
        self.indexed().with_dependent(|_, tables| {
            let FunctionTable { function, instructions, .. } = &tables.functions[function];
            instructions.get_or_init(|| function.instructions().collect()).as_slice()
        })
    }

    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        self.indexed().with_dependent(|document, tables| {
            tables.lines.get_or_init(|| LineIndex::new(document.as_bytes())).line_and_column(offset)
        })
    }

    pub fn source_map(&self) -> &SourceMap {
        self.source_map.get_or_init(|| self.module().source_map())
    }

    pub fn extract(&self, kernel: &str) -> Result<Module, EditError> {
        self.indexed().with_dependent(|document, tables| {
            let extractor = tables.extractor.get_or_init(|| document.module().extractor());
            extractor.as_ref().map_err(Clone::clone)?.extract(kernel)
        })
    }

    /// Lends the module as a program for a GPU, or else for the one that it was loaded for.
    pub fn with_program<T>(
        &self,
        gpu: Option<Architecture>,
        work: impl FnOnce(&Program<'_>) -> Result<T, RunError>,
    ) -> Result<T, RunError> {
        let gpu = gpu.or(self.origin.gpu);
        self.indexed().with_dependent(|document, tables| {
            let mut programs = tables.programs.lock().unwrap_or_else(PoisonError::into_inner);
            let program = match programs.get(&gpu) {
                Some(program) => Arc::clone(program),
                None => Arc::new(self.isa().scope(|| Program::for_gpu(document.module(), gpu))?),
            };
            programs.insert(gpu, Arc::clone(&program));
            drop(programs);
            work(&program)
        })
    }

    /// All functions are resolved at once, since resolving one passes over those before it.
    pub fn resolved(&self, py: Python<'_>, function: usize) -> PyResult<&ResolvedFunction> {
        let all = cached(py, &self.resolved, || self.module().resolve());
        Ok(&all.as_ref().map_err(unplaced)?[function])
    }

    pub fn analyses(&self, function: usize) -> &OnceLock<Arc<Results>> {
        self.indexed().with_dependent(|_, tables| &tables.functions[function].analyses)
    }

    /// Lends the module's one renderer, since making it takes a pass over the text.
    pub fn rendered(
        &self,
        render: impl FnOnce(&GraphRenderer<'_, AnyInstruction>) -> String,
    ) -> String {
        self.indexed().with_dependent(|document, tables| {
            let (module, text) = (document.module(), document.as_bytes());
            let new = || GraphRenderer::new(module).with_text(text).with_names(demangle);
            render(tables.renderer.get_or_init(new))
        })
    }

    /// Returns the registers that an instruction reads, and those that it writes.
    pub fn registers(
        &self,
        py: Python<'_>,
        function: usize,
        instruction: usize,
    ) -> &[Vec<&str>; 2] {
        self.indexed().with_dependent(|document, tables| {
            let all = cached(py, &tables.registers, || {
                let mut all = Vec::<Vec<_>>::new();
                document.module().walk_with_symbols(|node, symbols| match (node, all.last_mut()) {
                    (Node::Item(Item::Function(_)), _) => all.push(Vec::new()),
                    (Node::Statement(Statement::Instruction(it)), Some(body)) => {
                        body.push([it.registers_read(symbols), it.registers_written(symbols)]);
                    }
                    _ => {}
                });
                all
            });
            &all[function][instruction]
        })
    }

    /// Returns the GPU that parameters are laid out for.
    pub fn gpu(&self) -> PyResult<Architecture> {
        let gpu = self.origin.gpu.or(self.module().header.architecture());
        gpu.ok_or_else(|| unplaced(InfoError::NoArchitecture))
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        if self.document().as_bytes().len() >= SLOW_TO_FREE {
            let indexed = self.indexed.take();
            Python::try_attach(|py| py.detach(|| drop(indexed)));
        }
    }
}

/// A handle to shared data that compares and hashes by identity, so that views of it can.
pub struct Same<T>(pub Arc<T>);

impl<T> Clone for Same<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> std::hash::Hash for Same<T> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

impl<T> std::ops::Deref for Same<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
