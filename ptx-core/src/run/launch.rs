//! The shape and the options of a launch.

use crate::analysis::reflect::launch::LaunchBounds;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Span;
use crate::run::error::{ThreadId, shown};
use crate::tree::function::Dim3;
use crate::vocabulary::target::Architecture;
use crate::vocabulary::types::ScalarType;

const MOST_GRID: Dim3 = Dim3::new(i32::MAX as u32, 65_535, 65_535);
const MOST_BLOCK: Dim3 = Dim3::new(1024, 1024, 64);
const MOST_THREADS: u64 = 1024;
/// The most blocks in a cluster, on the GPUs that allow the most.
const MOST_CLUSTER_BLOCKS: u64 = 16;
const SINGLE: Dim3 = Dim3::new(1, 1, 1);

impl From<u32> for Dim3 {
    fn from(x: u32) -> Self {
        Self::new(x, 1, 1)
    }
}

impl From<(u32, u32)> for Dim3 {
    fn from((x, y): (u32, u32)) -> Self {
        Self::new(x, y, 1)
    }
}

impl From<(u32, u32, u32)> for Dim3 {
    fn from((x, y, z): (u32, u32, u32)) -> Self {
        Self::new(x, y, z)
    }
}

/// A register that a traced statement names, with its value afterwards.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TracedRegister<'a> {
    /// The register's name.
    pub name: &'a str,
    /// Its declared type.
    pub type_: ScalarType,
    /// Its bits. A vector's elements each start a 32-bit word.
    pub bits: u128,
}

/// A statement that a traced thread has run.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TracedStatement<'a> {
    /// The thread.
    pub thread: ThreadId,
    /// The statement's place in the module's text.
    pub span: Span,
    /// The registers that it names.
    pub registers: &'a [TracedRegister<'a>],
}

/// How far a launch has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The blocks that have ended.
    pub finished_blocks: u64,
    /// All blocks.
    pub blocks: u64,
    /// The steps so far. A step is about one instruction of one warp.
    pub steps: u64,
}

/// What a launch that ended leaves besides its memory.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// The warnings.
    pub diagnostics: Vec<Diagnostic>,
    /// What the kernel printed.
    pub output: String,
    /// The steps that it took. A step is about one instruction of one warp.
    pub steps: u64,
}

