ptx_instructions::ptx_instruction! {
    frob.type d, a;
    .type = { .b32, .b64, .b32 };
    where {
        since ptx 8.0 if .b64;
        write result;
    }
}

fn main() {}
