//! Files of any kind: PTX text, or libraries and programs with modules inside.

use std::borrow::Cow;
use std::fs::File;
use std::io::{Cursor, Read, Seek};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use ptx_instructions::Architecture;
use ptx_instructions::source::binary::{Entry, Format, ReadError, Reader};
use pyo3::prelude::*;

use crate::arguments::{Source, architecture, check_options, os_error, position};
use crate::diagnostics::{Diagnostic, LibraryError, converted};
use crate::module::Module;
use crate::tree::Tree;

trait ReadSeek: Read + Seek + Send {}
impl<T: Read + Seek + Send> ReadSeek for T {}

enum Opened {
    Text(Source),
    Library { name: String, reader: Mutex<Reader<Box<dyn ReadSeek>>>, entries: Vec<Entry> },
}

impl Opened {
    /// Opens `source`. Of a library it keeps the modules that `gpu` would load, or else all.
    fn new(source: Source, gpu: Option<Architecture>) -> PyResult<Self> {
        let (name, mut prefix) = (source.name(), Vec::new());
        let mut file: Box<dyn ReadSeek> = match &source {
            Source::Text(_) => return Ok(Self::Text(source)),
            Source::Bytes(bytes) if Format::detect(bytes).is_none() => {
                return Ok(Self::Text(source));
            }
            Source::Bytes(bytes) => Box::new(Cursor::new(bytes.to_vec())),
            // A pipe can be read only once, so it is taken for text.
            Source::Path(path) if path.exists() && !path.is_file() => {
                return Ok(Self::Text(source));
            }
            Source::Path(path) => {
                Box::new(File::open(path).map_err(|error| os_error(&error, path))?)
            }
        };
        let start = file.by_ref().take(Format::PREFIX_BYTES as u64).read_to_end(&mut prefix);
        if start.is_err() || Format::detect(&prefix).is_none() {
            // Reading it as text tells of any error, with the file's name.
            return Ok(Self::Text(source));
        }
        let mut reader = Reader::new(file);
        let contents = reader.scan().map_err(|error| unreadable(&name, error))?;
        // A damaged entry fails when it is read. Other damage may have swallowed whole modules.
        if let Some(damage) = contents.damage.iter().find(|damage| damage.entry.is_none()) {
            let message = format!("{name}: {damage}");
            Python::attach(|py| py.import("warnings")?.call_method1("warn", (message,)).map(drop))?;
        }
        let entries = match gpu {
            Some(gpu) => {
                contents.fat_binaries.iter().flat_map(|it| it.modules_for(gpu)).cloned().collect()
            }
            None => contents.modules().cloned().collect(),
        };
        Ok(Self::Library { name, reader: Mutex::new(reader), entries })
    }

    fn len(&self) -> usize {
        match self {
            Self::Text(_) => 1,
            Self::Library { entries, .. } => entries.len(),
        }
    }

    fn entry(&self, index: usize) -> Option<&Entry> {
        match self {
            Self::Text(_) => None,
            Self::Library { entries, .. } => entries.get(index),
        }
    }

    fn name(&self, index: usize) -> String {
        match self {
            Self::Text(source) => source.name(),
            Self::Library { name, entries, .. } => format!("{name}({})", entries[index].label()),
        }
    }

    fn read(&self, index: usize) -> PyResult<Cow<'_, [u8]>> {
        match self {
            Self::Text(source) => source.read(),
            Self::Library { name, reader, entries } => {
                let mut reader = reader.lock().unwrap_or_else(PoisonError::into_inner);
                reader
                    .read(&entries[index])
                    .map(Cow::Owned)
                    .map_err(|error| unreadable(name, error))
            }
        }
    }

    fn module(&self, py: Python<'_>, index: usize) -> PyResult<Module> {
        py.detach(|| Tree::parse(self.name(index), &self.read(index)?)).map(Module::from)
    }
}

