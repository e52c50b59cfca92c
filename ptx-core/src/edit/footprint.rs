//! What a piece of code touches, which tells whether it can move past other code.

use foldhash::HashSet;

use super::naming::generated;
use super::snippet::{Snippet, SnippetParser};
use crate::base::error::PtxParseError;
use crate::instruction::set::InstructionSet;
use crate::instruction::view::control::{BranchTarget, Flow};
use crate::instruction::view::memory::Direction;
use crate::instruction::view::parts::InstructionView;
use crate::instruction::view::registers::Role;
use crate::lex::name::Name;
use crate::symbols::table::SymbolTable;
use crate::symbols::walk::{Node, Walk};
use crate::tree::function::{Function, Signature};
use crate::tree::statement::{Guard, Statement};
use crate::tree::variable::Extent;
use crate::vocabulary::memory::MemorySpace;

#[derive(Default)]
pub(super) struct Footprint {
    /// The names from outside that the code mentions.
    pub names: HashSet<Name>,
    /// Those that it writes, or declares for later code. A `.param` variable counts as a register.
    pub written: HashSet<Name>,
    /// Whether it declares a name outside any braces.
    pub declares: bool,
    /// Whether it has a label, a branch, a call or a way out of the function.
    pub has_control_flow: bool,
    pub writes_carry: bool,
    uses_carry: bool,
    reads_memory: bool,
    has_side_effects: bool,
    /// Whether nothing may move past it, because the other fields do not tell all.
    is_fixed: bool,
}

impl Footprint {
    /// Returns the footprint of a brace, past which names may mean other things.
    pub fn fixed() -> Self {
        Self { is_fixed: true, ..Self::default() }
    }

    pub fn of<I: InstructionSet>(
        parser: &SnippetParser<I>,
        code: &Snippet,
    ) -> Result<Self, PtxParseError> {
        // In a function of its own, the code declares every name that has a declaration.
        let mut function = Function::<I>::new(Signature::kernel(generated("$"), []));
        function.body = parser.statements(code.as_str())?;
        let (items, mut footprint) = ([function.into()], Self::default());
        let (mut walk, mut symbols) = (Walk::over(&items), SymbolTable::default());
        while let Some(node) = walk.advance(&mut symbols) {
            let is_own = |name: &Name| {
                symbols.resolve(name).is_some_and(|it| it.special_register().is_none())
            };
            match node {
                Node::Statement(Statement::Variable(_)) if symbols.depth() > 1 => {}
                Node::Statement(Statement::Block(_)) | Node::Item(_) => {}
                Node::Statement(statement) => footprint.add_statement(statement, &is_own),
            }
        }
        Ok(footprint)
    }

    /// Adds a statement that is no block. Names that pass `is_own` are of no concern to other code.
    pub fn add_statement<I: InstructionSet>(
        &mut self,
        statement: &Statement<I>,
        is_own: &dyn Fn(&Name) -> bool,
    ) {
        let mut declare = |name: &Name| {
            self.declares = true;
            self.written.insert(name.clone());
        };
        match statement {
            Statement::Instruction(it) => {
                self.add_instruction(it.guard.as_ref(), it.instruction.view(), is_own);
            }
            Statement::Variable(variable) => {
                variable.declarators.iter().for_each(|declarator| declare(&declarator.name));
                let mut extents = variable.declarators.iter().map(|declarator| &declarator.extent);
                self.is_fixed |= extents.any(|extent| matches!(extent, Extent::Parameterised(_)));
            }
            Statement::Label(label) => {
                declare(&label.name);
                self.has_control_flow = true;
            }
            Statement::CallPrototype(prototype) => declare(&prototype.label),
            Statement::CallTargets(list) => declare(&list.label),
            Statement::BranchTargets(list) => declare(&list.label),
            Statement::Loc(_) | Statement::LocIntermediate(_) => {}
            _ => self.is_fixed = true,
        }
    }

    fn add_instruction(
        &mut self,
        guard: Option<&Guard>,
        view: InstructionView<'_>,
        is_own: &dyn Fn(&Name) -> bool,
    ) {
        let mut add = |name: &Name, is_written: bool| {
            if !is_own(name) {
                self.names.insert(name.clone());
                self.written.extend(is_written.then(|| name.clone()));
            }
        };
        guard.iter().for_each(|guard| add(&guard.predicate, false));
        view.register_uses().iter().for_each(|used| add(used.name, used.is_written()));
        let (accesses, flow) = (view.memory_accesses(), view.flow());
        let mut passes_parameters = false;
        for access in &accesses {
            if access.space == MemorySpace::Param && flow == Flow::Next {
                passes_parameters = true;
                access
                    .address
                    .for_each_name(&mut |name| add(name, access.direction != Direction::Load));
            } else {
                self.reads_memory = true;
            }
        }
        if let Some(role) = view.carry() {
            self.writes_carry |= role != Role::Read;
            self.uses_carry = true;
        }
        if !view.is_described() {
            self.is_fixed = true;
            return;
        }
        self.has_control_flow |= flow != Flow::Next;
        self.has_side_effects |= flow != Flow::Branch && !passes_parameters && !view.is_removable();
        // The code at the other end of a jump may read any register.
        self.is_fixed |= match view.branch_target() {
            Some(BranchTarget::Label(label)) => !is_own(label),
            _ => matches!(flow, Flow::Branch | Flow::Return),
        };
    }

    /// Adds all that `other` touches.
    pub fn merge(&mut self, other: Self) {
        self.names.extend(other.names);
        self.written.extend(other.written);
        self.writes_carry |= other.writes_carry;
        self.uses_carry |= other.uses_carry;
        self.reads_memory |= other.reads_memory;
        self.has_side_effects |= other.has_side_effects;
        self.is_fixed |= other.is_fixed;
    }

    /// Returns whether this code and `other` do the same in either order.
    pub fn commutes_with(&self, other: &Self) -> bool {
        let disturbs = |one: &Self, other: &Self| {
            one.is_fixed
                || !one.written.is_disjoint(&other.names)
                || (one.writes_carry && other.uses_carry)
                || (one.has_side_effects && (other.has_side_effects || other.reads_memory))
        };
        !disturbs(self, other) && !disturbs(other, self)
    }
}
