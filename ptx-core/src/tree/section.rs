//! DWARF data, in sections or in the lines of PTX 1.x.

use super::debug::DebugSymbol;
use super::statement::Label;
use super::text::{SectionName, StringLiteral};
use crate::base::span::Span;
use crate::lex::name::Name;

/// `.section .debug_info { … }`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Section {
    /// The name.
    pub name: SectionName,
    /// The labels and data. Adjacent lines of numbers of one width are one entry.
    pub entries: Vec<SectionEntry>,
    /// The first number that was written with a `-`, which old versions do not allow.
    pub(crate) first_negative: Span,
    /// From `.section` to the closing brace.
    pub span: Span,
}

impl Section {
    /// An empty section.
    pub fn new(name: SectionName) -> Self {
        Self { name, entries: Vec::new(), first_negative: Span::default(), span: Span::default() }
    }
}

/// What stands in a section.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SectionEntry {
    /// `start:`
    Label(Label),
    /// `.b8 1, 2`
    Data(Data),
}

impl SectionEntry {
    /// Moves the numbers of `next` to this entry if both hold numbers of one width, and says whether it did.
    pub(crate) fn absorb(&mut self, next: &mut Self) -> bool {
        let (Self::Data(data), Self::Data(next)) = (self, next) else { return false };
        match (data, next) {
            (Data::B8(run), Data::B8(more)) => run.append(more),
            (Data::B16(run), Data::B16(more)) => run.append(more),
            (Data::B32(run), Data::B32(more)) => run.append(more),
            (Data::B64(run), Data::B64(more)) => run.append(more),
            _ => return false,
        }
        true
    }
}

/// Debug data: one or more numbers, or one address. A negative number is kept as its bits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Data {
    /// `.b8 1, 2`
    B8(Vec<u8>),
    /// `.b16 1, 2`
    B16(Vec<u16>),
    /// `.b32 1, 2`
    B32(Vec<u32>),
    /// `.b64 1, 2`
    B64(Vec<u64>),
    /// `.b32 .debug_loc+8`
    Address {
        /// The width of the value.
        width: DataWidth,
        /// What the address starts from.
        symbol: DebugSymbol,
        /// The bytes added.
        offset: u64,
    },
    /// `.b32 end-start`
    Difference {
        /// The width of the value.
        width: DataWidth,
        /// The label that is subtracted from.
        end: Name,
        /// The label that is subtracted.
        start: Name,
    },
}

keyword_enum! {
    /// The width of an address in debug data.
    pub enum DataWidth ("`.b32` or `.b64`") {
        B32 = ".b32",
        B64 = ".b64",
    }
}

/// A line that starts with `@@DWARF`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Dwarf {
    /// What follows `@@DWARF`.
    pub line: DwarfLine,
    /// The whole directive.
    pub span: Span,
}

impl Dwarf {
    /// `@@DWARF line`
    pub fn new(line: DwarfLine) -> Self {
        Self { line, span: Span::default() }
    }
}

/// What follows `@@DWARF`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DwarfLine {
    /// `.section .debug_info, "", @progbits`, which the lines after it fill.
    Section {
        /// The name.
        name: SectionName,
        /// The section's flags.
        flags: StringLiteral,
    },
    /// `.byte 1, 2`, or `.quad label` without an offset.
    Data(Data),
}

spanned!(Section, Dwarf);
