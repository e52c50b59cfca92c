//! Code that goes where the graph or an access says.

use ptx_instructions::analysis::{ControlFlowGraph, EdgeKind};
use ptx_instructions::{Document, InstructionSet};

use crate::{assert_code, assert_refused, document, edited, instruction};

const MARK: &str = "membar.gl;";

fn graph(document: &Document) -> ControlFlowGraph {
    document.module().resolve_function("k").unwrap().unwrap().graph()
}

#[test]
fn code_on_an_edge_runs_only_on_that_edge() {
    let original = document("", "@p bra L; mov.b32 a, 1; L: ret;");
    let graph = graph(&original);
    let on = |is_taken: bool| {
        let mut edges = graph.successors(graph.blocks().next().unwrap()).iter();
        let edge = edges.find(|edge| (edge.kind != EdgeKind::FallThrough) == is_taken).unwrap();
        edited(&original, |editor| editor.insert_on_edge(&graph, edge, MARK)).unwrap()
    };
    assert_code(&on(true), "@p membar.gl; @p bra L; mov.b32 a, 1; L: ret;");
    assert_code(&on(false), "@p bra L; membar.gl; mov.b32 a, 1; L: ret;");
}

#[test]
fn code_on_a_case_of_a_table_tests_the_index() {
    let original = document("", "list: .branchtargets X, Y; brx.idx a, list; X: ret; Y: exit;");
    let graph = graph(&original);
    let edges = graph.successors(graph.blocks().next().unwrap());
    let edge = edges.iter().find(|edge| edge.kind == EdgeKind::Case(1)).unwrap();
    assert_code(
        &edited(&original, |editor| editor.insert_on_edge(&graph, edge, MARK)).unwrap(),
        "list: .branchtargets X, Y; setp.eq.u32 N0, a, 1; @N0 membar.gl; brx.idx a, list; X: ret; Y: exit;",
    );
    let changed = edited(&original, |editor| editor.insert_on_edge(&graph, edge, "mov.b32 a, 0;"));
    assert!(changed.unwrap_err().to_string().contains("decides where"));
}

#[test]
fn code_at_a_blocks_start_follows_its_labels() {
    let original = document("", "mov.b32 a, 0; L: M: @p bra END; @q bra L; END:");
    let graph = graph(&original);
    let marked = edited(&original, |editor| {
        graph.blocks().try_for_each(|block| editor.insert_at_block_start(&graph, block, MARK))
    });
    assert_code(
        &marked.unwrap(),
        "membar.gl; mov.b32 a, 0; L: M: membar.gl; @p bra END; membar.gl; @q bra L; END: membar.gl;",
    );
}

#[test]
fn code_goes_before_every_way_out() {
    let original = document(
        ".func stop .noreturn { trap; }",
        "@p ret; @q bra L; call stop; L: @!q exit; mov.b32 a, 0;",
    );
    let kernel = original.module().function("k").unwrap();
    assert_code(
        &edited(&original, |editor| editor.insert_before_exits(kernel, MARK)).unwrap(),
        "@p membar.gl; @p ret; @q bra L; membar.gl; call stop; L: @!q membar.gl; @!q exit; mov.b32 a, 0; membar.gl;",
    );
    // Each copy keeps its names to itself.
    edited(&original, |editor| editor.insert_before_exits(kernel, ".reg .b32 t; X: mov.b32 t, 0;"))
        .unwrap();
}

#[test]
fn an_address_of_any_form_goes_into_a_register() {
    for (access, wants_generic, code) in [
        ("ld.global.u32 a, [m+8];", false, "mov.b64 N0, m; add.s64 N0, N0, 8;"),
        ("ld.global.u32 a, [m];", true, "mov.b64 N0, m; cvta.global.u64 N0, N0;"),
        ("ld.shared.u32 a, [b];", true, "cvt.u64.u32 N0, b; cvta.shared.u64 N0, N0;"),
        (
            "ld.shared.u32 a, [b+-4];",
            false,
            "cvt.u64.u32 N0, b; add.s64 N0, N0, -4; and.b64 N0, N0, 0xffffffff;",
        ),
        ("ld.local.u32 a, [16];", false, "mov.u64 N0, 16;"),
        (
            "ld.u32 a, [table+4];",
            false,
            "mov.u64 N0, table; add.s64 N0, N0, 4; cvta.global.u64 N0, N0;",
        ),
        (
            "ld.global.u32 a, table[b+2];",
            false,
            "mov.u64 N0, table; cvt.u64.u32 N1, b; mad.lo.u64 N0, N1, 4, N0; add.s64 N0, N0, 8;",
        ),
    ] {
        let original = document(".global .u32 table[8];", access);
        let load = instruction(&original, "ld");
        let first = load.instruction.view().memory_accesses()[0];
        let result = edited(&original, |editor| match wants_generic {
            true => editor.generic_address(load, &first).map(drop),
            false => editor.effective_address(load, &first).map(drop),
        });
        assert_code(&result.unwrap(), &format!("{code} {access}"));
    }
}

#[test]
fn a_texture_has_no_address() {
    let original = document("", "tex.1d.v4.u32.s32 {a, b, c, a}, [m, {b}];");
    let fetch = instruction(&original, "tex");
    let result =
        original.edit().effective_address(fetch, &fetch.instruction.view().memory_accesses()[0]);
    assert_refused(result, "no address");
}
