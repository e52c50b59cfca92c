//! Where the registers of `tcgen05.ld` and `tcgen05.st` lie in tensor memory.

use std::ops::Range;

use super::area::{Accesses, QUARTER, QUARTERS, aligned, area_at};
use crate::run::define::*;

/// Gives the lane and the column of a thread's register.
type Place = fn(usize, usize) -> (usize, usize);

/// A transfer between a warp's registers and one area, or two that each serve half of the warp.
pub(crate) struct Transfer {
    accesses: Accesses,
    address: Slot,
    /// What is added to the address for the upper half of the warp.
    second: Option<Slot>,
    registers: Slot,
    lanes: u32,
    columns: u32,
    /// The words that a register takes: one, or two of which each holds 16 bits.
    parts: usize,
    /// For each register and thread, the index of its first word in its area.
    places: Vec<[usize; LANES]>,
}

impl Transfer {
    pub fn new(head: &Head<'_>) -> Result<Self, Unsupported> {
        let registers = head.operand("r")?;
        // `least` is the number of registers that `.x1` moves.
        let (place, least): (Place, usize) = match () {
            _ if head.has(".32x32b") => (|thread, register| (thread, register), 1),
            _ if head.has(".16x32bx2") => (|thread, register| (thread % 16, register), 1),
            _ if head.has(".16x64b") => {
                (|thread, register| (thread / 4 + thread % 2 * 8, thread / 2 % 2 + register * 2), 1)
            }
            _ if head.has(".16x128b") => (
                |thread, register| (thread / 4 + register % 2 * 8, thread % 4 + register / 2 * 4),
                2,
            ),
            _ => (
                |thread, register| {
                    (
                        thread / 4 + register / 2 % 2 * 8,
                        thread % 4 * 2 + register % 2 + register / 4 * 8,
                    )
                },
                4,
            ),
        };
        if registers.length == 0
            || !registers.length.is_multiple_of(least)
            || registers.words() != 1
        {
            return Err("its registers do not fit its shape".into());
        }
        let parts = if head.has(".pack::16b") || head.has(".unpack::16b") { 2 } else { 1 };
        let (last_lane, last_column) = place(LANES - 1, registers.length - 1);
        let columns = (last_column + 1) * parts;
        let index = |(lane, column): (usize, usize)| lane * columns + column * parts;
        Ok(Self {
            accesses: Accesses::new(head.queue()?, false),
            address: head.operand("taddr")?,
            second: head.optional("immHalfSplitoff"),
            registers,
            lanes: last_lane as u32 + 1,
            columns: columns as u32,
            parts,
            places: (0..registers.length)
                .map(|register| std::array::from_fn(|thread| index(place(thread, register))))
                .collect(),
        })
    }

    /// Returns each area, with the threads that it serves.
    fn areas(&self, warp: &Warp<'_>) -> Outcome<Vec<(TensorArea, Range<usize>)>> {
        let (address, lane) = (warp.common_value(self.address)? as u32, first(warp.lanes()));
        let own = warp.index() as u32 % QUARTERS * QUARTER;
        let area = |offset: u64| {
            let area = aligned(
                area_at(warp.rank(), address.wrapping_add(offset as u32), self.lanes, self.columns),
                lane,
            )?;
            // A GPU takes the quarter from the warp, and kernels rely on that to leave it out.
            if area.lane >= QUARTER && !(own..own + QUARTER).contains(&area.lane) {
                let message = format!(
                    "warp {} reaches lanes {own} to {} of tensor memory, not lane {}",
                    warp.index(),
                    own + QUARTER - 1,
                    area.lane
                );
                return Err(Halt::fault(Code::OutOfBounds, lane, message));
            }
            Ok(TensorArea { lane: own + area.lane % QUARTER, ..area })
        };
        Ok(match self.second {
            None => vec![(area(0)?, 0..LANES)],
            Some(second) => {
                vec![(area(0)?, 0..LANES / 2), (area(warp.first_value(second))?, LANES / 2..LANES)]
            }
        })
    }

    /// Returns a register's bits from its words.
    #[inline]
    fn pack(&self, words: &[u32], at: usize) -> u32 {
        if self.parts == 1 { words[at] } else { words[at] & 0xFFFF | words[at + 1] << 16 }
    }

    /// Loads the registers, and shows `visit` each with its unwritten bits.
    pub fn load(&self, warp: &mut Warp<'_>, mut visit: impl FnMut(&Row, Option<&Row>)) -> Outcome {
        let mut parts = Vec::new();
        for (area, threads) in self.areas(warp)? {
            parts
                .push((warp.read_tensor(&self.accesses.load, first(warp.lanes()), area)?, threads));
        }
        for (register, places) in self.places.iter().enumerate() {
            let (mut row, mut unwritten) = (Row::splat(0), None);
            for (words, threads) in &parts {
                threads
                    .clone()
                    .for_each(|thread| row[thread] = self.pack(&words.values, places[thread]));
                if !words.unwritten.is_empty() {
                    let bits: &mut Row = unwritten.get_or_insert_default();
                    threads.clone().for_each(|thread| {
                        bits[thread] = self.pack(&words.unwritten, places[thread])
                    });
                }
            }
            visit(&row, unwritten.as_ref());
            warp.operands().set_row(self.registers, register, &row);
            warp.set_unwritten_bits(self.registers, register, &unwritten.unwrap_or_default());
        }
        Ok(())
    }

    pub fn store(&self, warp: &mut Warp<'_>) -> Outcome {
        let mask = u32::MAX >> (16 * (self.parts - 1));
        for (area, threads) in self.areas(warp)? {
            let mut words = TensorWords::zeros((area.lanes * area.columns) as usize);
            for (register, places) in self.places.iter().enumerate() {
                let unwritten = warp.unwritten_bits(self.registers, register).unwrap_or_default();
                let row = *warp.operands().row(self.registers, register);
                for part in 0..self.parts {
                    for thread in threads.clone() {
                        words.values[places[thread] + part] = row[thread] >> (16 * part) & mask;
                        words.add_unwritten(
                            places[thread] + part,
                            unwritten[thread] >> (16 * part) & mask,
                        );
                    }
                }
            }
            warp.write_tensor(&self.accesses.store, first(warp.lanes()), area, &words)?;
        }
        Ok(())
    }
}
