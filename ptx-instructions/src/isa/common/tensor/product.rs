//! The products of `tcgen05.mma`.
//!
//! Each quarter of tensor memory computes its own tile of D, and takes all that it needs from tensor
//! memory out of its own lanes. That is why kernels repeat scale factors, and at times A, in each.

use super::area::{
    Accesses, QUARTER, QUARTERS, ROW_COLUMNS, aligned, area_at, in_quarter, place_in_byte,
};
use super::descriptor::{Descriptor, Side, Variant, ZeroColumns};
use crate::isa::common::factor::{Factor, sparse_columns, unwritten_sums};
use crate::isa::common::product::{Factors, Issuer, Product, Scales};
use crate::isa::common::shared_matrix::{Reader, SharedMatrix, shared_access};
use crate::run::define::*;
use crate::vocabulary::Architecture;

struct Plan {
    gpu: Architecture,
    variant: Variant,
    shared: Access,
    tensor: Accesses,
    d: Slot,
    a: Slot,
    is_a_shared: bool,
    shifts_a: bool,
    b: Slot,
    descriptor: Slot,
    metadata: Option<Slot>,
    scales: Option<(Slot, Slot)>,
    disabled_lanes: Option<Slot>,
    accumulates: Slot,
    /// The power of two that the old D is divided by.
    halvings: Option<Slot>,
    zero_columns: Option<Slot>,
}

/// Defines `tcgen05.mma`, with or without `.sp` and `.ws`.
pub(crate) fn multiply(head: &Head<'_>) -> Defined {
    if head.optional("b-compressed-desc").is_some() {
        return Err("no compiler's output shows how a table for B is laid out".into());
    }
    let (variant, queue) = (Variant::of(head)?, head.queue()?);
    let plan = Plan {
        gpu: head.gpu(),
        variant,
        shared: shared_access(queue),
        tensor: Accesses::new(queue, true),
        d: head.operand("d-tmem")?,
        a: head.operand("a-desc").or_else(|_| head.operand("a-tmem"))?,
        is_a_shared: head.optional("a-desc").is_some(),
        shifts_a: head.has(".ashift"),
        b: head.operand("b-desc")?,
        descriptor: head.operand("idesc")?,
        metadata: head.optional("sp-meta-tmem"),
        scales: head.optional("scale-A-tmem").zip(head.optional("scale-B-tmem")),
        disabled_lanes: head.optional("disable-output-lane"),
        accumulates: head.operand("enable-input-d")?,
        halvings: head.optional("scale-input-d"),
        zero_columns: head.optional("zero-column-mask-desc"),
    };
    let is_odd_mask = plan
        .disabled_lanes
        .is_some_and(|it| it.rows() != (QUARTERS * variant.group.blocks) as usize);
    if is_odd_mask
        || (plan.halvings.is_some() && head.has(".kind::i8"))
        || (plan.shifts_a && plan.is_a_shared)
    {
        return Err("the manual gives these operands no meaning".into());
    }
    Ok(Operation::per_lane(move |warp, lane| plan.run(warp, lane)))
}

/// The part of a product that one quarter of one block's tensor memory computes.
#[derive(Clone, Copy)]
struct Tile<'a> {
    plan: &'a Plan,
    descriptor: &'a Descriptor,
    lane: usize,
    rank: usize,
    quarter: u32,
}

impl Plan {
    fn run(&self, warp: &mut Warp<'_>, lane: usize) -> Outcome {
        let descriptor = self.variant.decode(warp.value(self.descriptor, lane) as u32, lane)?;
        let Descriptor { a, b, sum, datapath, .. } = descriptor;
        let product = Product::new(self.gpu, Issuer::TensorMemory, [a.type_, b.type_, sum, sum]);
        let mut product =
            product.map_err(|Unsupported(why)| Halt::fault(Code::Unsupported, lane, why))?;
        (product.negates_a, product.negates_b, product.saturates) =
            (a.is_negated, b.is_negated, descriptor.saturates);
        let parts: Vec<_> = (0..datapath.parts)
            .map(|part| self.read_b(warp, lane, &descriptor, part))
            .collect::<Outcome<_>>()?;
        for (block, rank) in self.variant.group.ranks(warp)?.enumerate() {
            for quarter in 0..QUARTERS {
                let word = block * QUARTERS as usize + quarter as usize;
                let disabled =
                    self.disabled_lanes.map_or(0, |mask| warp.operands().row(mask, word)[lane]);
                let b = &parts[(quarter * datapath.parts / QUARTERS) as usize];
                Tile { plan: self, descriptor: &descriptor, lane, rank, quarter }
                    .run(warp, &product, b, disabled)?;
            }
            if self.shifts_a {
                self.tensor.shift(warp, lane, rank, warp.value(self.a, lane) as u32)?;
            }
        }
        Ok(())
    }

