//! `mul`, from section 9.7.5.4 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    mul.ftz.rz.dtype1.atype1.ctype1 d, a, c;  as MulF16x2FromF32x2
    mul.rz.dtype2.atype1.ctype1 d, a, c;      as MulBf16x2FromF32x2
    mul.dtype3.atype2.ctype2 d, a, c;         as MulBf16x2ByF16x2
    mul.dtype4.atype3.ctype3 d, a, c;         as MulF16x2ByBf16x2

    .dtype1 = { .f16x2 }
    .dtype2 = { .bf16x2 }
    .atype1 = .ctype1 = { .f32x2 }
    .dtype3 = .atype2 = { .bf16x2 }
    .ctype2 = { .f16x2 }
    .dtype4 = .atype3 = { .f16x2 }
    .ctype3 = { .bf16x2 }

    /// Multiplies floats whose precision differs from that of the result.
    where {
        since ptx 9.4, sm_107f;
        a: type[1];
        c: type[2];
        pure;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    if head.type_at(2)? == DataType::F32x2 {
        return rounded(head, |[a, c]| a * c);
    }
    // `c` is converted to the result's type first. The product of two halves is exact in an `f64`.
    let result = Numbers::new(head, head.type_at(0)?)?;
    reals(head, move |[a, c]| a * result.read(result.write(c, 0), 0))
}
