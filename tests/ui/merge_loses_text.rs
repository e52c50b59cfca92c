ptx_instructions::ptx_instruction! {
    frob.b32 d, a;
    frob.b64 d, a;
    where {
        name Frob;
        merge into Frob;
    }
}

fn main() {}
