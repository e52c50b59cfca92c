//! Find out what a name refers to.
//!
//! Only declarations tell a register from a variable, a label or a function.
//! [`Module::walk_with_symbols`](crate::Module::walk_with_symbols) hands out each statement with a
//! [`SymbolTable`] of the names in scope there, and has an example.

mod accesses;
pub(crate) mod mentions;
pub(crate) mod registers;
pub(crate) mod symbol;
pub(crate) mod table;
pub(crate) mod walk;

pub use symbol::{Declaration, Symbol, SymbolId, SymbolKind};
pub use table::SymbolTable;
pub use walk::Node;
