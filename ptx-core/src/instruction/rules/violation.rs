/// What a family's `check` function finds wrong with an instruction.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Violation {
    pub(crate) culprit: String,
    pub(crate) message: String,
}

impl Violation {
    /// A mistake in `culprit`, which is a modifier such as `.sat` or an operand's name in the manual.
    pub fn new(culprit: impl Into<String>, message: impl Into<String>) -> Self {
        Self { culprit: culprit.into(), message: message.into() }
    }
}
