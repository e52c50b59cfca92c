//! `tcgen05.cp`, from section 9.7.18.9.2 of the manual.

#[cfg(feature = "run")]
use crate::{
    isa::common::{
        factor::Factor,
        shared_matrix::{Packing, Reader, SharedMatrix, shared_access},
        tensor::area::{Accesses, Group, QUARTER, QUARTERS, area_at, in_quarter, place_in_byte},
    },
    run::define::*,
};

crate::ptx_instruction! {
    tcgen05.cp.cta_group.shape{.multicast}{.dst_fmt.src_fmt} [taddr], s-desc;  as Tcgen05Cp

    .cta_group = { .cta_group::1, .cta_group::2 }
    .src_fmt   = { .b6x16_p32 , .b4x16_p64 }
    .dst_fmt   = { .b8x16 }
    .shape     = { .128x256b, .4x256b, .128x128b, .64x128b**, .32x128b*** }
    .multicast = { .warpx2::02_13** , .warpx2::01_23**, .warpx4*** }

    /// Starts a copy of a matrix from shared to tensor memory.
    where {
        opcode tcgen05.cp;

        since ptx 8.6, sm_100f | sm_110f;

        uniform .cta_group;
        require .warpx2::02_13 | .warpx2::01_23 if .64x128b;
        require .warpx4 if .32x128b;
        require .64x128b | .32x128b if .multicast;

        taddr: .u32 or .f16x2 not variable not special;
        s-desc: .u64 not function;
        store taddr in tensor bytes unknown;
        load s-desc in .shared bytes unknown;
        implies .async;
        join tcgen05;
        align s-desc to 16;
        // A pair of CTAs works on the shared memory of both.
        load s-desc in .shared::cluster bytes unknown if .cta_group::2;
        async_proxy;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    let (address, source, group) =
        (head.operand("taddr")?, head.operand("s-desc")?, Group::of(head));
    let (shared, tensor) = (shared_access(head.queue()?), Accesses::new(head.queue()?, true));
    let bits = if head.has(".b4x16_p64") {
        4
    } else if head.has(".b6x16_p32") {
        6
    } else {
        8
    };
    let (lanes, columns) = match () {
        _ if head.has(".4x256b") => (1, 8),
        _ if head.has(".128x256b") => (QUARTER, 8),
        _ => (QUARTER, 4),
    };
    // The source is cut into runs of `lanes` rows. These are the runs that the four quarters get.
    let runs = match () {
        _ if head.has(".warpx4") => [0, 0, 0, 0],
        _ if head.has(".warpx2::02_13") => [0, 1, 0, 1],
        _ if head.has(".warpx2::01_23") => [0, 0, 1, 1],
        _ => [0, 1, 2, 3],
    };
    let copy = move |warp: &mut Warp<'_>, lane: usize, rank: usize| {
        let matrix =
            SharedMatrix::of_tcgen05(warp.value(source, lane), Packing::padded(bits), false, lane)?;
        let area = area_at(rank, warp.value(address, lane) as u32, lanes, columns);
        for (quarter, run) in (0..QUARTERS).zip(runs) {
            let mut rows = Factor::of_rows(lanes as usize, 4 * columns as usize);
            let reader = Reader { warp, access: &shared, lane };
            matrix.read(reader, rank, run * lanes..(run + 1) * lanes, &mut rows, 0)?;
            let word = |codes: &[u32]| {
                codes.iter().rev().fold(0, |high, code| high << 8 | code << place_in_byte(bits))
            };
            let mut words = TensorWords {
                values: rows.codes.chunks(4).map(word).collect(),
                unwritten: Vec::new(),
            };
            for at in (0..words.values.len()).filter(|at| rows.unwritten[at / columns as usize]) {
                words.add_unwritten(at, u32::MAX);
            }
            warp.write_tensor(&tensor.store, lane, in_quarter(area, quarter), &words)?;
        }
        Ok(())
    };
    Ok(Operation::per_lane(move |warp, lane| {
        group.ranks(warp)?.try_for_each(|rank| copy(warp, lane, rank))
    }))
}
