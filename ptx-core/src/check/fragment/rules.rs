//! Running the checks of a module's bodies on a fragment.

use std::cell::RefCell;
use std::mem;

use super::constants::UnknownConstants;
use super::options::FragmentOptions;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::{Span, Spanned};
use crate::check::context::Source;
use crate::check::engine::Checker;
use crate::check::options::CheckOptions;
use crate::check::requirements::Requirements;
use crate::instruction::set::InstructionSet;
use crate::lex::name::Name;
use crate::symbols::walk::Node;
use crate::syntax::parse::recovery::BrokenNames;
use crate::tree::function::{Function, Signature};
use crate::tree::header::Header;
use crate::tree::module::Item;
use crate::tree::statement::{Block, Statement};
use crate::vocabulary::releases::ARCHITECTURES;
use crate::vocabulary::target::Architecture;

/// Checks `body` inside a made-up function, and then puts it back.
pub(super) fn check<I: InstructionSet>(
    body: &mut Block<I>,
    constants: &UnknownConstants<'_>,
    mut broken_names: BrokenNames,
    options: &FragmentOptions,
) -> (Vec<Diagnostic>, Requirements) {
    for statement in body.flattened() {
        // The names that `r<N>` declares are unknown.
        if let Statement::Variable(variable) = statement
            && !constants.within(variable.span).is_empty()
        {
            broken_names.merge(variable.declarators.iter().map(|it| it.name.as_str()).collect());
        }
    }
    let mut items = surround(mem::take(body), options);
    let checker = Surrounded { items: &items, constants, broken_names, options };
    let none = || Requirements::new(I::scope());
    let gathered = checker.run(options.target.unwrap_or(OLDEST), Some(none())).1;
    let requirements = gathered.unwrap_or_else(none);
    let diagnostics = match options.target {
        Some(target) => checker.run(target, None).0,
        None => checker.run_on_every_target(&requirements),
    };
    if let [Item::Function(function)] = &mut items
        && let Some(Statement::Block(block)) = function.body.statements.pop()
    {
        *body = block;
    }
    (diagnostics, requirements)
}

const OLDEST: Architecture = ARCHITECTURES[0].0;

/// A function that declares the names in scope, and has `body` as its last statement.
fn surround<I>(body: Block<I>, options: &FragmentOptions) -> [Item<I>; 1] {
    // No text can name this function.
    let mut function = Function::new(Signature::function([], Name::from_lexed(b"#"), []));
    let variables = options.variables.iter().cloned().map(Statement::from);
    function.body.statements = variables.chain([Statement::Block(body)]).collect();
    [function.into()]
}

struct Surrounded<'a, I> {
    items: &'a [Item<I>],
    constants: &'a UnknownConstants<'a>,
    broken_names: BrokenNames,
    options: &'a FragmentOptions,
}

impl<I: InstructionSet> Surrounded<'_, I> {
    /// Returns what is wrong on each target that has the fragment's features.
    fn run_on_every_target(&self, requirements: &Requirements) -> Vec<Diagnostic> {
        let mut targets = requirements.targets();
        let Some(oldest) = targets.next() else {
            let mut diagnostics = self.run(OLDEST, None).0;
            diagnostics.retain(|diagnostic| diagnostic.code != Code::NeedsTarget);
            diagnostics.extend(conflict(requirements));
            return diagnostics;
        };
        let mut diagnostics = self.run(oldest, None).0;
        // Apart from gates, the target matters only to the conditions of `where` entries.
        let may_vary = |diagnostic: &Diagnostic| {
            !matches!(diagnostic.code, Code::UndeclaredName | Code::UnknownOpcode)
        };
        while diagnostics.iter().any(may_vary)
            && let Some(target) = targets.next()
        {
            let others = self.run(target, None).0;
            let place = |diagnostic: &Diagnostic| (diagnostic.span, diagnostic.code);
            diagnostics.retain(|each| others.iter().any(|other| place(other) == place(each)));
        }
        diagnostics
    }

    /// Checks for `target`. Given `requirements`, it only gathers the versions and targets that are needed.
    fn run(
        &self,
        target: Architecture,
        requirements: Option<Requirements>,
    ) -> (Vec<Diagnostic>, Option<Requirements>) {
        let Self { constants, options, .. } = *self;
        let version = options.version.unwrap_or_else(|| I::scope().newest_version());
        let mut header = Header::new(version, target);
        header.address_size = Some(options.address_size);
        let mut source = Source::new::<I>(Some(&constants.text));
        (source.is_fragment, source.broken_names) = (true, Some(&self.broken_names));
        source.allows_undeclared_names = options.allows_undeclared_names;
        let machine = CheckOptions::default();
        let mut checker = Checker::new(&header, source, &machine);
        checker.context.dialect.target = target;
        checker.context.findings.keeps_repeats = true;
        checker.context.findings.requirements = requirements.map(RefCell::new);

        let mut is_in_fragment = false;
        checker.walk(self.items, |checker, _, node| {
            let Node::Statement(statement) = node else { return Some(()) };
            let has_unknown_constant = !constants.within(statement.span()).is_empty();
            match statement {
                _ if !is_in_fragment => is_in_fragment = matches!(statement, Statement::Block(_)),
                Statement::Instruction(statement) if has_unknown_constant => {
                    let slots = constants.operand_slots(statement.instruction.view());
                    checker.context.instruction.unknown_operands = slots;
                    // What is remembered of like instructions rests on their values.
                    let remembered = mem::take(&mut checker.rules.instructions);
                    checker.check_node(node);
                    checker.rules.instructions = remembered;
                    checker.context.instruction.unknown_operands = 0;
                }
                // Its size is unknown.
                Statement::Variable(_) if has_unknown_constant => {}
                _ => checker.check_node(node),
            }
            Some(())
        });
        let mut findings = checker.context.findings;
        let requirements = findings.requirements.take().map(RefCell::into_inner);
        (findings.into_diagnostics(), requirements)
    }
}

/// The error for features that no one target has together.
fn conflict(requirements: &Requirements) -> Option<Diagnostic> {
    let mut targets: Vec<_> = requirements.scope.architectures().iter().collect();
    let mut notes: Vec<(Span, String)> = Vec::new();
    for demand in requirements.demands() {
        let before = targets.len();
        targets.retain(|(target, _)| demand.gate.admits(*target));
        let needs = format!("{} needs {}", demand.feature, demand.gate);
        if targets.is_empty() {
            let message = format!("{needs}, but no such target has the features before it");
            let error = Diagnostic::error(Code::NeedsTarget, demand.span, message);
            return Some(notes.into_iter().fold(error, |all, (at, note)| all.with_note(at, note)));
        } else if targets.len() < before {
            notes.push((demand.span, needs));
        }
    }
    None
}
