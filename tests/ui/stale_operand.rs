ptx_instructions::ptx_instruction! {
    frob.b32 d, [addr];
    where {
        load adr;
    }
}

fn main() {}
