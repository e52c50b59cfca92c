ptx_instructions::ptx_instruction_set! {
    pub struct Set;
}

fn main() {}
