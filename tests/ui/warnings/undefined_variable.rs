#![deny(deprecated)]

ptx_instructions::ptx_instruction! {
    frob{.rnd}.f32 d, a;
}

fn main() {}
