ptx_instructions::ptx_instruction! {
    "frob{.1e d, a;"
}

fn main() {}
