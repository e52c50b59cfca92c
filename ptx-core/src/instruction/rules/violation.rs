//! The result of a family's `check` function.

/// What a family's `check` function finds wrong with an instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    pub(crate) culprit: String,
    pub(crate) message: String,
}

impl Violation {
    /// Reports a mistake in `culprit`, which is a modifier such as `.sat` or an operand's name in the manual.
    pub fn new(culprit: impl Into<String>, message: impl Into<String>) -> Self {
        Self { culprit: culprit.into(), message: message.into() }
    }
}

impl std::fmt::Display for Violation {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Violation {}
