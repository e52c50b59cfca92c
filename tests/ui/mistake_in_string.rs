ptx_instructions::ptx_instruction! {
    "frob.1e d, a;
     frob.2e d,, a;"
}

fn main() {}
