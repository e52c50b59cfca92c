//! `ptx-tool unpack`

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::slice;

use crate::cli::file::{self, Opened, is_standard_input};
use crate::cli::output::{Failure, Problem};
use crate::cli::select::Selection;

/// Write each PTX module of a library to a file, exactly as it is embedded
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ptx-tool unpack --out-dir ptx libcurand.so
  ptx-tool unpack --arch sm_90 --out-dir ptx libcurand.so")]
pub struct Unpack {
    /// The folder to write to, which is made if it is missing
    #[arg(long, value_name = "DIR")]
    out_dir: PathBuf,

    #[command(flatten)]
    select: Selection,

    /// The library, program, object file or fat binary, or `-` for standard input
    file: PathBuf,
}

impl Unpack {
    pub fn run(self) -> Result<(), Failure> {
        let files = file::open_all(slice::from_ref(&self.file))?;
        match &files[..] {
            [Ok(Opened::Text(text))] => return Err(text.is_no_library().tell()),
            [Ok(Opened::Library(library))] if library.contents.modules().next().is_some() => {
                fs::create_dir_all(&self.out_dir)
                    .map_err(|error| Problem::unwritable(&self.out_dir, error).tell())?;
            }
            _ => {}
        }
        self.select.each_of(&files, |input, report| {
            let Some(entry) = &input.entry else { return Ok(()) };
            let path = self.out_dir.join(self.file_name(&entry.label()));
            replace(&path, &input.bytes)
                .map_err(|error| report.fail(Problem::unwritable(&path, error)))
        })
    }

    /// Starts with the library's name, so that several can be unpacked into one folder.
    fn file_name(&self, label: &str) -> OsString {
        let library = self.file.file_name().filter(|_| !is_standard_input(&self.file));
        let mut name = library.map_or_else(|| "stdin".into(), OsString::from);
        name.push(format!(".{label}.ptx"));
        name
    }
}

/// Writes a new file at `path`. A link that is there is replaced, not followed.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = match File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            fs::remove_file(path)?;
            File::create_new(path)?
        }
        created => created?,
    };
    file.write_all(bytes)
}
