//! Files of any kind: PTX text, or libraries and programs with modules inside.

use std::path::PathBuf;
use std::sync::Arc;

use ptx_instructions::limits::MAX_DIAGNOSTICS;
use ptx_instructions::source::binary::{ReadError, StoredModule};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::arguments::{Codes, Source, architecture, check_options, levels, read_error};
use crate::diagnostics::{Diagnostic, LibraryError};
use crate::isa::{self, Isa};
use crate::module::Module;
use crate::sequence::Items;
use crate::signals::interruptible;
use crate::tree::{Origin, Tree, check_text};

/// Open a PTX file, or a library, program or object file, and return its modules.
///
/// With `arch`, a library gives only those that the driver would compile for that GPU, and
/// parameters are laid out for it.
#[pyfunction]
#[pyo3(signature = (path, *, arch=None, isa=None))]
pub fn load(
    py: Python<'_>,
    path: PathBuf,
    arch: Option<&str>,
    isa: Option<&Isa>,
) -> PyResult<Py<Modules>> {
    let isa = isa::chosen(isa);
    let (source, gpu) = (Source::Path(path), arch.map(|it| architecture(isa, it)).transpose()?);
    let name = source.name();
    let chosen = interruptible(py, source.size(), move || Ok(source.open()?.modules(None, gpu)))?;
    // A damaged module fails when it is read. Other damage may have swallowed whole modules.
    if let Some(damage) = chosen.errors.iter().find(|it| matches!(it, ReadError::Damaged(_))) {
        py.import("warnings")?.call_method1("warn", (format!("{name}: {damage}"),))?;
    }
    let modules = Modules { name: name.clone(), stored: chosen.modules.into() };
    let stored = Arc::clone(&modules.stored);
    let items = Items::fallible(stored.len(), move |py, index| {
        let (stored, file) = (stored[index].clone(), name.clone());
        let tree = interruptible(py, stored.size(), move || {
            let (name, origin) = (stored.name.clone(), Origin { gpu, ..Origin::of(&stored, isa) });
            Tree::parse(name, origin, &stored.read().map_err(|error| read_error(&file, error))?)
        })?;
        Module::from(tree).into_py_any(py)
    });
    Py::new(py, PyClassInitializer::from(items).add_subclass(modules))
}

/// Return what `ptxas` would refuse in PTX text, or in the modules of a file or a library.
///
/// `arch`, such as `"sm_90"`, adds the limits of that GPU, and of a library checks what it would
/// load. `cuda`, such as `"12.4"`, and `max_version`, such as `"8.4"`, refuse newer PTX. `lint` adds
/// the lints' warnings. `allow` drops the warnings with those codes, and `deny` makes errors of them.
///
/// The input is valid if no diagnostic is an error.
/// Raise `LibraryError` if a part of a library is damaged or has nothing for the GPU.
#[pyfunction]
#[pyo3(signature = (source, *, arch=None, cuda=None, max_version=None, relocatable=false, lint=false, allow=None, deny=None, isa=None))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn check(
    source: &Bound<'_, PyAny>,
    arch: Option<&str>,
    cuda: Option<&str>,
    max_version: Option<&str>,
    relocatable: bool,
    lint: bool,
    allow: Codes<'_, '_>,
    deny: Codes<'_, '_>,
    isa: Option<&Isa>,
) -> PyResult<Vec<Diagnostic>> {
    let isa = isa::chosen(isa);
    let options = check_options(isa, arch, cuda, max_version, relocatable, lint)?;
    let options = options.with_levels(levels(allow, deny)?);
    let (py, source) = (source.py(), Source::new(source)?);
    let (name, machine) = (source.name(), options.clone());
    let choose = move |source: Source| Ok(source.open()?.modules_to_check(None, &machine));
    let mut chosen = interruptible(py, source.size(), move || choose(source))?;
    let mut diagnostics = Vec::new();
    for stored in chosen.modules {
        let options = Origin::of(&stored, isa).check_options(options.clone());
        let checked = interruptible(py, stored.size(), move || {
            let name = stored.name.clone();
            Ok(stored.read().map(|text| check_text(isa, &name, &text, &options)))
        })?;
        match checked {
            Ok(found) => diagnostics.extend(found),
            Err(error @ ReadError::Io(_)) => return Err(read_error(&name, error)),
            Err(error) => chosen.errors.push(error),
        }
    }
    if chosen.errors.is_empty() {
        return Ok(diagnostics);
    }
    let shown = chosen.errors.iter().take(MAX_DIAGNOSTICS).map(|error| format!("{name}: {error}"));
    let more = chosen.errors.len().saturating_sub(MAX_DIAGNOSTICS);
    let lines = Vec::from_iter(shown.chain((more > 0).then(|| format!("and {more} more"))));
    Err(LibraryError::new_err((lines.join("\n"), diagnostics)))
}

/// The modules of a file. It is a sequence, which reads and parses a module each time that it is asked for.
#[pyclass(frozen, sequence, extends = Items, module = "ptx_instructions")]
pub struct Modules {
    name: String,
    stored: Arc<[StoredModule]>,
}

#[pymethods]
impl Modules {
    /// The `name` of each module, which tells its source file and target without parsing it.
    #[getter]
    fn names(&self) -> Items {
        let stored = Arc::clone(&self.stored);
        Items::new(stored.len(), move |index| stored[index].name.clone())
    }

    fn __repr__(&self) -> String {
        format!("<Modules of {}: {}>", self.name, self.stored.len())
    }
}
