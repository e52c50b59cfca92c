//! Why a file or one of its entries cannot be read.

use std::{fmt, io};

use super::contents::EntryKind;
use crate::base::limits::MAX_TEXT_BYTES;

/// Why a [`Reader`](super::Reader) failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// Reading or seeking failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file has none of the known [formats](super::Format).
    #[error("this is not a fat binary, nor an ELF, PE, COFF or `ar` file")]
    UnknownFormat,
    /// The entry is damaged. The file's other entries can still be read.
    #[error(transparent)]
    Damaged(#[from] Damage),
}

/// A part of a file that is cut off or corrupt.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Damage {
    /// Where the part starts in the file.
    pub offset: u64,
    /// The kind and [label](super::Entry::label) of the entry, if its header can be read.
    pub entry: Option<(EntryKind, String)>,
    /// What is wrong.
    pub fault: Fault,
}

impl Damage {
    pub(super) fn at(offset: u64, fault: Fault) -> Self {
        Self { offset, entry: None, fault }
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((kind, label)) = &self.entry {
            write!(formatter, "{kind} entry {label} ")?;
        }
        write!(formatter, "at offset {:#x}: {}", self.offset, self.fault)
    }
}

/// What is wrong with a part of a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The table of sections or of archive members cannot be read, for the reason given.
    #[error("the file's table of sections or members is cut off or corrupt ({0})")]
    BadTable(String),
    /// A fat binary reaches past the end of its file, member or section.
    #[error("a fat binary is cut off: it declares {declared} bytes, and {available} follow")]
    FatBinaryCutOff {
        /// The size in its header.
        declared: u64,
        /// The bytes that there are.
        available: u64,
    },
    /// There are entries, but no header of a fat binary that covers them.
    #[error("the header of a fat binary is missing or corrupt")]
    BadFatBinaryHeader,
    /// Where an entry should start, there is something else.
    #[error("the header of an entry is cut off or corrupt")]
    BadEntryHeader,
    /// An entry reaches past the room that it has.
    #[error("it is cut off: it declares {declared} bytes, and has room for {available}")]
    EntryCutOff {
        /// The size in its header.
        declared: u64,
        /// The bytes that there are.
        available: u64,
    },
    /// The declared size is past [`MAX_TEXT_BYTES`].
    #[error("it declares {declared} bytes, past the limit of {} GiB", MAX_TEXT_BYTES >> 30)]
    TooLarge {
        /// The size in its header.
        declared: u64,
    },
    /// The data is compressed by a method other than LZ4 and Zstandard.
    #[error("it is compressed by an unknown method")]
    UnknownCompression,
    /// The compressed data is corrupt, or does not come to the declared size.
    #[error("it does not decompress to the {declared} bytes that it declares ({reason})")]
    BadData {
        /// The size in its header.
        declared: u64,
        /// What went wrong.
        reason: String,
    },
}
