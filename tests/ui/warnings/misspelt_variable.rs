#![deny(deprecated)]

ptx_instructions::ptx_instruction! {
    frob.typ d, a;
    .type = { .b32, .b64 };
}

fn main() {}
