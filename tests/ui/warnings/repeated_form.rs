#![deny(deprecated)]

ptx_instructions::ptx_instruction! {
    frob.b32 d, a;
    frob.b32 d, a;
}

fn main() {}
