//! A module, and the passes that make another from it.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use ptx_instructions::edit::{LinkDiagnostic, NewVersion};
use ptx_instructions::{Name, Version};
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBytes, PyType};

use crate::arguments::{Codes, NO_FILE, Source, architecture, check_options, levels, parsed};
use crate::diagnostics::{Diagnostic, EditError, converted, exception_arguments, unplaced, warn};
use crate::editor::{Editor, refused};
use crate::function::Function;
use crate::instruction::Instruction;
use crate::isa::{self, Isa};
use crate::sequence::Items;
use crate::signals::interruptible;
use crate::tree::{self, Origin, Same, Tree, check_text};

/// A parsed PTX file. It never changes: passes and edits return another.
///
/// `str()` gives the canonical text. Modules are equal if that text is.
#[pyclass(frozen, module = "ptx_instructions")]
pub struct Module(pub Same<Tree>);

/// Parse PTX text, or the file that a path object names. Raise `ParseError` on a syntax error.
#[pyfunction]
#[pyo3(signature = (source, *, isa=None))]
pub fn parse(py: Python<'_>, source: &Bound<'_, PyAny>, isa: Option<&Isa>) -> PyResult<Module> {
    let (source, origin) = (Source::new(source)?, Origin::new(isa::chosen(isa)));
    let size = source.size();
    let parse = move || Tree::parse(source.name(), origin, &source.read()?);
    interruptible(py, size, parse).map(Module::from)
}

/// Join modules into one, resolving their `.extern` names. Raise `EditError` on a conflict.
///
/// Each name that is renamed and each datum that is dropped gives a `LinkWarning`.
#[pyfunction]
pub fn link(py: Python<'_>, modules: &Bound<'_, PyAny>) -> PyResult<Module> {
    let tree = |module: PyResult<Bound<'_, PyAny>>| Ok(module?.cast::<Module>()?.get().0.clone());
    let trees = modules.try_iter()?.map(tree).collect::<PyResult<Vec<_>>>()?;
    if trees.is_empty() {
        return Err(pyo3::exceptions::PyValueError::new_err("there is no module to link"));
    }
    let size = trees.iter().map(|tree| tree.document().as_bytes().len()).sum();
    let (linked, warnings) = interruptible(py, size, move || {
        let placed = |found: Vec<LinkDiagnostic>| {
            let by_module = found.chunk_by(|one, next| one.module == next.module);
            Vec::from_iter(by_module.flat_map(|same| {
                let tree = &trees[same[0].module];
                let diagnostics = Vec::from_iter(same.iter().map(|it| it.diagnostic.clone()));
                converted(&tree.name, tree.document().as_bytes(), &diagnostics)
            }))
        };
        let modules = trees.iter().map(|tree| tree.module().clone());
        let isa = isa::united(trees.iter().map(|tree| tree.origin.isa))?;
        let newest = trees.iter().map(|tree| tree.module().header.version).max();
        let (linked, warnings) = isa
            .for_version(newest.unwrap_or(Version::LATEST))
            .scope(|| tree::Module::link_with_warnings(modules))
            .map_err(|refusal| EditError::new_err(exception_arguments(placed(refusal.errors))))?;
        Ok((Tree::printed("<linked>".to_owned(), Origin::new(isa), &linked)?, placed(warnings)))
    })?;
    warn(py, "LinkWarning", warnings)?;
    Ok(linked.into())
}

impl From<Arc<Tree>> for Module {
    fn from(tree: Arc<Tree>) -> Self {
        Self(Same(tree))
    }
}

impl Module {
    /// Runs `work` on the tree, so that other threads go on and Ctrl-C interrupts it.
    fn with_tree<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Tree) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        let tree = self.0.clone();
        interruptible(py, tree.document().as_bytes().len(), move || work(&tree))
    }

    fn after_pass(
        &self,
        py: Python<'_>,
        pass: impl FnOnce(&Tree) -> PyResult<tree::Module> + Send + 'static,
    ) -> PyResult<Self> {
        let printed = |tree: &Tree| Tree::printed(tree.name.clone(), tree.origin, &pass(tree)?);
        self.with_tree(py, printed).map(Self::from)
    }
}

#[pymethods]
impl Module {
    /// The file that it came from, with the module in brackets for a library.
    #[getter]
    fn name(&self) -> &str {
        &self.0.name
    }

