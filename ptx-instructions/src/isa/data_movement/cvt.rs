//! `cvt`, from section 9.7.10.24 of the manual.

#[cfg(feature = "run")]
mod floats;
#[cfg(feature = "run")]
mod integers;

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    cvt{.irnd}{.ftz}{.sat}.dtype.atype         d, a;  as CvtIrnd
    cvt{.frnd}{.ftz}{.sat}.dtype.atype         d, a;  as CvtFrnd

    cvt.frnd2{.relu}{.satfinite}{.pzo}.f16.f32       d, a;            as CvtF16F32
    cvt.frnd2{.relu}{.satfinite}{.pzo}.f16x2.f32     d, a, b;         as CvtF16x2F32
    cvt.rs{.relu}{.satfinite}.f16x2.f32              d, a, b, rbits;  as CvtRsF16x2F32

    cvt.frnd2{.relu}{.satfinite}{.pzo}.bf16.f32      d, a;            as CvtBf16F32
    cvt.frnd2{.relu}{.satfinite}{.pzo}.bf16x2.f32    d, a, b;         as CvtBf16x2F32
    cvt.rs{.relu}{.satfinite}.bf16x2.f32             d, a, b, rbits;  as CvtRsBf16x2F32

    cvt.rna{.satfinite}.tf32.f32                     d, a;  as CvtRnaTf32F32
    cvt.frnd2{.satfinite}{.relu}{.pzo}.tf32.f32      d, a;  as CvtTf32F32

    cvt.frnd2.satfinite{.relu}{.pzo}{.scaled::n1::ue8m0}.f8x2type.f32       d, a, b{, scale-factor};  as CvtF8x2F32
    cvt.frnd2.satfinite{.relu}{.pzo}{.scaled::n1::ue8m0}.f8x2type.fp16x2    d, a{, scale-factor};  as CvtF8x2Fp16x2
    cvt.rn{.relu}.f16x2.f8x2type                       d, a;  as CvtF16x2F8x2
    cvt.rn{.relu}{.satfinite}{.scaled::n2::ue8m0}.bf16x2.f8x2type d, a{, scale-factor};  as CvtBf16x2F8x2
    cvt.rs{.relu}.satfinite.f8x4type.f32               d, {a, b, e, f}, rbits;  as CvtRsF8x4F32

    cvt.frnd2.satfinite{.relu}{.pzo}{.scaled::n1::ue8m0}.f4x2type.f32        d, a, b{, scale-factor};  as CvtF4x2F32
    cvt.frnd2.satfinite{.relu}{.pzo}{.scaled::n1::ue8m0}.f4x2type.fp16x2type d, a{, scale-factor};  as CvtF4x2Fp16x2
    cvt.rn{.relu}.f16x2.f4x2type                         d, a;  as CvtF16x2F4x2
    cvt.rn{.relu}{.satfinite}{.scaled::n2::ue8m0}.bf16x2.f4x2type d, a{, scale-factor};  as CvtBf16x2F4x2
    cvt.rs{.relu}.satfinite.f4x4type.f32                 d, {a, b, e, f}, rbits;  as CvtRsF4x4F32

    cvt.frnd2.satfinite{.relu}{.pzo}{.scaled::n1::ue8m0}.f6x2type.f32        d, a, b{, scale-factor};  as CvtF6x2F32
    cvt.frnd2.satfinite{.relu}{.pzo}{.scaled::n1::ue8m0}.f6x2type.fp16x2type d, a{, scale-factor};  as CvtF6x2Fp16x2
    cvt.rn{.relu}.f16x2.f6x2type                         d, a;  as CvtF16x2F6x2
    cvt.rn{.relu}{.satfinite}{.scaled::n2::ue8m0}.bf16x2.f6x2type d, a{, scale-factor};  as CvtBf16x2F6x2
    cvt.rs{.relu}.satfinite.f6x4type.f32                 d, {a, b, e, f}, rbits;  as CvtRsF6x4F32

    cvt.frnd3{.satfinite}.ue8m0x2.f32          d, a, b;  as CvtUe8m0x2F32
    cvt.frnd3{.satfinite}.ue8m0x2.bf16x2       d, a;     as CvtUe8m0x2Bf16x2
    cvt.rn.bf16x2.ue8m0x2                      d, a;     as CvtBf16x2Ue8m0x2

    cvt.frnd2.satfinite{.relu}{.scaled::n2::ue8m0}.s2f6x2.f32     d, a, b{, scale-factor};  as CvtS2f6x2F32
    cvt.frnd2.satfinite{.relu}{.scaled::n2::ue8m0}.s2f6x2.bf16x2  d, a{, scale-factor};     as CvtS2f6x2Bf16x2
    cvt.rn{.satfinite}{.relu}{.scaled::n2::ue8m0}.bf16x2.s2f6x2   d, a{, scale-factor};     as CvtBf16x2S2f6x2

    cvt.frnd4{.satfinite}.ue5m3x2.f32                             d, a, b;                as CvtUe5m3x2F32
    cvt.frnd2{.satfinite}.scaled::n1::ue8m0.ue5m3x2.f32           d, a, b, scale-factor;  as CvtScaledUe5m3x2F32

    cvt.frnd4{.satfinite}.ue5m3x2.fp16x2type                      d, a;                as CvtUe5m3x2Fp16x2
    cvt.frnd2{.satfinite}.scaled::n1::ue8m0.ue5m3x2.fp16x2type    d, a, scale-factor;  as CvtScaledUe5m3x2Fp16x2

    cvt.rn.f16x2.ue5m3x2                                          d, a;                  as CvtF16x2Ue5m3x2
    cvt.rn{.satfinite}{.scaled::n2::ue8m0}.bf16x2.ue5m3x2         d, a{, scale-factor};  as CvtBf16x2Ue5m3x2

    .irnd   = { .rni, .rzi, .rmi, .rpi };
    .frnd   = { .rn,  .rz,  .rm,  .rp  };
    .frnd2  = { .rn,  .rz };
    .frnd3  = { .rz,  .rp };
    .frnd4  = { .rn,  .rz, .rp };
    .dtype = .atype = { .u8,   .u16, .u32, .u64,
                        .s8,   .s16, .s32, .s64,
                        .bf16, .f16, .f32, .f64 };
    .f8x2type = { .e4m3x2, .e5m2x2 };
    .f4x2type = { .e2m1x2 };
    .f6x2type = { .e2m3x2, .e3m2x2 };
    .f4x4type = { .e2m1x4 };
    .f8x4type = { .e4m3x4, .e5m2x4 };
    .f6x4type = { .e2m3x4, .e3m2x4 };
    .fp16x2type = { .f16x2, .bf16x2 };

    // Beyond the manual: the variable that one form misspells, and `.pzo` with any rounding.
    .fp16x2 = { .f16x2, .bf16x2 };
    cvt.frnd.pzo.f16.f32         d, a;  as CvtPzoF16F32
    cvt.frnd{.ftz}.pzo.bf16.f32  d, a;  as CvtPzoBf16F32

    /// Converts a number to another type, or rounds it within its own.
    where {
        rename .fp16x2 as .fp16x2type;

        since ptx 1.4 if .ftz;
        since ptx 1.5 if .ftz & (bits(type[0]) = 64 | bits(type[1]) = 8);
        since ptx 7.0, sm_80 if .relu | type[0] in { .bf16, .f16x2, .bf16x2, .tf32 };
        since ptx 7.1, sm_80 if type[1] = .bf16;
        since ptx 7.8, sm_90 if .bf16 & !.f32 | type[1] = .bf16 & .ftz | .tf32 & .frnd2;
        since ptx 7.8, sm_89 if .f8x2type;
        since ptx 8.1 if .f8x2type & !sm_90;
        since ptx 8.1, sm_70 if .satfinite & !.f8x2type;
        since ptx 8.6, sm_100 if .satfinite & .tf32 & .frnd2;
        since ptx 8.6, sm_100f | sm_110f | sm_120f if .f4x2type | .f6x2type | .ue8m0x2;
        since ptx 8.7, sm_100a | sm_103a | sm_107a if .rs;
        since ptx 9.1, sm_100a | sm_103a | sm_107a | sm_110a | sm_120a | sm_121a if .s2f6x2;
        if .f8x2type | .f4x2type | .f6x2type {
            since ptx 9.1, sm_100f | sm_110f | sm_120f
                if type[1] = .bf16x2 | type[1] = .f16x2 & !.f8x2type;
            since ptx 9.2, sm_100f | sm_110f | sm_120f if type[0] = .bf16x2;
        }
        since ptx 9.4, sm_107f if .rz & (.f8x2type | .f4x2type | .f6x2type | .s2f6x2);
        since ptx 9.4, sm_107f if .pzo | .scaled::n1::ue8m0 | .ue5m3x2;

        require .f32 "`.ftz` needs `.f32` as one of the types" if .ftz;
        forbid .sat & .bf16;
        if .dtype is float & .atype is float {
            forbid .frnd "between equal types, only `.rni`, `.rzi`, `.rmi` and `.rpi` round"
                if .dtype = .atype;
            forbid .irnd "rounding to a whole number needs two equal floating-point types"
                if .dtype != .atype;
            require .frnd "narrowing a float needs `.rn`, `.rz`, `.rm` or `.rp`"
                if bits(.dtype) < bits(.atype);
            forbid .frnd "widening a float is exact, and takes no rounding"
                if bits(.dtype) > bits(.atype) & !.bf16;
        }
        require .frnd "converting an integer to a float needs `.rn`, `.rz`, `.rm` or `.rp`"
            if .dtype is float & .atype is integer;
        require .irnd "converting a float to an integer needs `.rni`, `.rzi`, `.rmi` or `.rpi`"
            if .atype is float & .dtype is integer;
        if .dtype is integer & .atype is integer {
            forbid .irnd | .frnd "a conversion between integers takes no rounding";
            forbid .sat "`.sat` has nothing to clamp: the result's type holds every source value"
                if .dtype = .atype
                    | bits(.dtype) > bits(.atype) & (.dtype is signed | .atype is unsigned);
        }
        require scale-factor iff .scaled::n1::ue8m0 | .scaled::n2::ue8m0;

        a, b: type[1];
        a-b-e-f: 4 of .f32 not punned;
        d, a, b: or wider if .dtype & !.bf16 | type[0] in { .f16, .f16x2 } & .f32;
        a: or special if .dtype is integer & .atype is integer;
        rbits: .b32 not constant not .u32 not .s32 not .f32 not .f16x2;
        scale-factor: .b8 not constant;
        scale-factor: .b16 not constant not .f16 if .scaled::n2::ue8m0;

        pure;
        implies .sat if .irnd & .dtype is integer;
        computes copy(a) if .dtype;
        run compute;

        // In a few forms `ptxas` takes other registers than the types say.
        a: unknown of matrix_register if type[1] = .bf16x2 & (.f4x2type | .scaled::n1::ue8m0);
        d: or .f16 if type[0] = .s2f6x2;
        a: .b32 or offset not integer not .u32 not .s32 not .f16x2 if .rna;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    let (to, from) = (head.type_at(0)?, head.type_at(1)?);
    match [to, from].map(|it| matches!(it.kind(), TypeKind::Signed | TypeKind::Unsigned)) {
        [true, true] => integers::between_integers(head, to, from),
        [true, false] => integers::to_integer(head, to, from),
        [false, true] => integers::from_integer(head, to, from),
        [false, false] => floats::between_floats(head, to, from),
    }
}
