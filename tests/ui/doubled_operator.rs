ptx_instructions::ptx_instruction! {
    frob{.sat}.type d, a;
    .type = { .b32, .b64 };
    where {
        forbid .sat && .b64;
        forbid .sat || .b64;
        forbid .type == .b64;
    }
}

fn main() {}
