#![deny(deprecated)]

ptx_instructions::ptx_instruction! {
    frob.type d;
    .type = { .b32 };
    .type = { .b64 };
}

fn main() {}
