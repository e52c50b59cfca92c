ptx_instructions::ptx_instruction! {}

fn main() {}
