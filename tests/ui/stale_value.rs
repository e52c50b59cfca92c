ptx_instructions::ptx_instruction! {
    frob.dtype.atype d, a;
    .dtype = { .f32 };
    .atype = { .f16, .f32 };
    where {
        forbid .dtype = .f16;
    }
}

fn main() {}
