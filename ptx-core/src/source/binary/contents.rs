//! What a scan finds: fat binaries and their entries, without the data.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::error::Damage;
use super::layout::{Format, Placement};
use crate::vocabulary::target::{Architecture, Version};

/// The fat binaries of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Contents {
    /// The kind of file.
    pub format: Format,
    /// The fat binaries that have an entry, in the order of the file.
    pub fat_binaries: Vec<FatBinary>,
    /// What is cut off or corrupt outside the entries. Damage to an entry is its [`Entry::fault`].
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

    /// Says what the file holds, as in `2 PTX modules (sm_90) and 4 cubins (sm_80, sm_90)`.
    pub fn holdings(&self) -> String {
        match self.format {
            _ if !self.fat_binaries.is_empty() => holdings(&mut self.entries()),
            Format::Cubin => "machine code for one GPU, and no fat binary".into(),
            Format::ThinArchive => "only the paths of its members, so read those".into(),
            _ => "no GPU code".into(),
        }
    }
}

pub(super) fn holdings(entries: &mut dyn Iterator<Item = &Entry>) -> String {
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    entries.for_each(|entry| kinds.entry(entry.kind).or_default().push(entry.architecture));
    let describe = |(kind, architectures): (EntryKind, Vec<Architecture>)| {
        let count = architectures.len();
        let noun = match kind {
            EntryKind::Ptx => " module",
            EntryKind::Cubin => "",
            _ => " image",
        };
        let plural = if count == 1 { "" } else { "s" };
        let names = BTreeSet::from_iter(architectures).into_iter().map(|it| it.to_string());
        format!("{count} {kind}{noun}{plural} ({})", Vec::from_iter(names).join(", "))
    };
    Vec::from_iter(kinds.into_iter().map(describe)).join(" and ")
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
    pub(super) placement: Placement,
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
    /// Whether it is compiled to be linked, so that it may use what it does not define.
    pub is_relocatable: bool,
    /// Where its header starts in the file.
    pub offset: u64,
    /// Its declared size when decompressed, with the NULs that end or pad it.
    pub size: u64,
    /// What the scan found wrong with it. Such an entry cannot be read.
    pub fault: Option<String>,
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

    /// Returns how its data is compressed: `none`, `lz4`, `zstd` or `unknown`.
    pub fn compression(&self) -> &'static str {
        match self.payload.compression {
            Compression::None => "none",
            Compression::Lz4 => "lz4",
            Compression::Zstd => "zstd",
            Compression::Unknown => "unknown",
        }
    }

    /// Returns the bytes that its data takes in the file, unless it is compressed with others.
    pub fn stored_size(&self) -> Option<u64> {
        let Range { start, end } = self.payload.range;
        self.offset_in_group.is_none().then_some(end - start)
    }

    /// Returns its [`fault`](Self::fault), with its place and its label.
    pub fn damage(&self) -> Option<Damage> {
        self.fault.as_ref().map(|fault| self.damage_from(fault))
    }

    pub(super) fn damage_from(&self, fault: &str) -> Damage {
        let message = format!("{} entry {}: {fault}", self.kind, self.label());
        Damage { offset: self.offset, message }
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Compression {
    None,
    /// One raw block, with no frame.
    Lz4,
    Zstd,
    Unknown,
}

/// The stored data of one entry, or of a group that is compressed together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Payload {
    pub(super) range: Range<u64>,
    pub(super) compression: Compression,
    /// The declared size when decompressed.
    pub(super) size: u64,
}
