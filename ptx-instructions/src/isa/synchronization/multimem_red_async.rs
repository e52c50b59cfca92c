//! `multimem.red.async`, from section 9.7.15.8 of the manual.

crate::ptx_instruction! {
    multimem.red.async.sem.scope{.ss}.op.type [a], b;

    .sem   = { .release };
    .scope = { .gpu, .sys };
    .ss    = { .global };
    .op    = { .add };
    .type  = { .u32, .s32, .u64 };

    where {
        /// Starts to combine a value into every GPU behind a multimem address.
        family MultimemRedAsyncForm;
        deny warnings;
        strict;
        name MultimemRedAsync for multimem.red.async.sem.scope.op.type;
        opcode multimem.red.async;

        since ptx 9.3, sm_100;

        a: .u32 | .u64;
        modify a;
    }
}
