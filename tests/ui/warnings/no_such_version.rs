#![deny(deprecated)]

ptx_instructions::ptx_instruction! {
    frob.b32 d, a;
    where { since ptx 7.9; }
}

fn main() {}
