ptx_instructions::ptx_instruction! {
    frob.b32 d, speed;
    speed = { fast, slow };
}

fn main() {}
