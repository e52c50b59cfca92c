//! The rules that a module must keep beyond its grammar.

mod call;
mod context;
mod debug;
mod directives;
mod driver;
mod grammar;
mod header;
mod initializer;
pub(crate) mod instruction;
mod locate;
mod names;
mod redeclaration;
mod requirements;
mod signature;
pub(crate) mod storage;
mod streaming;
mod target_lists;
mod text;
mod variable;

pub use requirements::{Demand, Requirements};
pub use text::Diagnosed;

use crate::limits::MAX_DIAGNOSTICS;
use crate::{Code, Diagnostic, InstructionSet, Module};
use context::Context;

impl<I: InstructionSet> Module<I> {
    /// Finds what `ptxas` would refuse in this module, which may be parsed or built by hand.
    ///
    /// The module is valid if no diagnostic [is an error](Diagnostic::is_error). Without the text,
    /// a span covers a whole statement.
    pub fn check(&self) -> Vec<Diagnostic> {
        let mut context = Context::new(&self.header, None);
        driver::check_module(self, &mut context);
        capped(context.diagnostics, false)
    }

    /// The lowest version and the targets that can take this module, whatever its header says.
    pub fn requirements(&self) -> Requirements {
        let mut context = Context::new(&self.header, None);
        context.requirements = Some(Requirements::new());
        driver::check_module(self, &mut context);
        context.requirements.unwrap_or_else(Requirements::new)
    }
}

/// Puts diagnostics in the order of the text, and ends a long list with one that says so.
fn capped(mut diagnostics: Vec<Diagnostic>, has_more: bool) -> Vec<Diagnostic> {
    diagnostics.sort_by_key(|diagnostic| diagnostic.span.start());
    if diagnostics.len() + usize::from(has_more) > MAX_DIAGNOSTICS {
        let dropped = diagnostics.split_off(MAX_DIAGNOSTICS - 1);
        let message = format!("too many diagnostics: stopping at {MAX_DIAGNOSTICS}");
        let span = dropped.first().map(|first| first.span).unwrap_or_default();
        diagnostics.push(match dropped.iter().any(Diagnostic::is_error) {
            true => Diagnostic::error(Code::Limit, span, message),
            false => Diagnostic::warning(Code::Limit, span, message),
        });
    }
    diagnostics
}
