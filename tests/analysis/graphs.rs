//! Blocks and edges, for each way in which control can move.

use ptx_instructions::analysis::{BlockId, ControlFlowGraph, Edge};
use ptx_instructions::{Instruction, UntypedInstruction, ptx_instruction, ptx_instruction_set};

use crate::{Analysed, HEADER, analysed, kernel};

/// Returns each block's number of instructions, and its edges.
fn shape(graph: &ControlFlowGraph) -> Vec<String> {
    let edge = |edge: &Edge| {
        let to = edge.to.map_or(String::new(), |to| format!(" {to}"));
        let condition = edge.condition.map_or(String::new(), |condition| {
            let name = condition.predicate.map_or("?", |it| graph.function().register_name(it));
            format!(" if {name}={}", condition.value)
        });
        format!("{:?}{to}{condition}", edge.kind)
    };
    let block = |block| {
        let edges = Vec::from_iter(graph.successors(block).iter().map(edge));
        format!("{}: {}", graph.instructions(block).len(), edges.join(", "))
    };
    graph.blocks().map(block).collect()
}

#[track_caller]
fn assert_shape(body: &str, expected: &[&str]) {
    assert_eq!(shape(&analysed(&kernel(body)).graph), expected);
}

#[test]
fn guarded_transfers_have_an_edge_for_each_value() {
    assert_shape(
        "@!p bra L; @q ret; @p exit; @q trap; @p mov.b32 a, 0; L: ret;",
        &[
            "1: Branch bb5 if p=false, FallThrough bb1 if p=true",
            "1: Return if q=true, FallThrough bb2 if q=false",
            "1: Exit if p=true, FallThrough bb3 if p=false",
            "1: Trap if q=true, FallThrough bb4 if q=false",
            "1: FallThrough bb5",
            "1: Return",
        ],
    );
}

#[test]
fn control_can_fall_off_the_end() {
    assert_shape("", &["0: End"]);
    assert_shape("mov.b32 a, 0;", &["1: End"]);
    assert_shape("@p ret;", &["1: Return if p=true, End if p=false"]);
    assert_shape("bra L; L:", &["1: Branch bb1", "0: End"]);
    assert_shape("ret; unused: .loc 1 1 1", &["1: Return"]);
}

#[test]
fn only_a_label_that_is_branched_to_starts_a_block() {
    let body =
        "mov.b32 a, 0; unused: { mov.b32 b, 0; } one: two: mov.b32 c, 0; @p bra one; bra two;";
    assert_shape(
        body,
        &[
            "2: FallThrough bb1",
            "2: Branch bb1 if p=true, FallThrough bb2 if p=false",
            "1: Branch bb1",
        ],
    );
    let code = analysed(&kernel(body));
    let block = code.graph.block_of(code.find("c, 0")).unwrap();
    let labels =
        code.graph.labels(block).filter_map(|label| code.graph.function().label_name(label));
    assert!(labels.eq(["one", "two"]));
    assert_eq!(code.graph.terminator(block), Some(code.find("bra one")));
    assert_eq!(code.graph.terminator(BlockId::ENTRY), None);
    assert_eq!(code.graph.predecessors(block).len(), 3);
    assert_eq!(&kernel(body)[code.graph.span(block).unwrap().range()], "mov.b32 c, 0; @p bra one;");
}

#[test]
fn a_branch_goes_to_the_label_of_its_own_scope() {
    assert_shape(
        "L: mov.b32 a, 0; { bra L; L: mov.b32 b, 0; } { bra L; }",
        &["2: Branch bb1", "2: Branch bb0"],
    );
}

#[test]
fn an_indexed_branch_has_an_edge_for_each_entry() {
    assert_shape(
        "T: .branchtargets case<2>, other, case0; @p brx.idx a, T; other: ret; case0: exit; case1: trap;",
        &[
            "1: Case(0) bb2 if p=true, Case(1) bb3 if p=true, Case(2) bb1 if p=true, Case(3) bb2 if p=true, FallThrough bb1 if p=false",
            "1: Return",
            "1: Exit",
            "1: Trap",
        ],
    );
}

#[test]
fn only_a_call_that_never_returns_ends_a_block() {
    let text = format!(
        "{HEADER}.extern .func stop() .noreturn; .extern .func go();
        .entry k() {{ .reg .pred p; .reg .b64 m;
        P: .callprototype _ () .noreturn; Q: .callprototype _ ();
        S: .calltargets stop; T: .calltargets stop, go;
        call go; call m, Q; call m, T; mov.u64 m, stop; @p call stop; call m, P; call m, S; ret; }}"
    );
    let expected = [
        "5: NoReturn if p=true, FallThrough bb1 if p=false",
        "1: NoReturn",
        "1: NoReturn",
        "1: Return",
    ];
    assert_eq!(shape(&analysed(&text).graph), expected);
}

#[test]
fn a_branch_to_an_undeclared_label_may_go_anywhere() {
    let code = analysed(&kernel("A: @typo bra missing; B: ret;"));
    let expected = "1: Assumed bb0 if ?=true, Assumed bb1 if ?=true, Assumed if ?=true, FallThrough bb1 if ?=false";
    assert_eq!(shape(&code.graph), [expected, "1: Return"]);
    assert!(code.graph.function().assumed_instructions().eq([code.find("missing")]));
}

#[test]
fn an_untyped_instruction_may_go_on_branch_or_return() {
    let code = Analysed::<UntypedInstruction>::new(&kernel("frob a; L: hop L;"));
    assert_eq!(shape(&code.graph), ["1: Assumed, FallThrough bb1", "1: Assumed bb1, Assumed, End"]);
    assert_eq!(code.graph.function().assumed_instructions().count(), 2);
}

ptx_instruction! { jump tgt; where { tgt: label; flow branch; } }
ptx_instruction! { maybe a; }
ptx_instruction_set! { enum Pasted { Jump(JumpForm), Maybe(MaybeForm), Builtin(Instruction) } }

#[test]
fn a_pasted_instruction_moves_control_as_its_block_says() {
    let code = Analysed::<Pasted>::new(&kernel("maybe a; maybe L; jump L; L: ret;"));
    assert_eq!(
        shape(&code.graph),
        ["2: Assumed bb2, Assumed, FallThrough bb1", "1: Branch bb2", "1: Return"]
    );
    assert!(
        code.graph
            .function()
            .assumed_instructions()
            .eq([code.find("maybe a"), code.find("maybe L")])
    );
}

#[test]
fn loops_nest_and_say_whether_they_are_reducible() {
    let graph = analysed(&kernel(
        "outer: @p bra right; left: mov.b32 a, 0; right: @p bra left; self: @q bra self; @q bra outer; ret; dead: bra dead;",
    ))
    .graph;
    let loops = graph.loops();
    let found = loops.iter().map(|it| {
        format!("{:?} {:?} {} {}", it.blocks(), it.latches(), it.depth(), it.is_reducible())
    });
    let expected = [
        "[bb0, bb2, bb1, bb3, bb4] [bb4] 1 true",
        "[bb2, bb1] [bb1] 2 false",
        "[bb3] [bb3] 2 true",
    ];
    assert_eq!(Vec::from_iter(found), expected);
}
