//! The one driver: it walks over trees, outlines and fragments, and hands each node to the rules.

mod scouts;
pub(super) mod text;

use std::cell::RefCell;

use super::context::{Context, Source};
use super::findings::{add_source_lines, capped};
use super::lint;
use super::options::CheckOptions;
use super::requirements::Requirements;
use super::rules::{Rules, grammar, header, machine};
use crate::base::diagnostic::Diagnostic;
use crate::base::span::{Span, Spanned};
use crate::instruction::set::InstructionSet;
use crate::symbols::walk::{Node, Walk};
use crate::tree::header::{Header, Target, TargetEntry};
use crate::tree::module::{Item, Module};
use crate::tree::statement::{Guard, Statement};
use crate::tree::traversal::Step;
use crate::vocabulary::target::Version;
use scouts::Role;

pub(super) fn check_tree<I: InstructionSet>(
    module: &Module<I>,
    options: &CheckOptions,
) -> Vec<Diagnostic> {
    let mut checker = Checker::new(&module.header, Source::new::<I>(None), options);
    grammar::check_spelling(&checker.context, &module.header);
    if options.is_syntax_only {
        checker.walk(&module.items, |checker, _, node| {
            grammar::check_node(&checker.context, node);
            Some(())
        });
    } else {
        checker.check_header(&|| Some(module));
        checker.check_items(&module.items, Spelling::Unknown);
    }
    let mut found = checker.finish(&|| Some(module));
    options.levels.apply(&mut found);
    let mut found = capped(found, false);
    add_source_lines(&mut found, &|| module.source_map());
    found
}

pub(super) fn requirements<I: InstructionSet>(module: &Module<I>) -> Requirements {
    let options = CheckOptions::default();
    let mut checker = Checker::new(&module.header, Source::new::<I>(None), &options);
    checker.context.findings.requirements = Some(RefCell::new(Requirements::new(I::scope())));
    checker.check_header(&|| Some(module));
    checker.check_items(&module.items, Spelling::Parsed);
    let gathered = checker.context.findings.requirements;
    gathered.map_or_else(|| Requirements::new(I::scope()), RefCell::into_inner)
}

/// Gives the whole module, unless it has a syntax error. It may parse again, so call it late.
type Tree<'f, 'm, I> = &'f dyn Fn() -> Option<&'m Module<I>>;

/// Whether the nodes of a tree are known to be ones that PTX can spell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spelling {
    Parsed,
    Unknown,
}

/// A check that is under way.
pub(super) struct Checker<'a> {
    pub context: Context<'a>,
    pub rules: Rules<'a>,
    role: Role,
}

impl<'a> Checker<'a> {
    pub fn new(header: &'a Header, source: Source<'a>, options: &'a CheckOptions) -> Self {
        let context = Context::new(header, source, options);
        Self { context, rules: Rules::default(), role: Role::Alone }
    }

    fn check_header<I: InstructionSet>(&mut self, tree: Tree<'_, '_, I>) {
        machine::header::check_release(&self.context, &|| tree().map(requirements));
        if !header::check_version(&self.context) {
            // Every gate would otherwise repeat the mistake.
            self.context.dialect.version = Version::LATEST;
        }
        self.context.header.targets.iter().for_each(|target| self.enter_target(target));
        header::check_address_size(&self.context);
    }

    fn enter_target(&mut self, target: &Target) {
        let context = &mut self.context;
        context.statement = target.span;
        for entry in &target.entries {
            match *entry {
                TargetEntry::Architecture(architecture) => {
                    context.dialect.target = architecture;
                    context.dialect.target_span = target.span;
                    header::check_architecture(context);
                }
                TargetEntry::Option(option) => {
                    if header::check_option(context, option) && !context.has_option(option) {
                        context.dialect.options.push(option);
                    }
                }
            }
        }
    }

    /// Calls `visit` at each node. Returns `None` if `visit` does, or if there are too many errors.
    pub fn walk<I>(
        &mut self,
        items: &'a [Item<I>],
        mut visit: impl FnMut(&mut Self, &mut Walk<'a, I>, &Node<'a, I>) -> Option<()>,
    ) -> Option<()> {
        let mut walk = Walk::over(items);
        while !self.context.findings.is_full() {
            let Some(node) = walk.advance(&mut self.context.symbols) else { return Some(()) };
            visit(self, &mut walk, &node)?;
        }
        None
    }

