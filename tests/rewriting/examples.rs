//! The programs in `examples`.
#![expect(dead_code, reason = "the tests call what each `main` calls")]

#[path = "../../examples/build_vector_add.rs"]
mod build_vector_add;
#[path = "../../examples/count_opcodes.rs"]
mod count_opcodes;
#[path = "../../examples/custom_instruction.rs"]
mod custom_instruction;
#[path = "../../examples/interpret/main.rs"]
mod interpret;
#[path = "../../examples/kernel_signatures.rs"]
mod kernel_signatures;
#[path = "../../examples/probe_global_accesses.rs"]
mod probe_global_accesses;

use ptx_instructions::{Document, parse_ptx};
use ptx_workspace::corpus::compiler_output;
use ptx_workspace::ptxas;

use crate::{assembled, assert_valid};
use build_vector_add::vector_add;
use probe_global_accesses::add_probes;

const COPY: &str = "\
.version 8.0
.target sm_80
.address_size 64
.entry copy(.param .u64 out, .param .align 4 .b8 pad[3])
{
    .reg .pred p;
    .reg .u64 a;
    ld.param.u64 a, [out];
again:
    @p st.global.u64 [a+-8], a; // the only one
    ld.shared.u64 a, [a];
}
";

#[test]
fn opcodes_are_counted() {
    let counts = count_opcodes::count_opcodes(&parse_ptx(COPY).unwrap());
    assert_eq!(counts, [("ld".to_owned(), 2), ("st".to_owned(), 1)]);
}

#[test]
fn signatures_are_printed() {
    let info = parse_ptx(COPY).unwrap().info().unwrap();
    let expected = "copy\n    .u64 out: bytes 0..8\n    .b8 pad[3]: bytes 8..11\n";
    assert_eq!(kernel_signatures::signature(&info.kernels[0]), expected);
}

#[test]
fn a_probe_follows_the_label_and_obeys_the_guard() {
    let probed = add_probes(&Document::parse(COPY).unwrap()).unwrap();
    let expected = "\
again:
    @!p bra $fresh0_2;
    mov.u64 %fresh0_0, a+-8;
    atom.global.inc.u32 %fresh0_1, [probe_next], 1023;
    st.global.u64 probe_log[%fresh0_1], %fresh0_0;
    $fresh0_2:
    @p st.global.u64 [a+-8], a; // the only one
    ld.shared.u64 a, [a];
}
";
    let text = String::from_utf8(probed.into_bytes()).unwrap();
    assert!(text.ends_with(expected) && text.matches("atom").count() == 1, "{text}");
}

#[test]
fn probes_keep_a_module_valid_and_its_text_whole() {
    for sample in compiler_output() {
        let probed = add_probes(&Document::parse(&*sample.source).unwrap()).unwrap();
        assert_valid(probed.module(), &sample.name);
        let mut new_bytes = probed.as_bytes().iter();
        let is_whole = sample.source.iter().all(|old| new_bytes.any(|new| new == old));
        assert!(is_whole, "{}", sample.name);
    }
}

#[test]
#[ignore = "needs ptxas"]
fn probed_modules_assemble() {
    let mut probes = 0;
    for sample in compiler_output() {
        let probed = add_probes(&Document::parse(&*sample.source).unwrap()).unwrap();
        assembled(probed.as_bytes(), &sample);
        probes += String::from_utf8_lossy(probed.as_bytes()).matches("[probe_next]").count();
    }
    assert!(probes > 0);
    println!("{probes} probes were assembled");
}

#[test]
fn the_built_kernel_passes_the_checks() {
    let module = vector_add().unwrap();
    assert_eq!(module.check(), []);
    assert_eq!(parse_ptx(module.to_string()).unwrap(), module);
}

#[test]
#[ignore = "needs ptxas"]
fn the_built_kernel_assembles() {
    ptxas::assemble(vector_add().unwrap().to_string(), "-arch=sm_80").unwrap();
}

#[test]
fn the_custom_instruction_is_checked_and_printed() {
    let module = custom_instruction::without_saturation().unwrap();
    assert_eq!(module.check(), []);
    assert!(module.to_string().contains("\tblend.f32 %f0, %f1, %f2, 0f3E800000;\n"));
}

#[test]
fn the_interpreter_adds_vectors() {
    // More elements than threads, so that each thread loops.
    let x = Vec::from_iter((0..50u8).map(|index| f32::from(index) * 0.1));
    let y = Vec::from_iter((0..50u8).map(|index| 7.0 - f32::from(index).sqrt()));
    let sums = Vec::from_iter(x.iter().zip(&y).map(|(x, y)| x + y));
    assert_eq!(interpret::add(&x, &y).unwrap(), sums);
}
