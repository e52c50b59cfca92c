//! What the caller says of a source file.

use std::path::Path;

use crate::base::diagnostic::Code;
use crate::base::encoding::{decode, without_byte_order_mark};
use crate::check::levels::LintLevels;
use crate::vocabulary::cuda::CudaVersion;
use crate::vocabulary::target::Architecture;

/// A language whose inline assembly can be checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SourceLanguage {
    /// C, C++ or CUDA C++, with `asm` statements.
    Cpp,
    /// Rust, with the `asm!` macro.
    Rust,
}

impl SourceLanguage {
    /// Returns the language that a file's extension stands for, in upper or lower case.
    pub fn from_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "cu" | "cuh" | "c" | "cc" | "cpp" | "cxx" | "c++" | "cppm" | "ixx" | "h" | "hh"
            | "hpp" | "hxx" | "h++" | "inl" | "inc" | "ipp" | "tpp" | "tcc" | "impl" => {
                Some(Self::Cpp)
            }
            "rs" => Some(Self::Rust),
            _ => None,
        }
    }

    /// Returns the language of a file with no extension, such as a header of the C++ library, if
    /// it starts as only a source file does.
    pub fn from_start(text: &[u8]) -> Option<Self> {
        let text = decode(text);
        let text = without_byte_order_mark(&text).trim_ascii_start();
        let starts = ["//", "/*", "#pragma", "#if", "#include", "#define"];
        starts.iter().any(|start| text.starts_with(start.as_bytes())).then_some(Self::Cpp)
    }
}

/// The language of a source file, the GPU and toolkit that it is compiled for, and the lints to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct SourceOptions {
    pub(super) language: SourceLanguage,
    pub(super) target: Option<Architecture>,
    pub(super) cuda: Option<CudaVersion>,
    has_lints: bool,
    pub(super) levels: LintLevels,
}

impl SourceOptions {
    /// Returns options with no target, so that only what is wrong on every GPU is an error.
    pub const fn new(language: SourceLanguage) -> Self {
        Self { language, target: None, cuda: None, has_lints: false, levels: LintLevels::new() }
    }

    /// Checks for `target` each statement that a build for it is sure to compile.
    pub const fn with_target(mut self, target: Architecture) -> Self {
        self.target = Some(target);
        self
    }

    /// Checks for the release `cuda` each statement that it is sure to compile.
    pub const fn with_cuda(mut self, cuda: CudaVersion) -> Self {
        self.cuda = Some(cuda);
        self
    }

    /// Says whether to also run the lints that are off by default, since working code often trips them.
    pub const fn with_lints(mut self, has_lints: bool) -> Self {
        self.has_lints = has_lints;
        self
    }

    /// Drops the warnings that `levels` allows, and makes errors of those that it denies.
    pub const fn with_levels(mut self, levels: LintLevels) -> Self {
        self.levels = levels;
        self
    }

    /// Whether to run a lint that is off by default.
    pub(super) fn asks_for(self, lint: Code) -> bool {
        self.has_lints || self.levels.turns_on(lint)
    }

    /// Says so if the release cannot compile for the target.
    pub(super) fn conflict(self) -> Option<String> {
        let (gpu, cuda) = self.target.zip(self.cuda)?;
        let is_too_new = CudaVersion::first_for(gpu.first_version()?)? > cuda;
        (is_too_new || cuda.dropped(gpu).is_some())
            .then(|| format!("CUDA {cuda} cannot compile for `{gpu}`"))
    }
}
