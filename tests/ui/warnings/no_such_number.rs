#![deny(deprecated)]

ptx_instructions::ptx_instruction! {
    frob.mode.b32 d, a;
    .mode = { .up, .down };
    where { d: .mode of .b32; }
}

fn main() {}
