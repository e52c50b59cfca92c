//! Made-up functions of any size, in the shapes that make simple analyses quadratic.

use ptx_instructions::Module;
use ptx_instructions::analysis::{ControlFlowGraph, Liveness};

/// What a shape is called, its full size, and its body at a size.
pub type Shape = (&'static str, usize, fn(usize) -> String);

/// In all but the last, few registers are live at once.
pub const SHAPES: [Shape; 7] = [
    ("blocks, each passing a register on", 100_000, |size| {
        each(size, |n| format!("L{n}: add.u32 r{}, r{n}, 1; @p bra L{};", n + 1, n + 1))
            + &format!("L{size}:")
    }),
    ("blocks, each branching to one end", 100_000, |size| {
        each(size, |n| format!("add.u32 r{}, r{n}, 1; @p bra end;", n + 1)) + "end: ret;"
    }),
    ("blocks of one indexed branch, in a loop", 100_000, |size| {
        let cases = each(size, |n| format!("L{n}: add.u32 r0, r0, {n}; bra again;"));
        format!("T: .branchtargets L<{size}>; again: brx.idx r0, T; {cases}")
    }),
    ("registers in one block", 100_000, |size| {
        each(size, |n| format!("add.u32 r{}, r{n}, 1;", n + 1))
    }),
    ("nested loops", 1_000, |size| {
        let close = |n| format!("bra L{0}; E{0}: add.u32 r1, r1, r0;", size - 1 - n);
        each(size, |n| format!("L{n}: setp.lt.u32 p, r1, {n}; @p bra E{n};")) + &each(size, close)
    }),
    ("nested irreducible loops", 1_000, |size| {
        let close = |n| format!("E{0}: add.u32 r0, r0, 1; @p bra L{0};", size - 1 - n);
        each(size, |n| format!("@p bra E{n}; L{n}: add.u32 r1, r1, r0;")) + &each(size, close)
    }),
    ("blocks, with as many registers live", 100_000, |size| {
        let define = each(size, |n| format!("mov.u32 r{n}, 0; @p bra L{n}; L{n}:"));
        define + &each(size, |n| format!("st.u32 [0], r{n};"))
    }),
];

fn each(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

/// Returns a module with one kernel of this body.
pub fn kernel(body: &str) -> String {
    format!(
        ".version 8.0 .target sm_80 .entry k {{ .reg .pred p; .reg .b32 r<4000000000>; {body} }}"
    )
}

/// Resolves each function, builds its graph, and finds its live registers.
pub fn liveness(module: &Module) -> Vec<(Liveness, ControlFlowGraph)> {
    let functions = module.resolve().expect("the module is within the limits");
    functions
        .iter()
        .map(|function| function.graph())
        .map(|graph| (graph.liveness(), graph))
        .collect()
}

/// Runs [`liveness`], and finds dominators, post-dominators, loops and the peak of live registers.
pub fn everything(module: &Module) -> impl Sized + use<> {
    let more = |(liveness, graph): (Liveness, ControlFlowGraph)| {
        (graph.dominators(), graph.post_dominators(), graph.loops(), liveness.peak(), liveness)
    };
    Vec::from_iter(liveness(module).into_iter().map(more))
}
