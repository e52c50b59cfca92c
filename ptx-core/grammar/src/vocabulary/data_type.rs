//! The types that instructions carry.

use std::fmt;

use super::declare::modifier_enum;
use super::types::{ScalarType, TypeKind};

macro_rules! data_types {
    ($($variant:ident = $spelling:literal: $kind:ident, $lanes:literal x $lane_bits:literal;)+) => {
        modifier_enum! {
            /// A type modifier of an instruction, such as `.u32` or `.e4m3x2`.
            ///
            /// It converts from a [`ScalarType`], and from any family's enum of types.
            pub enum DataType { $($variant = $spelling,)+ }
        }

        impl DataType {
            /// Returns how the bits of each lane are read.
            #[inline]
            pub const fn kind(self) -> TypeKind {
                match self {
                    $(Self::$variant => TypeKind::$kind,)+
                }
            }

            /// Returns how many values the type packs: 2 for `.f16x2`, and 1 for most types.
            #[inline]
            pub const fn lanes(self) -> u32 {
                match self {
                    $(Self::$variant => $lanes,)+
                }
            }

            /// Returns the bits that one lane takes, with padding: 8 for the 6-bit `.e2m3`.
            #[inline]
            pub const fn lane_bits(self) -> u32 {
                match self {
                    $(Self::$variant => $lane_bits,)+
                }
            }
        }
    };
}

data_types! {
    Pred = ".pred": Predicate, 1 x 1;
    B1 = ".b1": Bits, 1 x 1;
    B2 = ".b2": Bits, 1 x 2;
    B4 = ".b4": Bits, 1 x 4;
    B8 = ".b8": Bits, 1 x 8;
    B16 = ".b16": Bits, 1 x 16;
    B32 = ".b32": Bits, 1 x 32;
    B64 = ".b64": Bits, 1 x 64;
    B128 = ".b128": Bits, 1 x 128;
    U2 = ".u2": Unsigned, 1 x 2;
    U4 = ".u4": Unsigned, 1 x 4;
    U8 = ".u8": Unsigned, 1 x 8;
    U16 = ".u16": Unsigned, 1 x 16;
    U32 = ".u32": Unsigned, 1 x 32;
    U64 = ".u64": Unsigned, 1 x 64;
    U8x4 = ".u8x4": Unsigned, 4 x 8;
    U16x2 = ".u16x2": Unsigned, 2 x 16;
    S2 = ".s2": Signed, 1 x 2;
    S4 = ".s4": Signed, 1 x 4;
    S8 = ".s8": Signed, 1 x 8;
    S16 = ".s16": Signed, 1 x 16;
    S32 = ".s32": Signed, 1 x 32;
    S64 = ".s64": Signed, 1 x 64;
    S8x4 = ".s8x4": Signed, 4 x 8;
    S16x2 = ".s16x2": Signed, 2 x 16;
    F16 = ".f16": Float, 1 x 16;
    F16x2 = ".f16x2": Float, 2 x 16;
    Bf16 = ".bf16": Float, 1 x 16;
    Bf16x2 = ".bf16x2": Float, 2 x 16;
    Tf32 = ".tf32": Float, 1 x 32;
    F32 = ".f32": Float, 1 x 32;
    F32x2 = ".f32x2": Float, 2 x 32;
    F64 = ".f64": Float, 1 x 64;
    E4m3 = ".e4m3": Float, 1 x 8;
    E4m3x2 = ".e4m3x2": Float, 2 x 8;
    E4m3x4 = ".e4m3x4": Float, 4 x 8;
    E5m2 = ".e5m2": Float, 1 x 8;
    E5m2x2 = ".e5m2x2": Float, 2 x 8;
    E5m2x4 = ".e5m2x4": Float, 4 x 8;
    E2m3 = ".e2m3": Float, 1 x 8;
    E2m3x2 = ".e2m3x2": Float, 2 x 8;
    E2m3x4 = ".e2m3x4": Float, 4 x 8;
    E3m2 = ".e3m2": Float, 1 x 8;
    E3m2x2 = ".e3m2x2": Float, 2 x 8;
    E3m2x4 = ".e3m2x4": Float, 4 x 8;
    E2m1 = ".e2m1": Float, 1 x 4;
    E2m1x2 = ".e2m1x2": Float, 2 x 4;
    E2m1x4 = ".e2m1x4": Float, 4 x 4;
    E2m1p4x4 = ".e2m1p4x4": Float, 4 x 8;
    Ue8m0 = ".ue8m0": Float, 1 x 8;
    Ue8m0x2 = ".ue8m0x2": Float, 2 x 8;
    Ue8m0x4 = ".ue8m0x4": Float, 4 x 8;
    Ue4m3 = ".ue4m3": Float, 1 x 8;
    Ue5m3 = ".ue5m3": Float, 1 x 8;
    Ue5m3x2 = ".ue5m3x2": Float, 2 x 8;
    S2f6x2 = ".s2f6x2": FixedPoint, 2 x 8;
    Texref = ".texref": Opaque, 1 x 64;
    Samplerref = ".samplerref": Opaque, 1 x 64;
    Surfref = ".surfref": Opaque, 1 x 64;
}

impl DataType {
    /// Returns the width in bits of all lanes together. An opaque type has that of its handle.
    #[inline]
    pub const fn bits(self) -> u32 {
        self.lanes() * self.lane_bits()
    }

    /// Converts to a [`ScalarType`], if a declaration can have this type.
    pub fn to_scalar_type(self) -> Option<ScalarType> {
        ScalarType::from_spelling(self.as_str())
    }

    /// Returns the type of one lane with this kind and width, such as `.s64` or `.b16`.
    pub fn with_kind_and_bits(kind: TypeKind, bits: u32) -> Option<Self> {
        let mut all = Self::ALL.iter().copied();
        all.find(|type_| (type_.kind(), type_.lanes(), type_.bits()) == (kind, 1, bits))
    }
}

impl From<ScalarType> for DataType {
    fn from(type_: ScalarType) -> Self {
        type_.data_type()
    }
}

/// A set of [`DataType`]s.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct DataTypes(u128);

const _: () = assert!(DataType::ALL.len() <= u128::BITS as usize);

impl DataTypes {
    /// Returns whether `type_` is in the set.
    pub const fn contains(self, type_: DataType) -> bool {
        self.0 & 1 << type_ as u32 != 0
    }

    /// Returns the types of the set, in the order of [`DataType::ALL`].
    pub fn iter(self) -> impl Iterator<Item = DataType> {
        DataType::ALL.iter().copied().filter(move |&type_| self.contains(type_))
    }
}

impl FromIterator<DataType> for DataTypes {
    fn from_iter<T: IntoIterator<Item = DataType>>(types: T) -> Self {
        Self(types.into_iter().fold(0, |set, type_| set | 1 << type_ as u32))
    }
}

impl fmt::Debug for DataTypes {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.iter()).finish()
    }
}
