//! The reader of a file, and the decompression of its entries.

use std::io::{Read, Seek, SeekFrom};

use super::contents::{Compression, Contents, Entry, EntryKind, Payload};
use super::error::{Fault, ReadError};
use super::layout::Format;
use super::scan::scan;
use super::window::read_at;
use crate::base::limits::MAX_TEXT_BYTES;

/// Finds the fat binaries of a file, and reads their entries.
///
/// [`Contents`] borrow nothing from the reader. To read in parallel, scan once, and give each thread
/// a reader of its own on the same file.
#[derive(Debug)]
pub struct Reader<R> {
    file: R,
    /// The group last decompressed, whose next member is likely to be read next.
    group: Option<(Payload, Result<Vec<u8>, Fault>)>,
}

impl<R: Read + Seek> Reader<R> {
    /// Makes a reader of `file`, which needs no buffering. For bytes in memory, pass a
    /// [`Cursor`](std::io::Cursor).
    pub fn new(file: R) -> Self {
        Self { file, group: None }
    }

    /// Lists the fat binaries, wherever in the file they lie. It decompresses nothing.
    ///
    /// Damage does not fail the scan: it is listed in [`Contents::damage`], beside what is sound.
    pub fn scan(&mut self) -> Result<Contents, ReadError> {
        let length = self.file.seek(SeekFrom::End(0))?;
        let mut prefix = vec![0; length.min(Format::PREFIX_BYTES as u64) as usize];
        read_at(&mut self.file, 0, &mut prefix)?;
        let format = Format::detect(&prefix).ok_or(ReadError::UnknownFormat)?;
        Ok(scan(&mut self.file, format, length)?)
    }

    /// Returns the decompressed data of an entry of this file. PTX comes without its final NULs.
    ///
    /// An entry that declares more than [`MAX_TEXT_BYTES`] is refused before anything is allocated.
    pub fn read(&mut self, entry: &Entry) -> Result<Vec<u8>, ReadError> {
        let damaged = |fault| ReadError::Damaged(entry.damage(fault));
        let payload = &entry.payload;
        entry.fault.clone().map_or_else(|| check_sizes(payload), Err).map_err(damaged)?;
        let mut data = match entry.offset_in_group {
            None => decompress(self.stored(payload)?, payload).map_err(damaged)?,
            Some(start) => {
                let group = match self.group.take().filter(|(cached, _)| cached == payload) {
                    Some((_, group)) => group,
                    None => decompress(self.stored(payload)?, payload),
                };
                let (_, group) = self.group.insert((payload.clone(), group));
                let group = group.as_ref().map_err(|fault| damaged(fault.clone()))?;
                let rest = group.get(start as usize..).unwrap_or_default();
                rest[..rest.len().min(entry.size as usize)].to_vec()
            }
        };
        if entry.kind == EntryKind::Ptx {
            data.truncate(data.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
        }
        Ok(data)
    }

    fn stored(&mut self, payload: &Payload) -> Result<Vec<u8>, ReadError> {
        let mut stored = vec![0; (payload.range.end - payload.range.start) as usize];
        read_at(&mut self.file, payload.range.start, &mut stored)?;
        Ok(stored)
    }
}

/// Refuses a declared size that is past the limit, or that the stored bytes cannot come to.
fn check_sizes(payload: &Payload) -> Result<(), Fault> {
    let (declared, stored) = (payload.size, payload.range.end - payload.range.start);
    let greatest_ratio = match payload.compression {
        Compression::None => 1,
        // Each further byte of a match's length stands for 255 bytes.
        Compression::Lz4 => 255,
        // A block of four bytes repeats one byte 128 Ki times.
        Compression::Zstd => 1 << 15,
        Compression::Unknown => return Err(Fault::UnknownCompression),
    };
    if declared.max(stored) > MAX_TEXT_BYTES as u64 {
        return Err(Fault::TooLarge { declared: declared.max(stored) });
    }
    if declared > stored * greatest_ratio {
        return Err(Fault::BadData { declared, reason: format!("{stored} bytes are too few") });
    }
    Ok(())
}

/// Decompresses into a buffer of the declared size, which neither method may outgrow.
fn decompress(stored: Vec<u8>, payload: &Payload) -> Result<Vec<u8>, Fault> {
    let size = payload.size as usize;
    let data = match payload.compression {
        Compression::None => Ok(stored),
        Compression::Lz4 => {
            lz4_flex::block::decompress(&stored, size).map_err(|error| error.to_string())
        }
        Compression::Zstd => {
            zstd::bulk::decompress(&stored, size).map_err(|error| error.to_string())
        }
        Compression::Unknown => return Err(Fault::UnknownCompression),
    };
    let reason = match data {
        Ok(data) if data.len() == size => return Ok(data),
        Ok(data) => format!("it gives {}", data.len()),
        Err(reason) => reason,
    };
    Err(Fault::BadData { declared: payload.size, reason })
}