    /// Reads a part of B's columns. Each block of a pair has half of all columns.
    fn read_b(
        &self,
        warp: &Warp<'_>,
        lane: usize,
        descriptor: &Descriptor,
        part: u32,
    ) -> Outcome<Factor> {
        let Side { packing, is_transposed, .. } = descriptor.b;
        let matrix =
            SharedMatrix::of_tcgen05(warp.value(self.b, lane), packing, is_transposed, lane)?;
        let zeros = ZeroColumns(self.zero_columns.map_or(0, |it| warp.value(it, lane)));
        let (width, per_block) =
            (descriptor.n / descriptor.datapath.parts, descriptor.n / self.variant.group.blocks);
        let mut b = Factor::of_columns(
            width as usize,
            depth(descriptor.b) << u32::from(self.variant.is_sparse),
        );
        for (block, rank) in (0..).zip(self.variant.group.ranks(warp)?) {
            let (start, end) = (
                (part * width).max(block * per_block),
                ((part + 1) * width).min((block + 1) * per_block),
            );
            if start < end {
                let first = start - block * per_block + zeros.shift();
                let reader = Reader { warp, access: &self.shared, lane };
                matrix.read(
                    reader,
                    rank,
                    first..first + end - start,
                    &mut b,
                    (start - part * width) as usize,
                )?;
            }
        }
        (0..width)
            .filter(|&column| zeros.is_zero(part, column))
            .for_each(|column| b.clear_line(column as usize));
        Ok(b)
    }
}

/// Returns the elements that a row of A stores.
fn depth(side: Side) -> usize {
    (32 * ROW_COLUMNS / side.packing.room()) as usize
}

