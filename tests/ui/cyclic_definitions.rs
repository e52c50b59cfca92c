ptx_instructions::ptx_instruction! {
    frob.outer d, a;
    .outer = { .fast.inner };
    .inner = { .slow.outer };
}

fn main() {}
