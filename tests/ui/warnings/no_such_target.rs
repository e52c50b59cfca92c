#![deny(deprecated)]

ptx_instructions::ptx_instruction! {
    frob.b32 d, a;
    where { since sm_9a; }
}

fn main() {}
