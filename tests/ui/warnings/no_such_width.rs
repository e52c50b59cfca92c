#![deny(deprecated)]

ptx_instructions::ptx_instruction! {
    frob.ss.b32 d, a;
    .ss = { .global };
    where { forbid bits(.ss) > 8; }
}

fn main() {}
