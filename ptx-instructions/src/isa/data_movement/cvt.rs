//! `cvt`, from section 9.7.10.24 of the manual.

crate::ptx_instruction! {
    cvt{.irnd}{.ftz}{.sat}.dtype.atype         d, a;
    cvt{.frnd}{.ftz}{.sat}.dtype.atype         d, a;

    cvt.frnd2{.relu}{.satfinite}{.pzo}.f16.f32       d, a;
    cvt.frnd2{.relu}{.satfinite}{.pzo}.f16x2.f32     d, a, b;
    cvt.rs{.relu}{.satfinite}.f16x2.f32              d, a, b, rbits;

    cvt.frnd2{.relu}{.satfinite}{.pzo}.bf16.f32      d, a;
    cvt.frnd2{.relu}{.satfinite}{.pzo}.bf16x2.f32    d, a, b;
    cvt.rs{.relu}{.satfinite}.bf16x2.f32             d, a, b, rbits;

    cvt.rna{.satfinite}.tf32.f32                     d, a;
    cvt.frnd2{.satfinite}{.relu}{.pzo}.tf32.f32      d, a;

    cvt.frnd2.satfinite{.relu}{.pzo}{.scaled::n1::ue8m0}.f8x2type.f32       d, a, b{, scale-factor};
    cvt.frnd2.satfinite{.relu}{.pzo}{.scaled::n1::ue8m0}.f8x2type.fp16x2    d, a{, scale-factor};
    cvt.rn{.relu}.f16x2.f8x2type                       d, a;
    cvt.rn{.relu}{.satfinite}{.scaled::n2::ue8m0}.bf16x2.f8x2type d, a{, scale-factor};
    cvt.rs{.relu}.satfinite.f8x4type.f32               d, {a, b, e, f}, rbits;

    cvt.frnd2.satfinite{.relu}{.pzo}{.scaled::n1::ue8m0}.f4x2type.f32        d, a, b{, scale-factor};
    cvt.frnd2.satfinite{.relu}{.pzo}{.scaled::n1::ue8m0}.f4x2type.fp16x2type d, a{, scale-factor};
    cvt.rn{.relu}.f16x2.f4x2type                         d, a;
    cvt.rn{.relu}{.satfinite}{.scaled::n2::ue8m0}.bf16x2.f4x2type d, a{, scale-factor};
    cvt.rs{.relu}.satfinite.f4x4type.f32                 d, {a, b, e, f}, rbits;

    cvt.frnd2.satfinite{.relu}{.pzo}{.scaled::n1::ue8m0}.f6x2type.f32        d, a, b{, scale-factor};
    cvt.frnd2.satfinite{.relu}{.pzo}{.scaled::n1::ue8m0}.f6x2type.fp16x2type d, a{, scale-factor};
    cvt.rn{.relu}.f16x2.f6x2type                         d, a;
    cvt.rn{.relu}{.satfinite}{.scaled::n2::ue8m0}.bf16x2.f6x2type d, a{, scale-factor};
    cvt.rs{.relu}.satfinite.f6x4type.f32                 d, {a, b, e, f}, rbits;

    cvt.frnd3{.satfinite}.ue8m0x2.f32          d, a, b;
    cvt.frnd3{.satfinite}.ue8m0x2.bf16x2       d, a;
    cvt.rn.bf16x2.ue8m0x2                      d, a;

    cvt.frnd2.satfinite{.relu}{.scaled::n2::ue8m0}.s2f6x2.f32     d, a, b{, scale-factor};
    cvt.frnd2.satfinite{.relu}{.scaled::n2::ue8m0}.s2f6x2.bf16x2  d, a{, scale-factor};
    cvt.rn{.satfinite}{.relu}{.scaled::n2::ue8m0}.bf16x2.s2f6x2   d, a{, scale-factor};

    cvt.frnd4{.satfinite}.ue5m3x2.f32                             d, a, b;
    cvt.frnd2{.satfinite}.scaled::n1::ue8m0.ue5m3x2.f32           d, a, b, scale-factor;

    cvt.frnd4{.satfinite}.ue5m3x2.fp16x2type                      d, a;
    cvt.frnd2{.satfinite}.scaled::n1::ue8m0.ue5m3x2.fp16x2type    d, a, scale-factor;

    cvt.rn.f16x2.ue5m3x2                                          d, a;
    cvt.rn{.satfinite}{.scaled::n2::ue8m0}.bf16x2.ue5m3x2         d, a{, scale-factor};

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

    where {
        family CvtForm;
    }
}
