ptx_instructions::ptx_instruction! {
    frob.lo.b32 d, a;
    where {
        opcode frob.b32;
    }
}

fn main() {}
