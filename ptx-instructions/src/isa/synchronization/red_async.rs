//! `red.async`, from section 9.7.15.7 of the manual.

crate::ptx_instruction! {
    red.async.sem.scope{.ss}.completion_mechanism.op.type [a], b, [mbar];

    .sem  =                 { .relaxed };
    .scope =                { .cluster };
    .ss   =                 { .shared::cluster };
    .op   =                 { .inc, .dec };
    .type =                 { .u32 };
    .completion_mechanism = { .mbarrier::complete_tx::bytes };

    red.async.sem.scope{.ss}.completion_mechanism.op.type [a], b, [mbar];

    .sem  = { .relaxed };
    .scope = { .cluster };
    .ss   = { .shared::cluster };
    .op   = { .min, .max };
    .type = { .u32, .s32 };
    .completion_mechanism = { .mbarrier::complete_tx::bytes };

    red.async.sem.scope{.ss}.completion_mechanism.op.type [a], b, [mbar];

    .sem  = { .relaxed };
    .scope = { .cluster };
    .ss   = { .shared::cluster };
    .op   = { .and, .or, .xor };
    .type = { .b32 };
    .completion_mechanism = { .mbarrier::complete_tx::bytes };

    red.async.sem.scope{.ss}.completion_mechanism.add.type [a], b, [mbar];

    .sem  = { .relaxed };
    .scope = { .cluster };
    .ss   = { .shared::cluster };
    .type = { .u32, .s32, .u64 };
    .completion_mechanism = { .mbarrier::complete_tx::bytes };

    red.async{.mmio}.sem.scope{.ss}.add.type [a], b;

    .sem  = { .release };
    .scope = { .gpu, .sys };
    .ss   = { .global };
    .type = { .u32, .s32, .u64, .s64 };

    where {
        family RedAsyncForm;
    }
}
