#![deny(deprecated)]

ptx_instructions::ptx_instruction! {
    frob.type d, [a];
    .type = { .b32 };
    where { load a in .type; }
}

fn main() {}
