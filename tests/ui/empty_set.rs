ptx_instructions::ptx_instruction! {
    frob.type d, a;
    .type = {};
}

fn main() {}
