#![deny(deprecated)]

ptx_instructions::ptx_instruction! {
    frob.b32 d, [a];
    where { write a; }
}

fn main() {}
