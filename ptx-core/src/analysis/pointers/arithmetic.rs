//! The fact about each primitive's result, given those about its inputs.

use super::fact::{Address, Fact, Kind};
use super::number::Number;
use crate::instruction::view::formula::{Formula, Primitive};
use crate::vocabulary::data_type::DataType;
use crate::vocabulary::memory::MemorySpace::{self, Generic, Global, Shared, SharedCluster};
use crate::vocabulary::types::TypeKind;

/// How many low bits a conversion keeps. Windows and the shared memories of blocks are at least so aligned.
const WINDOW_ZEROS: u32 = 10;
/// A mask that changes no more low bits than this only aligns or swizzles an address.
const MASKED_BITS: u32 = 20;

/// One instruction that has a formula.
pub(super) struct Step<'s> {
    pub formula: &'s Formula<'s>,
    /// Its index among the statements.
    pub index: u32,
    pub address_bits: u32,
}

impl Step<'_> {
    pub fn result(&self, mut inputs: [Fact; Primitive::MOST_INPUTS]) -> Fact {
        let width = self.formula.result.type_.bits();
        let mut constants = [0; Primitive::MOST_INPUTS];
        let mut is_constant = true;
        for (place, term) in self.formula.inputs().iter().enumerate() {
            let (input, bits) = (&mut inputs[place], term.type_.bits());
            if input.width < bits {
                input.value = Number::with(input.value.low.lowest(input.width));
            }
            if bits < width {
                input.value = input.value.within(term.type_);
            }
            if self.formula.primitive != Primitive::InSpace {
                input.kind = self.narrowed(input.kind, bits.min(width));
            }
            constants[place] = input.value.low.bits;
            is_constant &= input.value.low.count >= bits;
        }
        let value = match is_constant.then(|| self.formula.evaluate(&constants)).flatten() {
            Some(bits) => Number::exactly(bits as i64),
            None => self.value(&inputs),
        };
        let kind = match self.kind(&inputs) {
            Kind::Opaque | Kind::Tangled if value.max.abs_diff(value.min) >> MASKED_BITS == 0 => {
                Kind::Number
            }
            kind => kind,
        };
        Fact { kind, value, width }
    }

    /// Returns what is left of a value in its low `bits` bits.
    fn narrowed(&self, kind: Kind, bits: u32) -> Kind {
        match kind {
            _ if bits >= self.address_bits => kind,
            Kind::Opaque => Kind::Number,
            Kind::Address(address) if address.is_doubtful() => Kind::Number,
            Kind::Address(address) if bits == 32 && address.is_in_window() => {
                match address.is_generic {
                    Some(false) => kind,
                    Some(true) => Kind::Misconverted(self.index),
                    None => Kind::Tangled,
                }
            }
            Kind::Address(_) => Kind::Tangled,
            _ => kind,
        }
    }

    fn value(&self, inputs: &[Fact; Primitive::MOST_INPUTS]) -> Number {
        let (terms, [a, b, c]) = (self.formula.inputs(), inputs.each_ref().map(|it| it.value));
        let type_ = terms[0].type_;
        let amount = |place: usize| {
            let (least, most) = inputs[place].value.bounds(terms[place].type_);
            u32::try_from(least).ok().filter(|_| least == most)
        };
        // Division, extremes and bitwise operations are known only for inputs of one type.
        let has_one_type = terms.get(1).is_none_or(|second| second.type_ == type_)
            && type_.bits() >= self.formula.result.type_.bits();
        match self.formula.primitive {
            Primitive::Copy => a,
            Primitive::Negate => a.negate(),
            Primitive::Not => a.negate().add(Number::exactly(-1)),
            Primitive::Add => a.add(b),
            Primitive::Subtract => a.add(b.negate()),
            Primitive::Multiply => a.multiply(b),
            Primitive::MultiplyAdd => a.multiply(b).add(c),
            Primitive::ShiftLeft => a.shift_left(amount(1)),
            Primitive::ShiftRight => a.shift_right(amount(1), type_),
            Primitive::Extract => match (amount(1), amount(2)) {
                (start @ Some(..256), Some(length @ ..63)) if type_.kind() != TypeKind::Signed => {
                    let field = Number::exactly((1 << length) - 1);
                    a.shift_right(start, type_).and(field, DataType::U64)
                }
                _ => Number::ANY,
            },
            Primitive::Select => match self.choice(inputs) {
                Some(chosen) => chosen.value,
                None => a.join(b),
            },
            Primitive::ToGeneric | Primitive::FromGeneric | Primitive::Peer => {
                Number::with(a.low.lowest(WINDOW_ZEROS))
            }
            Primitive::InSpace => inputs[0]
                .address()
                .and_then(|address| lies_in(address, self.formula.space))
                .map_or(Number::ANY, |truth| Number::exactly(truth.into())),
            _ if !has_one_type => Number::ANY,
            Primitive::Divide => a.divide(b, type_),
            Primitive::Remainder => a.remainder(b, type_),
            Primitive::Min => a.extreme(b, type_, i128::min),
            Primitive::Max => a.extreme(b, type_, i128::max),
            Primitive::And | Primitive::Or | Primitive::Xor => self.bitwise(a, b),
            _ => Number::ANY,
        }
    }

    fn bitwise(&self, a: Number, b: Number) -> Number {
        let type_ = self.formula.result.type_;
        match self.formula.primitive {
            Primitive::And => a.and(b, type_),
            Primitive::Or => a.or(b, type_),
            _ => a.xor(b, type_),
        }
    }

    fn choice<'i>(&self, [a, b, c]: &'i [Fact; Primitive::MOST_INPUTS]) -> Option<&'i Fact> {
        let truth = c.truth().filter(|_| self.formula.inputs()[2].type_ == DataType::Pred)?;
        Some(if truth { a } else { b })
    }

    fn kind(&self, inputs: &[Fact; Primitive::MOST_INPUTS]) -> Kind {
        let [a, b, c] = inputs;
        match self.formula.primitive {
            Primitive::Copy => a.kind,
            Primitive::Add => sum(a, b),
            Primitive::MultiplyAdd => sum(&Fact::number(a.value.multiply(b.value)), c),
            Primitive::Subtract => match (a.address(), b.address()) {
                (Some(to), Some(from)) if to.base.is_some() && to.base == from.base => Kind::Number,
                _ => sum(a, &Fact { kind: scrambled(b.kind), value: b.value.negate(), ..*b }),
            },
            Primitive::Negate | Primitive::Not => scrambled(a.kind),
            Primitive::And | Primitive::Or | Primitive::Xor => {
                let masked = self.masked(a, b).or_else(|| self.masked(b, a));
                masked.map_or(scrambled(a.kind).join(scrambled(b.kind)), Kind::Address)
            }
            Primitive::Select => self.choice(inputs).map_or(a.kind.join(b.kind), |it| it.kind),
            Primitive::Min | Primitive::Max => a.kind.join(b.kind),
            Primitive::ToGeneric | Primitive::FromGeneric | Primitive::Peer => self.converted(a, b),
            Primitive::Shuffle | Primitive::Broadcast => Kind::Opaque,
            _ => Kind::Number,
        }
    }

    /// Returns an address whose low bits are combined with those of `mask`, if its other bits stay.
    fn masked(&self, pointer: &Fact, mask: &Fact) -> Option<Address> {
        let address = *pointer.address().filter(|_| mask.kind == Kind::Number)?;
        let is_and = self.formula.primitive == Primitive::And;
        let changed =
            if is_and { mask.value.negate().add(Number::exactly(-1)) } else { mask.value };
        let (0.., most) = changed.bounds(self.formula.result.type_) else { return None };
        let count = 128 - most.leading_zeros();
        let Some(base) = address.base.filter(|_| count <= MASKED_BITS) else {
            return (count <= MASKED_BITS).then_some(address);
        };
        let offset = self.bitwise(address.offset, mask.value);
        if count <= base.zeros {
            return Some(Address { offset, ..address });
        }
        let (down, up) = match self.formula.primitive {
            Primitive::And => (-most, 0),
            Primitive::Or => (0, most),
            _ => (-most, most),
        };
        let range = address.offset.add(Number::between(down as i64, up as i64));
        Some(Address { offset: Number { low: offset.low.lowest(base.zeros), ..range }, ..address })
    }

    fn converted(&self, input: &Fact, rank: &Fact) -> Kind {
        let (primitive, space) = (self.formula.primitive, self.formula.space);
        let mut address = match input.kind {
            Kind::Address(address) => address,
            Kind::Misconverted(_) => return input.kind,
            _ => Address::UNKNOWN,
        };
        let (form, target) = match primitive {
            Primitive::ToGeneric => (space, space),
            Primitive::FromGeneric => (Generic, space),
            _ => (space, SharedCluster),
        };
        if !address.suits(form) || !address.may_lie_in(target) {
            return Kind::Misconverted(self.index);
        }
        if !address.is_shared() {
            if address.is_in_window() && target == Global {
                address.offset = Number::with(address.offset.low.lowest(32));
            }
            address.space = Some(target);
        }
        address.is_generic = Some(primitive == Primitive::ToGeneric || space == Generic);
        if primitive == Primitive::Peer {
            let is_own = rank.kind == Kind::OwnRank;
            address.space = Some(if is_own { Shared } else { SharedCluster });
            address.is_mapped = Some(!is_own);
        }
        if let Some(base) = &mut address.base {
            base.zeros = base.zeros.min(WINDOW_ZEROS);
        }
        Kind::Address(address)
    }
}

