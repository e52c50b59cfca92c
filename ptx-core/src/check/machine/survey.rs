//! The walk that gathers a `Program`.

use foldhash::HashMap;

use super::address_width::converted_space;
use super::instruction::BodyChecker;
use super::program::{Function, Program, Use, Variable};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::sorting::sort_distinct;
use crate::base::span::{Span, Spanned};
use crate::check::context::Context;
use crate::check::instruction::uniform;
use crate::instruction::set::InstructionSet;
use crate::instruction::view::InstructionView;
use crate::lex::name::Name;
use crate::operand::types::GeneralOperand;
use crate::symbols::mentions::{Mentions, Usage};
use crate::symbols::symbol::{Declaration, Symbol, SymbolId};
use crate::symbols::walk::{Node, Walk};
use crate::tree::debug::{DebugSymbol, Loc};
use crate::tree::function::{Alias, Pointee};
use crate::tree::module::{Item, Module};
use crate::tree::section::SectionEntry;
use crate::tree::statement::Statement;
use crate::tree::variable::{Attribute, Extent, Linkage};
use crate::vocabulary::memory::MemorySpace;
use crate::vocabulary::types::StateSpace;

pub(super) fn survey<'a, I: InstructionSet>(
    context: &mut Context<'a>,
    module: &'a Module<I>,
    is_relocatable: bool,
) -> Program<'a> {
    let mut survey = Survey { is_relocatable, ..Survey::default() };
    let (mut walk, mut mentions) = (Walk::new(module), Mentions::new(module));
    while let Some(node) = walk.advance(&mut context.symbols) {
        match node {
            Node::Statement(Statement::Instruction(statement)) => {
                context.statement = statement.span;
                survey.note_instruction(context, statement.instruction.view());
                continue;
            }
            Node::Statement(statement) => survey.note_statement(context, statement),
            Node::Item(item) => survey.note_item(context, item),
        }
        if let Node::Item(Item::Variable(_)) | Node::Statement(Statement::Variable(_)) = node {
            mentions.for_each(&node, &context.symbols, &mut |mention| {
                if let (Usage::Initializer, Some(symbol)) = (mention.usage, mention.symbol) {
                    survey.note_address(symbol, mention.within);
                }
            });
        }
    }
    for function in &mut survey.program.functions {
        sort_distinct(&mut function.reaches);
        sort_distinct(&mut function.variables);
    }
    survey.program
}

#[derive(Default)]
struct Survey<'a> {
    program: Program<'a>,
    is_relocatable: bool,
    indices: HashMap<SymbolId, usize>,
    /// The function whose body is being read.
    current: Option<usize>,
    body: BodyChecker,
    /// The last `.loc`, until an instruction follows it.
    loc: Option<&'a Loc>,
}

impl<'a> Survey<'a> {
    fn note_item<I>(&mut self, context: &mut Context<'a>, item: &'a Item<I>) {
        (context.statement, self.current) = (item.span(), None);
        self.note_declarations(context);
        match item {
            Item::Function(function) => {
                self.current = context.symbols.function().and_then(|symbol| self.index_of(symbol));
                let mut parameters = function.signature.parameters.iter();
                let pointer =
                    parameters.find(|each| each.pointee == Some(Pointee::Space(StateSpace::Const)));
                self.program.constant_pointer =
                    self.program.constant_pointer.or(pointer.map(|each| each.span));
                (self.body, self.loc) = (BodyChecker::default(), None);
                if let Some(current) = self.current {
                    let entry = &mut self.program.functions[current];
                    (entry.signature, entry.is_defined) = (&function.signature, true);
                }
            }
            Item::Alias(alias) => self.note_alias(context, alias),
            Item::Section(section) => {
                let labels = section.entries.iter().filter_map(|entry| match entry {
                    SectionEntry::Label(label) => Some(&label.name),
                    _ => None,
                });
                self.program.section_labels.extend(labels);
            }
            _ => {}
        }
    }

    fn note_statement<I>(&mut self, context: &mut Context<'a>, statement: &'a Statement<I>) {
        context.statement = statement.span();
        match statement {
            Statement::Loc(loc) => self.loc = Some(loc),
            Statement::Alias(alias) => self.note_alias(context, alias),
            Statement::Pragma(pragma) => {
                let spills =
                    pragma.strings.iter().any(|hint| hint.as_str() == "enable_smem_spilling");
                if let Some(current) = self.current.filter(|_| spills) {
                    self.program.functions[current].shared_spilling = Some(pragma.span);
                }
            }
            Statement::Target(target) if target.architecture().is_some() => {
                self.program.last_target = Some(target);
            }
            _ => self.note_declarations(context),
        }
    }

