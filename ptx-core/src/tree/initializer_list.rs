//! Lists in initialisers, packed into bytes: tables of many megabytes are common.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use super::initializer::{
    FieldValue, Initializer, Masked, MaskedValue, OpaqueField, OpaqueMember, SamplerMode,
    SymbolAddress,
};
use crate::lex::name::Name;
use crate::operand::constant::Constant;

// Each element starts with one of these tags. A lower byte is itself the value of a signed integer.
const SIGNED: u8 = 0xF0;
const UNSIGNED: u8 = 0xF1;
const F32: u8 = 0xF2;
const F64: u8 = 0xF3;
const ADDRESS: u8 = 0xF4;
const GENERIC_ADDRESS: u8 = 0xF5;
const MASKED: u8 = 0xF6;
const FIELDS: u8 = 0xF7;
const MODE: u8 = 0xF8;
/// Followed by the length of the inner list's bytes, so that it can be stepped over.
const OPEN: u8 = 0xF9;
const CLOSE: u8 = 0xFA;

const LENGTH_BYTES: usize = size_of::<u32>();

/// `{1, 2, 3}` or `{{1, 2}, {3, 4}}`.
///
/// The elements are packed, a small integer into one byte, so they are handed out by value.
/// To change a list, collect a new one.
#[derive(Clone, Default, Eq)]
pub struct InitializerList {
    /// Shared with the inner lists that [`iter`](Self::iter) hands out.
    packed: Arc<Vec<u8>>,
    range: Range<usize>,
}

/// A list read from left to right, with the braces of inner lists as pieces of their own.
pub(crate) enum Piece {
    Open,
    Close,
    /// Never a list.
    Value(Initializer),
}

impl InitializerList {
    /// The elements. An inner list is one element.
    pub fn iter(&self) -> impl Iterator<Item = Initializer> {
        let mut reader = Reader(self.bytes());
        std::iter::from_fn(move || {
            if let [OPEN, rest @ ..] = reader.0 {
                let (length, rest) = rest.split_first_chunk()?;
                let length = u32::from_le_bytes(*length) as usize;
                let start = self.range.end - rest.len();
                reader.0 = rest.get(length + 1..)?;
                return Some(Initializer::List(Self {
                    packed: Arc::clone(&self.packed),
                    range: start..start + length,
                }));
            }
            reader.value()
        })
    }

    /// The values at every depth, in the order written. None of them is a list.
    pub fn values(&self) -> impl Iterator<Item = Initializer> {
        self.pieces().filter_map(|piece| match piece {
            Piece::Value(value) => Some(value),
            Piece::Open | Piece::Close => None,
        })
    }

    /// The [values](Self::values) that are not constants. It unpacks no others.
    pub(crate) fn non_constants(&self) -> impl Iterator<Item = Initializer> {
        let mut reader = Reader(self.bytes());
        std::iter::from_fn(move || {
            loop {
                reader.skip_small_integers();
                match *reader.0.first()? {
                    SIGNED | UNSIGNED | F32 => reader.byte().and_then(|_| reader.number_bytes())?,
                    F64 => reader.take(9)?,
                    OPEN => reader.take(1 + LENGTH_BYTES)?,
                    CLOSE => reader.take(1)?,
                    _ => return reader.value(),
                };
            }
        })
    }

    /// The number of elements, which takes a pass over them.
    pub fn len(&self) -> usize {
        self.len_if_alike().unwrap_or_else(|| self.iter().count())
    }

    /// The number of elements, if all are integers or all are floats. It unpacks none of them.
    pub(crate) fn len_if_alike(&self) -> Option<usize> {
        let (mut reader, mut count) = (Reader(self.bytes()), 0);
        let are_floats = matches!(reader.0, [F32 | F64, ..]);
        loop {
            if !are_floats {
                count += reader.skip_small_integers();
            }
            match (reader.byte(), are_floats) {
                (None, _) => return Some(count),
                (Some(SIGNED | UNSIGNED), false) | (Some(F32), true) => reader.number_bytes()?,
                (Some(F64), true) => reader.take(8)?,
                _ => return None,
            };
            count += 1;
        }
    }

