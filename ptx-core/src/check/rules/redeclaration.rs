//! Names that are declared again, and aliases.

use foldhash::HashMap;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Span;
use crate::base::suggest::quoted;
use crate::check::context::Context;
use crate::lex::name::Name;
use crate::symbols::symbol::{Declaration, Symbol, SymbolId};
use crate::symbols::table::Declared;
use crate::tree::function::{Alias, FunctionDirectiveKind, Parameter, Signature};
use crate::tree::storage::{Storage, length};
use crate::tree::variable::Linkage;
use crate::vocabulary::releases::gate;
use crate::vocabulary::special_register::SpecialRegister;

#[derive(Default)]
pub(super) struct Redeclarations {
    /// Where each function got its body.
    bodies: HashMap<SymbolId, Span>,
    /// Where each function was made an alias.
    aliases: HashMap<SymbolId, Span>,
}

impl Redeclarations {
    pub fn is_defined(&self, function: SymbolId) -> bool {
        self.bodies.contains_key(&function) || self.aliases.contains_key(&function)
    }

    pub fn check_item(&mut self, context: &Context<'_>) {
        check_reserved_name(context);
        self.check_declared(context);
        if let Some((function, signature)) = context.symbols.function().zip(context.function) {
            self.bodies.entry(function.id()).or_insert(signature.name_span);
        }
    }

    /// Checks what the current node declares against what already has those names.
    #[inline]
    pub fn check_declared(&self, context: &Context<'_>) {
        for &Declared { symbol, earlier } in context.symbols.declarations() {
            if let Some(earlier) = earlier.filter(|_| !context.ignores_errors()) {
                self.conflict(context, symbol, earlier)
                    .into_iter()
                    .for_each(|it| context.report(it));
            } else if symbol.is_register() {
                check_special_name(context, symbol);
            }
        }
    }

    fn conflict(
        &self,
        context: &Context<'_>,
        symbol: Symbol<'_>,
        earlier: Symbol<'_>,
    ) -> Option<Diagnostic> {
        let name = || quoted(symbol.declared_name());
        let span = || context.find_in(symbol.span(), symbol.declared_name());
        let is_overlap = symbol.count().is_some() != earlier.count().is_some();
        let mut earlier_span = earlier.span();
        let (code, message) = match (symbol.declaration(), earlier.declaration()) {
            // `ptxas` lets `a<4>` and `a1` overlap if the earlier of them has a linkage.
            (Declaration::Variable(..), Declaration::Variable(old, _))
                if is_overlap && old.linkage.is_some() =>
            {
                return None;
            }
            (Declaration::Function(new), Declaration::Function(old)) => {
                match self.bodies.get(&earlier.id()) {
                    Some(&body) => {
                        earlier_span = body;
                        (Code::DuplicateName, format!("{} is already defined", name()))
                    }
                    None => differs(&name(), function_difference(new, old)?),
                }
            }
            (
                Declaration::Variable(new, declarator),
                Declaration::Variable(old, old_declarator),
            ) if !is_overlap && [new.linkage, old.linkage].contains(&Some(Linkage::Extern)) => {
                let ours = Storage::of_variable(new, declarator);
                let theirs = Storage::of_variable(old, old_declarator);
                let difference = if new.linkage.is_none() {
                    "that is `.extern`, so this one needs `.visible`".into()
                } else if !is_same_type(ours, theirs, true) {
                    format!("the type is {} here and {} there", ours.spelling(), theirs.spelling())
                } else if let Some(ours) = Storage::defined_bytes(new, declarator)
                    && let Some(theirs) = Storage::defined_bytes(old, old_declarator)
                    && ours != theirs
                {
                    format!("it has {ours} bytes here and {theirs} there")
                } else {
                    return None;
                };
                differs(&name(), difference)
            }
            (Declaration::Variable(new, _), Declaration::SpecialRegister(_))
                if new.linkage == Some(Linkage::Extern) =>
            {
                return None;
            }
            (_, Declaration::SpecialRegister(_)) => {
                (Code::DuplicateName, format!("{} is a special register", name()))
            }
            _ if is_overlap && symbol.count().is_some() => {
                let covered = quoted(earlier.declared_name());
                (Code::DuplicateName, format!("this declares {covered} a second time"))
            }
            _ => (Code::DuplicateName, format!("{} is already declared in this scope", name())),
        };
        let error = Diagnostic::error(code, span(), message);
        Some(error.with_note(earlier_span, "the earlier declaration"))
    }

    pub fn check_alias(&mut self, context: &Context<'_>, alias: &Alias) {
        context.require_word(gate!(6, 3, sm 30), ".alias");
        let (Some((id, nickname)), Some((other_id, real))) =
            (function(context, &alias.alias), function(context, &alias.aliasee))
        else {
            return;
        };
        let earlier = self.aliases.get(&id).copied();
        self.aliases.entry(id).or_insert(alias.span);
        let (culprit, fault, note) = if id == other_id {
            (&alias.alias, "cannot be an alias of itself".into(), Span::default())
        } else if let Some(earlier) = earlier {
            (&alias.alias, "is already an alias".into(), earlier)
        } else if let Some(&body) = self.bodies.get(&id) {
            (&alias.alias, "has a body, so it cannot be an alias".into(), body)
        } else if let Some(linkage @ (Linkage::Extern | Linkage::Weak)) = real.linkage {
            (&alias.aliasee, format!("is `{linkage}`, so it cannot have an alias"), real.name_span)
        } else if let Some(difference) = interface_difference(nickname, real) {
            let fault = format!("differs from the function it stands for: {difference}");
            (&alias.alias, fault, real.name_span)
        } else {
            return;
        };
        let message = format!("{} {fault}", quoted(culprit.as_str()));
        let span = context.find(culprit.as_str());
        let error = Diagnostic::error(Code::ConflictingDeclaration, span, message);
        context.report(error.with_note(note, "declared here"));
    }
}

