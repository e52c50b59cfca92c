//! Find what `ptxas` would refuse.
//!
//! [`Module::check_with`] takes a tree. [`Module::check_text_with`] takes text, so it can point at
//! the very word, and needs no tree.
//!
//! ```
//! use ptx_core::{Code, Module, UntypedInstruction};
//!
//! let text = ".version 8.0 .target sm_80 .global .u32 a, a;";
//! assert_eq!(Module::<UntypedInstruction>::parse_and_check(text)[0].code, Code::DuplicateName);
//! ```

pub(crate) mod allowances;
mod context;
pub(crate) mod diagnosed;
mod engine;
pub(crate) mod findings;
pub(crate) mod fragment;
mod gates;
pub(crate) mod levels;
mod lint;
mod names;
pub(crate) mod options;
pub(crate) mod requirements;
mod rules;

pub use crate::syntax::parse::partial::PartialModule;
pub use diagnosed::Diagnosed;
pub use fragment::Fragment;
pub use fragment::mapped::MappedText;
pub use fragment::options::FragmentOptions;
pub use levels::{LevelError, LintLevels};
pub use options::{CheckOptions, parse_gpu, parse_max_version};
pub use requirements::{Demand, Requirements};

use crate::base::diagnostic::Diagnostic;
use crate::instruction::set::InstructionSet;
use crate::tree::module::Module;

impl<I: InstructionSet> Module<I> {
    /// Finds what `ptxas` would refuse in this module, which may be parsed or built by hand.
    ///
    /// The module is valid if no diagnostic [is an error](Diagnostic::is_error). Without the text,
    /// a span covers a whole statement.
    pub fn check_with(&self, options: &CheckOptions) -> Vec<Diagnostic> {
        engine::check_tree(self, options)
    }

    /// Reports a text's syntax errors together with what [`check_with`](Self::check_with) finds in
    /// the rest. Spans point at the very modifier or operand.
    pub fn check_text_with(text: impl AsRef<[u8]>, options: &CheckOptions) -> Diagnosed<I> {
        engine::text::check(text.as_ref(), options)
    }

    /// Checks this module with the default options, which find what no GPU could load.
    pub fn check(&self) -> Vec<Diagnostic> {
        self.check_with(&CheckOptions::default())
    }

    /// Checks a text with the default options, and keeps its tree.
    pub fn parse_and_check(text: impl AsRef<[u8]>) -> Diagnosed<I> {
        Self::check_text_with(text, &CheckOptions::default().with_tree(true))
    }

    /// Returns the lowest version and the targets that can take this module, whatever its header says.
    pub fn requirements(&self) -> Requirements {
        engine::requirements(self)
    }
}
