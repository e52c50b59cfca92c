#![deny(deprecated)]

ptx_instructions::ptx_instruction! {
    frob.b32 d, a;
    .mode = { .up, .down };
}

fn main() {}
