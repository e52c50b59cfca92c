//! Warnings about code that assembles, and is probably not what was meant.

mod subject;
mod unreachable;
mod unwritten;

use crate::analysis::body::Body;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits::MAX_DIAGNOSTICS;
use crate::instruction::set::InstructionSet;
use crate::tree::module::Module;
use subject::Subject;

/// Each lint is a file with one such function, which sees one function of the module at a time.
const LINTS: &[fn(&Subject<'_>) -> Vec<Diagnostic>] = &[unreachable::find, unwritten::find];

/// Returns the lints of a valid module. With its `text`, they point at the very name.
pub(super) fn lint<I: InstructionSet>(module: &Module<I>, text: &[u8]) -> Vec<Diagnostic> {
    let functions = match module.resolve() {
        Ok(functions) => functions,
        Err(error) => {
            let message = format!("no lint was run: {error}");
            return vec![Diagnostic::error(Code::Limit, module.header.span, message)];
        }
    };
    let mut warnings = Vec::new();
    for function in functions {
        // One more than can be shown tells that the list is cut short.
        if warnings.len() > MAX_DIAGNOSTICS {
            break;
        }
        let Some(body) = Body::new(module, function.graph()) else { continue };
        let subject = Subject::new(&body, text);
        warnings.extend(LINTS.iter().flat_map(|find| find(&subject)));
    }
    warnings
}
