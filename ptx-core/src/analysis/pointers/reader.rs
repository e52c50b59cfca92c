//! The facts about an instruction's operands and results, given those about its registers.

use std::cell::RefCell;

use super::arithmetic::Step;
use super::bases::{Base, Bases};
use super::fact::{BaseId, Fact, Kind};
use super::number::Number;
use crate::analysis::body::Body;
use crate::analysis::formulas::Formulas;
use crate::analysis::reflect::launch::LaunchBounds;
use crate::instruction::rules::meaning::Meaning;
use crate::instruction::view::formula::{Formula, Primitive};
use crate::instruction::view::memory::MemoryAccess;
use crate::instruction::view::operand_ref::OperandRef;
use crate::instruction::view::parts::InstructionView;
use crate::instruction::view::registers::Role;
use crate::lex::name::Name;
use crate::operand::types::{AddressOperand, ArrayElement, GeneralOperand};
use crate::symbols::resolved::ids::{RegisterId, StatementId};
use crate::symbols::resolved::names::BoundName;
use crate::symbols::symbol::SymbolKind;
use crate::vocabulary::data_type::DataType;
use crate::vocabulary::memory::MemorySpace;
use crate::vocabulary::special_register::SpecialRegister;

/// The most threads that a block has along each axis.
const MOST_THREADS: [u32; 3] = [1024, 1024, 64];

/// What the analysis needs to know of a function, whatever its registers hold.
pub(crate) struct Reader<'b> {
    pub body: &'b Body<'b>,
    pub formulas: Formulas<'b>,
    pub address_bits: u32,
    pub bounds: LaunchBounds,
    /// For each head that is a plain load of an address from a parameter, its result and its address.
    argument_loads: Vec<Option<[&'static str; 2]>>,
    bases: RefCell<Bases<'b>>,
}

/// An instruction, with what its registers hold.
pub(crate) struct Site<'s, 'b> {
    pub reader: &'s Reader<'b>,
    pub statement: StatementId,
    pub registers: &'s dyn Fn(RegisterId) -> Fact,
    /// The `%tid` of the one thread that is meant, which is in the first block. `None` means any thread.
    pub thread: Option<[u32; 3]>,
}

impl<'b> Reader<'b> {
    pub fn new(body: &'b Body<'b>) -> Self {
        let address_bits = body.header.address_size.map_or(32, |size| size.bits());
        let mut argument_loads = Vec::new();
        for head in body.heads() {
            let is_candidate = head.state_space() == Some(MemorySpace::Param)
                && head.data_type().is_some_and(|type_| type_.bits() == address_bits);
            argument_loads.push(if is_candidate { plain_load(*head) } else { None });
        }
        let (formulas, bounds) = (Formulas::new(body), LaunchBounds::of(body.signature));
        Self { body, formulas, address_bits, bounds, argument_loads, bases: RefCell::default() }
    }

    pub fn base(&self, id: BaseId) -> Base<'b> {
        self.bases.borrow().list[id.index as usize].clone()
    }

    /// Returns whether anything can be learnt of an instruction's results from its inputs.
    pub fn follows(&self, statement: StatementId) -> bool {
        self.formulas.get(statement).is_some() || self.argument_load(statement).is_some()
    }

    fn argument_load(&self, statement: StatementId) -> Option<[&'static str; 2]> {
        self.argument_loads[self.body.head_of(statement)?]
    }

    /// Returns what a name in a statement refers to.
    pub fn bind(&self, statement: StatementId, name: &Name) -> Option<BoundName<'b>> {
        self.body.function().bound_in(statement, name)
    }
}

impl Site<'_, '_> {
    /// Returns whether the instruction's guard lets it run, if that is known.
    pub fn runs(&self) -> Option<bool> {
        let function = self.reader.body.function();
        let Some(wanted) = function.guard_at(self.statement.index) else { return Some(true) };
        let predicate = function.names(self.statement).next()?.register()?;
        Some((self.registers)(predicate).truth()? == wanted)
    }

