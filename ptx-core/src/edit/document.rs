//! Editing that keeps comments and layout.
//!
//! An edit is a set of splices on the source. The result is parsed again and checked, and the meaning of
//! each name before and after is compared. So a document's text and tree never disagree.

use std::borrow::Cow;
use std::fmt;

use super::bindings::{self, WrittenName};
use super::error::{EditError, Refusal};
use super::screen::may_rebind;
use super::splice::{Splices, old_offset};
use super::verify::{drop_known, errors_of};
use crate::base::diagnostic::Code;
use crate::base::encoding::decode;
use crate::base::error::PtxParseError;
use crate::base::span::Span;
use crate::instruction::scope::Scope;
use crate::instruction::set::InstructionSet;
use crate::parallel;
use crate::tree::module::Module;

/// A module together with the exact bytes that it was read from.
///
/// A document never changes. [`edit`](Self::edit) and [`rename`](Self::rename) make a new one that
/// differs only where you asked, so a failed edit leaves nothing half done. Each of them costs
/// a few passes over the whole text, however many changes it makes.
#[derive(Clone, PartialEq, Eq)]
pub struct Document<I> {
    pub(super) source: Vec<u8>,
    pub(super) module: Module<I>,
    /// The `Isa` that read it, which reads all new code too.
    pub(super) scope: Scope,
}

impl<I: InstructionSet> Document<I> {
    /// Parses a whole file, given as a string or as bytes, and keeps it.
    pub fn parse(source: impl Into<Vec<u8>>) -> Result<Self, PtxParseError> {
        let mut source = source.into();
        if let Cow::Owned(decoded) = decode(&source) {
            source = decoded;
        }
        Ok(Self { module: Module::parse_bytes(source.as_slice())?, source, scope: I::scope() })
    }

    /// Returns the tree. Its spans refer to [`as_bytes`](Self::as_bytes).
    pub fn module(&self) -> &Module<I> {
        &self.module
    }

    /// Returns the text, which is UTF-8 if the source was UTF-8 or UTF-16.
    pub fn as_bytes(&self) -> &[u8] {
        &self.source
    }

    /// Returns the text, without copying it.
    pub fn into_bytes(self) -> Vec<u8> {
        self.source
    }

    /// Returns the document with `splices` made, if it has no new error and its old names still mean
    /// what they did. A pass that respells names gives them as `renamed`.
    pub(super) fn spliced(
        &self,
        splices: Splices,
        renamed: Option<Vec<WrittenName>>,
    ) -> Result<Self, EditError> {
        let (source, changes) = splices.apply(&self.source)?;
        let edited = self.scope.for_text(&source).enter(|| Self::parse(source))?;
        let (mut errors, compares_names) = parallel::join(
            edited.module.size(),
            || edited.scope.enter(|| errors_of(&edited.module)),
            || {
                renamed.is_some()
                    || may_rebind((&self.source, &self.module), &edited.module, &changes)
            },
        );
        for error in &mut errors {
            let start = old_offset(&changes, error.span.start());
            error.span = Span::new(start, start);
        }
        self.scope.enter(|| drop_known(&mut errors, &self.module));
        // A changed meaning explains most errors, but is itself explained by a name declared twice.
        let duplicate = errors.iter().find(|error| error.code == Code::DuplicateName);
        if duplicate.is_none() && compares_names {
            let names = |it: &Self| bindings::collect(&it.source, &it.module, &mut |_, _| {});
            let (before, after) = (renamed.map_or_else(|| names(self), Ok)?, names(&edited)?);
            bindings::compare((&self.source, &before), (&edited.source, &after), &changes)?;
        }
        let Some(first) = duplicate.or(errors.first()) else { return Ok(edited) };
        let message = format!("after the edit, {}", first.message);
        Err(EditError::at(&self.source, first.span.start(), Refusal::Invalid(first.code), &message))
    }
}

impl<I> fmt::Debug for Document<I> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = String::from_utf8_lossy(&self.source);
        formatter.debug_tuple("Document").field(&text).finish()
    }
}
