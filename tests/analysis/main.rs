//! Resolved functions, their graphs, and the analyses on those.

mod calls;
mod dataflow;
mod examples;
mod graphs;
mod hazards;
mod limits;
mod lints;
mod memory_lints;
mod naive;
mod observed;
mod pointers;
mod reflection;
mod rendering;
mod resolving;
mod uniformity;

use ptx_instructions::analysis::{ControlFlowGraph, RegisterSet};
use ptx_instructions::symbols::StatementId;
use ptx_instructions::{InstructionSet, Module};

const HEADER: &str = ".version 8.8\n.target sm_100a\n.address_size 64\n";

/// Returns a module with a kernel `k`, which has some registers and then `body`.
fn kernel(body: &str) -> String {
    format!(
        "{HEADER}.entry k() {{\n.reg .pred p, q; .reg .b32 a, b, c, d; .reg .b64 m;\n{body}\n}}"
    )
}

/// A module with the graph of its last function.
struct Analysed<I = ptx_instructions::Instruction> {
    module: Module<I>,
    graph: ControlFlowGraph,
}

fn analysed(text: &str) -> Analysed {
    Analysed::new(text)
}

impl<I: InstructionSet> Analysed<I> {
    fn new(text: &str) -> Self {
        let module: Module<I> = text.parse().unwrap_or_else(|error| panic!("{error}\n{text}"));
        let graph = module.resolve().unwrap().last().unwrap().graph();
        Self { module, graph }
    }

    /// Returns the id of the only instruction whose text contains `part`.
    fn find(&self, part: &str) -> StatementId {
        let instructions = self.graph.function().instructions(&self.module);
        let found = instructions.filter(|(_, statement)| statement.to_string().contains(part));
        match Vec::from_iter(found)[..] {
            [(id, _)] => id,
            ref others => panic!("{} instructions contain `{part}`", others.len()),
        }
    }

    /// Returns the names of the registers, sorted, with spaces between them.
    fn names(&self, registers: &RegisterSet) -> String {
        let function = self.graph.function();
        let mut names = Vec::from_iter(registers.iter().map(|each| function.register_name(each)));
        names.sort_unstable();
        names.join(" ")
    }
}
