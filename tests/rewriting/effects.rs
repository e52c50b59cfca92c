//! The registers that an instruction reads and writes.

use ptx_instructions::{InstructionSet, InstructionStatement, Node, Statement, parse_ptx};

/// What `instruction` reads and what it writes, each as a list with spaces.
fn registers(instruction: &str) -> [String; 2] {
    let text = format!(
        ".version 9.0 .target sm_100a .global .u32 table[4]; .func f();
         .entry k {{ .reg .pred p, q; .reg .b32 r<9>; .reg .b64 a; .param .b32 x; L: {instruction} }}"
    );
    let module = parse_ptx(text).unwrap();
    let mut found = None;
    module.walk_with_symbols(|node, symbols| {
        if let Node::Statement(Statement::Instruction(statement)) = node {
            found = Some([statement.registers_read(symbols), statement.registers_written(symbols)]);
        }
    });
    found.unwrap().map(|names| names.join(" "))
}

#[test]
fn guards_count_and_other_names_do_not() {
    for (instruction, read, written) in [
        ("@!p bra L;", "p", ""),
        ("@p add.s32 r0, r1, r01;", "p r1", "r0"),
        ("mov.u32 r0, %tid.x;", "%tid", "r0"),
        ("mov.u64 a, table;", "", "a"),
        ("ld.global.u32 r0, table[r1];", "r1", "r0"),
        ("st.global.v2.u32 [a+8], {r0, r1};", "a r0 r1", ""),
        ("mov.b64 {r0, _}, a;", "a", "r0"),
        ("@q setp.lt.and.s32 p|q, r0, 1, !p;", "q r0 p", "p q"),
        ("shfl.sync.up.b32 r0|p, r1, 1, 0, r2;", "r1 r2", "r0 p"),
        ("atom.cas.b32 r0, [a], r1, r2;", "a r1 r2", "r0"),
        ("call (r0), f, (r1, x);", "r1", "r0 CC.CF"),
        ("addc.cc.u32 r0, r1, 1;", "r1 CC.CF", "r0 CC.CF"),
        ("tcgen05.ld.sync.aligned.32x32b.x2.b32 {r0, r1}, [r2];", "r2", "r0 r1"),
        (
            "wgmma.mma_async.sync.aligned.m64n8k16.f16.f16.f16 {r0, r1}, a, a, p, 1, 1, 0, 0;",
            "r0 r1 a p",
            "r0 r1",
        ),
    ] {
        assert_eq!(registers(instruction), [read, written], "{instruction}");
    }
}

#[test]
fn accesses_do_not_depend_on_the_instructions_that_came_before() {
    let rows = ptx_workspace::conformance::rows("accept.tsv");
    let all =
        Vec::from_iter(rows.iter().flat_map(|it| it.instruction.parse::<InstructionStatement>()));
    assert!(all.len() > 5000);
    for view in all.iter().map(|it| it.instruction.view()).filter(|view| view.call().is_none()) {
        // Asking with declarations reads the family's entries each time.
        assert_eq!(view.memory_accesses(), view.memory_accesses_in(&Default::default()), "{view}");
    }
}
