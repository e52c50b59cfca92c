//! `stmatrix`, from section 9.7.16.5.16 of the manual.

#[cfg(feature = "run")]
use crate::isa::common::matrix_rows::{
    Arrangement, ROW_BYTES, row_place, whole_warp, write_marked,
};
#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    stmatrix.sync.aligned.shape.num{.trans}{.ss}.type [p], r;  as Stmatrix

    .shape  = {.m8n8, .m16n8};
    .num    = {.x1, .x2, .x4};
    .ss     = {.shared{::cta}};
    .type   = {.b16, .b8};

    /// Stores small matrices from the fragments of a warp to shared memory.
    where {
        strict;

        since ptx 7.8, sm_90;
        since ptx 8.6, sm_100f | sm_110f | sm_120f if .m16n8;

        require .b16 if .m8n8;
        require .b8 & .trans if .m16n8;

        r: .num of matrix_register only braces;
        p: .u32 | .u64 if !.ss;
        // A thread's address names one row.
        store p bytes 16;
        // Only as many threads as there are rows give an address.
        partial p if .num < 4;
        run compute;

        // Beyond the manual: the counts of `tcgen05`, with which the vector alone gives the number.
        tolerate .num = { .x8, .x16, .x32, .x64, .x128 };
        r: unknown of matrix_register if .num > 4;
        forbid length(r) > 4 "one instruction moves at most four registers" if .num > 4;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    let r = head.operand("r")?;
    let (arrangement, access) = (Arrangement::of(head, r)?, head.access("p")?);
    Ok(Operation::moving(head, move |warp| {
        whole_warp(warp)?;
        let (mut rows, mut unwritten) = ([[0; ROW_BYTES]; LANES], [[0; ROW_BYTES]; LANES]);
        for index in 0..r.rows() {
            arrangement.spread(index, warp.operands().row(r, index), &mut rows);
            if let Some(bits) = warp.unwritten_bits(r, index) {
                arrangement.spread(index, &bits, &mut unwritten);
            }
        }
        (0..arrangement.rows()).try_for_each(|lane| {
            let place = row_place(warp, &access, lane)?;
            write_marked(warp, &access, place, &rows[lane], &unwritten[lane])
        })
    }))
}
