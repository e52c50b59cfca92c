//! Shares out the clusters of a grid among the host's threads.
//!
//! A worker runs one cluster to its end, and takes on more only while those that it has are waiting.
//! Workers may wait for each other, which the tasks of a pool must not, so each is a thread of its own.

use std::sync::Mutex;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use super::cluster::Cluster;
use super::grid::{Grid, MULTIPROCESSORS, RESIDENT_WARPS};
use super::schedule::take_turn;
use super::spin::SpinWatch;
use super::threads::Threads;
use crate::base::diagnostic::Code;
use crate::run::error::RunError;
use crate::run::launch::Progress;
use crate::run::lock::lock;
use crate::run::row::{LANES, Row};

/// The steps between a worker's reports. A launch that is shorter never starts a second thread.
const REPORT_STEPS: u64 = 1 << 14;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);
const NAP: Duration = Duration::from_micros(100);
/// After so many rounds of polling global memory, a cluster lets the worker's others run.
const POLLING_ROUNDS: u32 = 256;
/// The most memory for the registers and shared memory of clusters that wait.
const RESIDENT_BYTES: usize = 2 << 30;

/// What the workers of a launch share.
#[derive(Default)]
struct Team {
    steps: AtomicU64,
    /// Counts the rounds that changed global memory.
    version: AtomicU64,
    /// For each worker that still runs, the version at which all its clusters were proved to spin.
    stuck_at: Mutex<foldhash::HashMap<usize, Option<u64>>>,
    has_failed: AtomicBool,
    error: Mutex<Option<RunError>>,
}

impl Team {
    fn fail(&self, error: RunError) {
        lock(&self.error).get_or_insert(error);
        self.has_failed.store(true, SeqCst);
    }
}

/// A cluster that has started.
#[derive(Default)]
struct Resident {
    cluster: Cluster,
    warps: Vec<Threads>,
    watch: SpinWatch,
    /// The version of global memory when the cluster fell idle.
    idle_since: u64,
    is_stuck: bool,
}

struct Worker<'a> {
    grid: &'a Grid<'a>,
    team: &'a Team,
    number: usize,
    unreported_steps: u64,
    /// What else to do at each report, and while waiting.
    on_report: &'a mut dyn FnMut(),
}

/// Runs all clusters, and returns the number of steps.
pub(crate) fn run(
    grid: &Grid<'_>,
    progress: &mut dyn FnMut(Progress) -> bool,
) -> Result<u64, RunError> {
    let team = &Team::default();
    let (clusters, blocks) = (grid.shape.cluster_count(), grid.shape.cluster_blocks() as u64);
    std::thread::scope(|scope| {
        let (mut helpers, mut last_progress) = (None, Instant::now());
        let mut show_progress = || {
            if last_progress.elapsed() >= PROGRESS_INTERVAL {
                last_progress = Instant::now();
                let finished_blocks = grid.finished_clusters.load(Relaxed) * blocks;
                let (blocks, steps) = (clusters.saturating_mul(blocks), team.steps.load(Relaxed));
                if !progress(Progress { finished_blocks, blocks, steps }) {
                    team.fail(RunError::plain(Code::Interrupted, "the run was interrupted"));
                }
            }
        };
        let mut on_report = || {
            helpers.get_or_insert_with(|| {
                let left = clusters.saturating_sub(grid.next_cluster.load(Relaxed));
                let numbers =
                    (1..grid.launch.host_threads()).take(left.try_into().unwrap_or(usize::MAX));
                let main = std::thread::current();
                let spawned = numbers.map_while(|number| {
                    let main = main.clone();
                    let work = move || {
                        Worker::run(grid, team, number, &mut || {});
                        main.unpark();
                    };
                    std::thread::Builder::new().spawn_scoped(scope, work).ok()
                });
                spawned.collect::<Vec<_>>()
            });
            show_progress();
        };
        Worker::run(grid, team, 0, &mut on_report);
        while !lock(&team.stuck_at).is_empty()
            && helpers.iter().flatten().any(|it| !it.is_finished())
        {
            std::thread::park_timeout(PROGRESS_INTERVAL);
            show_progress();
        }
    });
    lock(&team.error).take().map_or(Ok(team.steps.load(SeqCst)), Err)
}

