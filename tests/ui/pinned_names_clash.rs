ptx_instructions::ptx_instruction! {
    frob.b32 d, a;
    frob.b64 d, a;
    where {
        name Frob if .b32;
        name Frob if .b64;
    }
}

fn main() {}
