//! Comparing two builds.

use ptx_instructions::diff::{self as library, Outline};
use pyo3::prelude::*;

use crate::diagnostics::unplaced;
use crate::module::Module;
use crate::signals::interruptible;
use crate::tree::{Same, Tree};

/// Return the kernels, functions, variables and other parts in which two builds differ.
///
/// Each build is a module, or a sequence of them such as `load` returns. Other numbers for registers
/// and labels, comments, layout and debug data are no difference.
#[pyfunction]
pub fn diff(old: &Bound<'_, PyAny>, new: &Bound<'_, PyAny>) -> PyResult<Vec<Change>> {
    let (py, mut found) = (old.py(), Vec::new());
    for (one, other) in library::pair_modules(&outlines(old)?, &outlines(new)?) {
        let old = one.map(|index| tree_at(old, index)).transpose()?;
        let new = other.map(|index| tree_at(new, index)).transpose()?;
        let size = old.iter().chain(&new).map(|tree| tree.document().as_bytes().len()).sum();
        found.extend(interruptible(py, size, move || {
            let [old, new] = [old.as_deref(), new.as_deref()];
            let changes = library::changes(old.map(Tree::document), new.map(Tree::document));
            let [old, new] = [old, new].map(|side| side.map(|tree| tree.name.clone()));
            let named = |change| Change { change, old: old.clone(), new: new.clone() };
            Ok(Vec::from_iter(changes.map_err(unplaced)?.into_iter().map(named)))
        })?);
    }
    Ok(found)
}

/// Returns a module of a build. A library's modules are parsed one at a time, and not kept.
fn tree_at(build: &Bound<'_, PyAny>, index: usize) -> PyResult<Same<Tree>> {
    let module =
        if build.is_instance_of::<Module>() { build.clone() } else { build.get_item(index)? };
    Ok(module.cast::<Module>()?.get().0.clone())
}

fn outlines(build: &Bound<'_, PyAny>) -> PyResult<Vec<Outline>> {
    let count = if build.is_instance_of::<Module>() { 1 } else { build.len()? };
    (0..count).map(|index| Ok(Outline::of(tree_at(build, index)?.module()))).collect()
}

/// A part of a module that differs between two builds. `str()` gives what `ptx-tool diff` shows.
#[pyclass(frozen, eq, hash, module = "ptx_instructions")]
#[derive(PartialEq, Hash)]
pub struct Change {
    change: library::Change,
    /// The name of the old module, unless the old build lacks it.
    #[pyo3(get)]
    old: Option<String>,
    /// The name of the new module, unless the new build lacks it.
    #[pyo3(get)]
    new: Option<String>,
}

#[pymethods]
impl Change {
    /// `"added"`, `"removed"` or `"changed"`.
    #[getter]
    fn status(&self) -> &'static str {
        self.change.status.name()
    }

    /// `"kernel"`, `"function"`, `"variable"`, `"header"` or `"directives"`.
    #[getter]
    fn subject(&self) -> &'static str {
        self.change.subject.name()
    }

    /// The name, as the PTX spells it. The header and the directives have an empty one.
    #[getter]
    fn name(&self) -> &str {
        &self.change.name
    }

    /// The lines that differ. At each place, the removed ones come before the added ones.
    #[getter]
    fn lines(&self) -> Vec<ChangedLine> {
        self.change.lines.iter().cloned().map(ChangedLine).collect()
    }

    fn __str__(&self) -> String {
        self.change.to_string()
    }

    fn __repr__(&self) -> String {
        let (status, subject, lines) = (self.status(), self.subject(), self.change.lines.len());
        format!("<Change {status} {subject} {:?}, lines: {lines}>", self.name())
    }
}

/// A statement, a parameter or a directive that only one of two builds has.
#[pyclass(frozen, eq, hash, module = "ptx_instructions")]
#[derive(PartialEq, Hash)]
pub struct ChangedLine(library::ChangedLine);

#[pymethods]
impl ChangedLine {
    /// Whether it is the new build that has it.
    #[getter]
    fn is_added(&self) -> bool {
        self.0.is_added
    }

    /// Its line in that build's text, counted from 1.
    #[getter]
    fn line(&self) -> usize {
        self.0.line
    }

    /// Its canonical text, with that build's names.
    #[getter]
    fn text(&self) -> &str {
        &self.0.text
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<ChangedLine {}>", self.0)
    }
}
