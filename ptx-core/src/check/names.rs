//! Uses of names.

use super::context::Context;
use crate::base::diagnostic::{Code, Diagnostic, Severity};
use crate::base::span::Span;
use crate::base::suggest::{nearest, quoted};
use crate::lex::name::Name;
use crate::symbols::symbol::Symbol;
use crate::tree::function::{FunctionDirective, FunctionDirectiveKind};
use crate::vocabulary::special_register::SpecialRegister;

/// How many of the latest declarations a misspelt name is compared with.
const MOST_CANDIDATES: usize = 500;

impl<'a> Context<'a> {
    /// Resolves a name in the current statement. It reports a name that is undeclared, and a
    /// special register that the module cannot use.
    #[inline]
    pub fn resolve(&self, name: &Name) -> Option<Symbol<'a>> {
        let symbol = self.symbols.resolve(name);
        match symbol.as_ref().map(Symbol::special_register) {
            None => self.report_undeclared(name),
            Some(Some(register)) => self.check_special_register(register),
            Some(None) => {}
        }
        symbol
    }

    /// Reports that `name`, which is `symbol`, is not the `expected` sort of thing.
    #[cold]
    pub fn report_misuse(&self, code: Code, name: &Name, symbol: Symbol<'_>, expected: &str) {
        let span = self.find(name.as_str());
        self.report(misuse(code, span, name, symbol, expected));
    }

    #[cold]
    fn report_undeclared(&self, name: &Name) {
        // All of `%r1`, `%r2` and so on lack the same declaration.
        let prefix = register_prefix(name).filter(|_| self.symbols.range_of(name).is_none());
        let cause = prefix.unwrap_or(name.as_str());
        let is_excused = self.source.allows_undeclared_names
            || self.source.broken_names.is_some_and(|broken| broken.covers(name));
        if is_excused
            || self.ignores_errors()
            || !self.findings.undeclared.borrow_mut().insert(cause.into())
        {
            return;
        }
        let message = format!("{} is not declared", quoted(name.as_str()));
        let error = Diagnostic::error(Code::UndeclaredName, self.find(name.as_str()), message);
        let mut error = self.explain_undeclared(name, error);
        let is_like_special = name.as_str().starts_with('%') && register_prefix(name).is_none();
        if is_like_special && error.notes.is_empty() && self.source.scope.keeps_unknown() {
            error.severity = Severity::Warning;
            error.message += ", unless it is a special register that is not known here";
        }
        self.report(error);
    }

    fn explain_undeclared(&self, name: &Name, error: Diagnostic) -> Diagnostic {
        if let Some(word) = spelling_in_ptx(name.as_str()) {
            let fix = self.respell(error.span, word);
            return error.with_help(format!("PTX calls it `{word}`")).with_fixes(fix);
        }
        if name.as_str().starts_with("_optix_") {
            return error.with_help(
                "OptiX provides it: only OptiX can load this module, not `ptxas` or the driver",
            );
        }
        if let Some(range) = self.symbols.range_of(name) {
            let prefix = range.declared_name();
            let note = match range.count().and_then(|count| count.checked_sub(1)) {
                Some(last) => format!("this ends at {}", quoted(&format!("{prefix}{last}"))),
                None => "this declares no name".into(),
            };
            let error = error.with_note(range.span(), note);
            return error.with_help("raise the count between `<` and `>`");
        }
        let latest = || self.symbols.latest().take(MOST_CANDIDATES);
        let prefix = register_prefix(name);
        let declares = |symbol: &Symbol<'_>| match symbol.count() {
            None => name == symbol.declared_name(),
            Some(_) => prefix == Some(symbol.declared_name()),
        };
        if let Some(ended) = latest().find(declares) {
            return error.with_note(ended.span(), "the block that declares this one has ended");
        }
        if prefix == Some("%") {
            return error.with_help("it looks like an operand of inline assembly, which the compiler fills in: write a register here");
        }
        let is_in_scope = |word: &&str| {
            let name = Name::from_lexed(word.as_bytes());
            self.symbols.resolve(&name).is_some()
        };
        let declared =
            latest().filter(|symbol| symbol.count().is_none()).map(|symbol| symbol.declared_name());
        let special = SpecialRegister::ALL.iter().map(|each| each.as_str());
        // A slip of one letter says little about a name of two or three.
        let candidates = declared.chain(special).filter(|_| name.as_bytes().len() > 3);
        if let Some(word) = nearest(name.as_str(), candidates).filter(is_in_scope) {
            let fix = self.respell(error.span, word);
            return error.with_help(format!("did you mean {}?", quoted(word))).with_fixes(fix);
        }
        error.with_help(match prefix {
            Some(prefix) => format!(
                "declare such registers with `.reg`, a type and {}",
                quoted(&format!("{prefix}<N>"))
            ),
            None => "declare it before this use, or make it a label in this block or an outer one"
                .into(),
        })
    }

    fn check_special_register(&self, register: SpecialRegister) {
        use SpecialRegister::{PerCtaMemoryOffset, PerCtaMemorySize};
        self.require_word(register.gate(), register.as_str());
        let asks =
            |it: &FunctionDirective| matches!(it.kind, FunctionDirectiveKind::MinPerCtaMemory(1..));
        if matches!(register, PerCtaMemoryOffset | PerCtaMemorySize)
            && self.function.is_some_and(|it| it.is_kernel() && !it.directives.iter().any(asks))
        {
            let message = format!("`{register}` needs a `.minperctamemory` above 0 on the kernel");
            let span = self.find(register.as_str());
            self.error(Code::InvalidDirective, span, message);
        }
    }
}

/// The PTX for one of the built-in variables of CUDA C++, written with or without `%`.
fn spelling_in_ptx(name: &str) -> Option<&'static str> {
    const NAMES: [(&str, &str); 6] = [
        ("threadIdx", "%tid"),
        ("blockIdx", "%ctaid"),
        ("blockDim", "%ntid"),
        ("gridDim", "%nctaid"),
        ("warpSize", "WARP_SZ"),
        ("WARP_SZ", "WARP_SZ"),
    ];
    let name = name.strip_prefix('%').unwrap_or(name);
    NAMES.iter().find(|(cuda, _)| cuda.eq_ignore_ascii_case(name)).map(|&(_, ptx)| ptx)
}

/// The `%r` of `%r5`.
fn register_prefix(name: &Name) -> Option<&str> {
    let prefix = name.as_str().trim_end_matches(|last: char| last.is_ascii_digit());
    (prefix.starts_with('%') && name != prefix).then_some(prefix)
}

/// The error for a `name` at `span` that is `symbol`, and not the `expected` sort of thing.
pub(super) fn misuse(
    code: Code,
    span: Span,
    name: &Name,
    symbol: Symbol<'_>,
    expected: &str,
) -> Diagnostic {
    let (name, found) = (quoted(name.as_str()), symbol.description());
    Diagnostic::error(code, span, format!("expected {expected}, but {name} is {found}"))
        .with_note(symbol.span(), "declared here")
}

/// Reports that `what` is declared a second time.
pub(super) fn report_duplicate(context: &Context<'_>, what: &str, span: Span, earlier: Span) {
    let error = Diagnostic::error(Code::DuplicateName, span, format!("{what} is already declared"));
    context.report(error.with_note(earlier, "the earlier declaration"));
}
