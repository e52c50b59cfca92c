ptx_instructions::ptx_instruction! {
    frob.b32 d, a;
    where {
        a: .b32 or widder;
    }
}

fn main() {}
