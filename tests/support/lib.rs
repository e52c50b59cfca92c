//! What the end-to-end tests share.

pub mod conformance;
pub mod corpus;
pub mod cubin;
pub mod differential;
pub mod instances;
pub mod mutation;
pub mod ptxas;
pub mod setting;

use std::path::{Path, PathBuf};

/// The path of something in `tests/data`.
pub fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}
