//! Opening a file or standard input, and telling text from a library by its content.

use std::fs::File;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::limits::{MAX_JSON_BYTES, MAX_TEXT_BYTES};
use crate::source::binary::Format;

use crate::cli::input::Input;
use crate::cli::library::{Library, Store};
use crate::cli::output::{Failure, Problem, TOOL};
use crate::cli::parallel;

const MAX_BYTES: usize =
    if MAX_TEXT_BYTES > MAX_JSON_BYTES { MAX_TEXT_BYTES } else { MAX_JSON_BYTES };

/// The most that is buffered of a library that comes through a pipe.
const MAX_PIPED_LIBRARY_BYTES: u64 = 4 << 30;

/// A file whose kind is known. It holds no descriptor, so there can be thousands.
pub enum Opened {
    Text(Text),
    Library(Library),
}

/// A file that is no library, and is read when its turn comes.
pub struct Text {
    pub name: String,
    path: PathBuf,
    /// All that a pipe gave, since it cannot be read again.
    piped: Option<Mutex<Vec<u8>>>,
}

pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Refuses `paths` if they name standard input more than once.
pub fn expect_one_pipe(paths: &[PathBuf]) -> Result<(), Failure> {
    match paths.iter().filter(|path| is_standard_input(path)).count() {
        0 | 1 => Ok(()),
        _ => Err(Problem::usage(TOOL, "standard input can be read only once").tell()),
    }
}

/// Opens `paths` in parallel. The results are in the same order.
pub fn open_all(paths: &[PathBuf]) -> Result<Vec<Result<Opened, Problem>>, Failure> {
    expect_one_pipe(paths)?;
    let mut files = Vec::new();
    let keep = |file| {
        files.push(file);
        ControlFlow::Continue(())
    };
    parallel::in_order(paths, |path| open(path), keep);
    Ok(files)
}

pub fn open(path: &Path) -> Result<Opened, Problem> {
    let name = name_of(path);
    open_named(path, name.clone()).map_err(|error| Problem::unreadable(&name, error))
}

/// Reads a file as text, whatever it holds.
pub fn read(path: &Path) -> Result<Input, Problem> {
    let (name, mut piped) = (name_of(path), Vec::new());
    let bytes = match is_standard_input(path) {
        true => read_up_to(io::stdin().lock(), MAX_BYTES as u64 + 1, &mut piped).map(|()| piped),
        false => read_text(path),
    };
    let bytes = bytes.map_err(|error| Problem::unreadable(&name, error))?;
    Ok(Input { name, bytes, entry: None })
}

fn name_of(path: &Path) -> String {
    if is_standard_input(path) { "<stdin>".to_owned() } else { path.display().to_string() }
}

fn open_named(path: &Path, name: String) -> io::Result<Opened> {
    let (mut reader, is_pipe): (Box<dyn Read>, _) = if is_standard_input(path) {
        (Box::new(io::stdin().lock()), true)
    } else {
        let file = File::open(path)?;
        let is_pipe = !file.metadata()?.is_file();
        (Box::new(file), is_pipe)
    };
    let mut bytes = Vec::new();
    read_up_to(&mut reader, Format::PREFIX_BYTES as u64, &mut bytes)?;
    let is_library = Format::detect(&bytes).is_some();
    if is_pipe {
        // One byte past the limit for text is enough for the parser to refuse it.
        let limit = if is_library { MAX_PIPED_LIBRARY_BYTES } else { MAX_BYTES as u64 };
        read_up_to(&mut reader, limit + 1, &mut bytes)?;
    }
    if bytes.len() as u64 > MAX_PIPED_LIBRARY_BYTES {
        return Err(io::Error::other("a library of over 4 GiB must be a file, not a pipe"));
    }
    let path = path.to_owned();
    Ok(match (is_library, is_pipe) {
        (true, true) => Opened::Library(Library::scan(name, Store::Memory(bytes))?),
        (true, false) => Opened::Library(Library::scan(name, Store::File(path))?),
        (false, _) => Opened::Text(Text { name, path, piped: is_pipe.then(|| Mutex::new(bytes)) }),
    })
}

impl Text {
    /// Reads the text. That of a pipe is handed over, so this is called once.
    pub fn read(&self) -> Result<Input, Problem> {
        let bytes = match &self.piped {
            Some(piped) => {
                std::mem::take(&mut *piped.lock().unwrap_or_else(PoisonError::into_inner))
            }
            None => {
                read_text(&self.path).map_err(|error| Problem::unreadable(&self.name, error))?
            }
        };
        Ok(Input { name: self.name.clone(), bytes, entry: None })
    }

    /// The error of a command that takes libraries alone.
    pub fn is_no_library(&self) -> Problem {
        let message =
            "this is not a fat binary, nor an ELF, PE, COFF or `ar` file that could hold one";
        Problem::invalid(&self.name, message)
    }
}

fn read_text(path: &Path) -> io::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > MAX_BYTES as u64 {
        // The library refuses this by its length, and the message quotes only its start. Zeroed
        // pages that nobody touches cost nothing.
        let mut bytes = vec![0; MAX_BYTES + 1];
        file.read_exact(&mut bytes[..1024])?;
        return Ok(bytes);
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length as usize + 1)?;
    read_up_to(file, MAX_BYTES as u64 + 1, &mut bytes)?;
    Ok(bytes)
}

/// Adds to `bytes` until it has `length` of them, or the input ends.
fn read_up_to(reader: impl Read, length: u64, bytes: &mut Vec<u8>) -> io::Result<()> {
    reader.take(length - bytes.len() as u64).read_to_end(bytes).map(drop)
}
