ptx_instructions::ptx_instruction! {
    frob.type d,, a;
    twiddle.b32 d, [];
    .type = {};
    where {
        since ptx eight;
    }
}

fn main() {}
