//! Store a module as JSON, and read it back in any later release.
//!
//! [`Module::to_json`](crate::tree::Module::to_json) and
//! [`Module::from_json`](crate::tree::Module::from_json) do this, and every node implements serde's
//! traits. The page `docs/json.md` of the repository describes the format.

// The stored shapes are tables here, and not derives on the types. Renaming a field therefore
// cannot change the format, and no user waits for `serde_derive` and `syn` to compile.
#[macro_use]
mod shapes;

mod flat;
mod formats;
mod instruction;
mod module;
mod pieces;
pub(crate) mod prelude;
#[cfg(feature = "analysis")]
mod reflection;
pub(crate) mod text;
mod tree;
mod writer;

pub use text::JsonError;