    /// Checks all the items of a module, with scouts if it is large.
    fn check_items<I: InstructionSet>(&mut self, items: &'a [Item<I>], spelling: Spelling) {
        let places = || {
            let count = |item: &Item<I>| match item {
                Item::Function(it) => {
                    1 + it.body.traverse().filter(|step| !matches!(step, Step::Leave)).count()
                }
                other => other.size(),
            };
            0..items.iter().map(count).sum()
        };
        let work = |item: &Item<I>| match item {
            Item::Function(_) => item.size(),
            _ if spelling == Spelling::Unknown => item.size(),
            _ => 0,
        };
        let size = items.iter().map(work).sum();
        self.send_scouts::<I>(size, places, |scout| scout.check_places(items, spelling));
        self.check_places(items, spelling);
    }

    /// Walks `items`, and checks the places that this checker's role asks for.
    fn check_places<I: InstructionSet>(
        &mut self,
        items: &'a [Item<I>],
        spelling: Spelling,
    ) -> Option<()> {
        let mut next = 0;
        self.walk(items, |checker, _, node| {
            let (place, is_due) = (next, checker.role.is_due(next)?);
            next += match node {
                Node::Statement(_) | Node::Item(Item::Function(_)) => 1,
                Node::Item(item) => item.size(),
            };
            if is_due && spelling == Spelling::Unknown {
                grammar::check_node(&checker.context, node);
            }
            match node {
                Node::Statement(Statement::Instruction(_)) if is_due => checker.check_node(node),
                Node::Statement(Statement::Instruction(_)) => {
                    checker.rules.pass_instructions(&checker.context);
                }
                _ => checker.reach(node)?,
            }
            checker.note(place);
            Some(())
        })
    }

    /// Checks a node that is no instruction. A scout only moves its context, or gives up.
    #[inline]
    fn reach<I: InstructionSet>(&mut self, node: &Node<'a, I>) -> Option<()> {
        match node {
            _ if !self.role.is_scout() => self.check_node(node),
            // A `.target` in a body is rare, so scouts do not follow it.
            Node::Statement(Statement::Target(_)) => return None,
            Node::Statement(_) => {}
            Node::Item(item) => {
                self.enter_item(item);
                self.rules.code.start_item();
            }
        }
        Some(())
    }

    /// Moves the context to `node`, and runs its rules.
    pub fn check_node<I: InstructionSet>(&mut self, node: &Node<'a, I>) {
        match *node {
            Node::Statement(Statement::Instruction(statement)) => {
                let view = statement.instruction.view();
                self.enter_instruction(statement.span, view.span(), statement.guard.as_ref());
                self.rules.check_instruction(&self.context, view, None);
            }
            Node::Statement(Statement::Target(target)) => self.enter_target(target),
            Node::Statement(statement) => {
                self.context.statement = statement.span();
                self.rules.check_statement(&self.context, statement);
            }
            Node::Item(item) => {
                self.enter_item(item);
                self.rules.check_item(&self.context, item);
            }
        }
    }

    fn enter_item<I>(&mut self, item: &'a Item<I>) {
        (self.context.statement, self.context.function) = match item {
            Item::Function(it) => (it.signature.span, Some(&it.signature)),
            _ => (item.span(), None),
        };
        self.context.findings.undeclared.take();
    }

    /// Moves the context to a `statement` that is `instruction` with its `guard`.
    #[inline]
    fn enter_instruction(&mut self, statement: Span, instruction: Span, guard: Option<&Guard>) {
        self.context.statement = statement;
        self.context.instruction.mnemonic = Some(instruction.start());
        self.context.instruction.is_guarded = guard.is_some();
        self.rules.check_guard(&self.context, guard);
    }

    /// Runs the rules for the module as a whole, and the lints.
    fn finish<I: InstructionSet>(self, tree: Tree<'_, '_, I>) -> Vec<Diagnostic> {
        let Self { context, rules, .. } = self;
        if !context.options.is_syntax_only {
            machine::header::check_target(&context, &|| tree().map(requirements));
            // The ranges that are too long for an index are reported where they stand.
            rules.finish(&context, &|| tree()?.index().ok());
        }
        let mut found = context.findings.into_diagnostics();
        if context.options.runs_lints()
            && !found.iter().any(Diagnostic::is_error)
            && let Some(module) = tree()
        {
            found.extend(lint::lint(
                module,
                context.source.text.unwrap_or_default(),
                context.options,
            ));
        }
        found
    }
}
