//! What a piece of code touches, which tells whether it can move past other code.

use foldhash::{HashMap, HashSet};

use super::naming::stem;
use super::snippet::Snippet;
use crate::base::error::PtxParseError;
use crate::instruction::set::InstructionSet;
use crate::instruction::view::InstructionView;
use crate::instruction::view::control::{BranchTarget, Flow};
use crate::instruction::view::memory::Direction;
use crate::instruction::view::registers::Role;
use crate::lex::name::Name;
use crate::tree::statement::{Block, Guard, Statement};
use crate::tree::traversal::Step;
use crate::tree::variable::{Declarator, Extent};
use crate::vocabulary::memory::MemorySpace;

#[derive(Default)]
pub(super) struct Footprint {
    /// The names from outside that the code mentions, and those that it declares for later code.
    pub names: HashSet<Name>,
    /// Those of `names` that it writes or declares. A `.param` variable counts as a register.
    pub written: HashSet<Name>,
    /// Whether it declares a name outside any braces.
    pub declares: bool,
    /// Whether it has a label, a branch, a call or a way out of the function.
    pub has_control_flow: bool,
    pub writes_carry: bool,
    /// Whether it overwrites the carry flag, other than to pass on the carry that it took in.
    pub clobbers_carry: bool,
    uses_carry: bool,
    reads_memory: bool,
    has_side_effects: bool,
    /// Whether nothing may move past it, because the other fields do not tell all.
    is_fixed: bool,
}

/// The names that the code itself has declared in open braces.
#[derive(Default)]
struct Scopes<'a> {
    /// How often each name, or each prefix of a range, is declared.
    counts: HashMap<(&'a str, bool), usize>,
    open: Vec<Vec<(&'a str, bool)>>,
}

impl Scopes<'_> {
    fn has(&self, name: &Name) -> bool {
        let keys = [(name.as_str(), false), (stem(name.as_str()), true)];
        keys.iter().any(|key| self.counts.get(key).is_some_and(|&count| count > 0))
    }
}

/// Returns the name of a declarator, and whether it is the prefix of a range.
pub(super) fn key_of(declarator: &Declarator) -> (&str, bool) {
    (declarator.name.as_str(), matches!(declarator.extent, Extent::Parameterised(_)))
}

impl Footprint {
    /// Returns the footprint of a brace, past which names may mean other things.
    pub fn fixed() -> Self {
        Self { is_fixed: true, ..Self::default() }
    }

    pub fn of_snippet<I: InstructionSet>(code: &Snippet) -> Result<Self, PtxParseError> {
        Ok(Self::of(&Snippet::with_statements::<I>(code)?.1))
    }

    pub fn of<I: InstructionSet>(code: &Block<I>) -> Self {
        let (mut footprint, mut scopes) = (Self::default(), Scopes::default());
        let labels = HashSet::from_iter(code.flattened().filter_map(|statement| match statement {
            Statement::Label(label) => Some(&label.name),
            _ => None,
        }));
        for step in code.traverse() {
            match (step, scopes.open.last_mut()) {
                (Step::Enter(_), _) => scopes.open.push(Vec::new()),
                (Step::Leave, _) => {
                    for key in scopes.open.pop().unwrap_or_default() {
                        scopes.counts.entry(key).and_modify(|count| *count -= 1);
                    }
                }
                (Step::Statement(Statement::Variable(variable)), Some(scope)) => {
                    for key in variable.declarators.iter().map(key_of) {
                        scope.push(key);
                        *scopes.counts.entry(key).or_default() += 1;
                    }
                }
                (Step::Statement(statement), _) => {
                    let is_own = |name: &Name| scopes.has(name) || labels.contains(name);
                    footprint.add_statement(statement, &is_own);
                }
            }
        }
        footprint
    }

    /// Adds a statement that is no block. Names that pass `is_own` are of no concern to other code.
    pub fn add_statement<I: InstructionSet>(
        &mut self,
        statement: &Statement<I>,
        is_own: &dyn Fn(&Name) -> bool,
    ) {
        let mut declare = |name: &Name| {
            self.declares = true;
            self.names.insert(name.clone());
            self.written.insert(name.clone());
        };
        match statement {
            Statement::Instruction(it) => {
                self.add_instruction(it.guard.as_ref(), it.instruction.view(), is_own);
            }
            Statement::Variable(variable) => {
                variable.declarators.iter().for_each(|declarator| declare(&declarator.name));
                self.is_fixed |= variable.declarators.iter().any(|declarator| key_of(declarator).1);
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
        if let Some(role) = view.carry() {
            self.clobbers_carry |= flow == Flow::Call || (role == Role::Write && !self.uses_carry);
            self.writes_carry |= role != Role::Read;
            self.uses_carry = true;
        }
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
