#![deny(deprecated)]

ptx_instructions::ptx_instruction! {
    frob.sat.sat.b32 d;
}

fn main() {}
