//! DWARF data, in sections or in the lines of PTX 1.x.

use serde::{Deserialize, Deserializer, Serialize};

use super::debug::DebugSymbol;
use super::statement::Label;
use super::text::{SectionName, StringLiteral};
use crate::base::span::Span;
use crate::base::stored::{decimal, decimals, non_empty};
use crate::lex::name::Name;

/// `.section .debug_info { … }`
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Section {
    /// The name.
    pub name: SectionName,
    /// The labels and data. Adjacent lines of numbers of one width are one entry.
    #[serde(deserialize_with = "merged_runs")]
    pub entries: Vec<SectionEntry>,
    /// The first number that was written with a `-`, which old versions do not allow.
    #[serde(skip)]
    pub(crate) first_negative: Span,
    /// From `.section` to the closing brace.
    #[serde(skip)]
    pub span: Span,
}

impl Section {
    /// An empty section.
    pub fn new(name: SectionName) -> Self {
        Self { name, entries: Vec::new(), first_negative: Span::default(), span: Span::default() }
    }
}

/// What stands in a section.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SectionEntry {
    /// `start:`
    Label(Label),
    /// `.b8 1, 2`
    Data(Data),
}

/// Debug data: one or more numbers, or one address. A negative number is kept as its bits.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Data {
    /// `.b8 1, 2`
    #[serde(rename = ".b8")]
    B8(#[serde(deserialize_with = "non_empty")] Vec<u8>),
    /// `.b16 1, 2`
    #[serde(rename = ".b16")]
    B16(#[serde(deserialize_with = "non_empty")] Vec<u16>),
    /// `.b32 1, 2`
    #[serde(rename = ".b32")]
    B32(#[serde(deserialize_with = "non_empty")] Vec<u32>),
    /// `.b64 1, 2`
    #[serde(rename = ".b64")]
    B64(#[serde(with = "decimals")] Vec<u64>),
    /// `.b32 .debug_loc+8`
    Address {
        /// The width of the value.
        width: DataWidth,
        /// What the address starts from.
        symbol: DebugSymbol,
        /// The bytes added.
        #[serde(with = "decimal")]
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
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct Dwarf {
    /// What follows `@@DWARF`.
    pub line: DwarfLine,
    /// The whole directive.
    #[serde(skip)]
    pub span: Span,
}

impl Dwarf {
    /// `@@DWARF line`
    pub fn new(line: DwarfLine) -> Self {
        Self { line, span: Span::default() }
    }
}

/// What follows `@@DWARF`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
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

/// Reads the entries of a section, and joins adjacent numbers of one width as the parser does.
fn merged_runs<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<SectionEntry>, D::Error> {
    let mut entries = Vec::<SectionEntry>::deserialize(source)?;
    entries.dedup_by(|later, earlier| {
        let (SectionEntry::Data(earlier), SectionEntry::Data(later)) = (earlier, later) else {
            return false;
        };
        match (earlier, later) {
            (Data::B8(run), Data::B8(more)) => run.append(more),
            (Data::B16(run), Data::B16(more)) => run.append(more),
            (Data::B32(run), Data::B32(more)) => run.append(more),
            (Data::B64(run), Data::B64(more)) => run.append(more),
            _ => return false,
        }
        true
    });
    Ok(entries)
}
