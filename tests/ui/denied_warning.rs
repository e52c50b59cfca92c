ptx_instructions::ptx_instruction! {
    frob.b32 d, a, a;
    .mode = { .up };
    where {
        deny warnings;
        allow unused_definition;
    }
}

fn main() {}
