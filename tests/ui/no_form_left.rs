ptx_instructions::ptx_instruction! {
    frob.b32 d, a;
    where {
        name Frob;
        name FrobAgain;
    }
}

fn main() {}
