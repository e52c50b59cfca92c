mod frob {
    ptx_instructions::ptx_instruction! { frob.b32 d, a; }
}

ptx_instructions::ptx_instruction_set! {
    pub enum Set {
        First(frob::FrobB32Form),
        Second(frob::FrobB32Form),
    }
}

fn main() {}
