//! Reads of a register that come before any write of it, on every path.

use crate::analysis::dataflow::def_use::Definition;
use crate::analysis::dataflow::register_set::RegisterSet;
use crate::analysis::graph::ControlFlowGraph;
use crate::analysis::graph::edge::BlockId;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::{Span, Spanned};
use crate::base::suggest::quoted;
use crate::instruction::locate::Locator;
use crate::instruction::view::InstructionView;
use crate::symbols::resolved::ResolvedFunction;
use crate::symbols::resolved::ids::{RegisterId, StatementId};
use crate::symbols::symbol::{Symbol, SymbolKind};

/// A read that surely gets an undefined value, the first time that it runs.
pub(super) struct UnwrittenRead {
    pub instruction: StatementId,
    pub register: RegisterId,
}

/// Returns the first such read of each register, in the order written.
pub(super) fn find(graph: &ControlFlowGraph) -> Vec<UnwrittenRead> {
    let function = graph.function();
    let is_argument = |register| {
        let kind = function.register(register).and_then(|name| name.kind());
        matches!(kind, Some(SymbolKind::FunctionParameter | SymbolKind::KernelParameter))
    };
    let live_at_entry = graph.liveness().live_in(BlockId::ENTRY);
    let mut suspects: RegisterSet =
        live_at_entry.iter().filter(|&each| !is_argument(each)).collect();
    if suspects.is_empty() {
        return Vec::new();
    }
    let (chains, dominators) =
        (graph.def_use_among(&|each| suspects.contains(each)), graph.dominators());
    let mut found = Vec::new();
    for block in graph.blocks().filter(|&block| graph.is_reachable(block)) {
        for read in graph.instructions(block) {
            // In a loop, a write that only a path through the read leads to is too late for it. But a
            // guard may skip the read until that write has run.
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
                    found.push(UnwrittenRead { instruction: read, register });
                }
            }
        }
    }
    found
}

impl UnwrittenRead {
    pub fn warning(
        &self,
        function: &ResolvedFunction,
        view: InstructionView<'_>,
        declared: Option<Symbol<'_>>,
        source: &[u8],
    ) -> Diagnostic {
        let (name, statement) = (function.register_name(self.register), self.instruction.span());
        let warning = |span, message| Diagnostic::warning(Code::UnwrittenRegister, span, message);
        let Some(declared) = declared else {
            return warning(statement, "the carry flag is read before anything sets it".to_owned())
                .with_help("start the chain with an instruction that has `.cc`");
        };
        let is_named =
            function.names(self.instruction).any(|each| each.register() == Some(self.register));
        let warning = match is_named {
            true => warning(
                last_mention(source, statement, view, name),
                format!("{} is read before anything writes it, on every path", quoted(name)),
            ),
            false => warning(
                statement,
                format!("the result {} is returned, and no path here writes it", quoted(name)),
            ),
        };
        warning.with_note(declared.span(), "declared here, with no value")
    }
}

/// Returns where an instruction names a register last, since its sources follow its results.
fn last_mention(source: &[u8], statement: Span, view: InstructionView<'_>, name: &str) -> Span {
    let locator = Locator::new(source, statement).with_mnemonic_at(Some(view.span().start()));
    let mentions =
        std::iter::successors(locator.word(name), |found| locator.after(found.end()).word(name));
    mentions.last().unwrap_or(statement)
}
