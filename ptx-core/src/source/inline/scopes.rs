//! The PTX scopes that span the `asm` statements of one function.

use foldhash::HashMap;

use super::assembly::Assembly;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Span;
use crate::base::suggest::quoted;
use crate::check::fragment::Fragment;
use crate::check::fragment::options::FragmentOptions;
use crate::lex::name::Name;
use crate::lex::token::tokens_in;
use crate::tree::statement::Statement;
use crate::tree::variable::{Declarator, Extent, VariableDeclaration};

/// What the statements so far have declared and left in scope.
pub(super) struct Scopes {
    pub(super) function: Option<usize>,
    /// The block and the arm of an `#if` that the first statement is in.
    home: (usize, usize),
    /// The declarations of each name, innermost last. A range goes by its prefix.
    declared: HashMap<Name, Vec<Declared>>,
    /// The function's own scope, and then one for each open brace.
    levels: Vec<Level>,
    /// Whether unknown text may have opened or closed a scope.
    is_lost: bool,
    outcome: Outcome,
}

#[derive(Default)]
struct Level {
    brace: Span,
    names: Vec<Name>,
}

struct Declared {
    level: usize,
    place: Span,
    is_range: bool,
    /// `None` for a label, and for a variable whose declarations disagree.
    variable: Option<VariableDeclaration>,
}

/// What one function declares and leaves unmatched, for the check of the whole file. Spans are in the file.
#[derive(Default)]
pub(super) struct Outcome {
    /// Whether all text is known, and no `if` or `#if` can compile one statement without the others.
    pub(super) is_certain: bool,
    /// The variables that other statements may name, and the labels.
    pub(super) variables: Vec<Name>,
    pub(super) labels: Vec<Name>,
    pub(super) unclosed: Vec<Span>,
    pub(super) unopened: Vec<Span>,
    pub(super) duplicates: Vec<Diagnostic>,
}

impl Scopes {
    /// Starts the function whose first statement is `first`.
    pub(super) fn new(first: &Assembly<'_>) -> Self {
        let (function, home) = (first.site.function, (first.site.block, first.expansion.branch));
        let outcome = Outcome { is_certain: function.is_some(), ..Outcome::default() };
        let (declared, levels) = (HashMap::default(), vec![Level::default()]);
        Self { function, home, declared, levels, is_lost: false, outcome }
    }

    /// Adds to `options` the variables in scope that `ptx` names.
    pub(super) fn declare_for(&self, ptx: &[u8], mut options: FragmentOptions) -> FragmentOptions {
        if self.declared.is_empty() {
            return options;
        }
        let words = tokens_in(ptx, Span::new(0, ptx.len())).map(|(word, _)| word);
        let mut names: Vec<_> = words.flat_map(|word| [word, without_number(word)]).collect();
        names.sort_unstable();
        names.dedup();
        for name in names.into_iter().filter_map(|name| Name::new(str::from_utf8(name).ok()?).ok())
        {
            let innermost = self.declared.get(&name).and_then(|all| all.last());
            if let Some(variable) = innermost.and_then(|declared| declared.variable.clone()) {
                options = options.with_variable(variable);
            }
        }
        options
    }

    /// Notes a statement that may declare anything, and open or close any scope.
    pub(super) fn lose_track(&mut self) {
        (self.is_lost, self.outcome.is_certain) = (true, false);
    }

    /// Whether no block is open after `closing` more braces.
    pub(super) fn are_closed_by(&self, closing: usize) -> bool {
        !self.is_lost && self.levels.len() <= closing + 1
    }

    /// Applies what a statement declares, opens and closes.
    pub(super) fn apply<I>(&mut self, fragment: &Fragment<I>, assembly: &Assembly<'_>) {
        let (closing, opening) =
            (fragment.unmatched_closing_braces(), fragment.unmatched_opening_braces());
        let declares =
            |each: &Statement<I>| matches!(each, Statement::Variable(_) | Statement::Label(_));
        let is_neutral =
            closing.is_empty() && opening.is_empty() && !fragment.statements().iter().any(declares);
        let goes_with_first = assembly.site.is_plain_statement
            && (assembly.site.block, assembly.expansion.branch) == self.home;
        self.outcome.is_certain &= fragment.is_whole() && (is_neutral || goes_with_first);
        self.enter(fragment.statements(), closing, opening, assembly);
    }

