ptx_instructions::ptx_instruction! {
    frob.b32 d, a;
    where {
        forbids .b32;
    }
}

fn main() {}
