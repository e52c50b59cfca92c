//! What threads agree on in the results of one instruction, given what they agree on in its operands.

use super::assumptions::Assumptions;
use super::bits::Bits;
use super::level::Uniform;
use super::special::SpecialRegisters;
use crate::analysis::body::Body;
use crate::analysis::formulas::Formulas;
use crate::analysis::ssa::Ssa;
use crate::instruction::view::control::Convergence;
use crate::instruction::view::formula::{Formula, Primitive};
use crate::instruction::view::parts::InstructionView;
use crate::instruction::view::registers::Role;
use crate::lex::name::Name;
use crate::operand::types::GeneralOperand;
use crate::symbols::resolved::ids::StatementId;
use crate::symbols::resolved::names::BoundName;
use crate::symbols::symbol::SymbolKind;
use crate::vocabulary::arithmetic::Comparison;
use crate::vocabulary::memory::MemorySpace;
use crate::vocabulary::types::StateSpace;

/// Computes the results of a function's instructions.
pub(super) struct Results<'b> {
    body: &'b Body<'b>,
    ssa: &'b Ssa,
    formulas: Formulas<'b>,
    special: SpecialRegisters,
    /// For each head, its [`limit_of`].
    limits: Vec<Uniform>,
    /// What is known of each value so far.
    pub values: Vec<Option<Bits>>,
}

/// Returns the widest group of threads in which equal operands give an instruction equal results.
pub(crate) fn limit_of(view: InstructionView<'_>, has_uniform_loads: bool) -> Uniform {
    // Without operands, as `stacksave` is, an instruction can only read the thread's own state.
    let has_inputs = || view.operands().iter().any(|operand| operand.role != Role::Write);
    if !view.is_pure() || view.convergence() != Convergence::Independent || !has_inputs() {
        return Uniform::Unknown;
    }
    let loads = view.memory_accesses();
    let of_load = |space| match space {
        MemorySpace::Const | MemorySpace::Param => Uniform::Grid,
        MemorySpace::Global if has_uniform_loads || view.has_modifier(".nc") => Uniform::Grid,
        MemorySpace::Generic | MemorySpace::Shared | MemorySpace::SharedCluster
            if has_uniform_loads =>
        {
            Uniform::Block
        }
        _ => Uniform::Unknown,
    };
    // An address in shared memory may tell which block of the cluster it is in.
    let of_address = match view.state_space() {
        Some(MemorySpace::Local) => Uniform::Unknown,
        Some(MemorySpace::Shared | MemorySpace::SharedCluster) => Uniform::Block,
        _ => Uniform::Grid,
    };
    loads.iter().fold(of_address, |limit, load| limit.min(of_load(load.space)))
}

/// Returns who agrees on the address of a variable, parameter or function.
pub(crate) fn level_of_address(body: &Body<'_>, name: BoundName<'_>) -> Uniform {
    match name.kind() {
        Some(SymbolKind::Variable) => match body.symbol(name).and_then(|symbol| symbol.space()) {
            Some(StateSpace::Global | StateSpace::Const) => Uniform::Grid,
            Some(StateSpace::Shared) => Uniform::Block,
            _ => Uniform::Unknown,
        },
        Some(SymbolKind::FunctionParameter | SymbolKind::ReturnParameter) | None => {
            Uniform::Unknown
        }
        Some(_) => Uniform::Grid,
    }
}

impl<'b> Results<'b> {
    pub fn new(body: &'b Body<'b>, ssa: &'b Ssa, assumptions: Assumptions) -> Self {
        let limit = |&head| limit_of(head, assumptions.has_uniform_loads);
        Self {
            body,
            ssa,
            formulas: Formulas::new(body),
            special: SpecialRegisters::new(body.signature, assumptions.shape),
            limits: body.heads().iter().map(limit).collect(),
            values: vec![None; ssa.count()],
        }
    }

    /// Returns what is known of the instruction's first write, and of each further one.
    pub fn of(&self, id: StatementId) -> [Bits; 2] {
        let formula = self.formulas.get(id);
        if let Some(formula) = &formula
            && let Some([first, others]) = self.by_formula(id, formula)
        {
            // Unless the first result is one of the function's registers, the first write is another result.
            let name = formula.result.operand.as_name();
            let bound = name.and_then(|name| self.body.function().bound_in(id, name));
            let is_whole = bound.is_some_and(|bound| bound.register().is_some());
            return [if is_whole { first.as_type(formula.result.type_) } else { others }, others];
        }
        let limit = self.body.head_of(id).map_or(Uniform::Unknown, |head| self.limits[head]);
        [Bits::opaque(if limit == Uniform::Unknown {
            limit
        } else {
            limit.min(self.of_inputs(id))
        }); 2]
    }

    /// Returns who agrees on an instruction's guard.
    pub fn of_guard(&self, id: StatementId) -> Uniform {
        let function = self.body.function();
        let guard = function.guard_at(id.index).and_then(|_| function.names(id).next());
        guard.map_or(Uniform::Grid, |guard| self.named(id, guard, None).level())
    }

    /// Returns who agrees on all that an instruction reads, but for its guard.
    pub fn of_inputs(&self, id: StatementId) -> Uniform {
        let function = self.body.function();
        let mut level = Uniform::Grid;
        let has_guard =
            function.guard_at(id.index).is_some() && function.predicate_at(id.index).is_some();
        for read in self.ssa.reads(id).iter().skip(has_guard.into()) {
            level = level.min(self.values[read.1.index()].map_or(Uniform::Unknown, Bits::level));
        }
        for name in function.names(id).filter(|name| name.register().is_none()) {
            level = level.min(self.named(id, name, None).level());
        }
        level
    }

