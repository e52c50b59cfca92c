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
        name Getctarank;
        // The other forms are cases of the first.
        merge into Getctarank;
        merge into Getctarank;
        merge into Getctarank;
        merge into Getctarank;

        // Beyond the manual: signed types.
        also .type = { .s32, .s64 };

        since ptx 7.8, sm_90;

        a: .type or variable;
        d: .u32 not .f16x2;
        untouched a in .shared;
        pure;
    }
}
