//! What a step sees of the machine.

use std::sync::atomic::Ordering::Relaxed;

use super::cluster::{Block, Cluster};
use super::grid::Grid;
use super::locate::Memory;
use super::threads::{Registers, Threads};
use crate::base::diagnostic::Code;
use crate::run::code::{Lowered, Site};
use crate::run::define::head::Slot;
use crate::run::define::operation::Operands;
use crate::run::error::{Halt, Outcome};
use crate::run::row::{Mask, each, first};
use crate::tree::function::Dim3;
use crate::vocabulary::types::ScalarType;

/// A warp while it runs one step: its registers, its memory and its block's barriers.
pub struct Warp<'a> {
    pub(crate) grid: &'a Grid<'a>,
    pub(crate) cluster: &'a mut Cluster,
    pub(crate) threads: &'a mut Threads,
    /// The frame's registers, which are taken out of it while it runs.
    pub(crate) registers: &'a mut Registers,
    pub(crate) frame: usize,
    pub(crate) code: &'a Lowered,
    pub(crate) step: u32,
    pub(crate) operands: &'a [u32],
    pub(crate) lanes: Mask,
}

impl Warp<'_> {
    /// Returns the lanes that run the step.
    #[inline]
    pub fn lanes(&self) -> Mask {
        self.lanes
    }

    /// Returns the step's registers.
    #[inline]
    pub fn operands(&mut self) -> Operands<'_> {
        Operands { rows: &mut self.registers.rows, indexes: self.operands, lanes: self.lanes }
    }

    /// Returns the value of a scalar operand in one lane. That of an address includes its offset.
    #[inline]
    pub fn value(&self, operand: Slot, lane: usize) -> u64 {
        let word = |index| {
            u64::from(self.registers.rows[self.operands[operand.input + index] as usize][lane])
        };
        match operand.type_.bits() {
            bits @ ..=32 => word(0) & u64::MAX >> (64 - bits),
            _ => (word(0) | word(1) << 32).wrapping_add(self.offset(operand)),
        }
    }

    /// Returns the value of a scalar operand in the first lane that runs the step.
    #[inline]
    pub fn first_value(&self, operand: Slot) -> u64 {
        self.value(operand, first(self.lanes))
    }

    /// Returns the value of a scalar operand that all lanes must have written, and must agree on.
    pub fn common_value(&self, operand: Slot) -> Outcome<u64> {
        self.require_operand(operand)?;
        let value = self.first_value(operand);
        let Some(lane) = each(self.lanes).find(|&lane| self.value(operand, lane) != value) else {
            return Ok(value);
        };
        let message = format!("all lanes must give `{}` the same value", operand.name);
        Err(Halt::fault(Code::InvalidBarrier, lane, message))
    }

    /// Returns whether an operand is a register that is declared `.pred`, which its head does not tell.
    pub fn is_predicate(&self, operand: Slot) -> bool {
        let register = self.code.register_at(self.operands[operand.input]);
        register.is_some_and(|(_, rows)| rows.type_ == ScalarType::Pred)
    }

    /// Returns whether an operand is a vector register, which its head does not tell either.
    pub fn is_vector_register(&self, operand: Slot) -> bool {
        let register = self.code.register_at(self.operands[operand.input]);
        register.is_some_and(|(_, rows)| rows.components > 1)
    }

    /// Sets a scalar result in one lane.
    #[inline]
    pub fn set(&mut self, result: Slot, lane: usize, value: u64) {
        self.operands().set_element(result, 0, lane, value.into());
    }

    /// Returns the constant that is added to an address.
    #[inline]
    pub(crate) fn offset(&self, operand: Slot) -> u64 {
        match self.operands.get(operand.offset..) {
            Some(&[low, high, ..]) if operand.is_address => u64::from(low) | u64::from(high) << 32,
            _ => 0,
        }
    }

    /// Returns the number of the warp in its block.
    #[inline]
    pub fn index(&self) -> usize {
        self.threads.index
    }

    /// Returns the rank of the warp's block in its cluster.
    #[inline]
    pub fn rank(&self) -> usize {
        self.threads.rank
    }

    /// Returns the number of blocks in the cluster.
    pub fn cluster_blocks(&self) -> usize {
        self.cluster.blocks.len()
    }

    /// Returns the lanes of the warp that have not exited.
    #[inline]
    pub fn alive(&self) -> Mask {
        self.block().alive[self.threads.index]
    }

    /// Keeps the next cluster from starting, if one is left, and returns the position of its first block.
    pub fn cancel_cluster(&self) -> Option<Dim3> {
        let number = self.grid.take_cluster()?;
        self.grid.finished_clusters.fetch_add(1, Relaxed);
        Some(self.grid.shape.block_position(number, 0))
    }

    /// Moves the clock on, and lets other threads run soon.
    pub fn sleep(&mut self, nanoseconds: u64) {
        self.cluster.slept = self.cluster.slept.wrapping_add(nanoseconds);
        self.cluster.activity.polled.set(true);
    }

    #[inline]
    pub(crate) fn site(&self) -> Site {
        Site { function: self.threads.frames[self.frame].function, step: self.step }
    }

    #[inline]
    pub(crate) fn block(&self) -> &Block {
        &self.cluster.blocks[self.threads.rank]
    }

    #[inline]
    pub(crate) fn block_mut(&mut self) -> &mut Block {
        &mut self.cluster.blocks[self.threads.rank]
    }

    #[inline]
    pub(crate) fn memory(&self) -> Memory<'_> {
        Memory { grid: self.grid, cluster: self.cluster, threads: self.threads, frame: self.frame }
    }
}
