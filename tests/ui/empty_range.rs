ptx_instructions::ptx_instruction! {
    frob.b32 d, a;
    where {
        a: .u32 in 15..=0;
    }
}

fn main() {}
