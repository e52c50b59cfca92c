//! The PTX and machine code inside libraries, programs and object files.
//!
//! A compiler stores the device code of each source file as a *fat binary*: one entry for each
//! GPU architecture, as PTX or as a cubin, and usually compressed. A [`Reader`] finds them in a file
//! of any [`Format`]. It seeks and reads, so it never holds the whole file.
//!
//! ```no_run
//! use std::fs::File;
//!
//! use ptx_core::source::binary::{Reader, demangle};
//! use ptx_core::{Module, UntypedInstruction};
//!
//! let mut reader = Reader::new(File::open("libcurand.so")?);
//! for entry in reader.scan()?.modules() {
//!     let module = Module::<UntypedInstruction>::parse_bytes(&reader.read(entry)?)?;
//!     for kernel in module.kernels() {
//!         println!("{}: {}", entry.architecture, demangle(kernel.name().as_str()));
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod contents;
mod demangle;
mod error;
mod header;
mod layout;
mod loading;
mod reader;
mod scan;
mod window;

pub use contents::{Compression, Contents, Entry, EntryKind, FatBinary};
pub use demangle::{demangle, demangle_path};
pub use error::{Damage, Fault, ReadError};
pub use layout::Format;
pub use reader::Reader;
