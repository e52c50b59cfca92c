//! Syntax blocks that are loaded at run time.

use std::path::Path;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple, PyType};

use crate::arguments::Source;
use crate::diagnostics::{Diagnostic, ParseError, converted, exception_arguments, unplaced, warn};

/// The built-in instructions and those of some Syntax blocks, for `parse`, `load` and `check`.
///
/// Each source is one block, as text or as a path object, or a list of those. A mistake raises
/// `ParseError`, and a likely one gives an `IsaWarning`. With `keep_unknown`, instructions that are
/// still unknown are kept in any module, as they are in one that is newer than this package.
#[pyclass(frozen, eq, hash, module = "ptx_instructions")]
#[derive(PartialEq, Hash)]
pub struct Isa(ptx_instructions::Isa);

/// The text of each block, and whether unknown instructions are kept.
pub type Pickled = (Vec<String>, bool);

/// Returns the `Isa` that an argument names, or else the built-in one.
pub fn chosen(isa: Option<&Isa>) -> ptx_instructions::Isa {
    isa.map(|isa| isa.0).unwrap_or_default()
}

pub fn pickled(isa: ptx_instructions::Isa) -> Pickled {
    (isa.blocks().map(|block| block.text().to_owned()).collect(), isa.keeps_unknown())
}

pub fn restored((texts, keeps_unknown): Pickled) -> PyResult<ptx_instructions::Isa> {
    Ok(ptx_instructions::Isa::from_texts(texts).map_err(unplaced)?.keep_unknown(keeps_unknown))
}

/// Returns an `Isa` that reads all that any of `isas` does.
pub fn united(
    isas: impl Iterator<Item = ptx_instructions::Isa>,
) -> PyResult<ptx_instructions::Isa> {
    let mut all = Pickled::default();
    for (texts, keeps_unknown) in isas.map(pickled) {
        all.1 |= keeps_unknown;
        for text in texts {
            if !all.0.contains(&text) {
                all.0.push(text);
            }
        }
    }
    restored(all)
}

#[pymethods]
impl Isa {
    #[new]
    #[pyo3(signature = (*sources, keep_unknown=false))]
    fn new(sources: &Bound<'_, PyTuple>, keep_unknown: bool) -> PyResult<Self> {
        let py = sources.py();
        let (mut texts, mut found) = (Vec::new(), Vec::new());
        for source in flattened(sources)? {
            let file = source.read()?;
            let block = py.detach(|| ptx_instructions::Isa::read_block(&file));
            found.extend(converted(&source.name(), block.text().as_bytes(), block.diagnostics()));
            texts.push(block.text().to_owned());
        }
        if found.iter().any(Diagnostic::is_error) {
            found.retain(Diagnostic::is_error);
            return Err(ParseError::new_err(exception_arguments(found)));
        }
        warn(py, "IsaWarning", found)?;
        restored((texts, keep_unknown)).map(Self)
    }

    fn __repr__(&self) -> String {
        let (texts, keeps_unknown) = pickled(self.0);
        let keeping = if keeps_unknown { ", keeps unknown instructions" } else { "" };
        format!("<Isa blocks: {}{keeping}>", texts.len())
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, pickled: Pickled) -> PyResult<Self> {
        restored(pickled).map(Self)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (Pickled,))> {
        Ok((this.get_type().getattr("_restore")?, (pickled(this.get().0),)))
    }
}

/// Converts each argument, and each element of one that is a list or a tuple.
fn flattened(arguments: &Bound<'_, PyTuple>) -> PyResult<Vec<Source>> {
    let mut sources = Vec::new();
    for argument in arguments {
        if argument.is_instance_of::<PyList>() || argument.is_instance_of::<PyTuple>() {
            for element in argument.try_iter()? {
                sources.push(block_source(&element?)?);
            }
        } else {
            sources.push(block_source(&argument)?);
        }
    }
    Ok(sources)
}

/// Refuses a file's name in a `str`, since `gelu.txt` would pass for an instruction.
fn block_source(value: &Bound<'_, PyAny>) -> PyResult<Source> {
    match Source::new(value)? {
        Source::Text(text)
            if !text.contains([';', '\n'])
                && (text.ends_with(".txt") || Path::new(&*text).exists()) =>
        {
            let name = &*text;
            Err(PyValueError::new_err(format!(
                "{name:?} is a file's name, but a str is a block's text; pass pathlib.Path({name:?})"
            )))
        }
        source => Ok(source),
    }
}
