//! The set of things that an operand may be.

use super::rule::Kind;
use crate::vocabulary::types::{ScalarType, StateSpace};

const FIRST_SPACE: usize = 32;
const FIRST_TYPE: usize = 64;

// Each space and each type has a bit of its own, above the named ones.
const _: () = {
    assert!(
        Kinds::all().difference(Kinds::SPACES).difference(Kinds::TYPES).bits().count_ones()
            as usize
            == <Kinds as bitflags::Flags>::FLAGS.len() - 2
    );
    assert!(StateSpace::ALL.len() <= FIRST_TYPE - FIRST_SPACE);
    assert!(ScalarType::ALL.len() <= u128::BITS as usize - FIRST_TYPE);
};

bitflags::bitflags! {
    /// A set of the things that an operand may be. `docs/notation.md` describes each.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Kinds: u128 {
        const REGISTER = 1;
        const INTEGER = 1 << 1;
        /// A single-precision constant.
        const SINGLE = 1 << 2;
        /// A double-precision constant.
        const DOUBLE = 1 << 3;
        const OFFSET = 1 << 4;
        const WIDER = 1 << 5;
        const SINK = 1 << 6;
        const SPECIAL = 1 << 7;
        const VARIABLE = 1 << 8;
        const FUNCTION = 1 << 9;
        const BRACES = 1 << 10;
        const SCALAR = 1 << 11;
        const VECTOR_REGISTER = 1 << 12;
        const COMPONENT = 1 << 13;
        const LANES = 1 << 14;
        const MIXED = 1 << 15;
        const LABEL = 1 << 16;
        const BRANCH_TARGETS = 1 << 17;
        const ANY = 1 << 18;
        const PUNNED = 1 << 19;
        const ELEMENT = 1 << 20;
        const PACKED = 1 << 21;
        const BARE = 1 << 22;
        const INDEXED = 1 << 23;
        /// Every bit that [`Kinds::space`] can give.
        const SPACES = (1 << FIRST_TYPE) - (1 << FIRST_SPACE);
        /// Every bit that [`Kinds::declared`] can give.
        const TYPES = u128::MAX << FIRST_TYPE;
    }
}

impl Kinds {
    /// Returns the kind of a variable in `space`.
    #[inline]
    pub fn space(space: StateSpace) -> Self {
        Self::from_bits_retain(1 << (FIRST_SPACE + space as usize))
    }

    /// Returns the kind of a name declared with `type_`.
    #[inline]
    pub fn declared(type_: ScalarType) -> Self {
        Self::from_bits_retain(1 << (FIRST_TYPE + type_ as usize))
    }

    /// Returns whether the set has any kind of `other`.
    #[inline]
    pub fn has(self, other: Self) -> bool {
        self.intersects(other)
    }

    /// Returns the set if `is_wanted`, and else the empty set.
    pub(super) fn when(self, is_wanted: bool) -> Self {
        if is_wanted { self } else { Self::empty() }
    }

    /// Returns the kinds of names declared with any type that `is_wanted`.
    pub(super) fn types(is_wanted: impl Fn(ScalarType) -> bool) -> Self {
        ScalarType::ALL.iter().map(|&type_| Self::declared(type_).when(is_wanted(type_))).collect()
    }

    /// Returns the kinds that the words after `or` or `not` stand for.
    pub(super) fn named(words: &[Kind]) -> Self {
        words.iter().copied().map(Self::from).collect()
    }
}

impl From<Kind> for Kinds {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Register => Self::REGISTER,
            // The address of a function is an integer constant.
            Kind::Constant => Self::INTEGER | Self::FUNCTION | Self::SINGLE | Self::DOUBLE,
            Kind::Integer => Self::INTEGER | Self::FUNCTION,
            Kind::Float => Self::SINGLE | Self::DOUBLE,
            Kind::Offset => Self::OFFSET,
            Kind::Wider => Self::WIDER,
            Kind::Sink => Self::SINK,
            Kind::Special => Self::SPECIAL,
            Kind::Variable => Self::VARIABLE,
            Kind::Function => Self::FUNCTION,
            Kind::Braces => Self::BRACES,
            Kind::Scalar => Self::SCALAR,
            Kind::VectorRegister => Self::VECTOR_REGISTER,
            Kind::Component => Self::COMPONENT,
            Kind::Lanes => Self::LANES,
            Kind::Element => Self::ELEMENT,
            Kind::Packed => Self::PACKED,
            Kind::Mixed => Self::MIXED,
            Kind::Punned => Self::PUNNED,
            Kind::Indexed => Self::INDEXED,
            Kind::Bare => Self::BARE,
            Kind::Type(type_) => Self::declared(type_),
            Kind::Space(space) => Self::space(space),
        }
    }
}
