//! Read one node from the middle of a text, or turn a node into tokens.
//!
//! Every node has `FromStr` and `Display`, which is all that most programs need. [`PtxParser`]
//! reads a node from a [`PtxTokenStream`] and leaves the rest, and [`PtxUnparser`] writes a node as
//! [`PtxToken`]s. A [`Name`] or [`Modifier`] is always exactly one valid word.
//!
//! ```
//! use ptx_core::lex::{Name, PtxParser, PtxTokenStream};
//!
//! let mut stream = PtxTokenStream::new("first /* and */ second");
//! assert_eq!(Name::parse(&mut stream)?, "first");
//! assert_eq!(Name::parse(&mut stream)?, "second");
//! assert!(stream.is_at_end());
//! # Ok::<(), ptx_core::PtxParseError>(())
//! ```

#[macro_use]
mod keyword;
#[macro_use]
pub(crate) mod print;
#[macro_use]
pub(crate) mod traits;

pub(crate) mod buffer;
pub(crate) mod bytes;
pub(crate) mod errors;
pub(crate) mod file;
pub(crate) mod name;
pub(crate) mod short_name;
pub(crate) mod stream;
pub(crate) mod token;
pub(crate) mod trivia;
pub(crate) mod window;

pub use name::{Modifier, Name};
pub use stream::PtxTokenStream;
pub use token::{PtxToken, PtxTokenKind};
pub use traits::{PtxParser, PtxUnparser};
