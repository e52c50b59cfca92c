//! Why modules cannot be linked.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits::MAX_DIAGNOSTICS;
use crate::base::span::Span;
use crate::edit::retarget::summary;

/// Why modules cannot be linked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", summary(.errors.iter().map(|error| &error.diagnostic)))]
#[non_exhaustive]
pub struct LinkError {
    /// The errors, at least one. A conflict between two modules has one for each of its places.
    pub errors: Vec<LinkDiagnostic>,
}

/// An error in one of the modules that were to be linked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LinkDiagnostic {
    /// The position of the module among those given, counted from 0.
    pub module: usize,
    /// The error. Its spans refer to the text of that module.
    pub diagnostic: Diagnostic,
}

/// A span in the module with this position.
pub(super) type Location = (usize, Span);

/// The errors so far.
#[derive(Default)]
pub(super) struct Errors(Vec<LinkDiagnostic>);

impl Errors {
    pub fn add(&mut self, module: usize, diagnostic: Diagnostic) {
        if self.0.len() < MAX_DIAGNOSTICS {
            self.0.push(LinkDiagnostic { module, diagnostic });
        }
    }

    /// Reports both places of a conflict, each with its own message.
    pub fn conflict(&mut self, code: Code, places: [(Location, String); 2]) {
        for ((module, span), message) in places {
            self.add(module, Diagnostic::error(code, span, message));
        }
    }

    /// Returns the errors so far, and forgets them.
    pub fn take(&mut self) -> LinkError {
        LinkError { errors: std::mem::take(&mut self.0) }
    }

    pub fn finish(mut self) -> Result<(), LinkError> {
        if self.0.is_empty() { Ok(()) } else { Err(self.take()) }
    }
}
