//! What a tensor map says of a tensor and its boxes, and the driver's rules for those.

use std::fmt;
use std::str::FromStr;

use crate::base::diagnostic::Code;
use crate::base::suggest::quoted;
use crate::run::error::RunError;

/// The most axes that a tensor has.
pub(super) const MOST_AXES: usize = 5;

/// The type of a tensor's elements. It is spelled as in PTX, with or without the dot.
///
/// The variants are in the order of their numbers in `tensormap.replace`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TensorElement {
    /// `u8`, which serves for all types of one byte.
    U8,
    /// `u16`
    U16,
    /// `u32`
    U32,
    /// `s32`
    S32,
    /// `u64`
    U64,
    /// `s64`
    S64,
    /// `f16`
    F16,
    /// `f32`
    F32,
    /// `f32.ftz`
    F32Ftz,
    /// `f64`
    F64,
    /// `bf16`
    Bf16,
    /// `tf32`: an `f32` that a load rounds.
    Tf32,
    /// `tf32.ftz`
    Tf32Ftz,
    /// `b4x16`: four bits, which stay packed in shared memory.
    B4x16,
    /// `b4x16_p64`: four bits, of which a load pads each sixteen to 16 bytes.
    B4x16P64,
    /// `b6x16_p32`: six bits, of which a load pads each sixteen to 16 bytes. A store takes each from a byte.
    B6x16P32,
}

impl TensorElement {
    /// Each type with its spelling and its bits, by its number.
    pub(super) const ALL: [(Self, &str, u32); 16] = [
        (Self::U8, "u8", 8),
        (Self::U16, "u16", 16),
        (Self::U32, "u32", 32),
        (Self::S32, "s32", 32),
        (Self::U64, "u64", 64),
        (Self::S64, "s64", 64),
        (Self::F16, "f16", 16),
        (Self::F32, "f32", 32),
        (Self::F32Ftz, "f32.ftz", 32),
        (Self::F64, "f64", 64),
        (Self::Bf16, "bf16", 16),
        (Self::Tf32, "tf32", 32),
        (Self::Tf32Ftz, "tf32.ftz", 32),
        (Self::B4x16, "b4x16", 4),
        (Self::B4x16P64, "b4x16_p64", 4),
        (Self::B6x16P32, "b6x16_p32", 6),
    ];

    /// Returns the bits of an element in global memory.
    pub fn bits(self) -> u32 {
        Self::ALL[self as usize].2
    }

    /// Returns whether each element takes a whole byte in shared memory, though it has fewer bits.
    pub fn is_padded(self) -> bool {
        matches!(self, Self::B4x16P64 | Self::B6x16P32)
    }

    fn is_float(self) -> bool {
        (Self::F16 as u8..=Self::Tf32Ftz as u8).contains(&(self as u8))
    }
}

impl fmt::Display for TensorElement {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(Self::ALL[*self as usize].1)
    }
}

impl FromStr for TensorElement {
    type Err = RunError;

    fn from_str(text: &str) -> Result<Self, RunError> {
        spelled(&Self::ALL, text.trim_start_matches('.'), "type of a tensor's elements")
    }
}

/// How the chunks in each 128 bytes of shared memory change places, so that a column spans all banks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Swizzle {
    /// `0`: none do.
    #[default]
    None,
    /// `32`: chunks of 16 bytes, within 32.
    Bytes32,
    /// `64`: chunks of 16 bytes, within 64.
    Bytes64,
    /// `128`: chunks of 16 bytes, within 128.
    Bytes128,
    /// `128-atom32`: chunks of 32 bytes, within 128.
    Bytes128Atom32,
    /// `128-atom32-flip8`: the same, and in every other line the halves of each 16 bytes.
    Bytes128Atom32Flip8,
    /// `128-atom64`: chunks of 64 bytes, within 128.
    Bytes128Atom64,
}

impl Swizzle {
    /// Each swizzle with its spelling, and its mode and atomicity as `tensormap.replace` numbers them.
    pub(super) const ALL: [(Self, &str, [u64; 2]); 7] = [
        (Self::None, "0", [0, 0]),
        (Self::Bytes32, "32", [1, 0]),
        (Self::Bytes64, "64", [2, 0]),
        (Self::Bytes128, "128", [3, 0]),
        (Self::Bytes128Atom32, "128-atom32", [3, 1]),
        (Self::Bytes128Atom32Flip8, "128-atom32-flip8", [3, 2]),
        (Self::Bytes128Atom64, "128-atom64", [3, 3]),
    ];

    /// Returns the number of bytes within which chunks move. It is 16 if none do.
    pub fn span(self) -> u32 {
        16 << Self::ALL[self as usize].2[0]
    }
}

impl FromStr for Swizzle {
    type Err = RunError;

    fn from_str(text: &str) -> Result<Self, RunError> {
        spelled(&Self::ALL, text, "swizzle")
    }
}

fn spelled<T: Copy, U>(table: &[(T, &str, U)], text: &str, what: &str) -> Result<T, RunError> {
    table.iter().find(|row| row.1 == text).map(|row| row.0).ok_or_else(|| {
        let choices = Vec::from_iter(table.iter().map(|row| row.1)).join(", ");
        RunError::plain(
            Code::InvalidTensorMap,
            format!("{} is no {what}: there are {choices}", quoted(text)),
        )
    })
}

