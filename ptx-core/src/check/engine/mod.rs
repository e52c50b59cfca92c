//! The one driver: it walks over trees, outlines and fragments, and hands each node to the rules.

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
use crate::vocabulary::target::Version;

pub(super) fn check_tree<I: InstructionSet>(
    module: &Module<I>,
    options: &CheckOptions,
) -> Vec<Diagnostic> {
    let mut checker = Checker::new(&module.header, Source::new::<I>(None), options);
    grammar::check_spelling(&checker.context, &module.header);
    if !options.is_syntax_only {
        checker.check_header(&|| Some(module));
    }
    checker.walk(&module.items, |checker, _, node| {
        grammar::check_node(&checker.context, node);
        if !options.is_syntax_only {
            checker.check_node(node);
        }
        Some(())
    });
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
    checker.check_items(&module.items);
    let gathered = checker.context.findings.requirements;
    gathered.map_or_else(|| Requirements::new(I::scope()), RefCell::into_inner)
}

/// Gives the whole module, unless it has a syntax error. It may have to parse, so it is asked at need.
type Tree<'f, 'm, I> = &'f dyn Fn() -> Option<&'m Module<I>>;

/// A check that is under way.
pub(super) struct Checker<'a> {
    pub context: Context<'a>,
    pub rules: Rules<'a>,
}

impl<'a> Checker<'a> {
    pub fn new(header: &'a Header, source: Source<'a>, options: &'a CheckOptions) -> Self {
        Self { context: Context::new(header, source, options), rules: Rules::default() }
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

    /// Calls `visit` at each node. It gives nothing if `visit` does, or if there are too many errors.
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

    fn check_items<I: InstructionSet>(&mut self, items: &'a [Item<I>]) {
        self.walk(items, |checker, _, node| {
            checker.check_node(node);
            Some(())
        });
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
                let context = &mut self.context;
                (context.statement, context.function) = match item {
                    Item::Function(it) => (it.signature.span, Some(&it.signature)),
                    _ => (item.span(), None),
                };
                context.findings.undeclared.take();
                self.rules.check_item(context, item);
            }
        }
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
        let Self { context, rules } = self;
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
