//! A statement's instructions as a flat list, with numbers for their registers and labels.

use foldhash::HashMap;

use crate::base::span::Span;
use crate::instruction::set::InstructionSet;
use crate::instruction::view::parts::InstructionView;
use crate::instruction::view::summary::RegisterUse;
use crate::lex::name::Name;
use crate::source::inline::assembly::{Assembly, Mode, Operand, Value};
use crate::source::inline::scopes::without_number;
use crate::tree::statement::Statement;
use crate::tree::variable::{Declarator, Extent, VariableDeclaration};
use crate::vocabulary::types::{ScalarType, StateSpace};

#[derive(Default)]
pub(super) struct Listing<'a> {
    pub steps: Vec<Step<'a>>,
    /// The operands of the statement by their numbers, and then every other name that is used.
    pub registers: Vec<Register<'a>>,
    /// The labels and variables outside all braces, with their places.
    pub unscoped: Vec<(&'a Name, Span)>,
    /// Whether it declares a variable that is no register.
    pub declares_memory: bool,
}

/// One instruction. Registers go by their index in the listing.
pub(super) struct Step<'a> {
    pub view: InstructionView<'a>,
    /// The offset of the guard, or else of the opcode.
    pub start: usize,
    /// The predicate, and the value with which the instruction runs.
    pub guard: Option<(usize, bool)>,
    pub uses: Vec<(usize, RegisterUse<'a>)>,
}

#[derive(Clone, Copy)]
pub(super) struct Register<'a> {
    /// It is empty for an operand that no instruction names.
    pub name: &'a str,
    pub kind: Kind,
    pub is_predicate: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Operand(Mode),
    /// A register that the statement declares.
    Temporary,
    /// A label, with the index of the step after it.
    Label(usize),
    /// A variable, a special register, or what another statement declares.
    Other,
}

impl Step<'_> {
    /// Returns the registers that the guard and the operands are known to read.
    pub fn reads(&self) -> impl Iterator<Item = usize> {
        let read = self.uses.iter().filter(|(_, used)| used.is_read() && !used.is_assumed);
        self.guard.map(|(predicate, _)| predicate).into_iter().chain(read.map(|used| used.0))
    }

    /// Ends the sentence "it does not run when…".
    pub fn why_skipped(&self) -> &'static str {
        if self.guard.is_some() { "this guard is false" } else { "a branch skips this" }
    }

    /// Returns the register that `name` means among the operands.
    pub fn register_named(&self, name: &Name) -> Option<usize> {
        self.uses.iter().find(|(_, used)| used.name == name).map(|used| used.0)
    }

    /// Returns the registers that the instruction may write.
    pub fn writes(&self) -> impl Iterator<Item = usize> {
        self.uses.iter().filter(|(_, used)| used.is_written()).map(|used| used.0)
    }
}

impl<'a> Listing<'a> {
    pub fn new<I: InstructionSet>(
        statements: &'a [Statement<I>],
        operands: &[Operand<'_>],
    ) -> Self {
        let mut builder = Builder { operands: operands.len(), ..Builder::default() };
        for Operand { value, mode, .. } in operands {
            let is_register = matches!(value, Value::Register(_));
            let kind = if is_register { Kind::Operand(*mode) } else { Kind::Other };
            builder.add("", kind, *value == Value::Register(ScalarType::Pred));
        }
        builder.block(statements);
        builder.listing
    }
}

#[derive(Default)]
struct Builder<'a> {
    listing: Listing<'a>,
    operands: usize,
    /// The names of each open block, innermost last.
    scopes: Vec<Scope<'a>>,
}

#[derive(Default)]
struct Scope<'a> {
    names: HashMap<&'a [u8], usize>,
    /// The prefix of each range of registers, and whether they are predicates.
    ranges: HashMap<&'a [u8], bool>,
}

impl<'a> Builder<'a> {
    fn add(&mut self, name: &'a str, kind: Kind, is_predicate: bool) -> usize {
        self.listing.registers.push(Register { name, kind, is_predicate });
        self.listing.registers.len() - 1
    }

    fn declare(&mut self, level: usize, name: &'a Name, kind: Kind, is_predicate: bool) -> usize {
        let index = self.add(name.as_str(), kind, is_predicate);
        self.scopes[level].names.insert(name.as_bytes(), index);
        index
    }

    fn resolve(&mut self, name: &'a Name) -> usize {
        if let Some(index) = Assembly::index_of(name.as_bytes()).filter(|&it| it < self.operands) {
            self.listing.registers[index].name = name.as_str();
            return index;
        }
        for (level, scope) in self.scopes.iter().enumerate().rev() {
            if let Some(&index) = scope.names.get(name.as_bytes()) {
                return index;
            }
            if let Some(&is_predicate) = scope.ranges.get(without_number(name.as_bytes())) {
                return self.declare(level, name, Kind::Temporary, is_predicate);
            }
        }
        self.declare(0, name, Kind::Other, false)
    }

    fn block<I: InstructionSet>(&mut self, statements: &'a [Statement<I>]) {
        let level = self.scopes.len();
        self.scopes.push(Scope::default());
        // A branch may come before its label.
        for statement in statements {
            if let Statement::Label(label) = statement {
                self.declare(level, &label.name, Kind::Other, false);
            }
        }
        for statement in statements {
            match statement {
                Statement::Instruction(it) => {
                    let guard =
                        it.guard.as_ref().map(|it| (self.resolve(&it.predicate), !it.negated));
                    let view = it.instruction.view();
                    let uses = view.register_uses().into_iter();
                    let uses = uses.map(|used| (self.resolve(used.name), used)).collect();
                    self.listing.steps.push(Step { view, start: it.span.start(), guard, uses });
                }
                Statement::Label(label) => {
                    let index = self.resolve(&label.name);
                    self.listing.registers[index].kind = Kind::Label(self.listing.steps.len());
                    self.listing.unscoped.extend((level == 0).then_some((&label.name, label.span)));
                }
                Statement::Variable(variable) => self.variables(variable, level),
                Statement::Block(block) => self.block(&block.statements),
                _ => {}
            }
        }
        self.scopes.pop();
    }

    fn variables(&mut self, all: &'a VariableDeclaration, level: usize) {
        let (is_register, is_predicate) =
            (all.space == StateSpace::Reg, all.type_ == ScalarType::Pred);
        self.listing.declares_memory |= !is_register;
        for Declarator { name, extent, span, .. } in &all.declarators {
            if is_register && matches!(extent, Extent::Parameterised(_)) {
                self.scopes[level].ranges.insert(name.as_bytes(), is_predicate);
            } else {
                let kind = if is_register { Kind::Temporary } else { Kind::Other };
                self.declare(level, name, kind, is_predicate);
            }
            self.listing
                .unscoped
                .extend((level == 0 && all.linkage.is_none()).then_some((name, *span)));
        }
    }
}