    /// Walks the statements and their unmatched braces.
    ///
    /// The parser has made a block of all that precedes an unmatched `}`, or follows an unmatched `{`.
    fn enter<I>(
        &mut self,
        mut statements: &[Statement<I>],
        closing: &[Span],
        opening: &[Span],
        assembly: &Assembly<'_>,
    ) {
        if let ([inner @ .., brace], [Statement::Block(block), rest @ ..]) = (closing, statements) {
            self.enter(&block.statements, inner, &[], assembly);
            self.close(assembly.origin(*brace));
            statements = rest;
        }
        for statement in statements {
            let label = match statement {
                Statement::Variable(variable) => {
                    self.declare_variables(variable, assembly);
                    continue;
                }
                Statement::Label(label) => {
                    self.declare(&label.name, assembly.origin(label.span), false, None);
                    &label.name
                }
                Statement::Prototype(prototype) => &prototype.signature.name,
                Statement::CallPrototype(prototype) => &prototype.label,
                Statement::CallTargets(list) => &list.label,
                Statement::BranchTargets(list) => &list.label,
                _ => continue,
            };
            self.outcome.labels.push(label.clone());
        }
        if let ([brace, inner @ ..], [.., Statement::Block(block)]) = (opening, statements) {
            self.levels.push(Level { brace: assembly.origin(*brace), names: Vec::new() });
            self.enter(&block.statements, &[], inner, assembly);
        }
    }

    fn declare_variables(&mut self, all: &VariableDeclaration, assembly: &Assembly<'_>) {
        for Declarator { name, extent, span, .. } in &all.declarators {
            let mut own = VariableDeclaration::new(all.space, all.type_, name.clone());
            (own.vector, own.alignment) = (all.vector, all.alignment);
            own.declarators[0].extent = extent.clone();
            self.outcome.variables.push(name.clone());
            let is_range = matches!(extent, Extent::Parameterised(_));
            self.declare(name, assembly.origin(*span), is_range, Some(own));
        }
    }

    fn declare(
        &mut self,
        name: &Name,
        place: Span,
        is_range: bool,
        variable: Option<VariableDeclaration>,
    ) {
        let level = self.levels.len() - 1;
        let all = self.declared.entry(name.clone()).or_default();
        match all.last_mut().filter(|earlier| earlier.level == level) {
            Some(earlier) => {
                if earlier.variable != variable {
                    earlier.variable = None;
                }
                if earlier.is_range == is_range {
                    let message =
                        format!("{} is already declared in this scope", quoted(name.as_str()));
                    let error = Diagnostic::error(Code::DuplicateName, place, message)
                        .with_note(earlier.place, "the earlier declaration")
                        .with_help("put each statement's text in `{` and `}`, to give it a scope");
                    self.outcome.duplicates.push(error);
                }
            }
            None => {
                all.push(Declared { level, place, is_range, variable });
                self.levels[level].names.push(name.clone());
            }
        }
    }

    fn close(&mut self, brace: Span) {
        let Some(level) = self.levels.pop() else { return };
        for name in &level.names {
            self.declared.get_mut(name).and_then(Vec::pop);
        }
        if self.levels.is_empty() {
            self.outcome.unopened.push(brace);
            self.levels.push(Level::default());
        }
    }

    pub(super) fn finish(self) -> Outcome {
        Outcome {
            unclosed: self.levels[1..].iter().map(|level| level.brace).collect(),
            ..self.outcome
        }
    }
}

/// The `r` of `r12`, which `r<16>` declares.
pub(super) fn without_number(name: &[u8]) -> &[u8] {
    &name[..name.iter().rposition(|byte| !byte.is_ascii_digit()).map_or(0, |last| last + 1)]
}
