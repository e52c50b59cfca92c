//! Which entry of a fat binary the driver takes for a GPU.

use super::contents::{Entry, EntryKind, FatBinary};
use crate::check::options::CheckOptions;
use crate::vocabulary::target::{Architecture, ArchitectureKind};

/// The GPUs of Tegra chips, which share machine code with no other GPU.
const TEGRA: [u32; 6] = [32, 53, 62, 72, 87, 101];

impl FatBinary {
    /// Returns the entry that `gpu` runs: the newest cubin that fits, or else PTX to compile.
    ///
    /// With `None`, a launch fails with "no kernel image is available". A letter after the number
    /// of `gpu` is ignored, since it is no property of a device.
    pub fn entry_for(&self, gpu: Architecture) -> Option<&Entry> {
        let cubins = self.of_kind(EntryKind::Cubin);
        let fitting = cubins.filter(|cubin| runs_machine_code(gpu, cubin.architecture));
        fitting.max_by_key(|cubin| cubin.architecture).or_else(|| self.modules_for(gpu).next())
    }

    /// Returns the PTX that the driver would compile for `gpu`, whether or not a cubin fits too.
    ///
    /// That is the module with the newest target that `gpu` can run. There are several only if they
    /// have the same target.
    pub fn modules_for(&self, gpu: Architecture) -> impl Iterator<Item = &Entry> {
        let targets = self.of_kind(EntryKind::Ptx).map(|module| module.architecture);
        let newest = targets.filter(|&target| gpu.can_run(target)).max();
        self.of_kind(EntryKind::Ptx).filter(move |module| Some(module.architecture) == newest)
    }

    fn of_kind(&self, kind: EntryKind) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.kind == kind)
    }
}

impl Entry {
    /// Returns `options` as they hold for this module, which the driver compiles.
    ///
    /// A relocatable module is checked as one, and the driver of an `sm_90` compiles a module for
    /// `sm_90a` with that letter.
    pub fn check_options(&self, options: &CheckOptions) -> CheckOptions {
        let mut options = options.clone();
        options.is_relocatable |= self.is_relocatable;
        let target = self.architecture;
        if options.arch.is_some_and(|gpu| gpu.can_run(target) && !gpu.accepts(target)) {
            options.arch = Some(target);
        }
        options
    }
}

/// Machine code runs on the later GPUs of its major version, unless it is for one GPU alone.
fn runs_machine_code(gpu: Architecture, code: Architecture) -> bool {
    let is_exclusive = code.kind == ArchitectureKind::Specific
        || TEGRA.contains(&gpu.number)
        || TEGRA.contains(&code.number);
    match is_exclusive {
        true => gpu.number == code.number,
        false => gpu.number / 10 == code.number / 10 && gpu.number >= code.number,
    }
}
