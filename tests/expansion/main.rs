//! The block reader, and the code that the macro writes. A macro crate exports nothing else, so that source is included.

#[allow(dead_code, unused_imports)]
#[path = "../../ptx-macros/src/code/mod.rs"]
mod code;
mod extensions;
mod laws;
mod manual;
mod mutations;
mod names;
mod pins;
mod siblings;
mod size;
mod tables;
mod text;
mod warnings;

use ptx_workspace::{builtin_blocks, read_block};
