//! What each name means at each place in a module.

mod mentions;
mod registers;
mod symbol;
mod table;
mod walk;

pub use symbol::{Declaration, Symbol, SymbolId, SymbolKind};
pub use table::SymbolTable;
pub use walk::Node;

pub(crate) use mentions::{Mention, Mentions, TooManyTargets, Usage};
pub(crate) use table::Declared;
pub(crate) use walk::Walk;