    /// Returns what the instruction writes to `register`, if it runs.
    pub fn result(&self, register: RegisterId) -> Fact {
        let is_it = |operand: &GeneralOperand| {
            let bound = operand.as_name().and_then(|name| self.reader.bind(self.statement, name));
            bound.is_some_and(|bound| bound.register() == Some(register))
        };
        let found = match self.reader.formulas.get(self.statement) {
            Some(formula) => is_it(formula.result.operand).then(|| self.computed(&formula)),
            None => self.argument(&is_it),
        };
        found.unwrap_or(Fact::UNKNOWN)
    }

    fn computed(&self, formula: &Formula<'_>) -> Fact {
        let (index, address_bits) = (self.statement.index, self.reader.address_bits);
        Step { formula, index, address_bits }.result(self.inputs(formula))
    }

    pub fn inputs(&self, formula: &Formula<'_>) -> [Fact; Primitive::MOST_INPUTS] {
        let mut inputs = [Fact::UNKNOWN; Primitive::MOST_INPUTS];
        for (input, term) in inputs.iter_mut().zip(formula.inputs()) {
            *input =
                term.constant().map_or_else(|| self.operand(term.operand), |it| exactly(it as i64));
        }
        if formula.primitive == Primitive::Peer && formula.space == MemorySpace::Generic {
            self.make_generic_if_named(
                OperandRef::General(formula.inputs()[0].operand),
                &mut inputs[0],
            );
        } else if let Kind::Address(address) = &mut inputs[0].kind
            && address.space == Some(MemorySpace::Param)
            && let Some(base) = address.base
            && self.reader.base(base).symbol.kind() != SymbolKind::KernelParameter
        {
            // Taking the address of a function's parameter puts that on the stack.
            address.space = Some(MemorySpace::Local);
        }
        inputs
    }

    /// Returns the pointer that the instruction loads from a kernel's parameter into the operand that `is_it`.
    fn argument(&self, is_it: &dyn Fn(&GeneralOperand) -> bool) -> Option<Fact> {
        let [result, source] = self.reader.argument_load(self.statement)?;
        let view = self.reader.body.instruction(self.statement)?;
        let results = view.operand(result)?.as_general()?.elements();
        let position = results
            .iter()
            .position(is_it)
            .filter(|_| results.len() == view.vector_length() as usize)?;
        let parameter = *self.value(view.operand(source)?).address()?;
        let (start, end) = parameter.offset.bounds(DataType::S32);
        let offset = u64::try_from(start).ok().filter(|_| start == end)?;
        let offset = offset + position as u64 * u64::from(self.reader.address_bits / 8);
        let fact = self.reader.bases.borrow_mut().argument(parameter.base?, offset)?;
        Some(Fact { width: self.reader.address_bits, ..fact })
    }

    /// Returns the address of one of the instruction's accesses.
    pub fn address(&self, access: &MemoryAccess<'_>) -> Fact {
        let mut fact = self.value(access.address);
        if access.space == MemorySpace::Generic {
            self.make_generic_if_named(access.address, &mut fact);
        }
        fact.value.low = fact.value.low.lowest(fact.width);
        fact
    }

    /// Where a generic address is expected, the name of a variable stands for its generic address.
    fn make_generic_if_named(&self, operand: OperandRef<'_>, fact: &mut Fact) {
        let bound = operand.first_name().and_then(|name| self.reader.bind(self.statement, name));
        if let (Kind::Address(address), Some(None)) =
            (&mut fact.kind, bound.map(BoundName::register))
        {
            address.is_generic = Some(true);
        }
    }

    pub fn value(&self, operand: OperandRef<'_>) -> Fact {
        match operand {
            OperandRef::General(operand) => self.operand(operand),
            OperandRef::Number(value) => exactly(value),
            OperandRef::Address(AddressOperand::Absolute(value)) => exactly(*value),
            OperandRef::Address(AddressOperand::Bare(operand)) => self.operand(operand),
            OperandRef::Address(AddressOperand::Element(element)) => self.element(element),
            OperandRef::Address(AddressOperand::Based(based)) => {
                self.name(&based.base, None).moved(Number::exactly(based.offset))
            }
            OperandRef::List(_) => Fact::UNKNOWN,
        }
    }

