//! Statements with no module around them.

mod constants;
pub(crate) mod mapped;
pub(crate) mod options;
mod parse;
mod rules;

use ptx_grammar::collect::CollectVec;

use super::findings::capped;
use super::requirements::Requirements;
use crate::base::diagnostic::Diagnostic;
use crate::base::encoding::decode;
use crate::base::span::Span;
use crate::instruction::set::InstructionSet;
use crate::tree::statement::{Block, InstructionStatement, Statement};
use constants::UnknownConstants;
use options::FragmentOptions;

/// A list of statements, parsed and checked with no module around it.
///
/// [`FragmentOptions`] says what the module would have said: the target, the version and the names
/// in scope. Spans are offsets in the text that was given. If that text was put together from
/// pieces of a file, a [`MappedText`](mapped::MappedText) leads back to them.
///
/// ```
/// use ptx_core::check::{Fragment, FragmentOptions};
/// use ptx_core::{Code, Name, ScalarType, UntypedInstruction};
///
/// let options = FragmentOptions::new().with_registers(ScalarType::B32, [Name::new("%r")?]);
/// let text = "@%r exit;";
/// let fragment = Fragment::<UntypedInstruction>::parse_and_check(text, &options);
/// let error = &fragment.diagnostics()[0];
/// assert_eq!((error.code, &text[error.span.range()]), (Code::OperandType, "%r"));
/// # Ok::<(), ptx_core::PtxParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Fragment<I> {
    body: Block<I>,
    diagnostics: Vec<Diagnostic>,
    requirements: Requirements,
    is_whole: bool,
    unmatched: UnmatchedBraces,
}

/// The braces of a fragment whose partners lie outside it, in the order written.
#[derive(Clone, Debug, Default)]
struct UnmatchedBraces {
    closing: Vec<Span>,
    opening: Vec<Span>,
}

impl<I: InstructionSet> Fragment<I> {
    /// Parses the statements in `text`, and reports their syntax errors together with what
    /// `ptxas` would refuse in the rest.
    pub fn parse_and_check(text: impl AsRef<[u8]>, options: &FragmentOptions) -> Self {
        let text = decode(text.as_ref());
        let constants = UnknownConstants::find(&text, &options.unknown_constants);
        let parsed = parse::statements(&constants, options.allows_unmatched_braces);
        let is_whole = parsed.errors.is_empty();
        let mut body = Block { statements: parsed.statements, span: Span::default() };
        let (found, requirements) =
            rules::check(&mut body, &constants, parsed.broken_names, options);
        let mut diagnostics =
            parsed.errors.into_iter().map(Diagnostic::from).chain(found).collect_vec();
        diagnostics.iter_mut().for_each(|diagnostic| constants.restore(diagnostic));
        let diagnostics = capped(diagnostics, parsed.has_more_errors);
        Self { body, diagnostics, requirements, is_whole, unmatched: parsed.unmatched }
    }
}

impl<I> Fragment<I> {
    /// Returns the statements that parsed.
    ///
    /// An [unknown constant](FragmentOptions::with_unknown_constant) appears in them as an
    /// arbitrary number. An [unmatched brace](FragmentOptions::allow_unmatched_braces) makes a
    /// block of all that precedes a `}` or follows a `{`.
    pub fn statements(&self) -> &[Statement<I>] {
        &self.body.statements
    }

    /// Returns the instructions that parsed, those in nested blocks included.
    pub fn instructions(&self) -> impl Iterator<Item = &InstructionStatement<I>> {
        self.body.flattened().filter_map(|statement| match statement {
            Statement::Instruction(instruction) => Some(instruction),
            _ => None,
        })
    }

    /// Returns the errors and warnings in the order of the text.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Whether there is no error. There may be warnings.
    pub fn is_valid(&self) -> bool {
        !self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Whether all of the text parsed, so that no statement is missing.
    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// Returns the oldest version and the targets that have every feature of the statements,
    /// whichever the options name.
    pub fn requirements(&self) -> &Requirements {
        &self.requirements
    }

    /// Returns the place of each `}` that closes a block opened before the fragment.
    pub fn unmatched_closing_braces(&self) -> &[Span] {
        &self.unmatched.closing
    }

    /// Returns the place of each `{` whose block goes on after the fragment, outermost first.
    pub fn unmatched_opening_braces(&self) -> &[Span] {
        &self.unmatched.opening
    }
}
