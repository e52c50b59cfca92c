#![deny(deprecated)]

ptx_instructions::ptx_instruction! {
    frob.b32 d, a;
    where { a: type[3]; }
}

fn main() {}
