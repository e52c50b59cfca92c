//! Kernels and functions, and their parameters.

use std::borrow::Cow;

use ptx_instructions::analysis::ParameterInfo;
use ptx_instructions::run::Launch;
use ptx_instructions::source::binary::demangle;
use ptx_instructions::vocabulary::Architecture;
use pyo3::prelude::*;

use crate::arguments::{Codes, architecture, spellings};
use crate::diagnostics::unplaced;
use crate::graph::Graph;
use crate::instruction::Instructions;
use crate::module::Module;
use crate::run::device::Device;
use crate::run::launch::{RunReport, code, launch, raised, shape, with_arguments};
use crate::tree::{Same, Tree};

/// A kernel or a function with a body. `str()` gives its canonical text.
#[pyclass(frozen, eq, hash, module = "ptx_instructions")]
#[derive(Clone, PartialEq, Hash)]
pub struct Function {
    pub tree: Same<Tree>,
    /// Its place among the module's functions.
    pub index: usize,
}

impl Function {
    pub fn get(&self) -> &crate::tree::Function {
        self.tree.function(self.index)
    }

    fn gpu(&self, arch: Option<&str>) -> PyResult<Option<Architecture>> {
        arch.map(|it| architecture(self.tree.origin.isa, it)).transpose()
    }
}

#[pymethods]
impl Function {
    /// The name, as the PTX spells it.
    #[getter]
    fn name(&self) -> &str {
        self.get().name().as_str()
    }

    /// The name as C++ or Rust spells it.
    #[getter]
    fn demangled_name(&self) -> Cow<'_, str> {
        demangle(self.name())
    }

    /// Whether it is an `.entry`.
    #[getter]
    fn is_kernel(&self) -> bool {
        self.get().is_kernel()
    }

    /// The module that it is in.
    #[getter]
    fn module(&self) -> Module {
        Module(self.tree.clone())
    }

    /// The parameters, with their layout for the `arch` of `load`, or else for the module's target.
    #[getter]
    fn parameters(&self) -> PyResult<Vec<Parameter>> {
        let layout = self.tree.module().parameter_layout(self.get(), self.tree.gpu()?);
        Ok(layout.map_err(unplaced)?.parameters.iter().map(Parameter::new).collect())
    }

    /// The instructions in the order written, those in nested blocks included.
    #[getter]
    fn instructions(&self) -> Instructions {
        Instructions::new(self.clone(), 0..self.tree.instructions(self.index).len())
    }

    /// Return the control-flow graph, which is built once.
    fn graph(&self, py: Python<'_>) -> PyResult<Graph> {
        Graph::new(py, self.clone())
    }

    /// Run the kernel on the CPU, with one of `args` for each parameter. A fault raises `RunError`.
    ///
    /// A NumPy array stands for a pointer to it, and holds the results afterwards. `shared` is the
    /// bytes of dynamic shared memory, and `threads` counts the host's threads. `allow` lists the codes
    /// that the sanitizer is not to report.
    #[pyo3(signature = (grid, block, args, shared = 0, threads = None, sanitize = true, *, cluster = None, arch = None, device = None, allow = None, max_steps = None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn run(
        &self,
        grid: &Bound<'_, PyAny>,
        block: &Bound<'_, PyAny>,
        args: Vec<Bound<'_, PyAny>>,
        shared: u32,
        threads: Option<usize>,
        sanitize: bool,
        cluster: Option<&Bound<'_, PyAny>>,
        arch: Option<&str>,
        device: Option<&Device>,
        allow: Codes<'_, '_>,
        max_steps: Option<u64>,
    ) -> PyResult<RunReport> {
        let mut options = Launch::new(shape("grid", grid)?, shape("block", block)?)
            .with_cluster(cluster.map(|it| shape("cluster", it)).transpose()?)
            .with_shared(shared)
            .with_threads(threads)
            .with_sanitizer(sanitize)
            .with_max_steps(max_steps);
        for spelling in spellings(allow)? {
            options = options.allowing(code(&spelling)?);
        }
        launch(grid.py(), self, options, &args, (device, self.gpu(arch)?))
    }

    /// Return the bytes of the parameter block for a launch on a real GPU. Give pointers as numbers.
    #[pyo3(signature = (args, arch = None))]
    fn pack(
        &self,
        py: Python<'_>,
        args: Vec<Bound<'_, PyAny>>,
        arch: Option<&str>,
    ) -> PyResult<Vec<u8>> {
        let packed =
            with_arguments(py, self, self.gpu(arch)?, &args, |program, name, arguments| {
                program.pack(name, &arguments)
            })?;
        packed.map_err(|error| raised(&self.tree, error))
    }

    fn __str__(&self, py: Python<'_>) -> String {
        py.detach(|| self.get().to_string())
    }

    pub fn __repr__(&self) -> String {
        format!(
            "<{} {}>",
            if self.is_kernel() { "Kernel" } else { "Function" },
            self.demangled_name()
        )
    }
}

/// A parameter of a kernel or a function.
#[pyclass(frozen, eq, hash, get_all, module = "ptx_instructions")]
#[derive(PartialEq, Hash)]
pub struct Parameter {
    /// The name.
    name: Option<String>,
    /// The type of the value or of each element, such as `".u64"`.
    r#type: &'static str,
    /// The number of elements, if it is an array.
    length: Option<u64>,
    /// Where it lies in a kernel's parameter block. A function's parameter has no offset.
    offset: Option<u64>,
    /// The size in bytes.
    size: u64,
    /// The alignment in bytes.
    alignment: u32,
}

impl Parameter {
    fn new(info: &ParameterInfo) -> Self {
        let &ParameterInfo { length, offset, size, alignment, .. } = info;
        let name = info.name.as_ref().map(ToString::to_string);
        Self { name, r#type: info.type_.as_str(), length, offset, size, alignment }
    }
}

#[pymethods]
impl Parameter {
    fn __repr__(&self) -> String {
        let length = self.length.map(|length| format!("[{length}]")).unwrap_or_default();
        format!("<Parameter {} {}{length}>", self.r#type, self.name.as_deref().unwrap_or("_"))
    }
}
