#![deny(deprecated)]

ptx_instructions::ptx_instruction! {
    frob.b32 d, a;
    where { d: shape.n of .b32; }
}

fn main() {}
