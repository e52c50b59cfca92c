//! Loads and stores of a whole warp.

use std::sync::MutexGuard;

use super::grid::Grid;
use super::locate::Memory;
use super::reach::{Addresses, Reach};
use super::threads::Registers;
use super::warp::Warp;
use crate::instruction::view::memory::Direction;
use crate::run::define::head::Slot;
use crate::run::error::Outcome;
use crate::run::lock::lock;
use crate::run::memory::access::Access;
use crate::run::memory::address::Window;
use crate::run::memory::pattern::Pattern;
use crate::run::memory::storage::{Region, word_mask};
use crate::run::row::{Mask, Row, each, lanes_where};
use crate::run::sanitize::races::Touch;
use crate::run::sanitize::unwritten::Use;
use crate::vocabulary::memory::MemorySpace;

/// How the rows of an operand lie in memory: one after another, each with the same number of bytes.
pub(crate) struct Parts {
    pub slot: Slot,
    /// The rows of the slot, which are counted here once.
    pub rows: usize,
    pub bytes: u32,
    pub is_signed: bool,
    /// A bit for each row that is `_`.
    pub skipped: u32,
}

impl Parts {
    #[inline(always)]
    fn total_bytes(&self) -> u32 {
        self.bytes * self.rows as u32
    }

    /// Returns the index and the offset in memory of each row that is moved.
    #[inline(always)]
    fn moved(&self) -> impl Iterator<Item = (usize, u32)> {
        let rows = (0..self.rows).filter(|row| self.skipped >> row & 1 == 0);
        rows.map(|row| (row, row as u32 * self.bytes))
    }
}

impl Memory<'_> {
    #[inline(always)]
    pub fn note_change(self, window: Window, has_changed: bool) {
        if has_changed {
            self.cluster.activity.changed.set(true);
            if window == Window::Global {
                self.cluster.activity.changed_global.set(true);
            }
        }
    }
}

impl Grid<'_> {
    /// Takes the lock that puts strong global accesses in one order across the host's threads, if this access needs it.
    #[inline]
    pub(super) fn order(&self, access: &Access) -> Option<MutexGuard<'_, ()>> {
        let may_be_global = matches!(access.space, MemorySpace::Generic | MemorySpace::Global);
        // The sanitizer must see writes in the order in which they change memory.
        let is_watched = self.launch.sanitizes && access.direction != Direction::Load;
        ((access.is_strong() || is_watched) && may_be_global).then(|| lock(&self.strong_order))
    }
}

