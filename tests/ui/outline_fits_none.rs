ptx_instructions::ptx_instruction! {
    frob.b32 d, a;
    where { name Wide for frob.b64; }
}

fn main() {}
