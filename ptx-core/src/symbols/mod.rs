//! Find out what a name refers to.
//!
//! Only declarations tell a register from a variable, a label or a function.
//! [`Module::walk_with_symbols`](crate::Module::walk_with_symbols) hands out each statement with a
//! [`SymbolTable`] of the names in scope there, and has an example.
//! [`Module::resolve`](crate::Module::resolve) binds every name once, and gives a
//! [`ResolvedFunction`] for each body, with the ids that the [analyses](crate::analysis) use.

mod accesses;
pub(crate) mod by_symbol;
mod clustered_map;
mod declarations;
pub(crate) mod mentions;
pub(crate) mod registers;
pub(crate) mod resolved;
pub(crate) mod shared_walk;
pub(crate) mod symbol;
pub(crate) mod table;
pub(crate) mod walk;

pub use resolved::ResolvedFunction;
pub use resolved::accesses::RegisterAccess;
pub use resolved::ids::{LabelId, RegisterId, StatementId};
pub use resolved::names::BoundName;
pub use resolved::resolver::ResolveError;
pub use symbol::{Declaration, Symbol, SymbolId, SymbolKind};
pub use table::SymbolTable;
pub use walk::Node;