/// Returns what becomes of a value in an operation that makes no sense for an address.
fn scrambled(kind: Kind) -> Kind {
    match kind {
        Kind::Number | Kind::OwnRank => Kind::Number,
        Kind::Opaque => Kind::Opaque,
        Kind::Address(address) if address.is_doubtful() => Kind::Opaque,
        _ => Kind::Tangled,
    }
}

fn sum(a: &Fact, b: &Fact) -> Kind {
    match (scrambled(a.kind), scrambled(b.kind)) {
        (_, Kind::Number) | (Kind::Tangled, Kind::Opaque) => a.moved(b.value).kind,
        (Kind::Number, _) | (Kind::Opaque, Kind::Tangled) => b.moved(a.value).kind,
        (Kind::Opaque, _) => Kind::Opaque,
        _ => Kind::Tangled,
    }
}

/// Returns whether a generic address lies in `space`, if that is known.
fn lies_in(address: &Address, space: MemorySpace) -> Option<bool> {
    let own = address.space.filter(|_| address.suits(Generic))?;
    match (own, space) {
        (Shared, SharedCluster) => Some(true),
        _ if own == space => Some(true),
        // Parameters that were converted to a global address still lie in their window.
        (Global, MemorySpace::Param) => None,
        _ => (!address.may_lie_in(space)).then_some(false),
    }
}
