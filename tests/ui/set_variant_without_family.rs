mod frob {
    ptx_instructions::ptx_instruction! { frob.b32 d, a; }
}

ptx_instructions::ptx_instruction_set! {
    pub enum Set {
        Frob(frob::FrobB32Form),
        Other,
    }
}

fn main() {}