    fn operand(&self, operand: &GeneralOperand) -> Fact {
        match operand {
            GeneralOperand::Name(name) => self.name(name, None),
            GeneralOperand::Constant(constant) => constant.as_i64().map_or(Fact::UNKNOWN, exactly),
            GeneralOperand::Offset(sum) => {
                self.name(&sum.base, None).moved(Number::exactly(sum.offset))
            }
            GeneralOperand::Element(element) => self.element(element),
            GeneralOperand::Selected(part) => {
                part.component().map_or(Fact::UNKNOWN, |axis| self.name(&part.name, Some(axis)))
            }
            _ => Fact::UNKNOWN,
        }
    }

    fn name(&self, name: &Name, component: Option<usize>) -> Fact {
        let Some(bound) = self.reader.bind(self.statement, name) else { return Fact::UNKNOWN };
        let found = match (bound.register(), bound.kind()) {
            (_, Some(SymbolKind::SpecialRegister)) => {
                bound.special_register().map(|it| self.special(it, component))
            }
            _ if component.is_some() => None,
            (Some(register), _) => Some((self.registers)(register)),
            (None, _) => self.reader.bases.borrow_mut().variable(self.reader.body, bound),
        };
        found.unwrap_or(Fact::UNKNOWN)
    }

    fn element(&self, element: &ArrayElement) -> Fact {
        let array = self.name(&element.array, None);
        let is_variable = self
            .reader
            .bind(self.statement, &element.array)
            .is_some_and(|it| it.register().is_none());
        let Some(base) = array.address().and_then(|address| address.base).filter(|_| is_variable)
        else {
            return Fact::UNKNOWN;
        };
        let index = element.index.as_ref().map_or(Number::exactly(element.offset), |_| Number::ANY);
        array.moved(index.multiply(Number::exactly(self.reader.base(base).stride.into())))
    }

    fn special(&self, register: SpecialRegister, component: Option<usize>) -> Fact {
        let LaunchBounds { required_threads, max_threads, .. } = self.reader.bounds;
        let shape = required_threads.map(|shape| [shape.x, shape.y, shape.z]);
        let total =
            max_threads.map_or(u32::MAX, |it| it.x.saturating_mul(it.y).saturating_mul(it.z));
        let most = |axis: usize| {
            i64::from(shape.map_or(MOST_THREADS[axis].min(total), |it| it[axis]).max(1))
        };
        Fact::number(match (register, component, self.thread) {
            (SpecialRegister::ClusterCtarank, ..) => {
                return Fact { kind: Kind::OwnRank, ..Fact::UNKNOWN };
            }
            (SpecialRegister::Tid, Some(axis @ ..3), Some(id)) => Number::exactly(id[axis].into()),
            (SpecialRegister::Tid, Some(axis @ ..3), None) => Number::between(0, most(axis) - 1),
            (SpecialRegister::Ntid, Some(axis @ ..3), _) => {
                Number::between(if shape.is_some() { most(axis) } else { 1 }, most(axis))
            }
            (SpecialRegister::Laneid, _, Some([x, 0, 0])) => Number::exactly((x % 32).into()),
            (SpecialRegister::Laneid, ..) => Number::between(0, 31),
            (SpecialRegister::Ctaid, Some(..3), Some(_)) => Number::exactly(0),
            (SpecialRegister::Ctaid, Some(..3), None) => Number::between(0, i32::MAX.into()),
            _ => Number::ANY,
        })
    }
}

/// Returns the result and the address of an instruction that `computes copy` of what an address holds.
fn plain_load(view: InstructionView<'_>) -> Option<[&'static str; 2]> {
    let source = view.with_facts(|facts| {
        facts.stated(|meaning| match *meaning {
            Meaning::Computes(Primitive::Copy, &[source]) => Some(source),
            _ => None,
        })
    })??;
    view.operand(source)?.as_address()?;
    Some([view.operands().iter().find(|operand| operand.role == Role::Write)?.name, source])
}

fn exactly(value: i64) -> Fact {
    Fact::number(Number::exactly(value))
}
