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
const GROUP: u16 = 0x100;

const LZ4: u64 = 0x2000;
const ZSTD: u64 = 0x8000;
const OTHER_COMPRESSION: u64 = 0x1000 | 0x4000;
const SPECIFIC_TARGET: u64 = 0x10_0000;
const FAMILY_TARGET: u64 = 0x20_0000;

/// The fixed part of an entry's header.
#[derive(Clone, Copy)]
pub(super) struct EntryHeader(pub(super) [u8; ENTRY_HEADER_BYTES as usize]);

impl EntryHeader {
    /// Whether these bytes can be a header: its kind is set, and its name lies inside it.
    pub(super) fn is_well_formed(&self) -> bool {
        self.field(0, 2) != 0
            && !self.0.starts_with(&SIGNATURE)
            && self.header_size() >= ENTRY_HEADER_BYTES
            && self.name().end <= self.header_size()
    }

    /// Whether these bytes are a header beyond fair doubt, even where none is expected.
    pub(super) fn is_recognisable(&self) -> bool {
        self.is_well_formed()
            && self.0[ENTRY_MARK_OFFSET as usize..].starts_with(&ENTRY_MARK)
            && self.field(0, 2).is_power_of_two()
            && self.header_size().is_multiple_of(8)
            && self.header_size() < 1 << 20
            && self.architecture().number < 1000
    }

    pub(super) fn is_group(&self) -> bool {
        self.field(0, 2) == u64::from(GROUP)
    }

    pub(super) fn kind(&self) -> EntryKind {
        match self.field(0, 2) as u16 {
            1 => EntryKind::Ptx,
            2 => EntryKind::Cubin,
            8 => EntryKind::LtoIr,
            0x80 => EntryKind::TileIr,
            other => EntryKind::Other(other),
        }
    }

    pub(super) fn header_size(&self) -> u64 {
        self.field(4, 4)
    }

    /// A group's member has its offset in the group's data in place of a header size.
    pub(super) fn offset_in_group(&self) -> u64 {
        self.field(4, 4)
    }

    /// The size of the payload with its padding.
    pub(super) fn padded_size(&self) -> u64 {
        self.field(8, 8)
    }

    /// The distance to the next entry.
    pub(super) fn total_size(&self) -> u64 {
        self.header_size().saturating_add(self.padded_size())
    }

    /// Where the offset and length of the compiler's options stand, if it has any.
    pub(super) fn options_record(&self) -> Option<u64> {
        Some(self.field(20, 4)).filter(|&offset| offset != 0)
    }

    pub(super) fn version(&self) -> Version {
        Version::new(self.field(26, 2) as u32, self.field(24, 2) as u32)
    }

    pub(super) fn architecture(&self) -> Architecture {
        let kind = match self.flags() {
            flags if flags & SPECIFIC_TARGET != 0 => ArchitectureKind::Specific,
            flags if flags & FAMILY_TARGET != 0 => ArchitectureKind::Family,
            _ => ArchitectureKind::Baseline,
        };
        Architecture::new(self.field(28, 4) as u32, kind)
    }

    /// Where the name stands, counted from the header's start.
    pub(super) fn name(&self) -> Range<u64> {
        text_range(&self.0[32..40])
    }

    /// The payload of this entry, whose header starts at `offset`.
    pub(super) fn payload(&self, offset: u64) -> Payload {
        let compression = match self.flags() & (LZ4 | ZSTD | OTHER_COMPRESSION) {
            0 => Compression::None,
            LZ4 => Compression::Lz4,
            ZSTD => Compression::Zstd,
            _ => Compression::Unknown,
        };
        let (stored_size, size) = match compression {
            Compression::None => (self.padded_size(), self.padded_size()),
            _ => (self.field(16, 4), self.field(56, 8)),
        };
        let start = offset.saturating_add(self.header_size());
        Payload { range: start..start.saturating_add(stored_size), compression, size }
    }

    fn flags(&self) -> u64 {
        self.field(40, 8)
    }

    fn field(&self, offset: usize, size: usize) -> u64 {
        little_endian(&self.0[offset..offset + size])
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
