ptx_instructions::ptx_instruction! {
    frob.b32 d, a;
    42
}

fn main() {}