fn unreadable(name: &str, error: ReadError) -> PyErr {
    match error {
        ReadError::Io(error) => os_error(&error, name.as_ref()),
        other => LibraryError::new_err(format!("{name}: {other}")),
    }
}

/// Open a PTX file, or a library, program or object file, and return its modules.
///
/// With `arch`, a library gives only those that the driver would compile for that GPU.
#[pyfunction]
#[pyo3(signature = (path, *, arch=None))]
pub fn load(py: Python<'_>, path: PathBuf, arch: Option<&str>) -> PyResult<Modules> {
    let (name, gpu) = (path.display().to_string(), arch.map(architecture).transpose()?);
    let opened = py.detach(|| Opened::new(Source::Path(path), gpu))?;
    Ok(Modules { name, opened: Arc::new(opened) })
}

/// Return what `ptxas` would refuse in PTX text, or in the modules of a file or a library.
///
/// `arch`, such as `"sm_90"`, adds the limits of that GPU. `cuda`, such as `"12.4"`, and
/// `max_version`, such as `"8.4"`, refuse newer PTX. `lint` adds warnings of unreachable code and
/// unwritten registers. The input is valid if no diagnostic is an error.
#[pyfunction]
#[pyo3(signature = (source, *, arch=None, cuda=None, max_version=None, relocatable=false, lint=false))]
pub fn check(
    source: &Bound<'_, PyAny>,
    arch: Option<&str>,
    cuda: Option<&str>,
    max_version: Option<&str>,
    relocatable: bool,
    lint: bool,
) -> PyResult<Vec<Diagnostic>> {
    let options = check_options(arch, cuda, max_version, relocatable, lint)?;
    let (py, gpu) = (source.py(), arch.map(architecture).transpose()?);
    let source = Source::new(source)?;
    let name = source.name();
    let (opened, mut diagnostics) = (py.detach(|| Opened::new(source, gpu))?, Vec::new());
    if opened.len() == 0 {
        let fitting = arch.map(|arch| format!(" that {arch} would load")).unwrap_or_default();
        return Err(LibraryError::new_err(format!("{name}: the file has no PTX{fitting}")));
    }
    for index in 0..opened.len() {
        diagnostics.extend(py.detach(|| {
            let text = opened.read(index)?;
            let options =
                opened.entry(index).map_or(options.clone(), |entry| entry.check_options(&options));
            let found = <ptx_instructions::Module>::check_text_with(&text, &options);
            PyResult::Ok(converted(&opened.name(index), &text, &found))
        })?);
        py.check_signals()?;
    }
    Ok(diagnostics)
}

/// The modules of a file. It is a sequence, which reads and parses a module each time that it is asked for.
#[pyclass(frozen, sequence, module = "ptx_instructions")]
pub struct Modules {
    name: String,
    opened: Arc<Opened>,
}

#[pymethods]
impl Modules {
    /// The `name` of each module, which tells its source file and target without parsing it.
    #[getter]
    fn names(&self) -> Vec<String> {
        (0..self.opened.len()).map(|index| self.opened.name(index)).collect()
    }

    fn __len__(&self) -> usize {
        self.opened.len()
    }

    fn __getitem__(&self, py: Python<'_>, index: isize) -> PyResult<Module> {
        self.opened.module(py, position(index, self.opened.len())?)
    }

    fn __iter__(&self) -> ModuleIterator {
        ModuleIterator { opened: Arc::clone(&self.opened), rest: 0..self.opened.len() }
    }

    fn __repr__(&self) -> String {
        format!("<Modules of {}: {}>", self.name, self.opened.len())
    }
}

/// An iterator over `Modules`. After a module has raised an error, it goes on with the next.
#[pyclass(module = "ptx_instructions._native")]
pub struct ModuleIterator {
    opened: Arc<Opened>,
    rest: std::ops::Range<usize>,
}

#[pymethods]
impl ModuleIterator {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Module>> {
        self.rest.next().map(|index| self.opened.module(py, index)).transpose()
    }
}
