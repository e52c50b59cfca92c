//! The inline assembly of C++ and Rust sources.

use std::path::Path;

use ptx_instructions::AnyInstruction;
use ptx_instructions::diagnostics::LineIndex;
use ptx_instructions::source::inline::{self, SourceLanguage, SourceOptions};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arguments::{Codes, Source, architecture, levels, parsed};
use crate::diagnostics::{Diagnostic, converted};
use crate::isa::{Isa, chosen};
use crate::signals::interruptible;

/// One `asm` statement.
#[pyclass(frozen, eq, hash, get_all, module = "ptx_instructions")]
#[derive(Clone, PartialEq, Hash)]
pub struct InlineStatement {
    /// The line of its keyword, counted from 1.
    line: usize,
    /// The column in characters, counted from 1.
    column: usize,
    /// The joined contents of its strings.
    text: String,
    /// How much of it was checked: `"whole"`, `"partial"` or `"skipped"`.
    coverage: &'static str,
    /// Why some of it was not checked, such as `"macro"`.
    reason: Option<&'static str>,
    /// The oldest PTX that has all its features.
    version: Option<(u32, u32)>,
    /// The oldest target that has them.
    target: Option<String>,
}

#[pymethods]
impl InlineStatement {
    fn __repr__(&self) -> String {
        format!("<InlineStatement at line {}: {:?}>", self.line, self.text)
    }
}

/// The `asm` statements of a source file, and their mistakes.
#[pyclass(frozen, eq, hash, get_all, module = "ptx_instructions")]
#[derive(PartialEq, Hash)]
pub struct SourceReport {
    /// Every statement in the order of the file, skipped ones included.
    statements: Vec<InlineStatement>,
    /// The errors and warnings, which point into the source file.
    diagnostics: Vec<Diagnostic>,
}

#[pymethods]
impl SourceReport {
    fn __repr__(&self) -> String {
        format!(
            "<SourceReport statements: {}, diagnostics: {}>",
            self.statements.len(),
            self.diagnostics.len()
        )
    }
}

/// Find and check the inline PTX in source text, or in the file that a path object names.
///
/// `language` is `"cpp"` or `"rust"`. It defaults to that of the file's extension, or else C++.
/// `lint` adds the lints for slips that working code often has. `allow` drops the warnings with those
/// codes, and `deny` makes errors of them.
#[pyfunction]
#[pyo3(signature = (source, *, language=None, arch=None, cuda=None, lint=false, allow=None, deny=None, isa=None))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn check_source(
    source: &Bound<'_, PyAny>,
    language: Option<&str>,
    arch: Option<&str>,
    cuda: Option<&str>,
    lint: bool,
    allow: Codes<'_, '_>,
    deny: Codes<'_, '_>,
    isa: Option<&Isa>,
) -> PyResult<SourceReport> {
    let isa = chosen(isa);
    let (py, source) = (source.py(), Source::new(source)?);
    if let Source::Text(text) = &source
        && is_file_name(text)
    {
        let name = &text[..];
        let message = format!(
            "{name:?} is a file's name, but a str is source text; pass pathlib.Path({name:?})"
        );
        return Err(PyValueError::new_err(message));
    }
    let language = match (language, &source) {
        (Some("rust"), _) => Some(SourceLanguage::Rust),
        (Some("cpp"), _) | (None, Source::Text(_) | Source::Bytes(_)) => None,
        (None, Source::Path(path)) => SourceLanguage::from_path(path),
        (Some(other), _) => {
            return Err(PyValueError::new_err(format!("expected 'cpp' or 'rust', not {other:?}")));
        }
    };
    let options = SourceOptions::new(language.unwrap_or(SourceLanguage::Cpp));
    let options = options.with_lints(lint).with_levels(levels(allow, deny)?);
    let gpu = arch.map(|it| architecture(isa, it)).transpose()?;
    let options = gpu.map_or(options, |gpu| options.with_target(gpu));
    let options = cuda.map(parsed).transpose()?.map_or(options, |cuda| options.with_cuda(cuda));
    interruptible(py, source.size(), move || {
        let file = source.read()?;
        let text = inline::source_text(&file);
        let report = isa.scope(|| inline::check_source::<AnyInstruction>(&text, &options));
        let lines = LineIndex::new(&text);
        let statements = report.statements.into_iter().map(|statement| {
            let (line, column) = lines.line_and_column(statement.span.start());
            let needs = statement.requirements.as_ref();
            InlineStatement {
                line,
                column,
                coverage: statement.coverage.as_str(),
                reason: statement.coverage.reason().map(|reason| reason.as_str()),
                version: needs.map(|needs| needs.version()).map(|it| (it.major, it.minor)),
                target: needs.and_then(|needs| needs.targets().next()).map(|it| it.to_string()),
                text: statement.text,
            }
        });
        let diagnostics = converted(&source.name(), &text, &report.diagnostics);
        Ok(SourceReport { statements: statements.collect(), diagnostics })
    })
}

/// Whether `text` is no code, and is named as a source is or names something that exists.
fn is_file_name(text: &str) -> bool {
    let is_code = text.contains(['\n', ';', '{', '"', '#']) || text.starts_with("// ");
    !is_code && (SourceLanguage::from_path(Path::new(text)).is_some() || Path::new(text).exists())
}
