//! What the end-to-end tests share.

mod blocks;
pub mod conformance;
pub mod corpus;
pub mod cubin;
pub mod differential;
pub mod instances;
pub mod kernel_laws;
pub mod laws;
pub mod mutation;
pub mod ptxas;
pub mod setting;

pub use blocks::{builtin_blocks, read_block};

use std::path::{Path, PathBuf};

/// The path of something in `tests/data`.
pub fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

/// The snippets of the README and the manual, which `cargo test` compiles and runs.
#[cfg(doctest)]
mod pages {
    macro_rules! pages {
        ($($name:ident: $path:literal,)+) => {$(
            #[doc = include_str!($path)]
            struct $name;
        )+};
    }

    pages! {
        Readme: "../../README.md",
        AddingAnInstruction: "../../docs/adding-an-instruction.md",
        Analysis: "../../docs/analysis.md",
        Architecture: "../../docs/architecture.md",
        Checking: "../../docs/checking.md",
        CommandLine: "../../docs/command-line.md",
        Comparing: "../../docs/comparing.md",
        Editing: "../../docs/editing.md",
        Guide: "../../docs/guide.md",
        InlineAssembly: "../../docs/inline-assembly.md",
        Instructions: "../../docs/instructions.md",
        Json: "../../docs/json.md",
        Libraries: "../../docs/libraries.md",
        Limits: "../../docs/limits.md",
        Lints: "../../docs/lints.md",
        NewerPtx: "../../docs/newer-ptx.md",
        Notation: "../../docs/notation.md",
        Running: "../../docs/running.md",
        Sanitizer: "../../docs/sanitizer.md",
    }
}
