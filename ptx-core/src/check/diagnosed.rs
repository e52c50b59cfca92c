//! The result of checking a text.

use crate::base::diagnostic::Diagnostic;
use crate::tree::module::Module;

/// The diagnostics of a text, and its module if that was asked for. It derefs to a slice of the diagnostics.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnosed<I> {
    /// The module, if the options ask for it and all of the text parsed. It may still have failed a check.
    pub module: Option<Module<I>>,
    /// The errors and warnings in the order of the text, [up to a limit](crate::limits::MAX_DIAGNOSTICS).
    pub diagnostics: Vec<Diagnostic>,
}

impl<I> Diagnosed<I> {
    /// Returns whether there is no error. There may be warnings.
    pub fn is_valid(&self) -> bool {
        !self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

impl<I> std::ops::Deref for Diagnosed<I> {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl<I> IntoIterator for Diagnosed<I> {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.diagnostics.into_iter()
    }
}

impl<'a, I> IntoIterator for &'a Diagnosed<I> {
    type Item = &'a Diagnostic;
    type IntoIter = std::slice::Iter<'a, Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.diagnostics.iter()
    }
}
