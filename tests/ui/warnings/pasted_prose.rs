#![deny(deprecated)]

ptx_instructions::ptx_instruction! {
    frob.b32 d, a;
    Description
}

fn main() {}