    /// Whether the list is `{}`.
    pub fn is_empty(&self) -> bool {
        self.range.is_empty()
    }

    pub(crate) fn pieces(&self) -> impl Iterator<Item = Piece> {
        let mut reader = Reader(self.bytes());
        std::iter::from_fn(move || reader.piece())
    }

    /// The pieces, with each run of small integers as bytes before the piece that follows it.
    #[inline]
    pub(crate) fn runs(&self) -> impl Iterator<Item = (&[u8], Option<Piece>)> {
        let mut reader = Reader(self.bytes());
        std::iter::from_fn(move || {
            let rest = reader.0;
            (!rest.is_empty()).then(|| (&rest[..reader.skip_small_integers()], reader.piece()))
        })
    }

    fn bytes(&self) -> &[u8] {
        self.packed.get(self.range.clone()).unwrap_or_default()
    }
}

impl<T: Into<Initializer>> FromIterator<T> for InitializerList {
    fn from_iter<E: IntoIterator<Item = T>>(elements: E) -> Self {
        let mut builder = ListBuilder::default();
        for element in elements {
            builder.push(&element.into());
        }
        builder.finish()
    }
}

impl PartialEq for InitializerList {
    fn eq(&self, other: &Self) -> bool {
        self.bytes() == other.bytes()
    }
}

impl Hash for InitializerList {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bytes().hash(state);
    }
}

impl fmt::Debug for InitializerList {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}

/// Packs a list from left to right.
#[derive(Default)]
pub(crate) struct ListBuilder {
    packed: Vec<u8>,
    /// Where the elements of each open inner list start.
    open: Vec<usize>,
}

impl ListBuilder {
    /// How many inner lists are open.
    pub(crate) fn depth(&self) -> usize {
        self.open.len()
    }

    pub(crate) fn open(&mut self) {
        self.packed.push(OPEN);
        self.packed.extend([0; LENGTH_BYTES]);
        self.open.push(self.packed.len());
    }

    /// Closes the innermost inner list, and tells whether one was open.
    pub(crate) fn close(&mut self) -> bool {
        let Some(start) = self.open.pop() else {
            return false;
        };
        let length = u32::try_from(self.packed.len() - start).unwrap_or(u32::MAX);
        self.packed[start - LENGTH_BYTES..start].copy_from_slice(&length.to_le_bytes());
        self.packed.push(CLOSE);
        true
    }

    pub(crate) fn push(&mut self, element: &Initializer) {
        match element {
            Initializer::Constant(constant) => self.push_constant(*constant),
            Initializer::Address(address) => self.push_address(address),
            Initializer::Masked(masked) => {
                self.packed.extend([MASKED, masked.byte]);
                match &masked.value {
                    MaskedValue::Integer(value) => self.push_constant(Constant::Signed(*value)),
                    MaskedValue::Address(address) => self.push_address(address),
                }
            }
            Initializer::Fields(fields) => {
                self.push_tagged(FIELDS, fields.len() as u64);
                for field in fields {
                    self.packed.push(field.member as u8);
                    match field.value {
                        FieldValue::Constant(constant) => self.push_constant(constant),
                        FieldValue::Mode(mode) => self.packed.extend([MODE, mode as u8]),
                    }
                }
            }
            Initializer::List(list) => {
                self.open();
                self.packed.extend(list.bytes());
                self.close();
            }
        }
    }

    #[inline(always)]
    pub(crate) fn push_signed(&mut self, value: i64) {
        match u8::try_from(value) {
            Ok(small @ ..SIGNED) => self.packed.push(small),
            // The sign goes to the lowest bit, to keep small negative numbers short.
            _ => self.push_tagged(SIGNED, ((value << 1) ^ (value >> 63)).cast_unsigned()),
        }
    }

    #[inline]
    pub(crate) fn push_constant(&mut self, constant: Constant) {
        match constant {
            Constant::Signed(value) => self.push_signed(value),
            Constant::Unsigned(value) => self.push_tagged(UNSIGNED, value),
            Constant::F32(bits) => self.push_tagged(F32, bits.into()),
            Constant::F64(bits) => {
                self.packed.push(F64);
                self.packed.extend(bits.to_le_bytes());
            }
        }
    }

