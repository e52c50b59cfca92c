//! The example programs that are built on the analyses.
#![expect(dead_code, reason = "the tests call what each `main` calls")]

#[path = "../../examples/count_blocks.rs"]
mod count_blocks;
#[path = "../../examples/remove_dead_code.rs"]
mod remove_dead_code;

use std::collections::BTreeMap;

use ptx_instructions::{Diagnostic, Document, parse_ptx};
use ptx_workspace::corpus::{Sample, compiler_output, valid_modules};
use ptx_workspace::{cubin, ptxas};

use crate::kernel;
use count_blocks::add_counters;
use remove_dead_code::remove_dead_code;

fn document(text: impl Into<Vec<u8>>) -> Document {
    Document::parse(text).unwrap()
}

#[test]
fn each_block_gets_a_counter_after_its_labels() {
    let counted = add_counters(&document(kernel("L:\n@p bra L;\nret;"))).unwrap();
    let count = |block| format!("red.global.add.u64 [block_counts+{}], 1;", 8 * block);
    let expected =
        parse_ptx(kernel(&format!("L: {} @p bra L; {} ret;", count(0), count(1)))).unwrap();
    assert_eq!(counted.module().function("k"), expected.function("k"));
    assert_eq!(counted.module().info().unwrap().memory.global, 16);
}

#[test]
fn only_dead_code_is_removed() {
    // What stands between `«` and `»` must go.
    let body = "
        «mov.b32 a, 1;» mov.b32 a, 2; setp.eq.u32 p, a, %laneid; @p mov.b32 a, 3; st.u32 [0], a;
        «mov.b32 b, 0;» L: «add.u32 b, b, 1;» @p bra L;
        add.cc.u32 c, a, a; addc.u32 d, 0, 0; st.u32 [0], d; «sub.cc.u32 c, a, a;»
        «ld.global.u32 c, [8];» ld.volatile.global.u32 c, [8]; atom.global.add.u32 c, [8], 1; mov.u32 c, %clock;";
    let removed = remove_dead_code(&document(kernel(&body.replace(['«', '»'], "")))).unwrap();
    let kept = String::from_iter(body.split(['«', '»']).step_by(2));
    assert_eq!(removed.module().to_string(), parse_ptx(kernel(&kept)).unwrap().to_string());
}

#[test]
fn both_keep_every_module_valid() {
    for sample in compiler_output() {
        let original = document(&*sample.source);
        for edited in [add_counters(&original), remove_dead_code(&original)] {
            let edited = edited.unwrap_or_else(|error| panic!("{}: {error}", sample.name));
            let error = edited.module().check().into_iter().find(Diagnostic::is_error);
            assert_eq!(error, None, "{}", sample.name);
        }
    }
}

#[test]
#[ignore = "needs ptxas"]
fn counted_modules_assemble() {
    for sample in compiler_output() {
        let counted = add_counters(&document(&*sample.source)).unwrap();
        let assembled = ptxas::assemble(counted.as_bytes(), &sample.arguments);
        assembled.unwrap_or_else(|messages| panic!("{}: {messages}", sample.name));
    }
}

/// Returns the machine code of each function, optimised even if the module is a debug build.
fn machine_code(document: &Document, sample: &Sample) -> BTreeMap<String, (u64, Vec<u8>)> {
    let mut module = document.module().clone();
    module.strip_debug();
    let assembled = ptxas::assemble(module.to_string(), &sample.arguments);
    let mut sections = cubin::sections(
        &assembled.unwrap_or_else(|messages| panic!("{}: {messages}", sample.name)),
    );
    sections.retain(|name, _| name.starts_with(".text."));
    sections
}

#[test]
#[ignore = "needs ptxas"]
fn removing_dead_code_leaves_the_machine_code_as_it_was() {
    let (mut removed, mut files, mut changed) = (0, 0, Vec::new());
    for sample in valid_modules() {
        let before = document(&*sample.source);
        let after = remove_dead_code(&before).unwrap();
        let count = before.module().instructions().count() - after.module().instructions().count();
        if count == 0 {
            continue;
        }
        (removed, files) = (removed + count, files + 1);
        let assembled = ptxas::assemble(after.as_bytes(), &sample.arguments);
        assembled.unwrap_or_else(|messages| panic!("{}: {messages}", sample.name));
        let (before, after) = (machine_code(&before, &sample), machine_code(&after, &sample));
        let differing = before.keys().filter(|name| before.get(*name) != after.get(*name));
        changed.extend(differing.map(|name| format!("{} {name}", sample.name)));
    }
    println!("{removed} instructions were removed from {files} files");
    assert!(removed > 0);
    assert_eq!(changed, [""; 0]);
}
