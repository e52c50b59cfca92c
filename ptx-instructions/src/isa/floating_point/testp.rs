//! `testp`, from section 9.7.3.1 of the manual.

crate::ptx_instruction! {
    testp.op.type  p, a;

    .op   = { .finite, .infinite,
              .number, .notanumber,
              .normal, .subnormal };
    .type = { .f32, .f64 };

    where {
        /// Tests whether a float is finite, infinite, NaN, normal or subnormal.
        family TestpForm;
        deny warnings;
        name TestpOpType for testp.op.type;

        since ptx 2.0, sm_20;

        p: .pred;

        pure;
    }
}
