//! Reading one Syntax block at run time, with the macro's own reader.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::{LazyLock, Mutex, PoisonError};

use ptx_grammar::block::problem::{Place, Problem};
use ptx_grammar::block::read_among;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::encoding::decode;
use crate::base::limits::{MAX_BLOCK_BYTES, MAX_DIAGNOSTICS};
use crate::base::span::Span;
use crate::base::suggest::quoted;
use crate::instruction::page::{FamilyPage, Pages};

/// A block that was read at run time: its text, and its errors or warnings.
pub struct SyntaxBlock {
    text: String,
    diagnostics: Vec<Diagnostic>,
    /// Absent if there is an error.
    pub(super) family: Option<FamilyPage>,
}

/// Tables are never freed, so each text is read only once for each compiled set.
static READ: Mutex<BTreeMap<TypeId, BTreeMap<&str, &SyntaxBlock>>> = Mutex::new(BTreeMap::new());

static TOO_LONG: LazyLock<SyntaxBlock> = LazyLock::new(|| {
    let message = format!("a Syntax block may have at most {} KiB", MAX_BLOCK_BYTES >> 10);
    let diagnostics = vec![Diagnostic::error(Code::Limit, Span::default(), message)];
    SyntaxBlock { text: String::new(), diagnostics, family: None }
});

impl SyntaxBlock {
    /// Reads `file` as an addition to the compiled set whose type is `base`, and whose `pages` it may extend.
    pub(super) fn read(base: TypeId, pages: Pages, file: &[u8]) -> &'static Self {
        if file.len() > MAX_BLOCK_BYTES {
            return &TOO_LONG;
        }
        let text = text_of(file);
        let mut all = READ.lock().unwrap_or_else(PoisonError::into_inner);
        let known = all.entry(base).or_default();
        if let Some(&block) = known.get(text.as_str()) {
            return block;
        }
        let block = &*Box::leak(Box::new(Self::new(text, pages)));
        known.insert(&block.text, block);
        block
    }

    fn new(text: String, pages: Pages) -> Self {
        let mut families = Vec::new();
        pages.gather(&mut families);
        let (family, mut diagnostics) = match read_among(&text, "", &families) {
            Err(errors) => (None, Vec::from_iter(errors.iter().map(error))),
            Ok(reading) if reading.family.functions.is_empty() => {
                (Some(reading.tables), reading.warnings.iter().map(warning).collect())
            }
            Ok(reading) => {
                let functions = reading.family.functions.iter();
                (None, functions.map(|(function, at)| refusal(&function.path, *at)).collect())
            }
        };
        diagnostics.sort_by_key(|diagnostic| diagnostic.span.start());
        diagnostics.truncate(MAX_DIAGNOSTICS);
        Self { text, diagnostics, family }
    }

    /// Returns the text that the spans of the diagnostics refer to.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns the errors or, if there is none, the warnings. They are those that the macro gives.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Returns whether there is no error.
    pub fn is_valid(&self) -> bool {
        self.family.is_some()
    }
}

impl fmt::Debug for SyntaxBlock {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("SyntaxBlock");
        fields.field("text", &self.text).field("diagnostics", &self.diagnostics).finish()
    }
}

/// The text of a file, however it was saved. A comment may hold bytes that are not UTF-8.
fn text_of(file: &[u8]) -> String {
    String::from_utf8_lossy(&decode(file)).replace("\r\n", "\n").replace('\r', "\n")
}

fn span(at: Place) -> Span {
    Span::new(at.start, at.end)
}

fn error(problem: &Problem) -> Diagnostic {
    let span = span(problem.at);
    let mut error = Diagnostic::error(Code::SyntaxBlock, span, &*problem.message);
    let allow = problem.lint.map(|lint| format!("`where {{ allow {}; }}` accepts it", lint.name()));
    error.help = problem.hint.iter().cloned().chain(allow).reduce(|hint, or| hint + "; " + &or);
    error
}

fn warning(problem: &Problem) -> Diagnostic {
    let Diagnostic { code, span, message, help, .. } = error(problem);
    Diagnostic { help, ..Diagnostic::warning(code, span, message) }
}

fn refusal(function: &str, at: Place) -> Diagnostic {
    let message = format!(
        "{} is a Rust function, which a block that is loaded at run time cannot call",
        quoted(function)
    );
    Diagnostic::error(Code::SyntaxBlock, span(at), message)
        .with_help("remove this entry, or compile the block with `ptx_instruction!`")
}
