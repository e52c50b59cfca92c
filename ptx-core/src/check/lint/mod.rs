//! Warnings about code that assembles, and is probably not what was meant.

mod unreachable;
mod unwritten;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits::MAX_DIAGNOSTICS;
use crate::instruction::set::InstructionSet;
use crate::tree::module::Module;

/// Returns the lints of a valid module. With its `source`, they point at the very name.
pub(super) fn lint<I: InstructionSet>(module: &Module<I>, source: &[u8]) -> Vec<Diagnostic> {
    let functions = match module.resolve() {
        Ok(functions) => functions,
        Err(error) => {
            let message = format!("no lint was run: {error}");
            return vec![Diagnostic::warning(Code::Limit, module.header.span, message)];
        }
    };
    let mut warnings = Vec::new();
    for function in functions {
        // One more than can be shown tells that the list is cut short.
        let room = MAX_DIAGNOSTICS + 1;
        if warnings.len() >= room {
            break;
        }
        let graph = function.graph();
        warnings.extend(unreachable::find(&graph).take(room));
        for read in unwritten::find(&graph).into_iter().take(room) {
            let declared = function.register(read.register).and_then(|name| name.symbol(module));
            let instruction = function.instruction(module, read.instruction);
            let view = instruction.map(|statement| statement.instruction.view());
            warnings.extend(view.map(|view| read.warning(&function, view, declared, source)));
        }
    }
    warnings
}