/// Refuses the one name without `%` that `ptxas` has declared before the module starts.
fn check_reserved_name(context: &Context<'_>) {
    let reserved = context
        .symbols
        .declared()
        .find(|symbol| symbol.count().is_none() && symbol.declared_name() == "A7");
    if let Some(symbol) =
        reserved.filter(|symbol| !matches!(symbol.declaration(), Declaration::Parameter(_)))
    {
        let message = "`ptxas` keeps the name `A7` for itself outside functions";
        let error =
            Diagnostic::error(Code::DuplicateName, context.find_in(symbol.span(), "A7"), message);
        context.report(error.with_help("choose another name"));
    }
}

/// Warns of a register that is named like a special one. `ptxas` checks it as declared, but may then read the special one.
fn check_special_name(context: &Context<'_>, register: Symbol<'_>) {
    let name = register.declared_name();
    let is_special = match register.count() {
        Some(count) => count > 0 && matches!(name, "%pm" | "%envreg"),
        None => SpecialRegister::from_name(name).is_some(),
    };
    if is_special {
        let message = format!(
            "{} names a special register, which `ptxas` may read in place of this one",
            quoted(name)
        );
        let span = context.find_in(register.span(), name);
        let warning = Diagnostic::warning(Code::DuplicateName, span, message);
        context.report(warning.with_help("choose another name"));
    }
}

fn differs(name: &str, difference: String) -> (Code, String) {
    let message = format!("{name} differs from its earlier declaration: {difference}");
    (Code::ConflictingDeclaration, message)
}

/// Resolves a name in an `.alias`.
fn function<'a>(context: &Context<'a>, name: &Name) -> Option<(SymbolId, &'a Signature)> {
    let symbol = context.resolve(name)?;
    match symbol.declaration() {
        Declaration::Function(signature) if !signature.is_kernel() => {
            Some((symbol.id(), signature))
        }
        _ => {
            context.report_misuse(Code::InvalidDirective, name, symbol, "a `.func`");
            None
        }
    }
}

fn function_difference(new: &Signature, old: &Signature) -> Option<String> {
    // Without a linkage of its own, a declaration takes the earlier one, unless that is `.extern`.
    let inherits = new.linkage.is_none() && old.linkage != Some(Linkage::Extern);
    if new.kind != old.kind {
        Some(format!("it is `{}` here and `{}` there", new.kind, old.kind))
    } else if new.linkage != old.linkage && !inherits {
        let [new, old] = [new.linkage, old.linkage]
            .map(|linkage| linkage.map_or("private".into(), |linkage| format!("`{linkage}`")));
        Some(format!("it is {new} here and {old} there"))
    } else {
        interface_difference(new, old)
    }
}

/// How two functions differ to a caller.
pub(super) fn interface_difference(new: &Signature, old: &Signature) -> Option<String> {
    // The grammar puts `.noreturn` first.
    let never_returns = |signature: &Signature| {
        let first = signature.directives.first();
        first.is_some_and(|directive| directive.kind == FunctionDirectiveKind::NoReturn)
    };
    if never_returns(new) != never_returns(old) {
        return Some("only one of them is `.noreturn`".into());
    }
    list_difference("result", &new.returns, &old.returns)
        .or_else(|| list_difference("parameter", &new.parameters, &old.parameters))
}

fn list_difference(noun: &str, new: &[Parameter], old: &[Parameter]) -> Option<String> {
    if new.len() != old.len() {
        let (new, old) = (new.len(), old.len());
        return Some(format!("the number of {noun}s is {new} here and {old} there"));
    }
    (1..).zip(new.iter().zip(old)).find_map(|(number, (new, old)): (usize, _)| {
        let (new, old) = (Storage::of_parameter(new), Storage::of_parameter(old));
        let [new, old] = if new.space != old.space {
            [new, old].map(|each| format!("in `{}`", each.space))
        } else if !is_same_type(new, old, false) {
            [new, old].map(|each| each.spelling())
        } else if new.aligned_to() != old.aligned_to() {
            [new, old].map(|each| format!("aligned to {}", each.aligned_to()))
        } else {
            return None;
        };
        Some(format!("{noun} {number} is {new} here and {old} there"))
    })
}

fn is_same_type(new: Storage<'_>, old: Storage<'_>, unsized_matches_any: bool) -> bool {
    let skipped = usize::from(unsized_matches_any && (new.is_unsized() || old.is_unsized()));
    let mut pairs = new.dimensions.iter().zip(old.dimensions).skip(skipped);
    (new.type_, new.vector, new.dimensions.len()) == (old.type_, old.vector, old.dimensions.len())
        && pairs.all(|(&new, &old)| length(new) == length(old))
}
