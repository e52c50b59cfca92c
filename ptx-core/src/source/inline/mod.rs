//! The inline assembly in C, C++, CUDA and Rust sources.
//!
//! [`check_source`] finds each `asm` statement of a file and checks it as a
//! [`Fragment`](crate::check::Fragment), with the types that its constraints give. It follows
//! the file's own macros and every arm of an `#if`, but reads no header. All spans are offsets in
//! the [`source_text`].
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
mod heading;
mod lexer;
mod lint;
mod literal;
mod options;
mod outline;
mod preprocess;
mod readings;
mod report;
mod rust;
mod scopes;
mod token;
mod unresolved;

pub use options::{SourceLanguage, SourceOptions};
pub use report::{Coverage, InlineStatement, SkipReason, SourceReport};

use std::borrow::Cow;

use typed_arena::Arena;

use crate::base::encoding::decode;
use crate::instruction::set::InstructionSet;
use crate::lex::stream::PtxTokenStream;
use checker::Checker;
use preprocess::Program;

/// Finds and checks the inline PTX in the text of one source file.
pub fn check_source<I: InstructionSet>(
    source: impl AsRef<[u8]>,
    options: &SourceOptions,
) -> SourceReport {
    let source = &*source_text(source.as_ref());
    let refusal = PtxTokenStream::new(source).open_file().err();
    if refusal.is_some() || !lexer::may_have_assembly(source) {
        let (is_complete, diagnostics) = (refusal.is_none(), refusal.into_iter().map(Into::into));
        return SourceReport {
            statements: Vec::new(),
            diagnostics: diagnostics.collect(),
            is_complete,
        };
    }
    let is_rust = options.language == SourceLanguage::Rust;
    let (file, texts) = (lexer::lex(source, is_rust), Arena::new());
    let program =
        if is_rust { Program::of_rust(&file) } else { Program::of_cpp(&file, options, &texts) };
    Checker::<I>::new(source, &program, options).run(&file)
}

/// Returns a file as a compiler reads it: UTF-16 becomes UTF-8, and a CR that ends a line alone
/// becomes LF. Count the lines of a report's spans in this text.
pub fn source_text(file: &[u8]) -> Cow<'_, [u8]> {
    let mut text = decode(file);
    let lone = memchr::memchr_iter(b'\r', &text).filter(|&at| text.get(at + 1) != Some(&b'\n'));
    for at in Vec::from_iter(lone) {
        text.to_mut()[at] = b'\n';
    }
    text
}