impl Warp<'_> {
    #[inline(always)]
    fn addresses(&self, address: Slot) -> Addresses<'_> {
        let row = |word| &self.registers.rows[self.operands[address.input + word] as usize];
        Addresses { low: row(0), high: row(1), constant: self.offset(address) }
    }

    /// The fast path: a weak access of whole words by all lanes in one region, with the sanitizer off.
    ///
    /// Returns `None` if it does not apply, or if `visit` does. [`Self::for_each_reach`] then makes the access.
    #[inline(always)]
    fn try_plainly(
        &mut self,
        access: &Access,
        parts: &Parts,
        visit: impl FnOnce(&mut [Row], &Region<'_>, u32, &Pattern) -> Option<Mask>,
    ) -> Option<()> {
        let is_whole = self.lanes == Mask::MAX && parts.bytes == 4 && parts.skipped == 0;
        if !is_whole || access.is_strong() || self.grid.launch.sanitizes {
            return None;
        }
        self.grid.simd.run(
            #[inline(always)]
            || {
                let (grid, cluster, threads) = (self.grid, &*self.cluster, &*self.threads);
                let memory = Memory { grid, cluster, threads, frame: self.frame };
                let (addresses, bytes) = (self.addresses(access.address), parts.total_bytes());
                let (region, offset, pattern) = memory.whole_reach(access, addresses, bytes)?;
                let changed = visit(&mut self.registers.rows, &region, offset, &pattern)?;
                memory.note_change(region.window, changed != 0);
                Some(())
            },
        )
    }

    /// Calls `visit` for each region that the lanes' accesses of `bytes` lie in. `visit` returns the lanes that changed memory.
    #[inline(always)]
    pub(super) fn for_each_reach(
        &mut self,
        access: &Access,
        bytes: u32,
        mut visit: impl FnMut(Memory<'_>, &mut Registers, &Reach<'_>) -> Outcome<Mask>,
    ) -> Outcome {
        if self.grid.launch.sanitizes {
            self.require_written(
                &self.operands[access.address.input..][..2],
                self.lanes,
                Use::Address,
            )?;
        }
        let (mut lanes, site) = (self.lanes, self.site());
        let _order = self.grid.order(access);
        let memory = Memory {
            grid: self.grid,
            cluster: self.cluster,
            threads: self.threads,
            frame: self.frame,
        };
        while lanes != 0 {
            let addresses = self.addresses(access.address);
            let reach = memory.next_reach(access, addresses, bytes, &mut lanes)?;
            let changed = visit(memory, self.registers, &reach)?;
            memory.note_change(reach.region.window, changed != 0);
            if memory.grid.launch.sanitizes {
                // A copy lets the original stay in registers when the sanitizer is off.
                memory.watch(&Touch { access, reach: &{ reach }, bytes, changed, site })?;
            }
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn load(&mut self, access: &Access, parts: &Parts) -> Outcome {
        let (outputs, simd) = (&self.operands[parts.slot.output..][..parts.rows], self.grid.simd);
        let done = self.try_plainly(
            access,
            parts,
            #[inline(always)]
            |rows, region, offset, pattern| {
                region.prefetch(simd, offset, parts.total_bytes());
                for (word, &row) in outputs.iter().enumerate() {
                    pattern.gather(&region.cells.words[word..], &mut rows[row as usize]);
                }
                Some(0)
            },
        );
        done.map_or_else(|| self.load_any(access, parts), Ok)
    }

    #[inline(never)]
    fn load_any(&mut self, access: &Access, parts: &Parts) -> Outcome {
        let (outputs, site) = (&self.operands[parts.slot.output..], self.site());
        if access.is_strong() {
            self.cluster.activity.polled.set(true);
        }
        let (bytes, spare_bits) = (parts.total_bytes(), 32 - 8 * parts.bytes);
        self.grid.simd.run(
            #[inline(always)]
            || {
                self.for_each_reach(
                    access,
                    bytes,
                    #[inline(always)]
                    |memory, registers, reach| {
                        reach.region.prefetch(memory.grid.simd, reach.offsets[0], bytes);
                        for (row, further) in parts.moved() {
                            let indexes = reach.indexes(further);
                            let part = |word: u32, lane: usize| {
                                let at_top = word >> reach.shift(further, lane) << spare_bits;
                                if parts.is_signed {
                                    (at_top as i32 >> spare_bits) as u32
                                } else {
                                    at_top >> spare_bits
                                }
                            };
                            let mut words = Row::splat(0);
                            Pattern::of(&indexes).gather(reach.region.cells.words, &mut words);
                            if spare_bits > 0 {
                                words = Row::from_fn(|lane| part(words[lane], lane));
                            }
                            registers.rows[outputs[row] as usize].blend(reach.lanes, &words);
                            if !memory.grid.launch.sanitizes {
                                continue;
                            }
                            let cells = reach.region.cells;
                            if cells.are_written(&indexes) {
                                registers.unwritten.clear(outputs[row], reach.lanes);
                            } else {
                                let bits = Row::from_fn(|lane| {
                                    part(cells.unwritten(indexes[lane] as usize), lane)
                                });
                                registers.unwritten.set(
                                    outputs[row],
                                    reach.lanes,
                                    &bits,
                                    site.loaded(),
                                );
                            }
                        }
                        Ok(0)
                    },
                )
            },
        )
    }

    #[inline]
    pub(crate) fn store(&mut self, access: &Access, parts: &Parts) -> Outcome {
        let inputs = &self.operands[parts.slot.input..][..parts.rows];
        let done = self.try_plainly(
            access,
            parts,
            #[inline(always)]
            |rows, region, _, pattern| {
                let mut changed = region.cells.written.is_empty().then_some(0)?;
                for (word, &row) in inputs.iter().enumerate() {
                    changed |= pattern.scatter(&region.cells.words[word..], &rows[row as usize]);
                }
                Some(changed)
            },
        );
        done.map_or_else(|| self.store_any(access, parts), Ok)
    }

    #[inline(never)]
    fn store_any(&mut self, access: &Access, parts: &Parts) -> Outcome {
        let (inputs, site) = (&self.operands[parts.slot.input..], self.site());
        let bits = word_mask(0, parts.bytes as usize);
        self.grid.simd.run(
            #[inline(always)]
            || {
                self.for_each_reach(
                    access,
                    parts.total_bytes(),
                    #[inline(always)]
                    |memory, registers, reach| {
                        let mut changed = 0;
                        for (row, further) in parts.moved() {
                            let is_tracked = !reach.region.cells.written.is_empty();
                            let unwritten = registers.unwritten.bits(inputs[row], reach.lanes);
                            if let Some(unwritten) =
                                unwritten.filter(|_| reach.region.window == Window::Global)
                            {
                                let lanes = lanes_where(|lane| unwritten[lane] & bits != 0);
                                site.refuse_unwritten(
                                    memory.grid,
                                    registers,
                                    inputs[row],
                                    lanes,
                                    Use::Store,
                                )?;
                            }
                            changed |= reach.scatter(
                                further,
                                &registers.rows[inputs[row] as usize],
                                parts.bytes,
                            );
                            if is_tracked {
                                let indexes = reach.indexes(further);
                                for lane in each(reach.lanes) {
                                    let (shift, unwritten) = (
                                        reach.shift(further, lane),
                                        unwritten.as_ref().map_or(0, |it| it[lane]),
                                    );
                                    reach.region.cells.mark(
                                        indexes[lane] as usize,
                                        bits << shift,
                                        unwritten << shift,
                                    );
                                }
                            }
                        }
                        Ok(changed)
                    },
                )
            },
        )
    }
}
