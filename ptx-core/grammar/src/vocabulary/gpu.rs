//! Which targets a GPU takes, and how much room it gives them.

use super::releases::ARCHITECTURES;
use super::target::{Architecture, ArchitectureKind};

impl Architecture {
    /// Returns every architecture that `ptxas` knows, by rising number.
    pub fn known() -> impl DoubleEndedIterator<Item = Self> + Clone {
        ARCHITECTURES.iter().map(|&(architecture, _)| architecture)
    }

    /// Returns whether `ptxas`, with this architecture as its `-arch`, takes a module for `target`.
    ///
    /// A plain target fits its own number and any higher one, an `f` target only those in its
    /// family, and an `a` target only itself.
    ///
    /// ```
    /// # use ptx_grammar::vocabulary::target::Architecture;
    /// let sm = |name| Architecture::from_name(name).unwrap();
    /// assert!(sm("sm_103").accepts(sm("sm_100f")));
    /// assert!(!sm("sm_120").accepts(sm("sm_100f")));
    /// assert!(!sm("sm_90").accepts(sm("sm_90a")));
    /// ```
    pub fn accepts(self, target: Self) -> bool {
        match target.kind {
            ArchitectureKind::Specific => self.supports(target),
            _ => Self::new(self.number, ArchitectureKind::Specific).supports(target),
        }
    }

    /// Returns whether the driver loads a module for `target` on the GPU with this number.
    ///
    /// Unlike [`accepts`](Self::accepts), this ignores the GPU's letter: `sm_90` runs `sm_90a`.
    pub fn can_run(self, target: Self) -> bool {
        Self::new(self.renamed().number, ArchitectureKind::Specific).supports(target)
    }

    /// Returns the name that this architecture has today: CUDA 13 renamed `sm_101` to `sm_110`.
    pub const fn renamed(self) -> Self {
        Self::new(if self.number == 101 { 110 } else { self.number }, self.kind)
    }

    /// Returns the known GPUs that [can run](Self::can_run) a module for this target, by rising number.
    pub fn gpus(self) -> impl Iterator<Item = Self> {
        let plain = Self::known().filter(|gpu| gpu.kind == ArchitectureKind::Baseline);
        plain.filter(move |gpu| Self::new(gpu.number, ArchitectureKind::Specific).supports(self))
    }

    /// Returns the most static shared memory that `ptxas` gives a kernel with this `-arch`, in bytes.
    pub fn static_shared_bytes(self) -> u64 {
        match (self.kind, self.number) {
            (ArchitectureKind::Specific, ..120) => 232_448,
            (ArchitectureKind::Specific, _) => 101_376,
            _ => 49_152,
        }
    }
}
