//! A library, program or other file with fat binaries, whose modules any thread can read.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::path::PathBuf;
use std::sync::Arc;

use crate::source::binary::{Contents, Damage, Entry, EntryKind, Format, ReadError, Reader};

use crate::cli::input::Input;
use crate::cli::output::{Problem, counted};

pub struct Library {
    pub name: String,
    pub contents: Contents,
    store: Arc<Store>,
}

/// Where the bytes of a library are.
pub enum Store {
    File(PathBuf),
    /// All that a pipe gave.
    Memory(Vec<u8>),
}

trait ReadSeek: Read + Seek {}
impl<T: Read + Seek> ReadSeek for T {}

type AnyReader = Reader<Box<dyn ReadSeek>>;

thread_local! {
    /// The thread's last reader, which may have decompressed the next module with its neighbours.
    static LAST_READER: RefCell<Option<(Arc<Store>, AnyReader)>> = const { RefCell::new(None) };
}

fn new_reader(store: &Arc<Store>) -> io::Result<AnyReader> {
    struct Shared(Arc<Store>);
    impl AsRef<[u8]> for Shared {
        fn as_ref(&self) -> &[u8] {
            if let Store::Memory(bytes) = &*self.0 { bytes } else { &[] }
        }
    }
    Ok(Reader::new(match &**store {
        Store::File(path) => Box::new(File::open(path)?),
        Store::Memory(_) => Box::new(Cursor::new(Shared(Arc::clone(store)))),
    }))
}

impl Library {
    pub fn scan(name: String, store: Store) -> io::Result<Self> {
        let store = Arc::new(store);
        let contents = new_reader(&store)?.scan().map_err(io::Error::other)?;
        Ok(Self { name, contents, store })
    }

    /// Reads one of this library's PTX entries.
    pub fn read(&self, entry: &Entry) -> Result<Input, Problem> {
        let read = LAST_READER.with_borrow_mut(|last| {
            let reader = match last.take().filter(|(store, _)| Arc::ptr_eq(store, &self.store)) {
                Some((_, reader)) => reader,
                None => new_reader(&self.store)?,
            };
            last.insert((Arc::clone(&self.store), reader)).1.read(entry)
        });
        match read {
            Ok(bytes) => {
                Ok(Input { name: self.name_of(&entry.label()), bytes, entry: Some(entry.clone()) })
            }
            Err(ReadError::Damaged(damage)) => Err(self.problem(&damage)),
            Err(error) => Err(Problem::unreadable(&self.name, error)),
        }
    }

    /// What messages call the module with this label.
    fn name_of(&self, label: &str) -> String {
        format!("{}({label})", self.name)
    }

    pub fn problem(&self, damage: &Damage) -> Problem {
        match &damage.entry {
            Some((EntryKind::Ptx, label)) => {
                let message = format!("entry at offset {:#x}: {}", damage.offset, damage.fault);
                Problem::invalid(&self.name_of(label), &message)
            }
            _ => Problem::invalid(&self.name, &damage.to_string()),
        }
    }

    /// Says what the file holds, as in `2 PTX modules (sm_90) and 4 cubins (sm_80, sm_90)`.
    pub fn holdings(&self) -> String {
        let mut kinds = BTreeMap::<_, (usize, BTreeSet<_>)>::new();
        for entry in self.contents.entries() {
            let (count, architectures) = kinds.entry(entry.kind).or_default();
            *count += 1;
            architectures.insert(entry.architecture);
        }
        let describe = |(kind, (count, architectures)): (EntryKind, (usize, BTreeSet<_>))| {
            let count = match kind {
                EntryKind::Ptx => counted(count, "PTX module", "PTX modules"),
                EntryKind::Cubin => counted(count, "cubin", "cubins"),
                _ => counted(count, &format!("{kind} entry"), &format!("{kind} entries")),
            };
            let architectures = Vec::from_iter(architectures.iter().map(ToString::to_string));
            format!("{count} ({})", architectures.join(", "))
        };
        match self.contents.format {
            _ if !kinds.is_empty() => Vec::from_iter(kinds.into_iter().map(describe)).join(" and "),
            Format::Cubin => "machine code for one GPU, and no fat binary".to_owned(),
            Format::ThinArchive => {
                "only the paths of its members, which can be read instead".to_owned()
            }
            _ => "no GPU code".to_owned(),
        }
    }
}
