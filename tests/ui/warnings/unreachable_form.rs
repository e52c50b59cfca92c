#![deny(deprecated)]

ptx_instructions::ptx_instruction! {
    frob{.sat}.b32 d, a;
    frob.b32 d, b;
}

fn main() {}
