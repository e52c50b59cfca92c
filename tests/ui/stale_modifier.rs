ptx_instructions::ptx_instruction! {
    frob{.ss}.b32 d, [a];
    .ss = { .global, .shared };
    where {
        since ptx 8.0 if .globl;
    }
}

fn main() {}
