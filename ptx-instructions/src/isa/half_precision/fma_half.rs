//! `fma`, from section 9.7.4.4 of the manual.

crate::ptx_instruction! {
    fma.rnd{.ftz}{.sat}.f16     d, a, b, c;
    fma.rnd{.ftz}{.sat}.f16x2   d, a, b, c;
    fma.rnd{.ftz}.relu.f16      d, a, b, c;
    fma.rnd{.ftz}.relu.f16x2    d, a, b, c;
    fma.rnd{.relu}.bf16         d, a, b, c;
    fma.rnd{.relu}.bf16x2       d, a, b, c;
    fma.rnd.oob.{relu}.type     d, a, b, c;

    .rnd = { .rn };

    where {
        family FmaHalfForm;
    }
}
