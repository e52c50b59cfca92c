//! Reads of a register that come before any write of it, on every path.

use std::iter::successors;

use super::subject::Subject;
use crate::analysis::dataflow::def_use::Definition;
use crate::analysis::dataflow::register_set::RegisterSet;
use crate::analysis::graph::edge::BlockId;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Spanned;
use crate::base::suggest::quoted;
use crate::instruction::locate::Locator;
use crate::symbols::resolved::ids::{RegisterId, StatementId};
use crate::symbols::symbol::SymbolKind;

/// Returns a warning for the first such read of each register, in the order written.
pub(super) fn find(subject: &Subject<'_>) -> Vec<Diagnostic> {
    let (graph, function) = (&subject.graph, subject.function());
    let is_argument = |register| {
        let kind = function.register(register).and_then(|name| name.kind());
        matches!(kind, Some(SymbolKind::FunctionParameter | SymbolKind::KernelParameter))
    };
    let live_at_entry = subject.liveness().live_in(BlockId::ENTRY);
    let mut suspects: RegisterSet =
        live_at_entry.iter().filter(|&each| !is_argument(each)).collect();
    if suspects.is_empty() {
        return Vec::new();
    }
    let (chains, dominators) =
        (graph.def_use_among(&|each| suspects.contains(each)), subject.dominators());
    let mut found = Vec::new();
    for block in graph.blocks().filter(|&block| graph.is_reachable(block)) {
        for read in graph.instructions(block) {
            // In a loop, a write that the read dominates cannot come before the first read. A guarded
            // read is left alone, since it may be skipped until that write has run.
            let is_too_late = |write: StatementId| {
                function.guard_at(read.index).is_none()
                    && graph.block_of(write).is_some_and(|other| match other == block {
                        true => write >= read,
                        false => dominators.dominates(block, other),
                    })
            };
            for access in function.register_accesses(read) {
                // An asynchronous accumulator is not read when the instruction is told to start from zero.
                let is_doubtful =
                    access.is_assumed() || (access.is_asynchronous() && access.is_written());
                let register = access.register();
                if access.is_read()
                    && !is_doubtful
                    && suspects.contains(register)
                    && chains.definitions(read, register).all(|definition| match definition {
                        Definition::Entry => true,
                        Definition::Instruction(write) => is_too_late(write),
                    })
                {
                    suspects.remove(register);
                    found.push(warning(subject, read, register));
                }
            }
        }
    }
    found
}

fn warning(subject: &Subject<'_>, read: StatementId, register: RegisterId) -> Diagnostic {
    let (function, statement) = (subject.function(), read.span());
    let warning = |span, message| Diagnostic::warning(Code::UnwrittenRegister, span, message);
    let Some(declared) = function.register(register).and_then(|name| subject.symbol(name)) else {
        return warning(statement, "the carry flag is read before anything sets it".to_owned())
            .with_help("start the chain with an instruction that has `.cc`");
    };
    let name = function.register_name(register);
    let message = match function.names(read).any(|each| each.register() == Some(register)) {
        true => format!("{} is read before anything writes it, on every path", quoted(name)),
        false => format!("the result {} is returned, and no path here writes it", quoted(name)),
    };
    // The last mention is the read, since an instruction's sources follow its results.
    let mnemonic = subject.instruction(read).map(|view| view.span().start());
    let locator = Locator::new(subject.text, statement).with_mnemonic_at(mnemonic);
    let mentions = successors(locator.word(name), |found| locator.after(found.end()).word(name));
    warning(mentions.last().unwrap_or(statement), message)
        .with_note(declared.span(), "declared here, with no value")
}
