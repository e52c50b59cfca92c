//! The types and state spaces that declarations name.

keyword_enum! {
    /// The type of a variable, or of each element of a vector or array.
    pub enum ScalarType ("a type") {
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
}

/// How the bits of a type are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TypeKind {
    /// `.pred`
    Predicate,
    /// Untyped bits, such as `.b32`.
    Bits,
    /// An unsigned integer.
    Unsigned,
    /// A signed integer.
    Signed,
    /// One or more floating-point numbers.
    Float,
    /// A texture, sampler or surface reference.
    Opaque,
    /// A narrow or packed format of instructions, such as `.e4m3` or `.u16x2`. An array may have
    /// such elements, but it cannot have initial values.
    Format,
    /// One or more fixed-point numbers, such as `.s2f6x2`.
    FixedPoint,
}

impl ScalarType {
    /// How the bits are read.
    pub const fn kind(self) -> TypeKind {
        match self {
            Self::Pred => TypeKind::Predicate,
            Self::B8 | Self::B16 | Self::B32 | Self::B64 | Self::B128 => TypeKind::Bits,
            Self::U8 | Self::U16 | Self::U32 | Self::U64 => TypeKind::Unsigned,
            Self::S8 | Self::S16 | Self::S32 | Self::S64 => TypeKind::Signed,
            Self::F16 | Self::F16x2 | Self::F32 | Self::F64 => TypeKind::Float,
            Self::Texref | Self::Samplerref | Self::Surfref => TypeKind::Opaque,
            Self::E4m3
            | Self::E5m2
            | Self::E2m1x2
            | Self::E4m3x2
            | Self::E5m2x2
            | Self::E2m3x2
            | Self::E3m2x2
            | Self::E2m1x4
            | Self::Ue8m0x2
            | Self::S2f6x2
            | Self::U16x2
            | Self::S16x2
            | Self::E4m3x4
            | Self::E5m2x4
            | Self::E2m3x4
            | Self::E3m2x4
            | Self::Ue8m0x4
            | Self::F32x2 => TypeKind::Format,
        }
    }

    /// The width in bits: 1 for a predicate, and 64, that of its handle, for an opaque type.
    pub const fn bits(self) -> u32 {
        match self {
            Self::Pred => 1,
            Self::B8 | Self::U8 | Self::S8 => 8,
            Self::B16 | Self::U16 | Self::S16 | Self::F16 => 16,
            Self::B32 | Self::U32 | Self::S32 | Self::F32 | Self::F16x2 => 32,
            Self::B64 | Self::U64 | Self::S64 | Self::F64 => 64,
            Self::Texref | Self::Samplerref | Self::Surfref => 64,
            Self::B128 => 128,
            Self::E4m3 | Self::E5m2 | Self::E2m1x2 => 8,
            Self::E4m3x2
            | Self::E5m2x2
            | Self::E2m3x2
            | Self::E3m2x2
            | Self::E2m1x4
            | Self::Ue8m0x2
            | Self::S2f6x2 => 16,
            Self::U16x2
            | Self::S16x2
            | Self::E4m3x4
            | Self::E5m2x4
            | Self::E2m3x4
            | Self::E3m2x4
            | Self::Ue8m0x4 => 32,
            Self::F32x2 => 64,
        }
    }
}

keyword_enum! {
    /// The state space in which a variable is declared.
    pub enum StateSpace ("a state space") {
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
