//! Any bytes as a block that is loaded at run time, and after a NUL as instructions to use it on.
//!
//! Its tables are leaked on purpose, and a process may load only so many, so run this with `-fork=1`.

#![no_main]

use ptx_instructions::check::CheckOptions;
use ptx_instructions::{InstructionSet, Isa};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut parts = input.splitn(2, |&byte| byte == 0);
    let (block, body) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let Ok(isa) = Isa::from_texts([block]) else { return };
    let start = b".version 9.5 .target sm_100a .address_size 64 .entry k {
        .reg .pred %p<9>; .reg .b16 %h<9>; .reg .b32 %r<99>; .reg .b64 %rd<9>; .reg .f32 %f<99>;";
    let text = [start, body, b"\n}"].concat();
    isa.check(&text, &CheckOptions::default().with_lints(true));
    let Ok(module) = isa.parse(&text) else { return };
    assert!(isa.parse(module.to_string()).is_ok_and(|it| it == module), "the text differs");
    assert!(isa.read_json(module.to_json()).is_ok_and(|it| it == module), "the JSON differs");
    for view in module.instructions().map(|statement| statement.instruction.view()) {
        drop((view.memory_accesses(), view.operands(), view.is_removable()));
    }
});
