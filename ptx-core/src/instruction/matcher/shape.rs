//! A summary of a list of operands, by which the matcher finds a plan that it made before.

use crate::operand::constant::Constant;
use crate::operand::types::{AddressOperand, GeneralOperand, Operand};

/// The kinds of the operands so far as one number, or 0 if they are too many or too unusual.
///
/// Lists of equal shape share a plan, unless the plan depends on the value of an operand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Shape(u64);

impl Shape {
    pub(crate) const EMPTY: Self = Self(1);
    pub(crate) const UNUSUAL: Self = Self(0);
    pub(crate) const NAME: u64 = 1;
    pub(crate) const INTEGER: u64 = 2;

    /// Appends a code of four bits.
    #[inline]
    pub(crate) fn then(self, code: u64) -> Self {
        if self.has_room() { self.then_in_room(code) } else { Self::UNUSUAL }
    }

    /// Whether the shape is usual, and has room for one more code.
    #[inline]
    pub(crate) fn has_room(self) -> bool {
        (1..1 << 60).contains(&self.0)
    }

    /// Appends a code to a shape that has room for it.
    #[inline]
    pub(crate) fn then_in_room(self, code: u64) -> Self {
        Self(self.0 << 4 | code)
    }

    #[inline]
    pub(crate) fn then_operand(self, operand: &Operand) -> Self {
        match operand {
            Operand::General(operand) => self.then_general(operand),
            Operand::Address(AddressOperand::Based(based)) => {
                self.then(Self::of_address(based.offset))
            }
            Operand::Pair(pair) => self.then(11).then_general(&pair[0]).then_general(&pair[1]),
            Operand::List(items) => self.then(if only_constant(items).is_some() { 12 } else { 13 }),
            _ => Self::UNUSUAL,
        }
    }

    /// The code of an address with this offset from its base.
    #[inline]
    pub(crate) fn of_address(offset: i64) -> u64 {
        if offset == 0 { 9 } else { 10 }
    }

    #[inline]
    pub(crate) fn of_constant(constant: Constant) -> u64 {
        if constant.as_i64().is_some() { Self::INTEGER } else { 3 }
    }

    fn then_general(self, operand: &GeneralOperand) -> Self {
        self.then(match operand {
            GeneralOperand::Name(_) => Self::NAME,
            GeneralOperand::Constant(constant) => Self::of_constant(*constant),
            GeneralOperand::Sink => 4,
            GeneralOperand::Vector(elements) if elements.iter().all(is_element) => 5,
            GeneralOperand::Selected(selected) if selected.component().is_some() => 6,
            GeneralOperand::Offset(_) => 7,
            GeneralOperand::Not(_) => 8,
            _ => return Self::UNUSUAL,
        })
    }
}

pub(super) fn only_constant(items: &[GeneralOperand]) -> Option<&GeneralOperand> {
    match items {
        [constant @ GeneralOperand::Constant(_)] => Some(constant),
        _ => None,
    }
}

#[inline]
pub(super) fn is_element(element: &GeneralOperand) -> bool {
    !matches!(element, GeneralOperand::Selected(selected) if selected.component().is_none())
}
