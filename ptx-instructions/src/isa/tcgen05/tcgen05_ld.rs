//! `tcgen05.ld`, from section 9.7.18.8.3 of the manual.

#[cfg(feature = "run")]
use crate::{
    isa::common::{float::extreme_word, tensor::registers::Transfer},
    run::define::*,
};

crate::ptx_instruction! {
    tcgen05.ld.sync.aligned.shape1.num{.pack}.b32    r, [taddr];  as Tcgen05Ld

    tcgen05.ld.sync.aligned.shape2.num{.pack}.b32    r, [taddr], immHalfSplitoff;  as Tcgen05LdSplit

    .shape1 = { .16x64b, .16x128b, .16x256b, .32x32b }
    .shape2 = { .16x32bx2 }
    .num    = { .x1, .x2, .x4, .x8, .x16, .x32, .x64, .x128 }
    .pack   = { .pack::16b }

    tcgen05.ld.red.sync.aligned.shape3.num.redOp{.abs}{.NaN}.f32 r, redval, [taddr];  as Tcgen05LdRedF32

    tcgen05.ld.red.sync.aligned.shape4.num.redOp{.abs}{.NaN}.f32 r, redval, [taddr], immHalfSplitoff;  as Tcgen05LdRedSplitF32

    tcgen05.ld.red.sync.aligned.shape3.num.redOp.type r, redval, [taddr];  as Tcgen05LdRedInt

    tcgen05.ld.red.sync.aligned.shape4.num.redOp.type r, redval, [taddr], immHalfSplitoff;  as Tcgen05LdRedSplitInt

    .shape3 = { .32x32b   }
    .shape4 = { .16x32bx2 }
    .redOp  = { .min, .max }
    .type   = { .u32, .s32 }

    tcgen05.ld.spcompress.sync.aligned.shape.num.rowop.spfactor{.abs}.type.idxsize mdata, cdata, [taddr];  as Tcgen05LdSpcompress

    tcgen05.ld.red.spcompress.sync.aligned.shape.num.rowop.spfactor{.abs}{.NaN}.type.idxsize mdata, cdata, redval, [taddr];  as Tcgen05LdRedSpcompress

    .shape    = { .32x32b }
    .rowop    = { .min, .max }
    .type     = { .f32 }
    .idxsize  = { .b2 }
    .spfactor = { .sp::2:4 }
    .num      = { .x4, .x8, .x16, .x32, .x64, .x128 }

    /// Starts a load from tensor memory into the registers of a warp.
    where {
        rename .shape1, .shape2, .shape3, .shape4 as .shape;
        opcode tcgen05.ld, tcgen05.ld.red, tcgen05.ld.spcompress, tcgen05.ld.red.spcompress;

        since ptx 8.6, sm_100f | sm_110f;
        since ptx 8.8, sm_103f | sm_110f if .red;
        since ptx 9.4, sm_107a if .spcompress;

        forbid .red & .x1;
        // A thread moves at most 128 registers.
        forbid .16x128b & .x128;
        forbid .16x256b & (.x64 | .x128);

        write r, redval, mdata, cdata;
        r: .num of .b32;
        r: 2 * .num of .b32 if .16x128b;
        r: 4 * .num of .b32 if .16x256b;
        mdata: .num / 32 of .b32;
        cdata: .num / 2 of .b32;
        r, mdata, cdata: only braces not vector_register;
        redval: .b32 or braces;
        taddr: .u32 not .f16x2 not variable not special;
        immHalfSplitoff: .u32 only integer;
        load taddr in tensor bytes unknown;
        implies .async;
        hold r, redval, mdata, cdata until tcgen05_ld or use;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    if head.has(".spcompress") {
        return Err("no compiler's output shows how `.spcompress` lays out its results".into());
    }
    let transfer = Transfer::new(head)?;
    let Some(result) = head.optional("redval") else {
        return Ok(Operation::moving(head, move |warp| transfer.load(warp, |_, _| ())));
    };
    let reduce = extreme_word(head);
    Ok(Operation::moving(head, move |warp| {
        let (mut reduced, mut unwritten) = (None, Row::splat(0));
        transfer.load(warp, |row, bits| {
            let so_far: Row = reduced.unwrap_or(*row);
            reduced = Some(Row::from_fn(|lane| reduce(so_far[lane], row[lane])));
            unwritten.blend(
                bits.map_or(0, |bits| lanes_where(|lane| bits[lane] != 0)),
                &Row::splat(u32::MAX),
            );
        })?;
        warp.operands().set_row(result, 0, &reduced.unwrap_or_default());
        warp.set_unwritten_bits(result, 0, &unwritten);
        Ok(())
    }))
}
