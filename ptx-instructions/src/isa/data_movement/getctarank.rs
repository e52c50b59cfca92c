//! `getctarank`, from section 9.7.10.27 of the manual.

crate::ptx_instruction! {
    getctarank{.space}.type d, a;

    getctarank.shared::cluster.type d, a;

    getctarank.shared::cluster.type d, var;

    getctarank.shared::cluster.type d, var + imm;

    getctarank.type d, a;

    .space = { .shared::cluster }
    .type  = { .u32, .u64 }

    where {
        family GetctarankForm;
    }
}
