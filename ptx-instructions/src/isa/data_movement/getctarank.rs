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
        /// Gives the rank of the CTA whose shared memory holds an address.
        family GetctarankForm;
        deny warnings;
        strict;
        name Getctarank for getctarank{.space}.type;
        // The other forms are cases of the first.
        merge into Getctarank for getctarank.shared::cluster.type d, a;
        merge into Getctarank for getctarank.shared::cluster.type d, var;
        merge into Getctarank for getctarank.shared::cluster.type d, var+imm;
        merge all into Getctarank for getctarank.type;

        // Beyond the manual: signed types.
        tolerate .type = { .s32, .s64 };

        since ptx 7.8, sm_90;

        a: .type or variable;
        d: .u32;
        untouched a in .shared;
        pure;
    }
}
