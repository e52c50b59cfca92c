//! Arguments that several functions take.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fs::File;
use std::path::PathBuf;
use std::str::FromStr;

use ptx_instructions::check::{CheckOptions, LintLevels, parse_gpu, parse_max_version};
use ptx_instructions::source::binary::{PtxFile, ReadError, read_text};
use ptx_instructions::vocabulary::Architecture;
use ptx_instructions::{Isa, PtxParseError};
use pyo3::exceptions::{PyOSError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::PyString;

use crate::diagnostics::{LibraryError, ParseError};

/// What messages call text that came from no file.
pub const NO_FILE: &str = "<string>";

/// Text, or the file that holds it. A `str` is always text.
pub enum Source {
    Text(PyBackedStr),
    Bytes(PyBackedBytes),
    Path(PathBuf),
}

impl Source {
    pub fn new(value: &Bound<'_, PyAny>) -> PyResult<Self> {
        if value.is_instance_of::<PyString>() {
            return value.extract().map(Self::Text);
        }
        let source = value.extract().map(Self::Bytes).ok();
        source.or_else(|| value.extract().map(Self::Path).ok()).ok_or_else(|| {
            let found = value.get_type();
            PyTypeError::new_err(format!("expected str, bytes or a path object, not {found}"))
        })
    }

    pub fn name(&self) -> String {
        match self {
            Self::Path(path) => path.display().to_string(),
            _ => NO_FILE.to_owned(),
        }
    }

    /// Returns its length in bytes. A pipe may be of any length.
    pub fn size(&self) -> usize {
        match self {
            Self::Text(text) => text.len(),
            Self::Bytes(bytes) => bytes.len(),
            Self::Path(path) => {
                let file = path.metadata().ok().filter(|file| file.is_file());
                file.map_or(usize::MAX, |file| file.len() as usize)
            }
        }
    }

    /// Reads it as text, whatever it holds.
    pub fn read(&self) -> PyResult<Cow<'_, [u8]>> {
        let read = |path: &PathBuf| read_text(&mut File::open(path)?, path.metadata()?.len());
        match self {
            Self::Text(text) => Ok(Cow::Borrowed(text.as_bytes())),
            Self::Bytes(bytes) => Ok(Cow::Borrowed(bytes)),
            Self::Path(path) => read(path).map(Cow::Owned).map_err(|it| self.error(it)),
        }
    }

    /// Opens it as text or as a library, by its content.
    pub fn open(&self) -> PyResult<PtxFile> {
        let file = match self {
            Self::Path(path) => PtxFile::open(path),
            _ => PtxFile::from_reader(self.name(), &mut &*self.read()?),
        };
        file.map_err(|error| self.error(error))
    }

    fn error(&self, error: ReadError) -> PyErr {
        match self {
            Self::Path(path) => read_error(path, error),
            _ => read_error(NO_FILE, error),
        }
    }
}

/// Returns the exception for `file`. An `OSError` is the one that `open` would raise.
pub fn read_error(file: impl AsRef<OsStr>, error: ReadError) -> PyErr {
    let file = file.as_ref();
    match error {
        ReadError::Io(error) if let Some(number) = error.raw_os_error() => {
            let reason = error.to_string().replace(&format!(" (os error {number})"), "");
            PyOSError::new_err((number, reason, file.to_owned()))
        }
        ReadError::Io(_) => PyOSError::new_err(format!("{}: {error}", file.display())),
        ReadError::TooLong => ParseError::new_err(format!("{}: {error}", file.display())),
        _ => LibraryError::new_err(format!("{}: {error}", file.display())),
    }
}

/// Parses an argument such as a version or a name.
pub fn parsed<T: FromStr<Err: Into<PtxParseError>>>(text: &str) -> PyResult<T> {
    text.parse::<T>().map_err(|error| value_error(error.into()))
}

fn value_error(error: PtxParseError) -> PyErr {
    let help = error.help().map(|help| format!("; {help}")).unwrap_or_default();
    PyValueError::new_err(format!("{}{help}", error.message()))
}

/// Parses the name of a GPU that PTX has, or that a block of `isa` names.
pub fn architecture(isa: Isa, name: &str) -> PyResult<Architecture> {
    isa.scope(|| parse_gpu(name)).map_err(value_error)
}

pub fn check_options(
    isa: Isa,
    arch: Option<&str>,
    cuda: Option<&str>,
    max_version: Option<&str>,
    relocatable: bool,
    lint: bool,
) -> PyResult<CheckOptions> {
    let mut options = CheckOptions::default().with_relocatable(relocatable).with_lints(lint);
    if let Some(arch) = arch {
        options = options.with_arch(architecture(isa, arch)?);
    }
    if let Some(cuda) = cuda {
        options = options.with_cuda(parsed(cuda)?);
    }
    if let Some(version) = max_version {
        options = options.with_max_version(parse_max_version(version).map_err(value_error)?);
    }
    Ok(options)
}

/// One code of a diagnostic, or any collection of them.
pub type Codes<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

pub fn spellings(codes: Codes<'_, '_>) -> PyResult<Vec<String>> {
    match codes {
        None => Ok(Vec::new()),
        Some(code) if code.is_instance_of::<PyString>() => Ok(vec![code.extract()?]),
        Some(codes) => codes.try_iter()?.map(|code| code?.extract()).collect(),
    }
}

pub fn levels(allow: Codes<'_, '_>, deny: Codes<'_, '_>) -> PyResult<LintLevels> {
    LintLevels::parse(&spellings(allow)?, &spellings(deny)?)
        .map_err(|error| PyValueError::new_err(error.to_string()))
}
