//! Functions that are huge, or that imply far more than they spell out.

use ptx_instructions::analysis::{BlockId, Uniform};
use ptx_instructions::limits::MAX_IMPLIED_EDGES;
use ptx_instructions::parse_ptx;
use ptx_instructions::symbols::ResolveError;

use crate::{Analysed, HEADER, analysed, kernel};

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
        let Analysed { module, graph } = analysed(&text);
        let last = graph.blocks().next_back().unwrap();
        assert_eq!(graph.loops().iter().map(|each| each.depth()).max(), Some(DEPTH));
        assert!(graph.dominators().dominates(BlockId::ENTRY, last));
        assert!(graph.post_dominators().dominates(last, BlockId::ENTRY));
        assert_eq!(graph.liveness().peak(), DEPTH + 1);
        assert_eq!(graph.control_dependence().controlling(BlockId::ENTRY).len(), 1);
        assert_eq!(graph.uniformity(&module).unwrap().branch(last), Some(Uniform::Unknown));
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

#[test]
fn info_refuses_to_list_one_long_table_for_each_of_many_callers() {
    let module = |count: usize| {
        let names = Vec::from_iter((0..count).map(|number| format!("f{number}")));
        let each =
            |pattern: &str| String::from_iter(names.iter().map(|it| pattern.replace('#', it)));
        let (prototypes, table) = (each(".func #();"), names.join(", "));
        let bodies = each(".func #() { .reg .u64 p; call p, table; }");
        let text = format!("{HEADER}{prototypes} .global .u64 table[] = {{ {table} }}; {bodies}");
        ptx_instructions::parse_ptx(text).unwrap()
    };
    assert_eq!(module(50).info().unwrap().functions[7].callees.len(), 50);
    let past = ptx_instructions::limits::MAX_CALL_STEPS.isqrt() + 2;
    assert_eq!(module(past).info(), Err(ptx_instructions::analysis::InfoError::TooManyCalls));
}
