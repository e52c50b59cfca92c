//! Opening PTX text or a library, and reading its modules from any thread or forked process.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, Mutex};

use sync_file::{Adapter, RandomAccessFile, ReadAt, Size};

use super::contents::{Contents, Entry};
use super::error::ReadError;
use super::layout::Format;
use super::reader::Reader;
use crate::base::limits::MAX_TEXT_BYTES;

/// The most that is buffered of a library that comes through a pipe.
const MAX_PIPED_LIBRARY_BYTES: u64 = 4 << 30;

/// PTX text, or a library, program or object file with modules inside. Its content tells which.
pub enum PtxFile {
    /// Any file that has no known [`Format`].
    Text(StoredModule),
    /// A file that can hold fat binaries.
    Library(Library),
}

/// An open file with fat binaries.
pub struct Library {
    /// What messages call it.
    pub name: String,
    /// What it holds.
    pub contents: Contents,
    store: Arc<Store>,
}

/// One module of a [`PtxFile`]. A library's module is decompressed when it is read.
#[derive(Clone)]
pub struct StoredModule {
    /// What messages call it, such as `kernel.ptx` or `libfoo.so(3.gemm.cu.sm_90)`.
    pub name: String,
    body: Body,
}

#[derive(Clone)]
enum Body {
    Text(Vec<u8>),
    Entry(Arc<Store>, Entry),
}

/// A file or a buffer that is read by offset. Threads and forked processes would share a position.
trait Bytes: ReadAt + Size + Send + Sync {}
impl<T: ReadAt + Size + Send + Sync> Bytes for T {}

/// The adapter gives each reader a position of its own.
type BytesReader = Reader<Adapter<Arc<dyn Bytes>>>;

struct Store {
    bytes: Arc<dyn Bytes>,
    /// Readers that are not in use. Each may have decompressed the next module with its neighbours.
    idle: Mutex<Vec<BytesReader>>,
}

impl PtxFile {
    /// Opens the file at `path`. Text is read whole, and a library is only scanned.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        let (name, mut file) = (path.as_ref().display().to_string(), File::open(path)?);
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return Self::from_reader(name, &mut file);
        }
        let prefix = read_prefix(&mut file)?;
        if Format::detect(&prefix).is_some() {
            return Self::scan(name, Arc::new(RandomAccessFile::from(file)));
        }
        let text = read_text(&mut prefix.chain(file), metadata.len())?;
        Ok(Self::Text(StoredModule { name, body: Body::Text(text) }))
    }

    /// Reads all of a pipe or a buffer, which messages call `name`.
    pub fn from_reader(name: String, reader: &mut dyn Read) -> Result<Self, ReadError> {
        let mut bytes = read_prefix(reader)?;
        if Format::detect(&bytes).is_none() {
            let text = read_text(&mut bytes.chain(reader), 0)?;
            return Ok(Self::Text(StoredModule { name, body: Body::Text(text) }));
        }
        reader.take(MAX_PIPED_LIBRARY_BYTES).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_PIPED_LIBRARY_BYTES {
            return Err(io::Error::other("a library of over 4 GiB must be a file").into());
        }
        Self::scan(name, Arc::new(bytes))
    }

    fn scan(name: String, bytes: Arc<dyn Bytes>) -> Result<Self, ReadError> {
        let contents = Reader::new(Adapter::new(Arc::clone(&bytes))).scan()?;
        let store = Arc::new(Store { bytes, idle: Mutex::default() });
        Ok(Self::Library(Library { name, contents, store }))
    }
}

impl Library {
    pub(super) fn module(&self, entry: &Entry) -> StoredModule {
        let body = Body::Entry(Arc::clone(&self.store), entry.clone());
        StoredModule { name: format!("{}({})", self.name, entry.label()), body }
    }
}

impl StoredModule {
    /// Returns its entry, if it is a library's.
    pub fn entry(&self) -> Option<&Entry> {
        if let Body::Entry(_, entry) = &self.body { Some(entry) } else { None }
    }

    /// Returns about how many bytes its text has, without reading it.
    pub fn size(&self) -> usize {
        match &self.body {
            Body::Text(text) => text.len(),
            Body::Entry(_, entry) => entry.size as usize,
        }
    }

    /// Returns its text.
    pub fn read(self) -> Result<Vec<u8>, ReadError> {
        let (store, entry) = match self.body {
            Body::Text(text) => return Ok(text),
            Body::Entry(store, entry) => (store, entry),
        };
        // Never wait for the lock: after a fork, the thread that held it is gone.
        let idle = store.idle.try_lock().ok().and_then(|mut idle| idle.pop());
        let mut reader =
            idle.unwrap_or_else(|| Reader::new(Adapter::new(Arc::clone(&store.bytes))));
        let text = reader.read(&entry);
        if let Ok(mut idle) = store.idle.try_lock() {
            idle.push(reader);
        }
        text
    }
}

/// Reads all of a text, whatever it holds, and stops at [`MAX_TEXT_BYTES`].
///
/// `length` is that of its file, or 0 if unknown. A file that is too long is not read at all.
pub fn read_text(reader: &mut dyn Read, length: u64) -> Result<Vec<u8>, ReadError> {
    let (limit, mut text) = (MAX_TEXT_BYTES as u64, Vec::new());
    if length <= limit {
        text.reserve_exact(length as usize);
        if reader.take(limit + 1).read_to_end(&mut text)? as u64 <= limit {
            return Ok(text);
        }
    }
    Err(ReadError::TooLong)
}

fn read_prefix(reader: &mut dyn Read) -> io::Result<Vec<u8>> {
    let mut prefix = Vec::new();
    reader.take(Format::PREFIX_BYTES).read_to_end(&mut prefix)?;
    Ok(prefix)
}
