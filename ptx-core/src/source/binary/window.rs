//! Reading and searching a file by offset, through a small buffer.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use memchr::memmem::Finder;

/// A search starts small, since what it seeks is mostly next, and doubles its reads from there.
const FIRST_READ: usize = 1 << 9;
const LARGEST_READ: usize = 1 << 17;

/// A file, and the part of it that was last searched.
pub(super) struct Window<'a, R> {
    file: &'a mut R,
    start: u64,
    buffer: Vec<u8>,
}

impl<'a, R: Read + Seek> Window<'a, R> {
    pub(super) fn new(file: &'a mut R) -> Self {
        Self { file, start: 0, buffer: Vec::new() }
    }

    /// Fills `bytes` from `offset`.
    pub(super) fn read(&mut self, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
        match self.buffered(offset).get(..bytes.len()) {
            Some(buffered) => bytes.copy_from_slice(buffered),
            None => read_at(self.file, offset, bytes)?,
        }
        Ok(())
    }

    /// Returns the first `N` bytes of `range`, if it has as many.
    pub(super) fn first<const N: usize>(
        &mut self,
        range: Range<u64>,
    ) -> io::Result<Option<[u8; N]>> {
        if range.end.saturating_sub(range.start) < N as u64 {
            return Ok(None);
        }
        let mut bytes = [0; N];
        self.read(range.start, &mut bytes)?;
        Ok(Some(bytes))
    }

    /// Returns the offset of the first match that lies wholly in `range`.
    pub(super) fn find(
        &mut self,
        finder: &Finder<'_>,
        range: Range<u64>,
    ) -> io::Result<Option<u64>> {
        let Range { mut start, end } = range;
        let needle_length = finder.needle().len();
        let mut read_length = FIRST_READ;
        while end.saturating_sub(start) >= needle_length as u64 {
            let rest = usize::try_from(end - start).unwrap_or(usize::MAX);
            if self.buffered(start).len() < needle_length {
                self.start = start;
                self.buffer.resize(rest.min(read_length), 0);
                read_at(self.file, start, &mut self.buffer)?;
                read_length = LARGEST_READ.min(2 * read_length);
            }
            let bytes = self.buffered(start);
            let bytes = &bytes[..rest.min(bytes.len())];
            if let Some(index) = finder.find(bytes) {
                return Ok(Some(start + index as u64));
            }
            // A match may begin in the last few bytes.
            start += (bytes.len() + 1 - needle_length) as u64;
        }
        Ok(None)
    }

    fn buffered(&self, offset: u64) -> &[u8] {
        let index = offset.checked_sub(self.start).and_then(|index| usize::try_from(index).ok());
        index.and_then(|index| self.buffer.get(index..)).unwrap_or_default()
    }
}

pub(super) fn read_at(
    file: &mut (impl Read + Seek),
    offset: u64,
    bytes: &mut [u8],
) -> io::Result<()> {
    file.seek(SeekFrom::Start(offset))?;
    file.read_exact(bytes)
}
