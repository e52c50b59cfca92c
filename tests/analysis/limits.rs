//! Functions that are huge, or that imply far more than they spell out.

use ptx_instructions::analysis::BlockId;
use ptx_instructions::limits::MAX_IMPLIED_EDGES;
use ptx_instructions::parse_ptx;
use ptx_instructions::symbols::ResolveError;

use crate::{analysed, kernel};

fn each(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

#[test]
fn depth_needs_no_stack() {
    const DEPTH: usize = 5_000;
    let opening = each(DEPTH, |level| format!("L{level}: mov.b32 r{level}, 0;"));
    let closing =
        each(DEPTH, |level| format!("st.u32 [0], r{level}; @p bra L{};", DEPTH - 1 - level));
    let text = kernel(&format!(".reg .b32 r<{DEPTH}>; {opening} {closing}"));
    let work = move || {
        let graph = analysed(&text).graph;
        let last = graph.blocks().next_back().unwrap();
        assert_eq!(graph.loops().iter().map(|each| each.depth()).max(), Some(DEPTH));
        assert!(graph.dominators().dominates(BlockId::ENTRY, last));
        assert!(graph.post_dominators().dominates(last, BlockId::ENTRY));
        assert_eq!(graph.liveness().peak(), DEPTH + 1);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn a_module_that_implies_too_much_is_refused() {
    let side = MAX_IMPLIED_EDGES.isqrt() + 1;
    let labels = each(side, |number| format!("L{number}: "));
    let indexed = format!("T: .branchtargets L<{side}>; {}", "brx.idx a, T;".repeat(side));
    for branches in [indexed, "bra missing;".repeat(side)] {
        let module = parse_ptx(kernel(&format!("{branches} {labels}"))).unwrap();
        assert!(
            matches!(module.resolve(), Err(ResolveError::TooManyEdges { function, .. }) if function == "k")
        );
        assert_eq!(module.info().unwrap().kernels[0].code, None);
    }
    let long = format!("T: .branchtargets {}<4000000000>; brx.idx a, T;", "L".repeat(1_000));
    let module = parse_ptx(kernel(&long)).unwrap();
    assert_eq!(module.resolve().unwrap_err(), ResolveError::TooManyTargets);
    assert_eq!(module.call_graph().unwrap_err(), ResolveError::TooManyTargets);
}
