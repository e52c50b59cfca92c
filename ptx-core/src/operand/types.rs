//! The kinds of operand.

use ptx_grammar::collect::CollectVec;

use super::constant::Constant;
use crate::lex::name::{Modifier, Name};

/// An operand that is not an address in brackets.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GeneralOperand {
    /// `%r1`: a register, special register, variable, label or function.
    Name(Name),
    /// `4`, `0f3F800000` or `1 << 5`.
    Constant(Constant),
    /// `_`: a result that is thrown away.
    Sink,
    /// `{%f1, %f2}`
    Vector(Box<[GeneralOperand]>),
    /// `%tid.x` or `%r1.b0`
    Selected(Box<Selected>),
    /// `table+4`
    Offset(Box<Offset>),
    /// `table[3]`
    Element(Box<ArrayElement>),
    /// `!%p1`
    Not(Box<Name>),
    /// `-%r1`
    Negated(Box<GeneralOperand>),
}

/// A part of a register: a vector component, or the lanes of a video instruction.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Selected {
    /// The register.
    pub name: Name,
    /// The part.
    pub selector: Modifier,
}

/// A register's value or a variable's address, plus a constant.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Offset {
    /// The register or variable.
    pub base: Name,
    /// What is added.
    pub offset: i64,
}

/// An element of an array variable: `table[3]`, `table[%r0]` or `table[%r0+1]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ArrayElement {
    /// The array.
    pub array: Name,
    /// The register in the index, if there is one.
    pub index: Option<Name>,
    /// The constant part of the index. It counts elements.
    pub offset: i64,
}

/// `[base]` or `[base+offset]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BasedAddress {
    /// The register or variable.
    pub base: Name,
    /// The bytes added.
    pub offset: i64,
    /// Whether an offset of zero is written out. In a debug build, `ptxas` emits code for `+0`.
    pub explicit_zero: bool,
}

/// The address of a memory access.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AddressOperand {
    /// `[%rd1]` or `[table+8]`
    Based(BasedAddress),
    /// `[16]`
    Absolute(i64),
    /// `table[3]`
    Element(Box<ArrayElement>),
    /// `%r1`: an operand without brackets, which `ptxas` takes as an address in a few copies.
    Bare(Box<GeneralOperand>),
}

/// Whatever may stand between two commas of an instruction, before a form gives it a meaning.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Operand {
    /// `[a]`
    Address(AddressOperand),
    /// `[a].unified`
    MarkedAddress(Box<(AddressOperand, Modifier)>),
    /// `[texture, {x, y}]`
    Bracketed(Vec<GeneralOperand>),
    /// `(a, b)`
    List(Vec<GeneralOperand>),
    /// `d|p`
    Pair(Box<[GeneralOperand; 2]>),
    /// Anything else.
    General(GeneralOperand),
}

impl GeneralOperand {
    /// The name, if the operand is one and nothing more.
    #[inline]
    pub fn as_name(&self) -> Option<&Name> {
        match self {
            Self::Name(name) => Some(name),
            _ => None,
        }
    }

    /// The value, if the operand is a constant.
    #[inline]
    pub fn as_constant(&self) -> Option<Constant> {
        match self {
            Self::Constant(constant) => Some(*constant),
            _ => None,
        }
    }

    /// The elements of a vector. Any other operand is its own only element.
    #[inline]
    pub fn elements(&self) -> &[Self] {
        match self {
            Self::Vector(elements) => elements,
            scalar => std::slice::from_ref(scalar),
        }
    }
}

impl Selected {
    /// The index of the vector component that `.x` to `.w`, or `.r` to `.a`, select.
    pub fn component(&self) -> Option<usize> {
        match self.selector.as_str() {
            ".x" | ".r" => Some(0),
            ".y" | ".g" => Some(1),
            ".z" | ".b" => Some(2),
            ".w" | ".a" => Some(3),
            _ => None,
        }
    }

    /// The lanes that a selector such as `.b3210` or `.h10` picks, as written, and their width in bits.
    pub fn lanes(&self) -> Option<(Vec<u8>, u32)> {
        let (digits, bits, most, highest) = match self.selector.as_str().as_bytes() {
            [b'.', b'b', digits @ ..] => (digits, 8, 4, b'7'),
            [b'.', b'h', digits @ ..] => (digits, 16, 2, b'3'),
            _ => return None,
        };
        let is_valid = (1..=most).contains(&digits.len())
            && digits.iter().all(|digit| (b'0'..=highest).contains(digit));
        is_valid.then(|| (digits.iter().map(|digit| digit - b'0').collect_vec(), bits))
    }
}

impl AddressOperand {
    /// The address `[base+offset]`.
    pub fn new(base: Name, offset: i64) -> Self {
        Self::Based(BasedAddress { base, offset, explicit_zero: false })
    }

    /// The register or variable that the address starts from.
    pub fn base(&self) -> Option<&Name> {
        match self {
            Self::Based(based) => Some(&based.base),
            Self::Element(element) => Some(&element.array),
            Self::Absolute(_) => None,
            Self::Bare(operand) => match &**operand {
                GeneralOperand::Offset(sum) => Some(&sum.base),
                other => other.as_name(),
            },
        }
    }
}

macro_rules! conversions {
    ($($from:ty => $to:ty: $convert:expr,)+) => {$(
        impl From<$from> for $to {
            #[inline]
            fn from(value: $from) -> Self {
                $convert(value)
            }
        }
    )+};
}

conversions! {
    Name => GeneralOperand: GeneralOperand::Name,
    &Name => GeneralOperand: |name: &Name| GeneralOperand::Name(name.clone()),
    Constant => GeneralOperand: GeneralOperand::Constant,
    Selected => GeneralOperand: |selected| GeneralOperand::Selected(Box::new(selected)),
    Offset => GeneralOperand: |offset| GeneralOperand::Offset(Box::new(offset)),
    ArrayElement => GeneralOperand: |element| GeneralOperand::Element(Box::new(element)),
    Name => AddressOperand: |name| AddressOperand::new(name, 0),
    &Name => AddressOperand: |name: &Name| AddressOperand::new(name.clone(), 0),
    GeneralOperand => Operand: Operand::General,
    AddressOperand => Operand: Operand::Address,
}

impl<T: Into<GeneralOperand>, const N: usize> From<[T; N]> for GeneralOperand {
    fn from(elements: [T; N]) -> Self {
        Self::Vector(elements.into_iter().map(Into::into).collect())
    }
}
