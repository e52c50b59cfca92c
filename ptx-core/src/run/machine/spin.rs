//! Proves that a cluster only spins: with no change to memory, it comes back to a state that it was in.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::{HashMap, HashSet};

use super::cluster::Cluster;
use super::grid::Grid;
use super::threads::Threads;
use crate::analysis::index::entity::EntityId;
use crate::run::code::{Action, Lowered};
use crate::run::define::operation::Stage;

/// The idle rounds before the first sample. The loops are noted from half as many on.
const FIRST_SAMPLE: u64 = 64;

/// Watches the rounds in which nothing changes, by Brent's method for cycles.
#[derive(Default)]
pub(super) struct SpinWatch {
    pub idle_rounds: u64,
    sample: u64,
    /// The rows that steer each loop, by its function and its first and last step.
    steering: HashMap<(EntityId, u32, u32), Vec<u32>>,
}

/// Returns the rows that can change what some steps do. A count of the turns of a loop is not among them.
fn steering_rows(code: &Lowered, first: u32, last: u32) -> Vec<u32> {
    let (mut sources, mut pending) = (HashMap::<u32, Vec<&[u32]>>::default(), Vec::new());
    for step in &code.steps[first as usize..=last as usize] {
        let (outputs, inputs) = code.rows_of(step);
        pending.extend(step.guard.map(|(row, _)| row));
        match step.action {
            Action::Stage(Stage::Compute(_)) => {
                outputs.iter().for_each(|&row| sources.entry(row).or_default().push(inputs))
            }
            _ => pending.extend(inputs),
        }
    }
    let mut found = HashSet::default();
    while let Some(row) = pending.pop() {
        if found.insert(row) {
            pending.extend(sources.remove(&row).into_iter().flatten().flatten());
        }
    }
    found.into_iter().collect()
}

impl SpinWatch {
    /// Takes note of a round in which nothing changed, and returns whether the cluster is proved to spin.
    pub fn is_stuck(&mut self, grid: &Grid<'_>, cluster: &Cluster, warps: &mut [Threads]) -> bool {
        self.idle_rounds += 1;
        if self.idle_rounds == FIRST_SAMPLE / 2 {
            warps
                .iter_mut()
                .flat_map(|warp| &mut warp.frames)
                .for_each(|frame| frame.looped = None);
        }
        // Each sample is compared for a small share of the rounds, so that a long computation pays little.
        let sampled_at = 1 << self.idle_rounds.ilog2();
        if sampled_at < FIRST_SAMPLE || self.idle_rounds - sampled_at > 16 + sampled_at / 16 {
            return false;
        }
        let state = self.fingerprint(grid, cluster, warps);
        if self.idle_rounds == sampled_at {
            self.sample = state;
            return false;
        }
        state == self.sample
    }

    fn fingerprint(&mut self, grid: &Grid<'_>, cluster: &Cluster, warps: &[Threads]) -> u64 {
        let mut hasher = foldhash::quality::FixedState::default().build_hasher();
        cluster
            .blocks
            .iter()
            .for_each(|block| (&block.barriers, &block.in_cluster).hash(&mut hasher));
        for warp in warps {
            (&warp.groups, warp.stalls).hash(&mut hasher);
            for frame in warp.frames.iter().filter(|frame| frame.lanes != 0) {
                (frame.caller, frame.looped, frame.top).hash(&mut hasher);
                let Some(((first, last), code)) =
                    frame.looped.zip(grid.program.code(frame.function))
                else {
                    continue;
                };
                let rows = self.steering.entry((frame.function, first, last));
                for &row in rows.or_insert_with(|| steering_rows(code, first, last)).iter() {
                    frame.registers.rows[row as usize].hash(&mut hasher);
                }
            }
        }
        hasher.finish()
    }
}