    /// The exact text, with its comments and layout.
    #[getter]
    fn source(&self, py: Python<'_>) -> &Py<PyBytes> {
        self.0.source(py)
    }

    /// The `.version`, such as `(8, 0)`.
    #[getter]
    fn version(&self) -> (u32, u32) {
        let version = self.0.module().header.version;
        (version.major, version.minor)
    }

    /// The architecture of the `.target`, such as `"sm_90a"`.
    #[getter]
    fn target(&self) -> Option<String> {
        self.0.module().header.architecture().map(|target| target.to_string())
    }

    /// The kernels, in the order written.
    #[getter]
    fn kernels(&self) -> Items {
        let (count, tree) = (self.0.kernels().len(), self.0.clone());
        Items::new(count, move |rank| Function { tree: tree.clone(), index: tree.kernels()[rank] })
    }

    /// The kernels and the functions that have a body, in the order written.
    #[getter]
    fn functions(&self) -> Items {
        let tree = self.0.clone();
        Items::new(tree.function_count(), move |index| Function { tree: tree.clone(), index })
    }

    /// The instructions of all functions, in the order written.
    #[getter]
    fn instructions(&self) -> Items {
        let (tree, mut starts) = (self.0.clone(), vec![0]);
        for function in 0..tree.function_count() {
            starts.push(starts[function] + tree.instructions(function).len());
        }
        Items::new(starts[tree.function_count()], move |position| {
            let index = starts.partition_point(|&start| start <= position) - 1;
            let function = Function { tree: tree.clone(), index };
            Instruction { function, index: position - starts[index] }
        })
    }

    /// Return the kernel or function that PTX calls `name`, or raise `KeyError`.
    fn function(&self, name: &str) -> PyResult<Function> {
        let found =
            self.0.find_function(name).map(|index| Function { tree: self.0.clone(), index });
        found.ok_or_else(|| PyKeyError::new_err(name.to_owned()))
    }

