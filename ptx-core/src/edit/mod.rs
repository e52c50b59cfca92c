//! Change parts of a module, and keep the text and the meaning of the rest.
//!
//! A [`Document`] holds a module with its exact bytes. An [`Editor`] gathers changes to it, and
//! either makes a new document or refuses with an [`EditError`]. A [`FunctionBuilder`] makes new
//! functions, and the passes are methods of [`Module`](crate::Module) and [`Document`].
//!
//! ```
//! use ptx_core::UntypedInstruction;
//! use ptx_core::edit::Document;
//!
//! let text = ".version 8.0 .target sm_80 .entry k() { ret; /* done */ }";
//! let document = Document::<UntypedInstruction>::parse(text)?;
//! let mut editor = document.edit();
//! editor.replace(document.module().instructions().next().unwrap(), "exit;")?;
//! assert!(editor.finish()?.as_bytes().ends_with(b"exit; /* done */ }"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod address;
mod anchors;
mod bindings;
mod builder;
mod call_sequences;
mod carry;
mod change;
mod directives;
mod divergence;
pub(crate) mod document;
mod editor;
pub(crate) mod error;
mod extract;
mod finish;
mod flow;
mod footprint;
mod guards;
mod header;
mod layout;
mod link;
mod locals;
mod masks;
pub(crate) mod naming;
mod normalize;
mod obstacles;
mod parameters;
mod pending;
mod rename;
mod respell;
mod retarget;
mod screen;
mod snippet;
mod splice;
mod strip;
mod targets;
mod verify;

pub use anchors::Anchor;
pub use builder::{BuildError, FunctionBuilder};
pub use document::Document;
pub use editor::Editor;
pub use error::{EditError, Refusal};
pub use extract::Extractor;
pub use link::{LinkDiagnostic, LinkError};
pub use rename::OldName;
pub use retarget::{NewVersion, RetargetError};
