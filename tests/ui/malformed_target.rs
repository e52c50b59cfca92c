ptx_instructions::ptx_instruction! {
    frob.b32 d, a;
    where {
        since ptx 8.0, sm90;
    }
}

fn main() {}
