ptx_instructions::ptx_instruction! {
    frob.b32 d, a;
    where {
        name frob_word;
    }
}

fn main() {}
