#![deny(deprecated)]

ptx_instructions::ptx_instruction! {
    frob.sync
    frob.wait;
}

fn main() {}
