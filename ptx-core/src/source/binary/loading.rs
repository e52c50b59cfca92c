//! Which entry of each fat binary the driver takes for a GPU.

use foldhash::HashSet;

use super::contents::{Contents, Entry, EntryKind, FatBinary};
use super::layout::Placement;
use crate::check::options::CheckOptions;
use crate::vocabulary::cuda::CudaVersion;
use crate::vocabulary::target::{Architecture, ArchitectureKind, Version};

/// The GPUs of Tegra chips, which share machine code with no other GPU.
const TEGRA: [u32; 6] = [32, 53, 62, 72, 87, 101];

/// What a GPU gets from one fat binary.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Load<'a> {
    /// The fat binary.
    pub fat_binary: &'a FatBinary,
    /// The newest cubin that fits, or else PTX or Tile IR to compile. With none, a launch of its
    /// kernels fails with "no kernel image is available".
    pub entry: Option<&'a Entry>,
    /// Whether this GPU does not need it, because other fat binaries of the file have the same code.
    pub is_spare: bool,
}

impl Contents {
    /// Returns what `gpu` gets from each fat binary, with the driver of `cuda` or else the newest.
    ///
    /// A letter after the number of `gpu` is ignored, since it is no property of a device.
    pub fn loads(&self, gpu: Architecture, cuda: Option<CudaVersion>) -> Vec<Load<'_>> {
        let relocatable =
            self.fat_binaries.iter().filter(|it| it.placement == Placement::Relocatable);
        let linkable = relocatable.flat_map(|it| &it.entries).map(|entry| entry.architecture);
        let linkable = HashSet::from_iter(linkable);
        // `nvcc -rdc` links relocatable code to cubins. Where none fits, the driver links it anew.
        let is_linked = |fat: &FatBinary| {
            let is_output =
                |it: &Entry| it.kind == EntryKind::Cubin && linkable.contains(&it.architecture);
            fat.placement == Placement::Registered && fat.entries.iter().all(is_output)
        };
        let loads = Vec::from_iter(self.fat_binaries.iter().map(|fat_binary| Load {
            fat_binary,
            entry: fat_binary.entry(gpu, cuda),
            is_spare: false,
        }));
        let served = || loads.iter().filter(|it| it.entry.is_some()).map(|it| it.fat_binary);
        let has_linked = served().any(is_linked);
        // A program that loads its own fat binaries often has one for each GPU.
        let has_data = served().any(|fat| fat.placement == Placement::Data);
        let is_spare = |fat: &FatBinary, has_nothing: bool| match fat.placement {
            Placement::Relocatable => has_linked,
            Placement::Registered => has_nothing && is_linked(fat),
            Placement::Data => has_nothing && has_data,
        };
        loads
            .iter()
            .map(|&it| Load { is_spare: is_spare(it.fat_binary, it.entry.is_none()), ..it })
            .collect()
    }
}

impl FatBinary {
    /// Returns the PTX that the driver would compile for `gpu`, whether or not a cubin fits too.
    ///
    /// That is the module with the newest target that `gpu` can run. There are several only if they
    /// have the same target.
    pub fn modules_for(&self, gpu: Architecture) -> impl Iterator<Item = &Entry> {
        let targets = self.of_kind(EntryKind::Ptx).map(|module| module.architecture);
        let newest = targets.filter(|&target| gpu.can_run(target)).max();
        self.of_kind(EntryKind::Ptx).filter(move |module| Some(module.architecture) == newest)
    }

    pub(super) fn entry(&self, gpu: Architecture, cuda: Option<CudaVersion>) -> Option<&Entry> {
        let cubins = self.of_kind(EntryKind::Cubin).filter(|cubin| {
            runs_machine_code(gpu, cubin.architecture)
                && cuda.is_none_or(|it| reads(it, gpu, cubin))
        });
        let tiles = self.of_kind(EntryKind::TileIr).filter(|it| gpu.can_run(it.architecture));
        (cubins.max_by_key(|cubin| cubin.architecture))
            .or_else(|| self.modules_for(gpu).next())
            .or_else(|| tiles.max_by_key(|tile| tile.architecture))
    }

    fn of_kind(&self, kind: EntryKind) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.kind == kind)
    }
}

impl CheckOptions {
    /// Adapts these options to a library's module that was compiled for `target`.
    ///
    /// The driver compiles such a module for the GPU that it finds, so an `sm_90` accepts one for `sm_90a`.
    pub fn for_entry(mut self, target: Architecture, is_relocatable: bool) -> Self {
        self.is_relocatable |= is_relocatable;
        self.cuda = self.cuda.map(CudaVersion::as_driver);
        if self.arch.is_some_and(|gpu| gpu.can_run(target) && !gpu.accepts(target)) {
            self.arch = Some(target);
        }
        self
    }
}

/// Machine code runs on the later GPUs of its major version, unless it is for one GPU alone.
fn runs_machine_code(gpu: Architecture, code: Architecture) -> bool {
    let is_exclusive = code.kind == ArchitectureKind::Specific
        || TEGRA.contains(&gpu.number)
        || TEGRA.contains(&code.number);
    match is_exclusive {
        true => gpu.can_run(Architecture::new(code.number, ArchitectureKind::Specific)),
        false => gpu.number / 10 == code.number / 10 && gpu.number >= code.number,
    }
}

/// A driver reads the cubins of later toolkits too, up to the next major release.
fn reads(driver: CudaVersion, gpu: Architecture, cubin: &Entry) -> bool {
    // CUDA 12 writes this version of the format only from `sm_100` on.
    let is_of_cuda_13 = cubin.version == Version::new(1, 8) && cubin.architecture.number < 100;
    let knows_gpu = driver.ptx_version().is_none_or(|newest| {
        cubin.architecture.first_version().is_none_or(|first| first <= newest)
    });
    knows_gpu && driver.as_driver().dropped(gpu).is_none() && (driver.major >= 13 || !is_of_cuda_13)
}