    fn note_declarations(&mut self, context: &mut Context<'a>) {
        let mut unified = None;
        for symbol in context.symbols.declared() {
            let attributes = match symbol.declaration() {
                Declaration::Function(signature) => {
                    if let Some(index) = self.index_of(symbol) {
                        self.program.functions[index].is_extern |=
                            signature.linkage == Some(Linkage::Extern);
                    }
                    signature.attribute.as_slice()
                }
                Declaration::Variable(declaration, declarator) => {
                    if matches!(declaration.space, StateSpace::Reg | StateSpace::Local) {
                        let is_unscoped = context.symbols.depth() == 0;
                        let first = &mut self.program.unscoped_variable;
                        *first = first.or(is_unscoped.then_some(declarator.span));
                    } else if !matches!(declarator.extent, Extent::Parameterised(_)) {
                        // Of `name<N>`, only the variables that are named take room.
                        self.note_variable(symbol);
                    }
                    &declaration.attributes
                }
                _ => continue,
            };
            if attributes.iter().any(|attribute| matches!(attribute, Attribute::Unified(..))) {
                unified = Some(context.statement);
            }
        }
        if let Some(span) = unified.filter(|_| !self.is_relocatable) {
            let message = "`.unified` is only for relocatable code";
            let error =
                Diagnostic::error(Code::Unsupported, context.find_in(span, ".unified"), message);
            context.report(error.with_help(super::linking::RELOCATABLE_HELP));
        }
    }

    fn note_variable(&mut self, symbol: Symbol<'a>) {
        let Declaration::Variable(declaration, declarator) = symbol.declaration() else { return };
        if !matches!(declaration.space, StateSpace::Shared | StateSpace::Const | StateSpace::Global)
        {
            return;
        }
        let variable = Variable { declaration, declarator };
        let known = self.program.variables.entry(symbol.id()).or_insert(variable);
        if declaration.linkage != Some(Linkage::Extern) {
            *known = variable;
        }
        if let Some(current) = self.current {
            self.program.functions[current].variables.push(symbol.id());
        }
    }

    /// The index of a kernel or function, which is added if it is new.
    fn index_of(&mut self, symbol: Symbol<'a>) -> Option<usize> {
        let Declaration::Function(signature) = symbol.declaration() else { return None };
        let functions = &mut self.program.functions;
        Some(*self.indices.entry(symbol.id()).or_insert_with(|| {
            functions.push(Function::new(signature));
            functions.len() - 1
        }))
    }

    fn note_alias(&mut self, context: &Context<'a>, alias: &Alias) {
        let mut index = |name: &Name| self.index_of(context.symbols.resolve(name)?);
        if let (Some(alias), Some(aliasee)) = (index(&alias.alias), index(&alias.aliasee)) {
            self.program.functions[alias].is_defined = true;
            self.program.functions[alias].reaches.push(aliasee);
        }
    }

    /// Notes that the address of `symbol` is taken, and returns its index if it is a `.func`.
    fn note_address(&mut self, symbol: Symbol<'a>, span: Span) -> Option<usize> {
        let index = self.index_of(symbol)?;
        let function = &mut self.program.functions[index];
        let is_first = function.first_address.is_none();
        function.first_address.get_or_insert(span);
        // A kernel's address serves to launch it, with resources of its own.
        if function.signature.is_kernel() {
            return None;
        }
        self.program.address_taken.extend(is_first.then_some(index));
        Some(index)
    }

    fn note_instruction(&mut self, context: &mut Context<'a>, view: InstructionView<'a>) {
        let Some(current) = self.current else { return };
        let statement = context.statement;
        match view.call() {
            Some(call) => {
                let resolve =
                    |operand: &'a GeneralOperand| context.symbols.resolve(operand.as_name()?);
                let callee = resolve(call.callee).and_then(|symbol| self.index_of(symbol));
                let prototype = call.prototype.and_then(resolve).map(|each| each.declaration());
                let caller = &mut self.program.functions[current];
                if let Some(Declaration::CallPrototype(prototype)) = prototype {
                    let all = prototype.returns.iter().chain(&prototype.parameters);
                    caller.prototype_parameters.extend(all.take(call.arguments.len() + 1));
                }
                match callee {
                    Some(callee) => {
                        caller.reaches.push(callee);
                        self.program.functions[callee].first_call.get_or_insert(statement);
                    }
                    None => _ = caller.first_indirect_call.get_or_insert(statement),
                }
                self.body.note_call(context, &call, &mut self.program.functions[current].faults);
            }
            None => {
                for value in view.values() {
                    value.for_each_name(&mut |name| self.note_name(context, current, name));
                }
                if converted_space(view) == Some(MemorySpace::Const) {
                    self.program.constant_conversion.get_or_insert(statement);
                }
                self.body.check(context, view, &mut self.program.functions[current].faults);
            }
        }

        let function = &mut self.program.functions[current];
        for name in view.with_facts(|facts| uniform::modifiers(&facts)).unwrap_or_default() {
            if function.uniform.iter().all(|known| known.name != name) {
                function.uniform.push(Use { name, statement });
            }
        }
        if let Some(loc) = self.loc.take()
            && let Some(inlining) = &loc.inlining
            && let DebugSymbol::Name(name) = &inlining.function_name
        {
            function.inlined_names.push((name, loc.span));
        }
    }

    fn note_name(&mut self, context: &Context<'a>, current: usize, name: &Name) {
        let Some(symbol) = context.symbols.resolve(name).filter(|each| !each.is_register()) else {
            return;
        };
        self.note_variable(symbol);
        let taken = self.note_address(symbol, context.statement);
        self.program.functions[current].reaches.extend(taken);
    }
}
