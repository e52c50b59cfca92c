//! What is known of a register's value, which may be an address.

use std::ops::RangeInclusive;

use super::number::Number;
use crate::vocabulary::data_type::DataType;
use crate::vocabulary::memory::MemorySpace::{self, Generic, Global, Param, Shared, SharedCluster};

/// A variable, or a pointer among a kernel's arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BaseId {
    pub index: u32,
    /// How many low bits of its address are zero.
    pub zeros: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Address {
    pub base: Option<BaseId>,
    /// The distance from `base`. In a window it holds only modulo `2^32`.
    pub offset: Number,
    pub space: Option<MemorySpace>,
    pub is_generic: Option<bool>,
    /// Whether it was mapped to a block of the cluster. `None` if that depends on the path.
    pub is_mapped: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A number that is no address, such as a constant or a product.
    Number,
    /// The rank of the thread's own block in its cluster.
    OwnRank,
    /// A number or an address, such as what a load gives.
    Opaque,
    /// Something made of addresses, such as the distance between two variables. Adding it to an
    /// address may lead to any variable.
    Tangled,
    Address(Address),
    /// The result of the instruction at this index, which converted an address of the wrong space or form.
    Misconverted(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fact {
    pub kind: Kind,
    /// The bits as an integer, also if they are an address.
    pub value: Number,
    /// How many of the register's low bits `value` describes.
    pub width: u32,
}

fn common<T: PartialEq>(one: Option<T>, other: Option<T>) -> Option<T> {
    if one == other { one } else { None }
}

impl Address {
    pub const UNKNOWN: Self = Self {
        base: None,
        offset: Number::ANY,
        space: None,
        is_generic: None,
        is_mapped: Some(false),
    };

    /// Returns whether it may as well be a number: a kernel's argument that nothing has used as an address.
    pub fn is_doubtful(&self) -> bool {
        self.space.is_none() && self.is_generic.is_none()
    }

    pub fn is_shared(&self) -> bool {
        matches!(self.space, Some(Shared | SharedCluster))
    }

    /// Returns whether it surely lies in a space with addresses of 32 bits, which is any but global memory.
    pub fn is_in_window(&self) -> bool {
        self.space.is_some_and(|space| space != Global)
    }

    /// Returns the least and the greatest offset from the base, unless it may be any.
    pub fn offsets(&self, address_bits: u32) -> Option<RangeInclusive<i64>> {
        let is_narrow = address_bits == 32 || self.is_in_window();
        let type_ = if is_narrow { DataType::S32 } else { DataType::S64 };
        let (min, max) = self.offset.bounds(type_);
        (self.base.is_some() && (max - min + 1) >> type_.bits() == 0)
            .then_some(min as i64..=max as i64)
    }

    pub fn may_lie_in(&self, space: MemorySpace) -> bool {
        match (self.space, space) {
            (None, _) | (Some(Shared | SharedCluster), Shared | SharedCluster) => true,
            // The window of a kernel's parameters is part of global memory.
            (Some(Param), Global) => self.is_generic != Some(false),
            (Some(own), _) => own == space,
        }
    }

    /// Returns whether it may be valid where an address in `space` is expected, which may be `Generic`.
    ///
    /// Global memory has the same addresses in both forms, and compilers rely on that.
    pub fn suits(&self, space: MemorySpace) -> bool {
        match space {
            Generic => self.is_generic != Some(false) || !self.is_in_window(),
            Global => self.may_lie_in(Global),
            _ => self.may_lie_in(space) && self.is_generic != Some(true),
        }
    }

    pub fn moved(self, distance: Number) -> Self {
        Self { offset: self.offset.add(distance), ..self }
    }

    fn join(self, other: Self) -> Self {
        let both_shared = self.is_shared() && other.is_shared();
        let space = common(self.space, other.space).or(both_shared.then_some(SharedCluster));
        // Offsets in different spaces wrap at different widths.
        let base =
            common(self.base, other.base).filter(|_| self.space == other.space || both_shared);
        Self {
            base,
            offset: if base.is_some() { self.offset.join(other.offset) } else { Number::ANY },
            space,
            is_generic: common(self.is_generic, other.is_generic),
            is_mapped: common(self.is_mapped, other.is_mapped),
        }
    }
}

impl Kind {
    pub fn join(self, other: Self) -> Self {
        match (self, other) {
            (Self::Address(one), Self::Address(other)) => Self::Address(one.join(other)),
            _ if self == other => self,
            (Self::Number | Self::OwnRank, Self::Number | Self::OwnRank) => Self::Number,
            (Self::Tangled, _) | (_, Self::Tangled) => Self::Tangled,
            _ => Self::Opaque,
        }
    }
}

impl Fact {
    pub const UNKNOWN: Self = Self { kind: Kind::Opaque, value: Number::ANY, width: 64 };

    pub fn number(value: Number) -> Self {
        Self { kind: Kind::Number, value, width: 64 }
    }

    pub fn address(&self) -> Option<&Address> {
        match &self.kind {
            Kind::Address(address) => Some(address),
            _ => None,
        }
    }

    /// Returns the value of a predicate, if it is known.
    pub fn truth(&self) -> Option<bool> {
        (self.value.low.count > 0).then_some(self.value.low.bits & 1 == 1)
    }

    pub fn moved(self, distance: Number) -> Self {
        let kind = match self.kind {
            Kind::Address(address) => Kind::Address(address.moved(distance)),
            Kind::OwnRank => Kind::Number,
            other => other,
        };
        Self { kind, value: self.value.add(distance), ..self }
    }

    pub fn join(&self, other: &Self) -> Self {
        let (kind, value) = (self.kind.join(other.kind), self.value.join(other.value));
        Self { kind, value, width: self.width.min(other.width) }
    }

    /// Gives up each range that has grown since `earlier`, so that the solver ends on a loop.
    pub fn widen(&mut self, earlier: &Self) {
        let widen = |now: &mut Number, then: Number| {
            if (now.min, now.max) != (then.min, then.max) {
                *now = Number::with(now.low);
            }
        };
        widen(&mut self.value, earlier.value);
        if let (Kind::Address(now), Some(then)) = (&mut self.kind, earlier.address()) {
            widen(&mut now.offset, then.offset);
        }
    }
}
