//! Change a module, and keep the rest of its text and meaning.
//!
//! A [`Document`] holds a module with its exact bytes. An [`Editor`] gathers changes to it, and
//! either makes a new document or refuses with an [`EditError`].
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

mod bindings;
mod document;
mod editor;
mod error;
mod extract;
mod header;
mod layout;
mod link;
mod naming;
mod normalize;
mod parameters;
mod places;
mod rename;
mod respell;
mod retarget;
mod snippet;
mod splice;
mod strip;

pub use document::Document;
pub use editor::Editor;
pub use error::EditError;
pub use extract::ExtractError;
pub use link::{LinkDiagnostic, LinkError};
pub use places::Anchor;
pub use rename::OldName;
pub use retarget::{NewVersion, RetargetError};
