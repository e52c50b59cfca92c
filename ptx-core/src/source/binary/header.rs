//! The headers of a fat binary and of its entries. docs/libraries.md has their layout.

use std::ops::Range;

use super::contents::{Compression, EntryKind, Payload};
use crate::vocabulary::target::{Architecture, ArchitectureKind, Version};

/// How a fat binary starts: its magic number, version 1, and a header size of 16.
pub(super) const SIGNATURE: [u8; 8] = [0x50, 0xED, 0x55, 0xBA, 1, 0, 16, 0];
pub(super) const FAT_HEADER_BYTES: u64 = 16;

/// The fixed part of an entry's header. Its name and options follow.
pub(super) const ENTRY_HEADER_BYTES: u64 = 64;
/// What follows the kind in each entry that NVIDIA's tools write, and the offset of that.
pub(super) const ENTRY_MARK: [u8; 2] = [1, 1];
pub(super) const ENTRY_MARK_OFFSET: u64 = 2;

/// The kind of an entry whose payload is that of several entries, compressed together.
pub(super) const GROUP: u16 = 0x100;
/// The kind of PTX that only the device linker takes.
pub(super) const PTX_FOR_LINKING: u16 = 0x40;
const TILE_IR: u16 = 0x80;

const LZ4: u64 = 0x2000;
const ZSTD: u64 = 0x8000;
const OTHER_COMPRESSION: u64 = 0x1000 | 0x4000;
const SPECIFIC_TARGET: u64 = 0x10_0000;
const FAMILY_TARGET: u64 = 0x20_0000;

/// The fixed part of an entry's header.
pub(super) struct EntryHeader {
    /// Whether these bytes can be a header: its kind is set, and its name lies inside it.
    pub(super) is_well_formed: bool,
    /// Whether these bytes are almost surely a header, so that a search after damage may stop here.
    pub(super) is_recognisable: bool,
    /// The number for what the entry holds.
    pub(super) kind: u16,
    /// A group's member has its offset in the group's data here instead.
    pub(super) header_size: u64,
    /// The size of the payload with its padding.
    pub(super) padded_size: u64,
    /// Where the offset and length of the compiler's options stand, or 0.
    pub(super) options_record: u64,
    pub(super) version: Version,
    pub(super) architecture: Architecture,
    /// Where the name stands, counted from the header's start.
    pub(super) name: Range<u64>,
    pub(super) payload: Payload,
}

impl EntryHeader {
    /// Decodes the `bytes` that stand at `offset` in the file.
    pub(super) fn new(bytes: [u8; ENTRY_HEADER_BYTES as usize], offset: u64) -> Self {
        let field = |start: usize, size: usize| little_endian(&bytes[start..start + size]);
        let (kind, header_size, padded_size) = (field(0, 2) as u16, field(4, 4), field(8, 8));
        let (number, name, flags) = (field(28, 4) as u32, text_range(&bytes[32..40]), field(40, 8));
        let letter = match flags {
            _ if flags & SPECIFIC_TARGET != 0 => ArchitectureKind::Specific,
            _ if flags & FAMILY_TARGET != 0 => ArchitectureKind::Family,
            _ => ArchitectureKind::Baseline,
        };
        let (compression, stored_size, size) = match flags & (LZ4 | ZSTD | OTHER_COMPRESSION) {
            0 => (Compression::None, padded_size, padded_size),
            LZ4 => (Compression::Lz4, field(16, 4), field(56, 8)),
            ZSTD => (Compression::Zstd, field(16, 4), field(56, 8)),
            _ => (Compression::Unknown, field(16, 4), field(56, 8)),
        };
        let start = offset.saturating_add(header_size);
        let is_well_formed = kind != 0
            && !bytes.starts_with(&SIGNATURE)
            && header_size >= ENTRY_HEADER_BYTES.max(name.end);
        Self {
            is_well_formed,
            is_recognisable: is_well_formed
                && bytes[ENTRY_MARK_OFFSET as usize..].starts_with(&ENTRY_MARK)
                && kind.is_power_of_two()
                && header_size.is_multiple_of(8)
                && header_size < 1 << 20
                && number < 1000,
            kind,
            header_size,
            padded_size,
            options_record: field(20, 4),
            version: match kind {
                TILE_IR => Version::new(field(27, 1) as u32, field(26, 1) as u32),
                _ => Version::new(field(26, 2) as u32, field(24, 2) as u32),
            },
            architecture: Architecture::new(number, letter),
            name,
            payload: Payload { range: start..start.saturating_add(stored_size), compression, size },
        }
    }

    pub(super) fn entry_kind(&self) -> EntryKind {
        match self.kind {
            1 | PTX_FOR_LINKING => EntryKind::Ptx,
            2 => EntryKind::Cubin,
            8 => EntryKind::LtoIr,
            TILE_IR => EntryKind::TileIr,
            other => EntryKind::Other(other),
        }
    }

    /// Returns where the next entry starts.
    pub(super) fn end(&self) -> u64 {
        self.payload.range.start.saturating_add(self.padded_size)
    }
}

/// Reads the eight bytes that place a text: its offset and its length.
pub(super) fn text_range(record: &[u8]) -> Range<u64> {
    let start = little_endian(&record[..4]);
    start..start + little_endian(&record[4..])
}

pub(super) fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}
