//! The programs in `examples`.
#![expect(dead_code, reason = "the tests call what each `main` calls")]

#[path = "../../examples/build_vector_add.rs"]
mod build_vector_add;
#[path = "../../examples/call_probe.rs"]
mod call_probe;
#[path = "../../examples/count_opcodes.rs"]
mod count_opcodes;
#[path = "../../examples/custom_instruction.rs"]
mod custom_instruction;
#[path = "../../examples/kernel_signatures.rs"]
mod kernel_signatures;
#[path = "../../examples/probe_global_accesses.rs"]
mod probe_global_accesses;
#[path = "../../examples/remove_dead_code.rs"]
mod remove_dead_code;
#[path = "../../examples/sandbox.rs"]
mod sandbox;

use ptx_instructions::edit::NewVersion;
use ptx_instructions::run::{Argument, Launch, Program};
use ptx_instructions::{
    Code, Document, InstructionSet, MemorySpace, Module, ScalarType, parse_ptx,
};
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
    mov.b64 %fresh0_0, a;
    add.s64 %fresh0_0, %fresh0_0, -8;
    @!p bra $fresh0_2;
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

/// Returns the module with the linked probe, after counting the calls of that.
fn with_linked_probe(source: &[u8]) -> (Module, usize) {
    let document = <Document>::parse(source).unwrap();
    let views = document.module().instructions().map(|statement| statement.instruction.view());
    let accesses = views.flat_map(|view| view.memory_accesses());
    let count = accesses.filter(|access| access.space == MemorySpace::Global).count();
    let linked = call_probe::call_probe(&document).unwrap();
    assert_eq!(linked.to_string().matches("call ptx_probe").count(), count);
    assert!(linked.function("ptx_probe").is_some());
    (linked, count)
}

#[test]
fn the_linked_probe_is_called_at_each_global_access() {
    for sample in compiler_output() {
        assert_valid(&with_linked_probe(&sample.source).0, &sample.name);
    }
}

#[test]
#[ignore = "needs ptxas"]
fn modules_with_the_linked_probe_assemble() {
    let mut calls = 0;
    for sample in compiler_output() {
        let (linked, count) = with_linked_probe(&sample.source);
        assembled(linked.to_string(), &sample);
        calls += count;
    }
    assert!(calls > 0);
    println!("{calls} calls were assembled");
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
fn the_built_kernel_adds_vectors() {
    let module = vector_add().unwrap();
    let name = module.kernels().next().unwrap().name().as_str();
    let (a, b, mut sums) = ([1.5_f32; 40], [2.0_f32; 40], [0.0_f32; 40]);
    let arguments =
        [a.as_slice().into(), b.as_slice().into(), sums.as_mut_slice().into(), 40_u32.into()];
    Program::new(&module).unwrap().run(name, &Launch::new(1, 64), arguments).unwrap();
    assert_eq!(sums, [3.5; 40]);
}

/// Runs a kernel of `basic.sm_75.ptx` on two arrays, and returns the third.
fn result_of(module: &Module, kernel: &str) -> Vec<f32> {
    let x = Vec::from_iter((0..256_u16).map(|index| f32::from(index) * 0.1));
    let mut y = Vec::from_iter(x.iter().map(|x| 7.0 - x.sqrt()));
    let (given, result) = (x.as_slice().into(), y.as_mut_slice().into());
    let (launch, arguments) = match kernel {
        "saxpy" => (Launch::new(2, 40), vec![200_u32.into(), 1.5_f32.into(), given, result]),
        _ => (Launch::new(1, (16, 16)), vec![given, Argument::SameAs(0), result, 16_u32.into()]),
    };
    // The probes wrap around in one log, in which threads then meet.
    Program::new(module).unwrap().run(kernel, &launch.allowing(Code::DataRace), arguments).unwrap();
    y
}

#[test]
fn passes_and_instrumenters_keep_what_kernels_compute() {
    let source = std::fs::read(ptx_workspace::data("corpus/nvcc/basic.sm_75.ptx")).unwrap();
    let document = <Document>::parse(source).unwrap();
    // Each floating-point result gets a dead neighbour that reads it.
    let mut editor = document.edit();
    for statement in document.module().instructions() {
        let uses = statement.instruction.view().register_uses();
        let written = uses.iter().find(|used| used.is_written()).map(|used| used.name);
        if let Some(name) = written
            .filter(|name| name.as_str().starts_with("%f") && !name.as_str().starts_with("%fd"))
        {
            let dead = editor.fresh_register(statement, ScalarType::F32).unwrap();
            editor.insert_after(statement, format!("add.f32 {dead}, {name}, {name};")).unwrap();
        }
    }
    let padded = editor.finish().unwrap();
    let cleaned = remove_dead_code::remove_dead_code(&padded).unwrap();
    assert!(cleaned.module().instructions().count() < padded.module().instructions().count());
    let mut stripped = document.module().clone();
    stripped.strip_debug();
    let versions = [
        padded.module().clone(),
        cleaned.module().clone(),
        add_probes(&document).unwrap().module().clone(),
        call_probe::call_probe(&document).unwrap(),
        Module::from_json(document.module().to_json()).unwrap(),
        document.module().clone().normalize().unwrap(),
        document.rename_all(&[("bins", "counts".parse().unwrap())]).unwrap().module().clone(),
        document
            .retarget(NewVersion::Lowest, Some("sm_90".parse().unwrap()))
            .unwrap()
            .module()
            .clone(),
        stripped,
    ];
    for kernel in ["saxpy", "_Z5sgemmILi16EEvPKfS1_Pfi"] {
        let expected = result_of(document.module(), kernel);
        for module in versions.iter().chain([&document.module().extract(kernel).unwrap()]) {
            assert_eq!(result_of(module, kernel), expected, "{kernel}");
        }
    }
}

#[test]
fn the_sandbox_gives_every_global_address_a_new_register() {
    let mut confined = 0;
    for sample in compiler_output() {
        let document = <Document>::parse(&*sample.source).unwrap();
        let sandboxed = match sandbox::sandbox(&document) {
            Err(error) if error.to_string().starts_with("cannot confine") => continue,
            other => other.unwrap(),
        };
        if std::env::var_os("PTXAS").is_some() {
            assembled(sandboxed.as_bytes(), &sample);
        }
        let views = sandboxed.module().instructions().map(|it| it.instruction.view());
        for access in views.flat_map(|view| view.addresses()) {
            if matches!(access.space, MemorySpace::Global | MemorySpace::Generic) {
                assert!(access.address.to_string().starts_with("[%fresh"), "{}", sample.name);
                confined += 1;
            }
        }
    }
    assert!(confined > 100, "{confined}");
}
