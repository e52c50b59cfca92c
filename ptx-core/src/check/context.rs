//! What every check knows, and how it reports.

use std::cell::Cell;

use foldhash::{HashMap, HashSet};

use super::excuses::Excuses;
use super::fragment::rules::Surroundings;
use super::requirements::Requirements;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits::MAX_DIAGNOSTICS;
use crate::base::span::Span;
use crate::base::suggest::{listed, quoted};
use crate::lex::name::Name;
use crate::symbols::symbol::{Declaration, SymbolId, SymbolKind};
use crate::symbols::table::SymbolTable;
use crate::tree::function::Signature;
use crate::tree::header::{Header, TargetOption};
use crate::vocabulary::target::{Architecture, ArchitectureKind, Gate, Version};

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
    fn subject(&self) -> &'static str {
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
        if !self.ignores_errors() && (diagnostic.is_error() || self.has_room_for_warnings()) {
            self.errors += usize::from(diagnostic.is_error());
            self.diagnostics.push(diagnostic);
        }
    }

    /// Reports an error that needs no help or note.
    #[cold]
    pub fn error(&mut self, code: Code, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::error(code, span, message));
    }

    /// Enforces `gate`. Only if that matters, `feature` gives the place, and the subject of
    /// "… needs PTX 7.8".
    #[inline]
    pub fn require(&mut self, gate: Gate, feature: impl FnOnce(&Self) -> (Span, String)) {
        if self.is_concerned_by(gate) {
            let (span, feature) = feature(self);
            self.meet_gate(gate, span, feature);
        }
    }

    /// Whether the module fails `gate` or, when gates are gathered, it adds to them.
    #[inline]
    pub(super) fn is_concerned_by(&self, gate: Gate) -> bool {
        match &self.requirements {
            None => gate.version > self.version || !gate.admits(self.target),
            Some(requirements) => requirements.is_raised_by(gate),
        }
    }

    /// Enforces the gate of a word in the current statement.
    pub fn require_word(&mut self, gate: Gate, word: &str) {
        self.require(gate, |context| (context.find(word), quoted(word)));
    }

    /// Enforces the gate of a feature that takes a phrase to name.
    pub fn require_at(&mut self, gate: Gate, span: Span, feature: &str) {
        self.require(gate, |_| (span, feature.into()));
    }

    #[cold]
    fn meet_gate(&mut self, gate: Gate, span: Span, feature: String) {
        if let Some(requirements) = &mut self.requirements {
            return requirements.add(gate, span, feature);
        }
        let (version, target) = (self.version, self.target);
        let needed_version = format!("PTX {} or later", gate.version);
        let needed_target = describe_targets(gate.targets);
        let (code, needed, declared) = match (gate.version > version, gate.admits(target)) {
            (true, true) => (Code::NeedsVersion, needed_version, format!("is PTX {version}")),
            (false, _) => (Code::NeedsTarget, needed_target, format!("targets `{target}`")),
            (true, false) => (
                Code::NeedsTarget,
                format!("{needed_version} and {needed_target}"),
                format!("is PTX {version} for `{target}`"),
            ),
        };
        let message = format!("{feature} needs {needed}, but {} {declared}", self.subject());
        let mut error = Diagnostic::error(code, span, message);
        if gate.version > version {
            error = error.with_note(self.version_span, "the version is declared here");
        }
        if !gate.admits(target) {
            error = error.with_note(self.target_span, "the target is declared here");
        }
        self.report(error);
    }

    /// Refuses a feature from the version `removed` on, and tells whether it did.
    pub fn refuse_since(
        &mut self,
        removed: Version,
        span: Span,
        feature: &str,
        help: &str,
    ) -> bool {
        let version = self.version;
        if version >= removed {
            let message = format!(
                "{feature} was removed in PTX {removed}, and {} is PTX {version}",
                self.subject()
            );
            let error = Diagnostic::error(Code::RemovedFeature, span, message);
            let error = error.with_note(self.version_span, "the version is declared here");
            self.report(error.with_help(help));
        }
        version >= removed
    }

    /// The signature that `name` has, if it is a kernel or function.
    pub(super) fn signature_of(&self, name: &Name) -> Option<&'a Signature> {
        match self.symbols.resolve(name)?.declaration() {
            Declaration::Function(signature) => Some(signature),
            _ => None,
        }
    }
}

fn describe_targets(targets: &[Architecture]) -> String {
    match targets {
        [only] if only.kind == ArchitectureKind::Baseline => format!("`{only}` or later"),
        _ => {
            let names: Vec<_> = targets.iter().map(ToString::to_string).collect();
            format!("the target {}", listed(&names, "or"))
        }
    }
}