/// A tensor, and the box of it that one instruction copies.
///
/// Axes are in NumPy's order, with the contiguous one last. The driver and PTX count the other way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tiling {
    /// The type of the elements.
    pub element: TensorElement,
    /// The number of elements along each axis.
    pub shape: Vec<u64>,
    /// For each axis but the last, the bytes from one index to the next.
    pub strides: Vec<u64>,
    /// How far the box reaches along each axis. For `im2col` it is the pixels, and the channels of each.
    pub box_shape: Vec<u32>,
    /// For each axis, the step from one index that is copied to the next. The last one is ignored.
    pub element_strides: Vec<u32>,
    /// How the box lies in shared memory.
    pub swizzle: Swizzle,
    /// Whether elements outside the tensor load as NaN, and not as zero.
    pub fills_nan: bool,
    /// Makes it a map for `im2col`: for each inner axis but the last, what is added to its first and its last index.
    pub im2col_corners: Option<Vec<(i32, i32)>>,
}

fn require(holds: bool, problem: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(problem()) }
}

impl Tiling {
    /// Describes a tensor without gaps, whose boxes are copied whole and with no swizzle.
    pub fn new(element: TensorElement, shape: &[u64], box_shape: &[u32]) -> Self {
        let bytes = |axis| {
            shape
                .iter()
                .skip(axis)
                .fold(element.bits().into(), |bits: u64, &size| bits.saturating_mul(size))
                / 8
        };
        Self {
            element,
            shape: shape.into(),
            strides: (1..shape.len()).map(bytes).collect(),
            box_shape: box_shape.into(),
            element_strides: vec![1; shape.len()],
            swizzle: Swizzle::None,
            fills_nan: false,
            im2col_corners: None,
        }
    }

    /// Returns the bytes that one row of the box has in shared memory.
    pub fn row_bytes(&self) -> u32 {
        let bits = if self.element.is_padded() { 8 } else { self.element.bits() };
        self.box_shape.last().map_or(0, |columns| columns.saturating_mul(bits) / 8)
    }

    /// Checks the rules that the driver applies to the map of a tensor at an address.
    pub(super) fn check(&self, address: u64) -> Result<(), String> {
        self.check_counts()?;
        let Self { element, swizzle, .. } = *self;
        let alignment = if element.is_padded() { 32 } else { 16 };
        require(address.is_multiple_of(alignment), || {
            format!("the tensor's address is no multiple of {alignment}")
        })?;
        for stride in &self.strides {
            require(stride.is_multiple_of(alignment) && stride >> 40 == 0, || {
                format!(
                    "a stride has {stride} bytes, but must be a multiple of {alignment} below 2^40"
                )
            })?;
        }
        for step in &self.element_strides {
            require((1..=8).contains(step), || {
                format!("an element stride is {step}, but must be 1 to 8")
            })?;
        }
        for (axis, size) in self.box_shape.iter().enumerate() {
            let most = if axis == 0 && self.im2col_corners.is_some() { 1024 } else { 256 };
            require((1..=most).contains(size), || {
                format!("a side of the box is {size}, but must be 1 to {most}")
            })?;
        }
        let (row, span) = (self.row_bytes(), swizzle.span());
        let (columns, width) =
            (self.box_shape[self.box_shape.len() - 1], self.shape[self.shape.len() - 1]);
        require(element.is_padded() || (columns * element.bits()).is_multiple_of(128), || {
            format!("a row of the box, of {columns} `{element}`, is no multiple of 16 bytes")
        })?;
        require(swizzle == Swizzle::None || row <= span, || {
            format!("a row of the box has {row} bytes, but the swizzle spans only {span}")
        })?;
        require(!self.fills_nan || element.is_float(), || {
            format!("`{element}` has no NaN to fill with")
        })?;
        require(element != TensorElement::B4x16 || width.is_multiple_of(2), || {
            "a row of the tensor ends in half a byte".into()
        })?;
        if element.is_padded() {
            require(columns == 128 && width.is_multiple_of(128), || {
                format!(
                    "a row of `{element}` must have 128 elements in the box, and a multiple of that in the tensor"
                )
            })?;
            let is_known = swizzle != Swizzle::Bytes128Atom32Flip8
                && (swizzle, element) != (Swizzle::Bytes128Atom64, TensorElement::B4x16P64);
            require(is_known, || format!("`{element}` cannot have this swizzle"))?;
        }
        self.check_corners()
    }

    fn check_counts(&self) -> Result<(), String> {
        let (rank, corners) = (self.shape.len(), self.im2col_corners.as_ref());
        let least = if corners.is_some() { 3 } else { 1 };
        require((least..=MOST_AXES).contains(&rank), || {
            format!("the tensor has {rank} axes, but must have {least} to {MOST_AXES}")
        })?;
        let counts = [
            ("sides of the box", self.box_shape.len(), if corners.is_some() { 2 } else { rank }),
            ("strides", self.strides.len(), rank - 1),
            ("element strides", self.element_strides.len(), rank),
            ("pairs of corners", corners.map_or(0, Vec::len), corners.map_or(0, |_| rank - 2)),
        ];
        counts.into_iter().try_for_each(|(what, given, wanted)| {
            require(given == wanted, || {
                format!("a tensor of {rank} axes needs {wanted} {what}, but has {given}")
            })
        })
    }

    fn check_corners(&self) -> Result<(), String> {
        let corners = self.im2col_corners.as_deref().unwrap_or_default();
        for (&(lower, upper), &size) in corners.iter().zip(&self.shape[1..]) {
            // The corners of all axes share 16 bits.
            let limit = 1 << (16 / corners.len() - 1);
            require([lower, upper].iter().all(|it| (-limit..limit).contains(it)), || {
                format!("a corner must be {} to {}", -limit, limit - 1)
            })?;
            require(i128::from(lower) < i128::from(size) + i128::from(upper), || {
                "the corners leave no pixel".into()
            })?;
        }
        Ok(())
    }
}