    /// Return what `ptx-tool info --json` says of the kernels, their memory and their launch bounds.
    fn info<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let json = self.with_tree(py, |tree| {
            let info = tree.module().info_for(tree.gpu()?).map_err(unplaced)?;
            serde_json::to_string(&info).map_err(unplaced)
        })?;
        py.import("json")?.call_method1("loads", (json,))
    }

    /// Return the errors and warnings, as the function `check` does.
    #[pyo3(signature = (*, arch=None, cuda=None, max_version=None, relocatable=false, lint=false, allow=None, deny=None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn check(
        &self,
        py: Python<'_>,
        arch: Option<&str>,
        cuda: Option<&str>,
        max_version: Option<&str>,
        relocatable: bool,
        lint: bool,
        allow: Codes<'_, '_>,
        deny: Codes<'_, '_>,
    ) -> PyResult<Vec<Diagnostic>> {
        let options = check_options(self.0.origin.isa, arch, cuda, max_version, relocatable, lint)?;
        let options = self.0.origin.check_options(options.with_levels(levels(allow, deny)?));
        self.with_tree(py, move |tree| {
            Ok(check_text(tree.origin.isa, &tree.name, tree.document().as_bytes(), &options))
        })
    }

    /// Start a set of edits, which keep comments and layout.
    fn edit(&self, py: Python<'_>) -> Editor {
        py.detach(|| Editor::new(self.0.clone()))
    }

    /// Return the module with each name among the keys changed to its value, wherever it is declared.
    ///
    /// Raise `EditError` for a key that the module does not declare.
    fn rename(&self, py: Python<'_>, names: BTreeMap<String, String>) -> PyResult<Self> {
        self.with_tree(py, move |tree| {
            let pairs = names.iter().map(|(old, new)| Ok((old.as_str(), parsed::<Name>(new)?)));
            let renamed = tree.document().rename_all(&pairs.collect::<PyResult<Vec<_>>>()?);
            Ok(tree.edited(renamed.map_err(refused)?).into())
        })
    }

    /// Return the module with another `.version`, which may be `"lowest"`, or another target.
    ///
    /// Raise `EditError`, with a diagnostic for each obstacle, if the code does not allow that.
    #[pyo3(signature = (*, version=None, arch=None))]
    fn retarget(
        &self,
        py: Python<'_>,
        version: Option<&str>,
        arch: Option<&str>,
    ) -> PyResult<Self> {
        let version = match version {
            None => NewVersion::Keep,
            Some("lowest") => NewVersion::Lowest,
            Some(version) => NewVersion::Exactly(parsed(version)?),
        };
        let arch = arch.map(|it| architecture(self.0.origin.isa, it)).transpose()?;
        self.with_tree(py, move |tree| match tree.document().retarget(version, arch) {
            Ok(document) => {
                let origin = arch.map_or(tree.origin, |target| tree.origin.retargeted(target));
                Ok(Tree::new(tree.name.clone(), origin, document).into())
            }
            Err(refusal) => {
                let obstacles =
                    converted(&tree.name, tree.document().as_bytes(), &refusal.obstacles);
                Err(EditError::new_err(exception_arguments(obstacles)))
            }
        })
    }

    /// Return a module with one kernel, and the functions and variables that it reaches.
    fn extract(&self, py: Python<'_>, kernel: String) -> PyResult<Self> {
        self.after_pass(py, move |tree| tree.extract(&kernel).map_err(unplaced))
    }

    /// Return the module with registers and labels numbered by first use, and no debug data.
    fn normalize(&self, py: Python<'_>) -> PyResult<Self> {
        self.after_pass(py, |tree| tree.module().clone().normalize().map_err(refused))
    }

    /// Return the module without `.loc`, `.file` and debug sections.
    fn strip_debug(&self, py: Python<'_>) -> PyResult<Self> {
        self.after_pass(py, |tree| {
            let mut module = tree.module().clone();
            module.strip_debug();
            Ok(module)
        })
    }

    /// Return the tree as the JSON that `ptx-tool json` writes.
    fn to_json(&self, py: Python<'_>) -> PyResult<String> {
        self.with_tree(py, |tree| Ok(tree.module().to_json()))
    }

    /// Read the JSON of `to_json`, from this or any earlier release.
    #[staticmethod]
    #[pyo3(signature = (json, *, isa=None))]
    fn from_json(py: Python<'_>, json: PyBackedStr, isa: Option<&Isa>) -> PyResult<Self> {
        let isa = isa::chosen(isa);
        let tree = interruptible(py, json.len(), move || {
            let module = isa.read_json(&*json).map_err(unplaced)?;
            Tree::printed(NO_FILE.to_owned(), Origin::new(isa), &module)
        });
        tree.map(Self::from)
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        self.with_tree(py, |tree| Ok(tree.module().to_string()))
    }

    fn __repr__(&self) -> String {
        let (header, kernels) = (&self.0.module().header, self.0.kernels().len());
        let (target, plural) =
            (self.target().unwrap_or_default(), if kernels == 1 { "" } else { "s" });
        format!(
            "<Module {}: PTX {} for {target}, {kernels} kernel{plural}>",
            self.0.name, header.version
        )
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> bool {
        self.0 == other.0 || py.detach(|| self.0.module() == other.0.module())
    }

    fn __hash__(&self, py: Python<'_>) -> u64 {
        let mut hasher = DefaultHasher::new();
        py.detach(|| self.0.module().hash(&mut hasher));
        hasher.finish()
    }

    #[classmethod]
    fn _restore(class: &Bound<'_, PyType>, pickled: Pickled) -> PyResult<Self> {
        let (name, source, gpu, entry, isa) = pickled;
        let isa = isa::restored(isa)?;
        let gpu = gpu.as_deref().map(parsed).transpose()?;
        let entry = entry.map(|(target, flag)| parsed(&target).map(|it| (it, flag))).transpose()?;
        let source = source.as_bytes(class.py());
        class.py().detach(|| Tree::parse(name, Origin { isa, gpu, entry }, source)).map(Self::from)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (Pickled,))> {
        let (tree, Origin { isa, gpu, entry }) = (&this.get().0, this.get().0.origin);
        let source = PyBytes::new(this.py(), tree.document().as_bytes()).unbind();
        let entry = entry.map(|(target, is_relocatable)| (target.to_string(), is_relocatable));
        let pickled =
            (tree.name.clone(), source, gpu.map(|gpu| gpu.to_string()), entry, isa::pickled(isa));
        Ok((this.get_type().getattr("_restore")?, (pickled,)))
    }
}

/// A module's name, its text, and the fields of its [`Origin`].
type Pickled = (String, Py<PyBytes>, Option<String>, Option<(String, bool)>, isa::Pickled);
