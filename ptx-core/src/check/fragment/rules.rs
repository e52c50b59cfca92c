//! Running the checks of a module's bodies on a fragment.

use std::mem;

use super::constants::UnknownConstants;
use super::options::FragmentOptions;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::{Span, Spanned};
use crate::check::context::Context;
use crate::check::driver::ModuleChecker;
use crate::check::machine::instruction::BodyChecker;
use crate::check::requirements::Requirements;
use crate::instruction::set::InstructionSet;
use crate::lex::name::Name;
use crate::symbols::walk::{Node, Walk};
use crate::syntax::parse::recovery::BrokenNames;
use crate::tree::function::{Function, Prototype, Signature};
use crate::tree::header::{AddressSize, Header};
use crate::tree::module::Item;
use crate::tree::statement::{Block, Label, Statement};
use crate::vocabulary::releases::ARCHITECTURES;
use crate::vocabulary::target::Architecture;

/// What the checks must know of a fragment that is not so in a module.
#[derive(Clone, Copy)]
pub(in crate::check) struct Surroundings {
    pub(in crate::check) allows_undeclared_names: bool,
    /// A bit for each operand slot of the current instruction that holds an unknown constant.
    pub(in crate::check) unknown_operands: u32,
}

/// Checks `body`, which is lent to a made-up function for the time.
pub(super) fn check<I: InstructionSet>(
    body: &mut Block<I>,
    constants: &UnknownConstants<'_>,
    broken_names: BrokenNames,
    options: &FragmentOptions,
) -> (Vec<Diagnostic>, Requirements) {
    let mut items = surround(mem::take(body), options);
    let checker = Checker { items: &items, constants, broken_names, options };
    let gathered = checker.run(options.target.unwrap_or(OLDEST), Some(Requirements::new())).1;
    let requirements = gathered.unwrap_or_else(Requirements::new);
    let diagnostics = match options.target {
        Some(target) => checker.run(target, None).0,
        None => checker.run_on_every_target(&requirements),
    };
    if let Some(Item::Function(function)) = items.last_mut()
        && let Some(Statement::Block(block)) = function.body.statements.pop()
    {
        *body = block;
    }
    (diagnostics, requirements)
}

const OLDEST: Architecture = ARCHITECTURES[0].0;

/// The items of a module that declares the names in scope, and has `body` as its last statement.
fn surround<I>(body: Block<I>, options: &FragmentOptions) -> Vec<Item<I>> {
    // No text can name this function.
    let mut function = Function::new(Signature::function([], Name::from_lexed(b"#"), []));
    let variables = options.variables.iter().cloned().map(Statement::from);
    let labels = options.labels.iter().cloned().map(Label::new).map(Statement::from);
    function.body.statements = variables.chain(labels).chain([Statement::Block(body)]).collect();
    let prototypes = options.functions.iter().cloned().map(Prototype::new).map(Item::from);
    prototypes.chain([function.into()]).collect()
}

struct Checker<'a, I> {
    items: &'a [Item<I>],
    constants: &'a UnknownConstants<'a>,
    broken_names: BrokenNames,
    options: &'a FragmentOptions,
}

impl<I: InstructionSet> Checker<'_, I> {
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

    /// Gathers the gates into `requirements`, or, given none, enforces them and all other rules.
    fn run(
        &self,
        target: Architecture,
        requirements: Option<Requirements>,
    ) -> (Vec<Diagnostic>, Option<Requirements>) {
        let Self { constants, options, .. } = *self;
        let mut header = Header::new(options.version, target);
        header.address_size = Some(options.address_size);
        let mut context = Context::new(&header, Some(&constants.text));
        let allows_undeclared_names = options.allows_undeclared_names;
        let surroundings = Surroundings { allows_undeclared_names, unknown_operands: 0 };
        (context.target, context.fragment) = (target, Some(surroundings));
        context.requirements = requirements;
        context.excuses.learn(Some(self.broken_names.clone()));

        let (mut checks, mut walk) = (ModuleChecker::default(), Walk::over(self.items));
        let mut is_in_fragment = false;
        while let Some(node) = walk.advance(&mut context.symbols)
            && !context.has_too_many_errors()
        {
            let Node::Statement(statement) = node else { continue };
            let has_unknown_constant = !constants.within(statement.span()).is_empty();
            match statement {
                _ if !is_in_fragment => is_in_fragment = matches!(statement, Statement::Block(_)),
                Statement::Instruction(statement) if has_unknown_constant => {
                    let unknown_operands = constants.operand_slots(statement.instruction.view());
                    context.fragment = Some(Surroundings { unknown_operands, ..surroundings });
                    // What a checker remembers of like instructions rests on their values.
                    let remembered = mem::take(&mut checks.instructions);
                    checks.check_node(&mut context, &node);
                    (checks.instructions, context.fragment) = (remembered, Some(surroundings));
                }
                // Its size is unknown, and so are the names that `r<N>` declares.
                Statement::Variable(variable) if has_unknown_constant => {
                    let names = variable.declarators.iter().map(|each| each.name.as_str());
                    context.excuses.learn(Some(names.collect()));
                }
                _ => checks.check_node(&mut context, &node),
            }
            if let Statement::Instruction(statement) = statement
                && options.address_size == AddressSize::Bits64
                && !context.ignores_errors()
            {
                // The faults that it would add depend on calls outside the fragment.
                BodyChecker::default().check(
                    &mut context,
                    statement.instruction.view(),
                    &mut Vec::new(),
                );
            }
        }
        (context.diagnostics, context.requirements)
    }
}

/// The error for features that no one target has together.
fn conflict(requirements: &Requirements) -> Option<Diagnostic> {
    let mut targets: Vec<_> = ARCHITECTURES.iter().collect();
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
