//! The types and state spaces that declarations name.

use super::data_type::DataType;
use super::declare::modifier_enum;

macro_rules! scalar_types {
    ($($variant:ident = $spelling:literal,)+) => {
        modifier_enum! {
            /// The type of a variable, or of each element of a vector or array.
            ///
            /// These are the [`DataType`]s that a declaration may name.
            pub enum ScalarType { $($variant = $spelling,)+ }
        }

        impl ScalarType {
            #[inline]
            pub(super) const fn data_type(self) -> DataType {
                match self {
                    $(Self::$variant => DataType::$variant,)+
                }
            }
        }
    };
}

scalar_types! {
    Pred = ".pred",
    B8 = ".b8",
    B16 = ".b16",
    B32 = ".b32",
    B64 = ".b64",
    B128 = ".b128",
    U8 = ".u8",
    U16 = ".u16",
    U32 = ".u32",
    U64 = ".u64",
    S8 = ".s8",
    S16 = ".s16",
    S32 = ".s32",
    S64 = ".s64",
    F16 = ".f16",
    F16x2 = ".f16x2",
    F32 = ".f32",
    F64 = ".f64",
    Texref = ".texref",
    Samplerref = ".samplerref",
    Surfref = ".surfref",
    // `is_format` relies on the formats coming last.
    E4m3 = ".e4m3",
    E5m2 = ".e5m2",
    E2m1x2 = ".e2m1x2",
    E4m3x2 = ".e4m3x2",
    E5m2x2 = ".e5m2x2",
    E2m3x2 = ".e2m3x2",
    E3m2x2 = ".e3m2x2",
    E2m1x4 = ".e2m1x4",
    Ue8m0x2 = ".ue8m0x2",
    S2f6x2 = ".s2f6x2",
    U16x2 = ".u16x2",
    S16x2 = ".s16x2",
    E4m3x4 = ".e4m3x4",
    E5m2x4 = ".e5m2x4",
    E2m3x4 = ".e2m3x4",
    E3m2x4 = ".e3m2x4",
    Ue8m0x4 = ".ue8m0x4",
    F32x2 = ".f32x2",
}

/// How the bits of a type are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TypeKind {
    /// `.pred`
    Predicate,
    /// Untyped bits, such as `.b32`.
    Bits,
    /// One or more unsigned integers.
    Unsigned,
    /// One or more signed integers.
    Signed,
    /// One or more floating-point numbers.
    Float,
    /// A texture, sampler or surface reference.
    Opaque,
    /// One or more fixed-point numbers, such as `.s2f6x2`.
    FixedPoint,
}

impl ScalarType {
    /// Returns how the bits of each lane are read.
    #[inline]
    pub const fn kind(self) -> TypeKind {
        self.data_type().kind()
    }

    /// Returns the width in bits: 1 for a predicate, and 64, that of its handle, for an opaque type.
    #[inline]
    pub const fn bits(self) -> u32 {
        self.data_type().bits()
    }

    /// Returns whether this is a narrow or packed format of instructions, such as `.e4m3` or `.u16x2`.
    ///
    /// An array may have such elements, but it cannot have initial values.
    #[inline]
    pub const fn is_format(self) -> bool {
        self as u8 > Self::Surfref as u8
    }

    /// Returns the kind, or `None` for a [format](Self::is_format).
    ///
    /// `ptxas` does not let a format stand for another type of the same kind.
    #[inline]
    pub const fn basic_kind(self) -> Option<TypeKind> {
        if self.is_format() { None } else { Some(self.kind()) }
    }
}

modifier_enum! {
    /// The state space in which a variable is declared.
    pub enum StateSpace {
        Reg = ".reg",
        Sreg = ".sreg",
        Const = ".const",
        Global = ".global",
        Local = ".local",
        Param = ".param",
        Shared = ".shared",
        Tex = ".tex",
    }
}