type Tracer<'a> = &'a (dyn Fn(&TracedStatement<'_>) + Sync);
type Watcher<'a> = &'a (dyn Fn(Progress) -> bool + Sync);

/// The shape of a launch, and how it is run.
#[derive(Clone)]
pub struct Launch<'a> {
    grid: Dim3,
    block: Dim3,
    cluster: Option<Dim3>,
    threads: Option<usize>,
    allowed: Vec<Code>,
    pub(crate) shared: u32,
    pub(crate) sanitizes: bool,
    pub(crate) max_steps: Option<u64>,
    pub(crate) trace: Option<(Option<ThreadId>, Tracer<'a>)>,
    pub(crate) progress: Option<Watcher<'a>>,
}

impl<'a> Launch<'a> {
    /// A launch of `grid` blocks of `block` threads. Each is a number or a tuple.
    pub fn new(grid: impl Into<Dim3>, block: impl Into<Dim3>) -> Self {
        Self {
            grid: grid.into(),
            block: block.into(),
            cluster: None,
            threads: None,
            allowed: Vec::new(),
            shared: 0,
            sanitizes: true,
            max_steps: None,
            trace: None,
            progress: None,
        }
    }

    /// Gives each block this many bytes of dynamic shared memory.
    pub fn with_shared(self, shared: u32) -> Self {
        Self { shared, ..self }
    }

    /// Groups the blocks into clusters of this shape, for a kernel that does not state one.
    pub fn with_cluster(self, cluster: impl Into<Option<Dim3>>) -> Self {
        Self { cluster: cluster.into(), ..self }
    }

    /// Uses this many threads of the host, and not one for each core. With one, a run is repeatable.
    pub fn with_threads(self, threads: impl Into<Option<usize>>) -> Self {
        Self { threads: threads.into(), ..self }
    }

    /// Turns the sanitizer on or off. It is on by default.
    pub fn with_sanitizer(self, sanitizes: bool) -> Self {
        Self { sanitizes, ..self }
    }

    /// Keeps the sanitizer from reporting the findings with this code.
    pub fn allowing(mut self, code: Code) -> Self {
        self.allowed.push(code);
        self
    }

    /// Gives up, with [`Code::Limit`], soon after this many steps.
    pub fn with_max_steps(self, steps: impl Into<Option<u64>>) -> Self {
        Self { max_steps: steps.into(), ..self }
    }

    /// Calls `show` after each statement that one thread runs, or with `None`, that any thread runs.
    pub fn with_trace(
        self,
        thread: impl Into<Option<ThreadId>>,
        show: &'a (dyn Fn(&TracedStatement<'_>) + Sync),
    ) -> Self {
        Self { trace: Some((thread.into(), show)), ..self }
    }

    /// Calls `watch` about 20 times a second, on the thread that launched. If it returns false, the run stops.
    pub fn with_progress(self, watch: &'a (dyn Fn(Progress) -> bool + Sync)) -> Self {
        Self { progress: Some(watch), ..self }
    }

    pub(crate) fn allows(&self, code: Code) -> bool {
        self.allowed.contains(&code)
    }

    pub(crate) fn host_threads(&self) -> usize {
        const MOST: usize = 1024;
        self.threads
            .unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
            .min(MOST)
    }

    /// Returns the shape of the launch, or why a GPU would refuse it.
    pub(crate) fn shape(&self, bounds: &LaunchBounds, gpu: Architecture) -> Result<Shape, String> {
        let Self { mut grid, block, .. } = *self;
        let cluster = self.cluster.or(bounds.cluster_shape).unwrap_or(SINGLE);
        if bounds.blocks_are_clusters {
            grid = combined(grid, cluster, u32::saturating_mul);
        }
        for (name, shape, most) in [
            ("grid", grid, MOST_GRID),
            ("block", block, MOST_BLOCK),
            ("cluster", cluster, MOST_GRID),
        ] {
            if combined(shape, most, |size, most| (1..=most).contains(&size).into()) != SINGLE {
                return Err(format!(
                    "the {name} is {}, but its sizes must lie between 1 and {}",
                    shown(shape),
                    shown(most)
                ));
            }
        }
        let most_threads = bounds.max_threads.map_or(MOST_THREADS, volume).min(MOST_THREADS);
        let most_blocks = bounds
            .max_cluster_blocks
            .map_or(MOST_CLUSTER_BLOCKS, u64::from)
            .min(MOST_CLUSTER_BLOCKS);
        let has_clusters = self.cluster.or(bounds.cluster_shape).is_some();
        if volume(block) > most_threads {
            Err(format!(
                "a block has {} threads, but the kernel takes at most {most_threads}",
                volume(block)
            ))
        } else if let Some(required) = bounds.required_threads.filter(|&it| it != block) {
            Err(format!(
                "the block is {}, but `.reqntid` requires {}",
                shown(block),
                shown(required)
            ))
        } else if let Some(required) = bounds.cluster_shape.filter(|&it| it != cluster) {
            Err(format!(
                "the cluster is {}, but `.reqnctapercluster` requires {}",
                shown(cluster),
                shown(required)
            ))
        } else if bounds.explicit_cluster && !has_clusters {
            Err("the kernel says `.explicitcluster`, so the launch must give a cluster's shape"
                .into())
        } else if cluster != SINGLE && gpu.number < 90 {
            Err(format!("`{gpu}` has no clusters"))
        } else if volume(cluster) > most_blocks {
            Err(format!(
                "a cluster has {} blocks, but the kernel takes at most {most_blocks}",
                volume(cluster)
            ))
        } else if combined(grid, cluster, |blocks, size| blocks % size) != Dim3::new(0, 0, 0) {
            Err(format!(
                "the grid {} is no multiple of the cluster {}",
                shown(grid),
                shown(cluster)
            ))
        } else if self.threads == Some(0) {
            Err("a run needs at least one thread of the host".into())
        } else {
            Ok(Shape { grid, block, cluster, has_clusters })
        }
    }
}

fn combined(a: Dim3, b: Dim3, combine: impl Fn(u32, u32) -> u32) -> Dim3 {
    Dim3::new(combine(a.x, b.x), combine(a.y, b.y), combine(a.z, b.z))
}

fn volume(Dim3 { x, y, z }: Dim3) -> u64 {
    (u64::from(x) * u64::from(y)).saturating_mul(z.into())
}

/// Returns the position with a number in a shape, where x counts fastest.
pub(crate) fn position_in(shape: Dim3, number: u64) -> Dim3 {
    let (width, height) = (u64::from(shape.x), u64::from(shape.y));
    Dim3::new(
        (number % width) as u32,
        (number / width % height) as u32,
        (number / width / height) as u32,
    )
}

/// The shape of a launch that a GPU would take.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub grid: Dim3,
    pub block: Dim3,
    pub cluster: Dim3,
    pub has_clusters: bool,
}

impl Shape {
    pub fn block_threads(&self) -> usize {
        volume(self.block) as usize
    }

    pub fn cluster_blocks(&self) -> usize {
        volume(self.cluster) as usize
    }

    /// Returns the shape of the grid in clusters.
    pub fn clusters(&self) -> Dim3 {
        combined(self.grid, self.cluster, |blocks, size| blocks / size)
    }

    pub fn cluster_count(&self) -> u64 {
        volume(self.clusters())
    }

    /// Returns the `%ctaid` of the block with a rank in the cluster with a number.
    pub fn block_position(&self, cluster: u64, rank: usize) -> Dim3 {
        let first =
            combined(position_in(self.clusters(), cluster), self.cluster, u32::wrapping_mul);
        combined(first, position_in(self.cluster, rank as u64), u32::wrapping_add)
    }
}
