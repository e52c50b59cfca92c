//! What every check knows, and how it reports.

use std::cell::Cell;

use foldhash::{HashMap, HashSet};

use super::excuses::Excuses;
use super::fragment::rules::Surroundings;
use super::repeats::Repeats;
use super::requirements::Requirements;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits::MAX_DIAGNOSTICS;
use crate::base::span::Span;
use crate::lex::name::Name;
use crate::symbols::symbol::{Declaration, SymbolId, SymbolKind};
use crate::symbols::table::SymbolTable;
use crate::tree::function::Signature;
use crate::tree::header::{Header, TargetOption};
use crate::vocabulary::target::{Architecture, ArchitectureKind, Version};

/// How many times over the text may be read to place mistakes, counting at least `SHORT_TEXT` bytes.
const MOST_REREADINGS: usize = 4;
const SHORT_TEXT: usize = 4 << 20;

/// The state of the checker at one statement.
pub(crate) struct Context<'a> {
    pub symbols: SymbolTable<'a>,
    pub version: Version,
    /// The architecture in force, which a `.target` in a body changes for the rest of the module.
    pub target: Architecture,
    /// The text that the spans refer to, if it is at hand.
    pub source: Option<&'a [u8]>,
    /// Without a bound, a huge statement would be read once for each mistake and level of braces.
    pub(super) room_to_reread: Cell<usize>,
    /// The item or statement being checked.
    pub statement: Span,
    /// Where the mnemonic of the latest instruction starts.
    pub(super) mnemonic: Option<usize>,
    /// Whether the current instruction has a guard.
    pub(super) is_guarded: bool,
    pub(super) version_span: Span,
    pub(super) target_span: Span,
    pub(super) options: Vec<TargetOption>,
    /// Whether the current body is that of a kernel with no `.minperctamemory`.
    pub(super) lacks_cta_memory: bool,
    pub(super) excuses: Excuses,
    /// The names already reported as undeclared in the current item.
    pub(super) undeclared: HashSet<Box<str>>,
    /// The functions that each `.calltargets` list or table of functions lets a call reach.
    pub(super) callees: HashMap<SymbolId, Vec<&'a Signature>>,
    pub(super) diagnostics: Vec<Diagnostic>,
    errors: usize,
    /// Set while errors with one cause are folded.
    pub(super) repeats: Option<Repeats>,
    /// Set when gates are gathered instead of enforced.
    pub(super) requirements: Option<Requirements>,
    /// Set when the statements have no module around them.
    pub(super) fragment: Option<Surroundings>,
}

/// What a function's check changes in a [`Context`], as it was before.
pub(super) struct Mark {
    symbols: usize,
    diagnostics: usize,
    errors: usize,
    repeats: usize,
    target: (Architecture, Span),
    options: usize,
    room_to_reread: usize,
}

impl<'a> Context<'a> {
    pub(super) fn new(header: &Header, source: Option<&'a [u8]>) -> Self {
        // ptxas takes 5.1 for 6.0. It also counts in tenths, so that 8.10 is 9.0.
        let version = match header.version {
            Version { major: 5, minor: 1 } => Version::new(6, 0),
            Version { major, minor } => Version::new(major.saturating_add(minor / 10), minor % 10),
        };
        let length = source.map_or(0, <[u8]>::len).max(SHORT_TEXT);
        Self {
            symbols: SymbolTable::default(),
            version,
            target: Architecture::new(10, ArchitectureKind::Baseline),
            source,
            room_to_reread: Cell::new(length.saturating_mul(MOST_REREADINGS)),
            statement: header.span,
            mnemonic: None,
            is_guarded: false,
            version_span: header.version_span,
            target_span: Span::default(),
            options: Vec::new(),
            lacks_cta_memory: false,
            excuses: Excuses::default(),
            undeclared: HashSet::default(),
            callees: HashMap::default(),
            diagnostics: Vec::new(),
            errors: 0,
            repeats: Some(Repeats::new()),
            requirements: None,
            fragment: None,
        }
    }

    /// Marks the present state, between two items.
    pub(super) fn mark(&self) -> Mark {
        Mark {
            symbols: self.symbols.mark(),
            diagnostics: self.diagnostics.len(),
            errors: self.errors,
            repeats: self.repeats.as_ref().map_or(0, Vec::len),
            target: (self.target, self.target_span),
            options: self.options.len(),
            room_to_reread: self.room_to_reread.get(),
        }
    }

    /// Undoes the check of the function that was begun after `mark`.
    pub(super) fn rewind(&mut self, mark: Mark) {
        self.symbols.rewind(mark.symbols);
        self.callees.retain(|&list, _| self.symbols.has(list));
        self.diagnostics.truncate(mark.diagnostics);
        self.excuses.truncate(mark.diagnostics);
        self.errors = mark.errors;
        self.repeats.iter_mut().for_each(|repeats| repeats.truncate(mark.repeats));
        (self.target, self.target_span) = mark.target;
        self.options.truncate(mark.options);
        self.room_to_reread.set(mark.room_to_reread);
    }

    /// Whether a `.target` so far has named `option`.
    pub fn has_option(&self, option: TargetOption) -> bool {
        self.options.contains(&option)
    }

    /// Whether the current statement is in the body of an `.entry`.
    pub fn is_in_kernel(&self) -> bool {
        let function = self.symbols.function();
        function.is_some_and(|function| function.kind() == SymbolKind::Kernel)
    }

    /// Whether a `.param` in the current body is a kernel's parameter, as it was before PTX 1.4.
    pub(super) fn declares_parameters_in_body(&self) -> bool {
        self.is_in_kernel() && self.version < Version::new(1, 4)
    }

    /// A bit for each operand slot of the current instruction whose value is not known.
    pub(super) fn unknown_operands(&self) -> u32 {
        self.fragment.map_or(0, |fragment| fragment.unknown_operands)
    }

    /// What a message calls the text that is checked.
    pub(super) fn subject(&self) -> &'static str {
        if self.fragment.is_some() { "the code" } else { "the module" }
    }

    /// Whether no further error is kept, so that none is worth describing.
    #[inline]
    pub fn ignores_errors(&self) -> bool {
        self.has_too_many_errors() || self.requirements.is_some()
    }

    #[inline]
    pub(super) fn has_too_many_errors(&self) -> bool {
        self.errors > MAX_DIAGNOSTICS
    }

    pub(super) fn has_room_for_warnings(&self) -> bool {
        self.diagnostics.len() - self.errors <= MAX_DIAGNOSTICS
    }

    #[cold]
    pub fn report(&mut self, diagnostic: Diagnostic) {
        if !self.ignores_errors()
            && (diagnostic.is_error() || self.has_room_for_warnings())
            && !self.absorbs(&diagnostic)
        {
            self.errors += usize::from(diagnostic.is_error());
            self.diagnostics.push(diagnostic);
        }
    }

    /// Reports an error that needs no help or note.
    #[cold]
    pub fn error(&mut self, code: Code, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::error(code, span, message));
    }

    /// The signature that `name` has, if it is a kernel or function.
    pub(super) fn signature_of(&self, name: &Name) -> Option<&'a Signature> {
        match self.symbols.resolve(name)?.declaration() {
            Declaration::Function(signature) => Some(signature),
            _ => None,
        }
    }
}
