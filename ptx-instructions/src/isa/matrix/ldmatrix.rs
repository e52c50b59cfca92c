//! `ldmatrix`, from section 9.7.16.5.15 of the manual.

#[cfg(feature = "run")]
use crate::isa::common::matrix_rows::{Arrangement, ROW_BYTES, read_marked, row_place, whole_warp};
#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    ldmatrix.sync.aligned.shape.num{.trans}{.ss}.type r, [p];  as Ldmatrix

    ldmatrix.sync.aligned.m8n16.num{.ss}.dst_fmt.src_fmt        r, [p];  as LdmatrixM8n16Unpack
    ldmatrix.sync.aligned.m16n16.num.trans{.ss}.dst_fmt.src_fmt r, [p];  as LdmatrixM16n16Unpack
    ldmatrix.sync.aligned.m8n16.num{.ss}.dtype.ctype            r, [p];  as LdmatrixM8n16Extend

    .shape   = {.m8n8, .m16n16};
    .num     = {.x1, .x2, .x4};
    .ss      = {.shared{::cta}};
    .type    = {.b16, .b8};
    .dst_fmt = { .b8x16 };
    .src_fmt = { .b6x16_p32, .b4x16_p64 };
    .dtype   = { .s8 };
    .ctype   = { .s4 };

    /// Loads small matrices from shared memory into the fragments of a warp.
    where {
        strict;

        since ptx 6.5, sm_75;
        since ptx 7.8 if .shared::cta;
        since ptx 8.6, sm_100f | sm_110f | sm_120f if .m16n16 | .dst_fmt;
        since ptx 9.4, sm_90a | sm_100f | sm_110f | sm_120f if .s4;

        require .b16 if .m8n8;
        require .trans if .m16n16;
        forbid .m16n16 & (.b16 | .x4);

        write r;
        r: .num of .b32 or sink or .pred only braces;
        r: 2 * .num of .b32 or sink or .pred only braces if .m16n16;
        p: .u32 | .u64 if !.ss;
        // A thread's address names one row.
        load p bytes 16;
        load p bytes 8 if .s4;
        pure;
        // Only as many threads as there are rows give an address.
        partial p if .num * shape.m < 32;
        run compute;

        // Beyond the manual: the counts of `tcgen05`, with which the vector alone gives the number.
        tolerate .num = { .x8, .x16, .x32, .x64, .x128 };
        r: unknown of .b32 or sink or .pred if .num > 4;
        forbid length(r) > 4 "one instruction moves at most four registers" if .num > 4;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    let r = head.operand("r")?;
    let arrangement = Arrangement::of(head, r)?;
    let is_signed = head.has(".s4");
    let bits = match head.modifier(".src_fmt") {
        Some(".b6x16_p32") => 6,
        None if !is_signed => 8,
        _ => 4,
    };
    let length = ROW_BYTES * bits / 8;
    let access = head.access("p")?;
    Ok(Operation::moving(head, move |warp| {
        whole_warp(warp)?;
        let (mut rows, mut unwritten) = ([[0; ROW_BYTES]; LANES], [[0; ROW_BYTES]; LANES]);
        let mut are_written = true;
        for lane in 0..arrangement.rows() {
            let (row, marks) = (&mut rows[lane], &mut unwritten[lane]);
            let place = row_place(warp, &access, lane)?;
            are_written &=
                read_marked(warp, &access, place, &mut row[..length], &mut marks[..length])?;
            if bits < 8 {
                (*row, *marks) = (widened(*row, bits, is_signed), widened(*marks, bits, is_signed));
            }
        }
        for index in 0..r.rows() {
            warp.operands().set_row(r, index, &arrangement.register(index, &rows));
            if !are_written {
                warp.set_unwritten_bits(r, index, &arrangement.register(index, &unwritten));
            }
        }
        Ok(())
    }))
}

/// Gives each packed element of a row a byte of its own.
#[cfg(feature = "run")]
fn widened(row: [u8; ROW_BYTES], bits: usize, is_signed: bool) -> [u8; ROW_BYTES] {
    std::array::from_fn(|index| {
        let at_top = ((u128::from_le_bytes(row) >> (index * bits)) as u8) << (8 - bits);
        if is_signed { (at_top as i8 >> (8 - bits)) as u8 } else { at_top >> (8 - bits) }
    })
}
