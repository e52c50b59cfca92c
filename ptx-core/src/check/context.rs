//! What every rule may read, and how it reports.

use std::cell::Cell;

use super::findings::Findings;
use super::options::CheckOptions;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::fix::Fix;
use crate::base::span::Span;
use crate::instruction::locate::Locator;
use crate::instruction::scope::Scope;
use crate::instruction::set::{InstructionSet, table_of};
use crate::instruction::table::SetTable;
use crate::lex::name::Name;
use crate::symbols::symbol::Declaration;
use crate::symbols::table::SymbolTable;
use crate::syntax::parse::recovery::BrokenNames;
use crate::tree::function::Signature;
use crate::tree::header::{Header, TargetOption};
use crate::vocabulary::target::{Architecture, ArchitectureKind, Version};

/// Locating a mistake reads its statement again. All such reading may come to this many times the
/// length of the text, or of `SHORT_TEXT` if that is longer.
const MOST_REREADINGS: usize = 4;
const SHORT_TEXT: usize = 4 << 20;

/// The state of a check at one item or statement. The engine moves it on, and rules only read it.
pub(super) struct Context<'a> {
    pub header: &'a Header,
    pub options: &'a CheckOptions,
    pub source: Source<'a>,
    pub dialect: Dialect,
    pub symbols: SymbolTable<'a>,
    /// The signature of the function whose body is being checked.
    pub function: Option<&'a Signature>,
    /// The item or statement being checked.
    pub statement: Span,
    pub instruction: InstructionPlace,
    pub findings: Findings,
}

/// Where the checked tree came from.
pub(super) struct Source<'a> {
    /// The text that the spans refer to, if it is at hand.
    pub text: Option<&'a [u8]>,
    /// The instruction set, in which advice looks for what was meant.
    pub table: SetTable,
    /// The loaded blocks, which may know newer versions and targets.
    pub scope: Scope,
    /// Set if some of the text did not parse, to the names that it may have declared.
    pub broken_names: Option<&'a BrokenNames>,
    /// Whether the statements have no module around them.
    pub is_fragment: bool,
    pub allows_undeclared_names: bool,
    /// The bytes that may still be read again. Without a bound, a huge statement with many mistakes takes quadratic time.
    room_to_reread: Cell<usize>,
}

/// The version and target in force. A `.target` in a body holds for the rest of the module.
pub(super) struct Dialect {
    pub version: Version,
    pub target: Architecture,
    pub target_span: Span,
    pub options: Vec<TargetOption>,
}

/// What is known of the latest instruction besides its modifiers and operands.
#[derive(Default)]
pub(super) struct InstructionPlace {
    /// Where its mnemonic starts.
    pub mnemonic: Option<usize>,
    pub is_guarded: bool,
    /// A bit for each operand slot that holds one of a fragment's unknown constants.
    pub unknown_operands: u32,
}

impl<'a> Source<'a> {
    /// The source of a whole module without syntax errors.
    pub fn new<I: InstructionSet>(text: Option<&'a [u8]>) -> Self {
        let length = text.map_or(0, <[u8]>::len).max(SHORT_TEXT);
        Self {
            text,
            table: table_of::<I>(),
            scope: I::scope(),
            broken_names: None,
            is_fragment: false,
            allows_undeclared_names: false,
            room_to_reread: Cell::new(length.saturating_mul(MOST_REREADINGS)),
        }
    }
}

impl<'a> Context<'a> {
    pub fn new(header: &'a Header, source: Source<'a>, options: &'a CheckOptions) -> Self {
        // ptxas takes 5.1 for 6.0. It also counts in tenths, so that 8.10 is 9.0.
        let version = match header.version {
            Version { major: 5, minor: 1 } => Version::new(6, 0),
            Version { major, minor } => Version::new(major.saturating_add(minor / 10), minor % 10),
        };
        let target = Architecture::new(10, ArchitectureKind::Baseline);
        Self {
            header,
            options,
            source,
            dialect: Dialect { version, target, target_span: Span::default(), options: Vec::new() },
            symbols: SymbolTable::default(),
            function: None,
            statement: header.span,
            instruction: InstructionPlace::default(),
            findings: Findings::new(options.levels),
        }
    }

    /// Whether a `.target` so far has named `option`.
    pub fn has_option(&self, option: TargetOption) -> bool {
        self.dialect.options.contains(&option)
    }

    /// Whether the current statement is in the body of an `.entry`.
    pub fn is_in_kernel(&self) -> bool {
        self.function.is_some_and(Signature::is_kernel)
    }

    /// Whether a `.param` in the current body is a kernel's parameter, as it was before PTX 1.4.
    pub fn declares_parameters_in_body(&self) -> bool {
        self.is_in_kernel() && self.dialect.version < Version::new(1, 4)
    }

    /// Whether some of the text did not parse, so that what seems to be missing may be there.
    pub fn has_syntax_errors(&self) -> bool {
        self.source.broken_names.is_some()
    }

    /// The signature that `name` has, if it is a kernel or function.
    pub fn signature_of(&self, name: &Name) -> Option<&'a Signature> {
        match self.symbols.resolve(name)?.declaration() {
            Declaration::Function(signature) => Some(signature),
            _ => None,
        }
    }

    /// Whether errors are dropped from now on, so that a rule can skip building their messages.
    #[inline]
    pub fn ignores_errors(&self) -> bool {
        self.findings.is_full() || self.findings.requirements.is_some()
    }

    #[cold]
    pub fn report(&self, diagnostic: Diagnostic) {
        self.findings.attempts.update(|count| count + 1);
        if !self.ignores_errors() {
            self.findings.add(diagnostic);
        }
    }

    /// Reports an error that needs no help or note.
    #[cold]
    pub fn error(&self, code: Code, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::error(code, span, message));
    }

    /// A locator for `span`. It finds nothing without the text, if errors are no longer kept, or
    /// if too much has been read again.
    pub fn locator(&self, span: Span) -> Locator<'a> {
        let room = self.source.room_to_reread.get().checked_sub(span.range().len());
        self.source.room_to_reread.set(room.unwrap_or(0));
        let text = self.source.text.filter(|_| room.is_some() && !self.ignores_errors());
        Locator::new(text.unwrap_or_default(), span).with_mnemonic_at(self.instruction.mnemonic)
    }

    /// The first `word` in the current statement, or failing that the whole statement.
    pub fn find(&self, word: &str) -> Span {
        self.find_in(self.statement, word)
    }

    /// The first `word` in `span`, or failing that all of `span`.
    pub fn find_in(&self, span: Span, word: &str) -> Span {
        self.locator(span).word(word).unwrap_or(span)
    }

    /// The architecture in the `.target` in force, in either spelling, or failing that all of it.
    pub fn find_target(&self) -> Span {
        let Dialect { target, target_span, .. } = self.dialect;
        let named = |token| str::from_utf8(token).ok().and_then(Architecture::from_name);
        let mut tokens = self.locator(target_span).tokens();
        tokens.find(|&(token, _)| named(token) == Some(target)).map_or(target_span, |(_, at)| at)
    }

    /// The number after `.version`, if the text is at hand.
    pub fn find_version(&self) -> Option<Span> {
        let (_, number) = self.locator(self.header.version_span).tokens().nth(1)?;
        Some(Span::new(number.start(), self.header.version_span.end()))
    }

    /// A fix that writes `word` at `span`, if the text there is known to be one token.
    pub fn respell(&self, span: Span, word: impl ToString) -> Option<Fix> {
        let (_, first) = self.locator(span).tokens().next()?;
        (first.range() == span.range()).then(|| Fix::guess(span, word.to_string()))
    }
}