    fn push_address(&mut self, address: &SymbolAddress) {
        let name = address.name.as_bytes();
        let tag = if address.generic { GENERIC_ADDRESS } else { ADDRESS };
        self.push_tagged(tag, name.len() as u64);
        self.packed.extend(name);
        self.push_constant(Constant::Signed(address.offset));
    }

    /// Writes `number` seven bits a byte, with the top bit set on all bytes but the last.
    fn push_tagged(&mut self, tag: u8, mut number: u64) {
        self.packed.push(tag);
        while number >= 0x80 {
            self.packed.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.packed.push(number as u8);
    }

    pub(crate) fn finish(mut self) -> InitializerList {
        self.packed.shrink_to_fit();
        InitializerList { range: 0..self.packed.len(), packed: Arc::new(self.packed) }
    }
}

/// Unpacks what a [`ListBuilder`] wrote.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    #[inline]
    fn piece(&mut self) -> Option<Piece> {
        match *self.0.first()? {
            OPEN => self.take(1 + LENGTH_BYTES).map(|_| Piece::Open),
            CLOSE => self.take(1).map(|_| Piece::Close),
            _ => self.value().map(Piece::Value),
        }
    }

    #[inline]
    fn value(&mut self) -> Option<Initializer> {
        Some(match *self.0.first()? {
            ADDRESS | GENERIC_ADDRESS => Initializer::Address(self.address()?),
            MASKED => {
                let byte = *self.take(2)?.last()?;
                let value = match *self.0.first()? {
                    ADDRESS | GENERIC_ADDRESS => MaskedValue::Address(self.address()?),
                    _ => MaskedValue::Integer(self.constant()?.as_i64()?),
                };
                Initializer::Masked(Masked { byte, value })
            }
            FIELDS => {
                self.byte()?;
                let fields = (0..self.number()?).map(|_| self.field());
                Initializer::Fields(fields.collect::<Option<_>>()?)
            }
            _ => Initializer::Constant(self.constant()?),
        })
    }

    #[inline]
    fn constant(&mut self) -> Option<Constant> {
        Some(match self.byte()? {
            SIGNED => {
                let number = self.number()?;
                Constant::Signed((number >> 1).cast_signed() ^ -(number & 1).cast_signed())
            }
            UNSIGNED => Constant::Unsigned(self.number()?),
            F32 => Constant::F32(self.number()?.try_into().ok()?),
            F64 => Constant::F64(u64::from_le_bytes(self.take(8)?.try_into().ok()?)),
            small => Constant::Signed(small.into()),
        })
    }

    fn address(&mut self) -> Option<SymbolAddress> {
        let generic = self.byte()? == GENERIC_ADDRESS;
        let length = self.number()?.try_into().ok()?;
        Some(SymbolAddress {
            name: Name::from_lexed(self.take(length)?),
            generic,
            offset: self.constant()?.as_i64()?,
        })
    }

    fn field(&mut self) -> Option<OpaqueField> {
        let member = *OpaqueMember::ALL.get(usize::from(self.byte()?))?;
        let value = match *self.0 {
            [MODE, mode, ..] => {
                self.take(2)?;
                FieldValue::Mode(*SamplerMode::ALL.get(usize::from(mode))?)
            }
            _ => FieldValue::Constant(self.constant()?),
        };
        Some(OpaqueField { member, value })
    }

    fn number(&mut self) -> Option<u64> {
        let groups = self.number_bytes()?.iter().rev();
        Some(groups.fold(0, |number, byte| number << 7 | u64::from(byte & 0x7F)))
    }

    #[inline]
    fn number_bytes(&mut self) -> Option<&'a [u8]> {
        self.take(self.0.iter().position(|&byte| byte < 0x80)? + 1)
    }

    /// Steps over the integers that take one byte each, and counts them.
    #[inline]
    fn skip_small_integers(&mut self) -> usize {
        let count = self.0.iter().position(|&byte| byte >= SIGNED).unwrap_or(self.0.len());
        self.0 = &self.0[count..];
        count
    }

    #[inline]
    fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.0.split_off(..length)
    }
}
