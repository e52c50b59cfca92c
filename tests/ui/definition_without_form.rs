ptx_instructions::ptx_instruction! {
    .type = { .b32, .b64 };
}

fn main() {}