impl Tile<'_> {
    fn rows(&self) -> u32 {
        self.descriptor.datapath.lanes
    }

    /// Returns the tile's first row among those of its block.
    fn first_row(&self) -> u32 {
        self.quarter % (QUARTERS / self.descriptor.datapath.parts) * self.rows()
    }

    /// Returns this quarter's part of the matrix at an address, from `skipped` columns after it on.
    fn area(
        &self,
        warp: &Warp<'_>,
        address: Slot,
        skipped: u32,
        columns: u32,
    ) -> Outcome<TensorArea> {
        let address = (warp.value(address, self.lane) as u32).wrapping_add(skipped);
        Ok(in_quarter(
            aligned(area_at(self.rank, address, self.rows(), columns), self.lane)?,
            self.quarter,
        ))
    }

    fn read(
        &self,
        warp: &Warp<'_>,
        address: Slot,
        skipped: u32,
        columns: u32,
    ) -> Outcome<TensorWords> {
        warp.read_tensor(
            &self.plan.tensor.load,
            self.lane,
            self.area(warp, address, skipped, columns)?,
        )
    }

    fn read_a(&self, warp: &Warp<'_>) -> Outcome<Factor> {
        let (Self { plan, lane, .. }, side) = (*self, self.descriptor.a);
        let mut a = Factor::of_rows(self.rows() as usize, depth(side));
        if plan.is_a_shared {
            let matrix = SharedMatrix::of_tcgen05(
                warp.value(plan.a, lane),
                side.packing,
                side.is_transposed,
                lane,
            )?;
            let rows = self.first_row()..self.first_row() + self.rows();
            return matrix
                .read(Reader { warp, access: &plan.shared, lane }, self.rank, rows, &mut a, 0)
                .map(|()| a);
        }
        if side.is_transposed
            || self.area(warp, plan.a, 0, 0)?.lane != self.area(warp, plan.d, 0, 0)?.lane
        {
            let message =
                "an A in tensor memory cannot be transposed, and must start at the same lane as D";
            return Err(Halt::fault(Code::OperandRange, lane, message));
        }
        let (words, bits, room) =
            (self.read(warp, plan.a, 0, ROW_COLUMNS)?, side.packing.bits, side.packing.room());
        let lowest = if room == bits { 0 } else { place_in_byte(bits) };
        for (codes, word) in a.codes.chunks_mut(32 / room as usize).zip(&words.values) {
            (0..).zip(codes).for_each(|(index, code)| {
                *code = word >> (index * room + lowest) & u32::MAX >> (32 - bits)
            });
        }
        for (row, bits) in words.unwritten.chunks(ROW_COLUMNS as usize).enumerate() {
            a.unwritten[row] = bits.iter().any(|&bits| bits != 0);
        }
        Ok(a)
    }

    /// Returns the column of each element that a sparse A stores.
    fn read_metadata(&self, warp: &Warp<'_>, address: Slot, a: &mut Factor) -> Outcome<Vec<u8>> {
        let room = self.descriptor.a.packing.room();
        let words =
            self.read(warp, address, self.descriptor.selector, if room < 16 { 2 } else { 1 })?;
        let of_row = |words: &[u32], row: usize| match room {
            ..16 => u64::from(words[2 * row]) | u64::from(words[2 * row + 1]) << 32,
            // Rows r and r + 8 share two words: one for each half of K, with 16 bits for each row.
            _ => [0, 1]
                .map(|half| {
                    u64::from(words[row & !8 | half << 3] >> ((row & 8) * 2) & 0xFFFF)
                        << (16 * half)
                })
                .iter()
                .sum(),
        };
        if !words.unwritten.is_empty() {
            a.unwritten
                .iter_mut()
                .enumerate()
                .for_each(|(row, it)| *it |= of_row(&words.unwritten, row) != 0);
        }
        let metadata: Vec<_> =
            (0..a.unwritten.len()).map(|row| of_row(&words.values, row)).collect();
        sparse_columns(&metadata, a, room, self.lane)
    }

    /// Returns the scale factors of the lines from `first` on, a line at a time. A column has those of 32 lines.
    fn read_scales(
        &self,
        warp: &Warp<'_>,
        (address, side): (Slot, Side),
        first: u32,
        unwritten: &mut [bool],
    ) -> Outcome<Vec<u32>> {
        let (count, columns) =
            (self.plan.variant.scales, unwritten.len().div_ceil(QUARTER as usize));
        let (words, mut codes) =
            (self.read(warp, address, first / QUARTER, columns as u32)?, Vec::new());
        for (line, unwritten) in unwritten.iter_mut().enumerate() {
            let at = line % QUARTER as usize * columns + line / QUARTER as usize;
            for byte in side.first_scale..side.first_scale + count {
                codes.push(words.values[at] >> (8 * byte) & 0xFF);
                *unwritten |= words.unwritten_at(at) >> (8 * byte) & 0xFF != 0;
            }
        }
        Ok(codes)
    }

    fn read_sums(&self, warp: &Warp<'_>, n: usize) -> Outcome<TensorWords> {
        if warp.value(self.plan.accumulates, self.lane) == 0 {
            return Ok(TensorWords::zeros(self.rows() as usize * n));
        }
        let (mut sums, type_) = (self.read(warp, self.plan.d, 0, n as u32)?, self.descriptor.sum);
        if type_.bits() == 16 {
            sums.values.iter_mut().chain(&mut sums.unwritten).for_each(|word| *word &= 0xFFFF);
        }
        let halvings = self.plan.halvings.map_or(0, |it| warp.value(it, self.lane) % 16) as i32;
        if let Some(format) = Format::of(type_).filter(|_| halvings > 0) {
            let scaled = |code: u32| format.decode(code.into()) * power_of_two(-halvings);
            sums.values.iter_mut().for_each(|code| {
                *code = format.encode(scaled(*code), Rounding::NearestEven, false) as u32
            });
        }
        Ok(sums)
    }

    fn run(&self, warp: &mut Warp<'_>, product: &Product, b: &Factor, disabled: u32) -> Outcome {
        let (Self { plan, descriptor, lane, .. }, n) = (*self, b.unwritten.len());
        let (mut a, mut unwritten_columns) = (self.read_a(warp)?, b.unwritten.clone());
        let columns =
            plan.metadata.map(|address| self.read_metadata(warp, address, &mut a)).transpose()?;
        let mut scales = None;
        if let Some((of_a, of_b)) = plan.scales {
            let of_a =
                self.read_scales(warp, (of_a, descriptor.a), self.first_row(), &mut a.unwritten)?;
            let (of_b, count) = (
                self.read_scales(warp, (of_b, descriptor.b), 0, &mut unwritten_columns)?,
                plan.variant.scales as usize,
            );
            scales = Some((
                of_a,
                Vec::from_iter((0..of_b.len()).map(|at| of_b[at % n * count + at / n])),
            ));
        }
        let scales = scales.as_ref().map(|(a, b)| Scales { type_: descriptor.scale, a, b });
        let mut sums = self.read_sums(warp, n)?;
        product.multiply_add(
            &Factors { n, a: &a.codes, b: &b.codes, columns: columns.as_deref(), scales },
            &mut sums.values,
        );
        sums.unwritten = unwritten_sums(&a.unwritten, &unwritten_columns, &sums.unwritten);
        let area = self.area(warp, plan.d, 0, n as u32)?;
        if disabled == 0 {
            return warp.write_tensor(&plan.tensor.store, lane, area, &sums);
        }
        for row in (0..area.lanes).filter(|row| disabled >> ((area.lane + row) % QUARTER) & 1 == 0)
        {
            let part =
                |words: &[u32]| words.chunks(n).nth(row as usize).unwrap_or_default().to_vec();
            let words =
                TensorWords { values: part(&sums.values), unwritten: part(&sums.unwritten) };
            warp.write_tensor(
                &plan.tensor.store,
                lane,
                TensorArea { lane: area.lane + row, lanes: 1, ..area },
                &words,
            )?;
        }
        Ok(())
    }
}