/// Returns the race behind the use of an unwritten value in the warp `failed`, or else the error itself.
///
/// If a barrier is missing, the warp that should have written the value may simply not have run yet.
fn first_cause(
    error: RunError,
    grid: &Grid<'_>,
    cluster: &mut Cluster,
    warps: &mut [Threads],
    failed: usize,
) -> RunError {
    if error.code() != Code::UnwrittenValue {
        return error;
    }
    let (earlier, rest) = warps.split_at_mut(failed);
    let others = rest.iter_mut().skip(1).chain(earlier).filter(|warp| !warp.has_ended());
    let mut faults = others.filter_map(|warp| take_turn(grid, cluster, warp).err());
    faults.find(|fault| fault.code() == Code::DataRace).unwrap_or(error)
}

impl<'a> Worker<'a> {
    fn run(grid: &'a Grid<'a>, team: &'a Team, number: usize, on_report: &'a mut dyn FnMut()) {
        lock(&team.stuck_at).insert(number, None);
        let mut worker = Self { grid, team, number, unreported_steps: 0, on_report };
        if let Err(error) = worker.run_clusters() {
            team.fail(error);
        }
        team.steps.fetch_add(worker.unreported_steps, Relaxed);
        lock(&team.stuck_at).remove(&number);
    }

    fn run_clusters(&mut self) -> Result<(), RunError> {
        let (mut residents, mut spare) = (Vec::<Resident>::new(), None);
        while !self.team.has_failed.load(Relaxed) {
            let before = residents.len();
            let mut index = 0;
            while let Some(resident) = residents.get_mut(index) {
                match self.advance(resident)? {
                    true => spare = Some(residents.remove(index)),
                    false => index += 1,
                }
            }
            if residents.len() < before && !residents.is_empty() {
                continue;
            }
            // The residents may wait for a cluster that has not started. Doubling their number finds it soon.
            let waiting = residents.len();
            let room = if waiting == 0 { 1 } else { self.most_residents().min(2 * waiting) };
            while residents.len() < room {
                let Some(resident) = self.admit(&mut spare)? else { break };
                residents.push(resident);
            }
            match residents.len() {
                0 => break,
                count if count == waiting => self.wait_if_stuck(&residents)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// Returns how many clusters the worker may hold: as many as a GPU would, if memory allows.
    fn most_residents(&self) -> usize {
        let (shape, kernel) = (&self.grid.shape, self.grid.program.code(self.grid.kernel.function));
        let warps = shape.block_threads().div_ceil(LANES) * shape.cluster_blocks();
        let registers = warps
            * kernel.map_or(1, |code| code.row_count as usize + code.frame.end as usize / 4)
            * size_of::<Row>();
        let bytes = registers + shape.cluster_blocks() * self.grid.shared.layout.end as usize;
        ((MULTIPROCESSORS * RESIDENT_WARPS) as usize / warps).min(RESIDENT_BYTES / bytes)
    }

    /// Starts the next cluster, in the memory of a finished one if there is one.
    fn admit(&mut self, spare: &mut Option<Resident>) -> Result<Option<Resident>, RunError> {
        let grid = self.grid;
        let Some(number) = grid.take_cluster() else { return Ok(None) };
        let mut resident = spare.take().unwrap_or_default();
        resident.cluster.start(grid, number)?;
        let warps = grid.shape.block_threads().div_ceil(LANES);
        resident.warps.resize_with(warps * grid.shape.cluster_blocks(), Threads::default);
        for (index, warp) in resident.warps.iter_mut().enumerate() {
            (warp.rank, warp.index, warp.has_started) = (index / warps, index % warps, false);
        }
        Ok(Some(resident))
    }

    /// Runs a cluster until it ends or seems to wait for another, and returns whether it ended.
    fn advance(&mut self, resident: &mut Resident) -> Result<bool, RunError> {
        let Resident { cluster, warps, watch, idle_since, is_stuck } = resident;
        let (grid, team) = (self.grid, self.team);
        if *is_stuck && *idle_since == team.version.load(SeqCst) {
            return Ok(false);
        }
        if std::mem::take(is_stuck) {
            watch.idle_rounds = 0;
        }
        let mut polling_rounds = 0;
        while polling_rounds < POLLING_ROUNDS && !team.has_failed.load(Relaxed) {
            if watch.idle_rounds == 0 {
                *idle_since = team.version.load(SeqCst);
                cluster.activity.accessed_global.set(false);
            }
            let (steps, mut has_changed, mut has_polled) = (cluster.steps, false, false);
            for index in 0..warps.len() {
                if warps[index].has_ended() {
                    continue;
                }
                if let Err(error) = take_turn(grid, cluster, &mut warps[index]) {
                    return Err(first_cause(error, grid, cluster, warps, index));
                }
                has_changed |= cluster.activity.changed.take();
                has_polled |= cluster.activity.polled.take();
            }
            if cluster.activity.changed_global.take() {
                team.version.fetch_add(1, SeqCst);
            }
            if let Some(most) = self.count(cluster.steps - steps) {
                let message = format!("the run is past its limit of {most} steps");
                return Err(grid.standstill(Code::Limit, &message, cluster, warps));
            }
            if warps.iter().all(Threads::has_ended) {
                grid.finished_clusters.fetch_add(1, Relaxed);
                watch.idle_rounds = 0;
                return Ok(true);
            }
            let may_wait_for_others = cluster.activity.accessed_global.get();
            polling_rounds += u32::from(has_polled && may_wait_for_others);
            if has_changed {
                watch.idle_rounds = 0;
            } else if watch.is_stuck(grid, cluster, warps) {
                if !may_wait_for_others {
                    return Err(self.deadlock(cluster, warps));
                }
                *is_stuck = true;
                break;
            }
        }
        Ok(false)
    }

    /// Counts steps, and returns the limit if they pass it.
    fn count(&mut self, steps: u64) -> Option<u64> {
        self.unreported_steps += steps;
        if self.unreported_steps >= REPORT_STEPS {
            self.team.steps.fetch_add(std::mem::take(&mut self.unreported_steps), Relaxed);
            (self.on_report)();
        }
        self.grid
            .launch
            .max_steps
            .filter(|&most| self.team.steps.load(Relaxed) + self.unreported_steps > most)
    }

    /// If all its clusters spin, waits for global memory to change. Fails if no worker can change it.
    fn wait_if_stuck(&mut self, residents: &[Resident]) -> Result<(), RunError> {
        let (team, version) = (self.team, self.team.version.load(SeqCst));
        let Some(first) = residents
            .first()
            .filter(|_| residents.iter().all(|it| it.is_stuck && it.idle_since == version))
        else {
            return Ok(());
        };
        lock(&team.stuck_at).insert(self.number, Some(version));
        while !team.has_failed.load(Relaxed) {
            let all_stuck = lock(&team.stuck_at).values().all(|&it| it == Some(version));
            if team.version.load(SeqCst) != version {
                break;
            }
            if all_stuck {
                return Err(self.deadlock(&first.cluster, &first.warps));
            }
            std::thread::sleep(NAP);
            (self.on_report)();
        }
        Ok(())
    }

    fn deadlock(&self, cluster: &Cluster, warps: &[Threads]) -> RunError {
        let left = self.grid.shape.cluster_count() - self.grid.next_cluster.load(Relaxed);
        let message = match left > 0 && cluster.activity.accessed_global.get() {
            true => "no thread can go on, and no more blocks fit on a GPU beside those that wait",
            false => "no thread can go on: each waits for something that none will do",
        };
        self.grid.standstill(Code::Deadlock, message, cluster, warps)
    }
}
