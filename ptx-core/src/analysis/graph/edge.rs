//! The ids of basic blocks, and the edges between them.

use std::fmt;

use crate::symbols::resolved::ids::RegisterId;

/// The id of a basic block in one graph. Blocks are numbered as they are written, and show as `bb0`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockId(pub(crate) u32);

impl BlockId {
    /// The block at which a function starts. It has predecessors if a loop starts there too.
    pub const ENTRY: Self = Self(0);

    /// Returns the number of the block, from 0, for use in a side table.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for BlockId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "bb{}", self.0)
    }
}

impl fmt::Debug for BlockId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// One way in which control leaves a basic block. Two edges can join the same blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Edge {
    /// The block that control leaves.
    pub from: BlockId,
    /// The block that control enters, or `None` if it leaves the function.
    pub to: Option<BlockId>,
    /// How control gets there.
    pub kind: EdgeKind,
    /// What the guard of the block's terminator must be for control to go this way.
    pub condition: Option<Condition>,
}

/// How control passes along an [`Edge`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EdgeKind {
    /// On to the next block in the text.
    FallThrough,
    /// By a branch to a label.
    Branch,
    /// By an indexed branch, to the label at this position of its `.branchtargets` list.
    Case(u32),
    /// By a return, which in a kernel ends the thread.
    Return,
    /// By an instruction that ends the thread.
    Exit,
    /// By an instruction that aborts the kernel.
    Trap,
    /// By a call of a `.noreturn` function.
    NoReturn,
    /// Past the closing brace of the body, which acts as a return.
    End,
    /// Possibly, by one of the [assumed instructions](crate::symbols::ResolvedFunction::assumed_instructions).
    Assumed,
}

impl EdgeKind {
    /// Returns whether the edge is that of a `trap` or a `.noreturn` call.
    #[cfg(feature = "check")]
    pub(crate) fn aborts(self) -> bool {
        matches!(self, Self::Trap | Self::NoReturn)
    }

    /// Returns the kind in lowercase words, such as `fall-through`. Every case is `case`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::FallThrough => "fall-through",
            Self::Branch => "branch",
            Self::Case(_) => "case",
            Self::Return => "return",
            Self::Exit => "exit",
            Self::Trap => "trap",
            Self::NoReturn => "noreturn",
            Self::End => "end",
            Self::Assumed => "assumed",
        }
    }
}

impl Edge {
    /// Returns whether the edge may lead back to the function's caller, which then reads its results.
    pub fn returns(&self) -> bool {
        self.to.is_none()
            && matches!(self.kind, EdgeKind::Return | EdgeKind::End | EdgeKind::Assumed)
    }
}

/// The value that a predicate has on an [`Edge`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Condition {
    /// The predicate, or `None` if it is no register of the function, as when it is not declared.
    pub predicate: Option<RegisterId>,
    /// The value of the predicate before the terminator runs.
    pub value: bool,
}