    fn named(&self, id: StatementId, name: BoundName<'_>, component: Option<usize>) -> Bits {
        if let Some(register) = name.register() {
            return self.values[self.ssa.read(id, register).index()].unwrap_or(Bits::UNKNOWN);
        }
        match name.special_register() {
            Some(register) => self.special.get(register, component),
            None => Bits::opaque(level_of_address(self.body, name)),
        }
    }

    fn operand(&self, id: StatementId, operand: &GeneralOperand) -> Bits {
        let bound = |name: &Name| self.body.function().bound_in(id, name);
        let plain = |name| bound(name).map_or(Bits::UNKNOWN, |name| self.named(id, name, None));
        match operand {
            GeneralOperand::Name(name) => return plain(name),
            GeneralOperand::Constant(constant) => {
                if let Some(value) = constant.as_i64() {
                    return Bits::constant(value as u64);
                }
            }
            GeneralOperand::Selected(part) => {
                if let Some(name) = bound(&part.name).filter(|name| name.register().is_none()) {
                    return self.named(id, name, part.component());
                }
            }
            _ => {}
        }
        let mut level = Uniform::Grid;
        operand.for_each_name(&mut |name| level = level.min(plain(name).level()));
        Bits::opaque(level)
    }

    /// Applies a formula bit by bit. Returns `None` where only the general rule for the head applies.
    fn by_formula(&self, id: StatementId, formula: &Formula<'_>) -> Option<[Bits; 2]> {
        let mut inputs = [Bits::constant(0); Primitive::MOST_INPUTS];
        for (input, term) in inputs.iter_mut().zip(formula.inputs()) {
            *input = match term.constant() {
                Some(value) => Bits::constant(value),
                None => self.operand(id, term.operand),
            }
            .as_type(term.type_);
        }
        let ([a, b, c], type_) = (inputs, formula.inputs()[0].type_);
        let result = match formula.primitive {
            Primitive::Copy => a,
            Primitive::Negate => Bits::constant(0).minus(a),
            Primitive::Add => a.plus(b),
            Primitive::Subtract => a.minus(b),
            Primitive::Multiply => a.times(b),
            Primitive::MultiplyAdd => a.times(b).plus(c),
            Primitive::Divide => a.divided_by(b),
            Primitive::Remainder => a.remainder(b),
            Primitive::Min | Primitive::Max => a.either(b).limited_to(a.mixed(b).level()),
            Primitive::ShiftLeft => a.shifted_left(b),
            Primitive::ShiftRight => a.shifted_right(b, type_),
            Primitive::Not => !a,
            Primitive::And => a & b,
            Primitive::Or => a | b,
            Primitive::Xor => a ^ b,
            Primitive::Extract => {
                let (start, length) = (b.as_constant()? & 0xFF, c.as_constant()? & 0xFF);
                let unused = Bits::constant(64 - length.min(64));
                let field = a.shifted_right(Bits::constant(start), type_);
                field.shifted_left(unused).shifted_right(unused, type_)
            }
            Primitive::Select => a.either(b).limited_to(c.level()),
            Primitive::Compare => {
                let holds = match formula.comparison? {
                    Comparison::Eq => a.is_equal(b),
                    Comparison::Ne => !a.is_equal(b),
                    Comparison::Lt | Comparison::Lo => a.is_less(b),
                    Comparison::Ge | Comparison::Hs => !a.is_less(b),
                    Comparison::Gt | Comparison::Hi => b.is_less(a),
                    Comparison::Le | Comparison::Ls => !b.is_less(a),
                    _ => return None,
                };
                return Some([holds, Bits::opaque(holds.level())]);
            }
            _ => return self.across_threads(id, formula.primitive, inputs),
        };
        Some([result, Bits::opaque(a.mixed(b).level().min(c.level()))])
    }

    fn across_threads(
        &self,
        id: StatementId,
        primitive: Primitive,
        [a, lane, clamp]: [Bits; 3],
    ) -> Option<[Bits; 2]> {
        let view = self.body.instruction(id)?;
        // Lanes that name different masks get different results.
        let has_one_mask = || {
            view.member_mask().is_some_and(|mask| self.operand(id, mask).level() >= Uniform::Warp)
        };
        // These bits of a shuffle's last operand hold its highest lane and split the warp into segments.
        let picks_one_lane = (clamp & Bits::constant(0x1F1F)).as_constant() == Some(31)
            && (lane & Bits::constant(31)).level() >= Uniform::Warp;
        Some(match primitive {
            Primitive::Reduce if view.convergence() == Convergence::Cta => {
                let is_counted = view.thread_count().is_some();
                [Bits::opaque(if is_counted { Uniform::Warp } else { Uniform::Block }); 2]
            }
            Primitive::Reduce if has_one_mask() => [Bits::opaque(Uniform::Warp); 2],
            Primitive::Elect if has_one_mask() => [Bits::opaque(Uniform::Warp), Bits::UNKNOWN],
            Primitive::Broadcast if picks_one_lane && has_one_mask() => {
                [a.broadcast(), Bits::UNKNOWN]
            }
            Primitive::Broadcast | Primitive::Shuffle if has_one_mask() => [a, Bits::UNKNOWN],
            _ => return None,
        })
    }
}
