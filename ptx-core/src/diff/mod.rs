//! Compare two builds: which kernels, functions and variables changed, and how.
//!
//! Names that are local to a function make no difference, so a compiler may number its registers
//! and labels anew. Neither do comments, layout, debug data and the order of functions.
//!
//! ```
//! use ptx_core::{Document, UntypedInstruction};
//!
//! let build = |body: &str| {
//!     let text = format!(".version 8.0 .target sm_80 .entry k {{ .reg .b32 r<9>; {body} }}");
//!     Document::<UntypedInstruction>::parse(text).unwrap()
//! };
//! let old = build("mov.b32 r1, 0; not.b32 r2, r1;");
//! let new = build("mov.b32 r1, 7; mov.b32 r2, 0; not.b32 r3, r2;");
//! assert_eq!(old.diff(&new)?[0].to_string(), "changed kernel k\n+     1  mov.b32 r1, 7;");
//! # Ok::<(), ptx_core::EditError>(())
//! ```

mod align;
mod change;
mod compare;
mod listing;
mod names;
mod pairing;

pub use change::{Change, ChangedLine, Status, Subject};
pub use compare::changes;
pub use pairing::{Outline, pair_modules};
