//! What a scan finds: fat binaries and their entries, without the data.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::error::{Damage, Fault};
use super::layout::Format;
use crate::vocabulary::target::{Architecture, Version};

/// The fat binaries of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Contents {
    /// The kind of file.
    pub format: Format,
    /// The fat binaries that have an entry, in the order of the file.
    pub fat_binaries: Vec<FatBinary>,
    /// What is cut off or corrupt, in the order of the file. Compressed data is not examined.
    pub damage: Vec<Damage>,
}

impl Contents {
    /// Returns the entries of all fat binaries.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.fat_binaries.iter().flat_map(|fat_binary| &fat_binary.entries)
    }

    /// Returns the PTX entries of all fat binaries.
    pub fn modules(&self) -> impl Iterator<Item = &Entry> {
        self.entries().filter(|entry| entry.kind == EntryKind::Ptx)
    }
}

/// The same code for several architectures, of which the driver loads one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FatBinary {
    /// Where it starts in the file.
    pub offset: u64,
    /// The archive member that holds it.
    pub member: Option<Arc<str>>,
    /// The section that holds it, such as `.nv_fatbin`.
    pub section: Option<Arc<str>>,
    /// Its entries, in the order of the file.
    pub entries: Vec<Entry>,
}

/// One PTX module, cubin or other image. [`Reader::read`](super::Reader::read) gives its data.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// What it holds.
    pub kind: EntryKind,
    /// Its place among the file's entries of this kind, counted from 1.
    pub number: usize,
    /// The architecture that it was compiled for.
    pub architecture: Architecture,
    /// The version of its format: for PTX, that of the `.version` directive.
    pub version: Version,
    /// The name that the compiler gave it, usually a source file's. It may be any text.
    pub name: Option<String>,
    /// Whether it is PTX that is compiled to be linked, so that it may use what it does not define.
    pub is_relocatable: bool,
    /// Where its header starts in the file.
    pub offset: u64,
    /// Its declared size when decompressed, with the NULs that end or pad it.
    pub size: u64,
    /// What the scan found wrong with it. Such an entry cannot be read.
    pub fault: Option<Fault>,
    pub(super) member: Option<Arc<str>>,
    pub(super) payload: Payload,
    /// Where its data starts in a payload that it shares with other entries.
    pub(super) offset_in_group: Option<u64>,
}

/// The longest part of a label that comes from the file.
const MAX_LABEL_NAME: usize = 64;

impl Entry {
    /// Returns a name such as `3.gemm.cu.sm_90`, which no other entry of this kind in the file has.
    ///
    /// It joins the number, the name or else the archive member, and the architecture. It holds
    /// only ASCII letters, digits and `._+-`, so it is safe in a file name and on a terminal.
    pub fn label(&self) -> String {
        let path = self.name.as_deref().or(self.member.as_deref()).unwrap_or_default();
        let file_name = path.rsplit(['/', '\\']).next().unwrap_or_default();
        let is_unsafe = |c: char| !c.is_ascii_alphanumeric() && !"._+-".contains(c);
        let mut name = file_name.trim().trim_matches('.').replace(is_unsafe, "_");
        name.truncate(MAX_LABEL_NAME);
        let dot = if name.is_empty() { "" } else { "." };
        format!("{}.{name}{dot}{}", self.number, self.architecture)
    }

    /// Returns how its data is compressed.
    pub fn compression(&self) -> Compression {
        self.payload.compression
    }

    /// Returns the bytes that its data takes in the file, unless it is compressed with others.
    pub fn stored_size(&self) -> Option<u64> {
        let Range { start, end } = self.payload.range;
        self.offset_in_group.is_none().then_some(end - start)
    }

    pub(super) fn damage(&self, fault: Fault) -> Damage {
        Damage { offset: self.offset, entry: Some((self.kind, self.label())), fault }
    }
}

/// What an [`Entry`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum EntryKind {
    /// PTX text.
    Ptx,
    /// Machine code, as an ELF file.
    Cubin,
    /// Intermediate code for link-time optimisation.
    LtoIr,
    /// A program in Tile IR.
    TileIr,
    /// Something else, with the number that its header gives.
    Other(u16),
}

impl fmt::Display for EntryKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ptx => formatter.write_str("PTX"),
            Self::Cubin => formatter.write_str("cubin"),
            Self::LtoIr => formatter.write_str("LTO IR"),
            Self::TileIr => formatter.write_str("Tile IR"),
            Self::Other(number) => write!(formatter, "kind {number}"),
        }
    }
}

/// How the data of an [`Entry`] is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Compression {
    /// As it is.
    None,
    /// As one raw LZ4 block.
    Lz4,
    /// As a Zstandard frame.
    Zstd,
    /// By a method that this library cannot undo.
    Unknown,
}

impl fmt::Display for Compression {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::None => "none",
            Self::Lz4 => "lz4",
            Self::Zstd => "zstd",
            Self::Unknown => "unknown",
        })
    }
}

/// The stored data of one entry, or of a group that is compressed together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Payload {
    pub(super) range: Range<u64>,
    pub(super) compression: Compression,
    /// The declared size when decompressed.
    pub(super) size: u64,
}
