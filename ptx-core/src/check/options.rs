//! What a check is asked to do.

use super::levels::LintLevels;
use crate::base::diagnostic::Code;
use crate::base::error::PtxParseError;
use crate::instruction::scope::Scope;
use crate::vocabulary::cuda::CudaVersion;
use crate::vocabulary::target::{Architecture, ArchitectureKind, Version};

/// The GPU and the CUDA release that a module must load on, and what else a check does.
///
/// The default names no GPU, and reports only what no GPU could load.
///
/// ```
/// use ptx_core::check::CheckOptions;
/// use ptx_core::{Code, Module, UntypedInstruction};
///
/// let text = ".version 8.8 .target sm_90 .entry k { }";
/// let machine = CheckOptions::default().with_arch("sm_86".parse()?).with_cuda("12.4".parse()?);
/// let found = Module::<UntypedInstruction>::check_text_with(text, &machine);
/// assert_eq!([found[0].code, found[1].code], [Code::VersionTooNew, Code::WrongGpu]);
/// # Ok::<(), ptx_core::PtxParseError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct CheckOptions {
    pub(crate) arch: Option<Architecture>,
    pub(super) max_version: Option<Version>,
    pub(crate) cuda: Option<CudaVersion>,
    pub(crate) is_relocatable: bool,
    pub(super) has_lints: bool,
    pub(super) levels: LintLevels,
    pub(super) keeps_tree: bool,
    pub(super) is_syntax_only: bool,
    /// Whether, with no GPU named, the module's own target sets the limits. Otherwise the largest GPU does.
    pub(crate) has_own_limits: bool,
}

impl CheckOptions {
    /// Returns options that ask for a text's tree and all its syntax errors, and for nothing else.
    pub fn syntax_only() -> Self {
        Self { keeps_tree: true, is_syntax_only: true, ..Self::default() }
    }

    /// Says whether a check of text also returns the tree, which takes more time and memory.
    pub const fn with_tree(mut self, keeps_tree: bool) -> Self {
        self.keeps_tree = keeps_tree;
        self
    }

    /// Also reports what `ptxas -arch=ARCH` would refuse, code generation included.
    pub const fn with_arch(mut self, arch: Architecture) -> Self {
        self.arch = Some(arch);
        self
    }

    /// Refuses a module whose `.version` is newer than `version`.
    pub const fn with_max_version(mut self, version: Version) -> Self {
        self.max_version = Some(version);
        self
    }

    /// Checks against one release of CUDA: its newest PTX, its GPUs and its limits.
    pub const fn with_cuda(mut self, cuda: CudaVersion) -> Self {
        self.cuda = Some(cuda);
        self
    }

    /// Says whether the module will be linked with others, as after `ptxas -c`.
    ///
    /// If not, and no GPU is named, only what fails either way is an error.
    pub const fn with_relocatable(mut self, is_relocatable: bool) -> Self {
        self.is_relocatable = is_relocatable;
        self
    }

    /// Says whether to run the lints, which warn of code that assembles and is probably wrong.
    ///
    /// They run only on a module that has no error. Those for hazards need the feature `hazards`.
    pub const fn with_lints(mut self, has_lints: bool) -> Self {
        self.has_lints = has_lints;
        self
    }

    /// Drops the warnings that `levels` allows, and makes errors of those that it denies.
    pub const fn with_levels(mut self, levels: LintLevels) -> Self {
        self.levels = levels;
        self
    }

    /// Whether any lint is asked for.
    pub(super) fn runs_lints(&self) -> bool {
        !self.is_syntax_only && (self.has_lints || self.levels.turns_a_lint_on())
    }

    /// The named GPU, by the name that the release of CUDA has for it.
    pub(super) fn gpu(&self) -> Option<Architecture> {
        self.arch.map(|gpu| self.cuda.map_or(gpu.renamed(), |cuda| cuda.name_of(gpu)))
    }

    /// Whether the module is known to be assembled with nothing else to link.
    pub(super) fn is_whole_program(&self) -> bool {
        self.arch.is_some() && !self.is_relocatable
    }

    /// The most static shared memory of a kernel on `gpu`. Before CUDA 13, an `a` or `f` target had no more.
    pub(super) fn static_shared_bytes(&self, mut gpu: Architecture) -> u64 {
        if self.cuda.is_some_and(|cuda| cuda.major < 13) {
            gpu.kind = ArchitectureKind::Baseline;
        }
        gpu.static_shared_bytes()
    }

    /// Whether the machine still compiles 32-bit code, if it is for `target`.
    pub(super) fn has_narrow_addresses(&self, target: Architecture) -> bool {
        self.cuda.is_some_and(|cuda| cuda < CudaVersion::new(12, 1))
            && self.arch.unwrap_or(target).number < 90
    }
}

/// Parses the name of a GPU, such as `sm_90`, which PTX or the `Isa` in scope must know.
pub fn parse_gpu(name: &str) -> Result<Architecture, PtxParseError> {
    let expected = "an architecture that PTX has, such as `sm_90`";
    let known =
        Architecture::from_name(name).filter(|&gpu| Scope::current().first_version(gpu).is_some());
    known.ok_or_else(|| PtxParseError::invalid_text(Code::UnknownTarget, name, expected))
}

/// Parses a version for [`CheckOptions::with_max_version`], and refuses one so high that it must be CUDA's.
pub fn parse_max_version(text: &str) -> Result<Version, PtxParseError> {
    let expected = "a version of PTX, such as `8.4`";
    let error = PtxParseError::invalid_text(Code::UnknownVersion, text, expected);
    match text.parse::<Version>() {
        Ok(version) if version.major <= Version::LATEST.major + 1 => Ok(version),
        Ok(_) => Err(error.with_help("for a version of CUDA, use the option `cuda`")),
        Err(_) => Err(error),
    }
}
