//! The inline assembly in C, C++, CUDA and Rust sources.
//!
//! [`check_source`] finds each `asm` statement of a file and checks it as a
//! [`Fragment`](crate::check::Fragment), with the types that its constraints give. It runs no
//! preprocessor. All spans are offsets in the source file.
//!
//! ```
//! use ptx_core::source::inline::{SourceLanguage, SourceOptions, check_source};
//! use ptx_core::{Code, UntypedInstruction};
//!
//! let source = r#"__device__ void f(int x) { asm("nanosleep.u32 %1;" :: "r"(x)); }"#;
//! let report = check_source::<UntypedInstruction>(source, &SourceOptions::new(SourceLanguage::Cpp));
//! let error = report.diagnostics.iter().find(|each| each.is_error()).unwrap();
//! assert_eq!((error.code, &source[error.span.range()]), (Code::InvalidPlaceholder, "%1"));
//! ```

mod assembly;
mod checker;
mod cpp;
mod dialect;
mod gaps;
mod lexer;
mod literal;
mod options;
mod outline;
mod report;
mod roles;
mod rust;
mod scopes;
mod unresolved;

pub use options::{SourceLanguage, SourceOptions};
pub use report::{Coverage, InlineStatement, SkipReason, SourceReport};

use crate::base::diagnostic::{Code, Diagnostic, Severity};
use crate::instruction::set::InstructionSet;
use crate::lex::file::carriage_returns;
use crate::lex::stream::PtxTokenStream;
use checker::Checker;
use lexer::Tokens;
use outline::Outline;

/// Finds and checks the inline PTX in the text of one source file.
pub fn check_source<I: InstructionSet>(
    source: impl AsRef<[u8]>,
    options: &SourceOptions,
) -> SourceReport {
    let source = source.as_ref();
    if let Some(report) = without_scanning(source) {
        return report;
    }
    let tokens = Tokens::new(source, options.language);
    let outline = Outline::new(&tokens);
    Checker::new(&tokens, &outline, options.target).run::<I>()
}

/// The report of a file that is too long, is not plain text, or lacks the word `asm`, as most do.
fn without_scanning(source: &[u8]) -> Option<SourceReport> {
    let refusal = match PtxTokenStream::new(source).open_file() {
        Ok(_) if !lexer::may_have_assembly(source) => None,
        Ok(_) => Some(carriage_returns(source)?),
        Err(error) => Some(Diagnostic::from(error)),
    };
    let diagnostics = refusal.map(|error| match error.code {
        Code::Limit => error,
        // A compiler may well read such a file, so it is no error.
        _ => {
            let message = format!("{}, so it is not checked", error.message);
            Diagnostic { severity: Severity::Warning, message, ..error }
        }
    });
    Some(SourceReport { statements: Vec::new(), diagnostics: Vec::from_iter(diagnostics) })
}
