//! Four times the input takes about four times the work. Work is counted in allocations, not timed.
//!
//! This is one test in a program of its own, since the counter is the whole process's.

use std::alloc::System;

use ptx_instructions::check::CheckOptions;
use ptx_instructions::edit::NewVersion;
use ptx_instructions::parallel::with_threads;
use ptx_instructions::source::inline::{SourceLanguage, SourceOptions, check_source};
use ptx_instructions::{Document, Instruction, InstructionSet, Module, Renderer, parse_ptx};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Returns the allocations and the bytes that `work` asks for in all.
fn cost<T>(work: impl FnOnce() -> T) -> [usize; 2] {
    let region = Region::new(HEAP);
    // A larger input would get more threads, each with tables of its own.
    drop(with_threads(1, work));
    let change = region.change();
    [change.allocations + change.reallocations, change.bytes_allocated]
}

fn numbered(pattern: &str, count: usize) -> String {
    (0..count).map(|number| pattern.replace('#', &number.to_string())).collect()
}

/// For each shape, what is repeated at the top level and in the kernel.
const SHAPES: [(&str, &str); 11] = [
    (
        "",
        "mov.u32 %r, 0; L#: add.u32 %r, %r, 4; ld.shared.u32 %r, [%r]; @%p add.u64 %d, %d, #; ld.u8 %r, [%d]; @%p bra L#;",
    ),
    // With this alignment, both sizes need the rules that add up a kernel's memory.
    (
        ".extern .shared .align 1024 .b8 s#[];",
        "st.shared.u32 [s#], %r; @%p cp.async.bulk.global.shared::cta.bulk_group [%d], [s#], 16;",
    ),
    (
        "",
        "mov.u32 %r, %tid.x; setp.eq.u32 %p, %r, 32 * #; @%p bra L#; barrier.sync 0; L#: bar.sync 0;",
    ),
    (
        "",
        "L#: cp.async.ca.shared.global [%r], [%d], 4; cp.async.commit_group; cp.async.wait_group 2; @%p bra L0;",
    ),
    ("", ".reg .b32 x#; mov.b32 x#, 0; st.global.u32 [%d], x#;"),
    ("", "L#: add.u32 %r, %r, 1; @%p bra L#;"),
    ("", "{ .reg .b32 t; L: mov.b32 t, %r; @%p bra L; }"),
    ("", "add.cc.u32 %r, %r, #; addc.u32 %r, %r, 0;"),
    (".func f#(.param .b32 a) { ret; }", "{ .param .b32 a; st.param.b32 [a], %r; call f#, (a); }"),
    (".global .u32 g#; .shared .b8 s#;", "ld.global.u32 %r, [g#];"),
    (".file # \"a\"\n", ".loc # 1 1\nld.global.u32 %r, [%d+#];"),
];

fn module((item, statement): (&str, &str), count: usize) -> String {
    let (items, body) = (numbered(item, count), numbered(statement, count));
    format!(
        ".version 9.0 .target sm_90 .address_size 64 {items}\n.entry k {{ .reg .pred %p; .reg .b32 %r; .reg .b64 %d;\n{body} }}"
    )
}

fn edit_everything(text: &str) {
    let document = <Document>::parse(text).unwrap();
    let mut editor = document.edit();
    for statement in document.module().instructions() {
        editor.insert_before(statement, "{ .reg .u32 t; sub.cc.u32 t, 1, 2; }").unwrap();
        for access in statement.instruction.view().memory_accesses() {
            // Those of a call's parameters are refused, which must be cheap too.
            drop(editor.generic_address(statement, &access));
        }
    }
    drop(editor.finish().unwrap());
}

fn analyse(text: &str) {
    let module = parse_ptx(text).unwrap();
    for function in module.resolve().unwrap() {
        let graph = function.graph();
        drop((graph.dominators(), graph.loops(), graph.liveness(), graph.def_use()));
        drop(graph.pointers(&module));
        drop((graph.control_dependence(), graph.uniformity(&module)));
    }
}

fn check_for_gpu(text: &str) {
    let options = CheckOptions::default().with_arch("sm_90".parse().unwrap()).with_lints(true);
    let found = <Module>::check_text_with(text, &options);
    drop(Renderer::default().render("k.ptx", text, &found));
}

type Job = (&'static str, fn(&str));

const JOBS: [Job; 10] = [
    ("check", |text| drop(<Module>::check_text_with(text, &Default::default()).diagnostics)),
    ("check for a GPU", check_for_gpu),
    ("JSON", |text| drop(<Module>::from_json(parse_ptx(text).unwrap().to_json()))),
    ("analyse", analyse),
    ("edit", edit_everything),
    ("rename", |text| {
        drop(<Document>::parse(text).unwrap().rename(|old| format!("{}_", old.name).parse().ok()))
    }),
    ("extract", |text| drop(parse_ptx(text).unwrap().extract("k"))),
    ("normalise", |text| drop(parse_ptx(text).unwrap().normalize())),
    ("retarget", |text| drop(<Document>::parse(text).unwrap().retarget(NewVersion::Lowest, None))),
    ("link", |text| drop(<Module>::link([text, text].map(|each| parse_ptx(each).unwrap())))),
];

#[track_caller]
fn assert_linear(what: &str, [small, large]: [[usize; 2]; 2]) {
    // Buffers double, so the bytes may be up to twice their share. A square would give 16.
    assert!(
        large[0] <= 5 * small[0] && large[1] <= 9 * small[1],
        "{what}: {small:?}, then {large:?}"
    );
}

#[test]
fn work_grows_with_the_input_and_no_faster() {
    // An error reads the text before it to find its line, so none may be made for valid text.
    let nameless = ".reg .b32;".repeat(1000);
    let nameless = format!(".version 8.0 .target sm_80 {nameless} .entry k {{ {nameless} }}");
    assert!(cost(|| parse_ptx(&nameless).unwrap())[0] < 100);

    // Both are past 1,024, where a set of registers or definitions becomes a tree.
    const SIZES: [usize; 2] = [1100, 4400];
    for shape in SHAPES {
        let texts = SIZES.map(|count| module(shape, count));
        for (name, job) in JOBS {
            assert_linear(
                &format!("{name} of {shape:?}"),
                texts.each_ref().map(|text| cost(|| job(text))),
            );
        }
    }

    let statement = r##"asm("{ .reg .b32 t#;"); asm("mov.b32 t#, %0;" :: "r"(a));"##;
    let sources =
        SIZES.map(|count| format!("__device__ void f() {{ {} }}", numbered(statement, count / 2)));
    let options = SourceOptions::new(SourceLanguage::Cpp);
    assert_linear(
        "asm",
        sources.each_ref().map(|text| cost(|| check_source::<Instruction>(text, &options))),
    );

    // A syntax error costs a second pass over the functions before it, and not their trees.
    let sound =
        module((&format!(".func f# {{ .reg .b64 d; {} }}", "ld.u64 d, [d];".repeat(20)), ""), 500);
    let [without, with] = ["", ".func last { no such; }"].map(|end| {
        let text = sound.clone() + end;
        let check = || <Module>::check_text_with(&text, &Default::default()).diagnostics;
        // A process's first unknown opcode unpacks every table, to suggest a known one.
        drop(check());
        cost(check)[1]
    });
    let tree = cost(|| parse_ptx(&sound))[1];
    assert!(
        with < 2 * without + tree / 4,
        "{with} bytes with the error, {without} without, {tree} for the tree"
    );
}
