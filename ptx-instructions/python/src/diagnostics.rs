//! Diagnostics as values, and as exceptions.

use std::fmt::Display;

use ptx_instructions::Renderer;
use ptx_instructions::diagnostics::{self, LineIndex};
use ptx_instructions::source::binary::demangle;
use pyo3::prelude::*;
use pyo3::types::PyType;

pyo3::import_exception!(ptx_instructions.errors, PtxError);
pyo3::import_exception!(ptx_instructions.errors, ParseError);
pyo3::import_exception!(ptx_instructions.errors, EditError);
pyo3::import_exception!(ptx_instructions.errors, LibraryError);

/// A line of the source code that PTX was compiled from. `str()` gives `FILE:LINE:COLUMN`.
#[pyclass(frozen, eq, hash, get_all, from_py_object, module = "ptx_instructions")]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct SourceLine {
    /// The file's path, as the compiler knew it.
    file: String,
    /// The line, counted from 1.
    line: u32,
    /// The column, or 0 if the compiler gave none.
    column: u32,
    /// The demangled name of the function that has the line, if that was inlined.
    function: Option<String>,
}

type SourceFields = (String, u32, u32, Option<String>);

impl SourceLine {
    pub fn new(source: &diagnostics::SourceLine<'_>) -> Self {
        let function = source.function.as_deref().map(|name| demangle(name).into_owned());
        Self { file: source.file.to_string(), line: source.line, column: source.column, function }
    }
}

#[pymethods]
impl SourceLine {
    fn __str__(&self) -> String {
        match self.column {
            0 => format!("{}:{}", self.file, self.line),
            column => format!("{}:{}:{column}", self.file, self.line),
        }
    }

    fn __repr__(&self) -> String {
        format!("<SourceLine {}>", self.__str__())
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, fields: SourceFields) -> Self {
        let (file, line, column, function) = fields;
        Self { file, line, column, function }
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (SourceFields,))> {
        let Self { file, line, column, function } = this.get().clone();
        Ok((this.get_type().getattr("_restore")?, ((file, line, column, function),)))
    }
}

/// An error or a warning, with its place. `str()` gives the message as `ptx-tool` shows it.
#[pyclass(frozen, eq, hash, get_all, module = "ptx_instructions")]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    /// `"error"` or `"warning"`.
    severity: String,
    /// A stable name for the kind of mistake, such as `"unknown-modifier"`.
    code: String,
    /// What is wrong.
    message: String,
    /// What to change, if that is known.
    help: Option<String>,
    /// The file, with the module in brackets for a library.
    file: String,
    /// The line, counted from 1.
    line: usize,
    /// The column in characters, counted from 1.
    column: usize,
    /// The message with its source line, notes and help.
    rendered: String,
    /// The line that `.loc` gives for the place, and then each call that it was inlined through.
    source_lines: Vec<SourceLine>,
}

type Fields =
    (String, String, String, Option<String>, String, usize, usize, String, Vec<SourceLine>);

#[pymethods]
impl Diagnostic {
    /// Whether it is an error, and no warning.
    #[getter]
    pub fn is_error(&self) -> bool {
        self.severity == "error"
    }

    fn __str__(&self) -> &str {
        &self.rendered
    }

    fn __repr__(&self) -> String {
        let Self { file, line, column, severity, code, message, .. } = self;
        format!("<Diagnostic {file}:{line}:{column}: {severity}[{code}]: {message}>")
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, fields: Fields) -> Self {
        let (severity, code, message, help, file, line, column, rendered, source_lines) = fields;
        Self { severity, code, message, help, file, line, column, rendered, source_lines }
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (Fields,))> {
        let Self { severity, code, message, help, file, line, column, rendered, source_lines } =
            this.get().clone();
        let fields = (severity, code, message, help, file, line, column, rendered, source_lines);
        Ok((this.get_type().getattr("_restore")?, (fields,)))
    }
}

/// Converts the diagnostics of the file `name`, whose text is `source`.
pub fn converted(
    name: &str,
    source: &[u8],
    found: &[ptx_instructions::Diagnostic],
) -> Vec<Diagnostic> {
    if found.is_empty() {
        return Vec::new();
    }
    let lines = LineIndex::new(source);
    let rendered = Renderer::default().render_each(name, source, found);
    let convert = |(found, rendered): (&ptx_instructions::Diagnostic, String)| {
        let (line, column) = lines.line_and_column(found.span.start());
        Diagnostic {
            severity: found.severity.to_string(),
            code: found.code.as_str().to_owned(),
            message: found.message.clone(),
            help: found.help.clone(),
            file: name.to_owned(),
            line,
            column,
            rendered: rendered.trim_end().to_owned(),
            source_lines: found.source.iter().map(SourceLine::new).collect(),
        }
    };
    found.iter().zip(rendered).map(convert).collect()
}

/// Returns the arguments of an exception that has these diagnostics.
pub fn exception_arguments(diagnostics: Vec<Diagnostic>) -> (String, Vec<Diagnostic>) {
    let messages = Vec::from_iter(diagnostics.iter().map(|each| each.rendered.as_str()));
    (messages.join("\n\n"), diagnostics)
}

/// Gives each diagnostic as a warning of `category`, which is a class of `ptx_instructions.errors`.
pub fn warn(py: Python<'_>, category: &str, diagnostics: Vec<Diagnostic>) -> PyResult<()> {
    let category = py.import("ptx_instructions.errors")?.getattr(category)?;
    for diagnostic in diagnostics {
        py.import("warnings")?.call_method1("warn", (category.call1((diagnostic,))?,))?;
    }
    Ok(())
}

/// Returns the exception for a failure that has no place in the text.
pub fn unplaced(error: impl Display) -> PyErr {
    PtxError::new_err(error.to_string())
}
