ptx_instructions::ptx_instruction! {
    frob.b32 d, a;
    frob.b32 d, a, b;
    where { name Frob for frob.b32; }
}

fn main() {}
