//! Read or change any instruction without naming its type.
//!
//! Every form, family and set implements [`InstructionSet`]. Its [`view`](InstructionSet::view)
//! gives the opcode, modifiers, operands and effects, from the tables that the macro made.
//!
//! ```
//! use ptx_core::instruction::{InstructionSet, UntypedInstruction};
//!
//! let instruction: UntypedInstruction = "add.u32 %r1, %r2, 1;".parse()?;
//! assert_eq!(instruction.view().mnemonic(), "add");
//! assert!(instruction.view().has_modifier(".u32"));
//! # Ok::<(), ptx_core::PtxParseError>(())
//! ```

pub mod catalogue;
pub(crate) mod check_function;
#[allow(missing_docs)]
pub(crate) mod choice;
pub(crate) mod explain;
mod generated;
#[cfg(feature = "isa")]
pub mod loaded;
pub(crate) mod locate;
pub(crate) mod matcher;
#[allow(missing_docs)]
pub(crate) mod members;
#[allow(missing_docs)]
pub(crate) mod node;
pub(crate) mod print;
pub(crate) mod rules;
pub(crate) mod scope;
pub(crate) mod set;
pub(crate) mod untyped;
pub(crate) mod untyping;
pub(crate) mod view;

pub(crate) use ptx_grammar::{page, table};

pub use rules::violation::Violation;
pub use set::InstructionSet;
pub use untyped::UntypedInstruction;
pub use view::control::{BranchTarget, Call, Convergence, Flow};
pub use view::formula::{Formula, Primitive, Term};
pub use view::memory::{AccessExtent, Direction, MemoryAccess};
pub use view::operand_ref::{OperandMut, OperandRef};
pub use view::operands::{NamedOperand, OperandType};
pub use view::parts::InstructionView;
pub use view::queue::{QueueAction, QueueUse};
pub use view::registers::{RegisterUse, Role};
