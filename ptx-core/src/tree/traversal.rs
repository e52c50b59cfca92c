//! The one walk through nested statements. It keeps its own stack, so depth costs no recursion.

use std::slice::{Iter, IterMut};

use super::statement::{Block, Statement};

/// One event of a [`Traversal`].
pub(crate) enum Step<S: StatementRef> {
    /// A statement that is not a block.
    Statement(S),
    /// A nested block begins.
    Enter(S::Opened),
    /// The innermost open block ends. The last step leaves the block that the walk began in.
    Leave,
}

/// A shared or mutable reference to a statement.
pub(crate) trait StatementRef: Sized {
    /// What a walk can hand out of a block while it is borrowing the block's statements.
    type Opened;
    type Statements: Iterator<Item = Self>;

    /// Splits a block, and gives any other statement back.
    fn open(self) -> Result<(Self::Opened, Self::Statements), Self>;
}

impl<'a, I> StatementRef for &'a Statement<I> {
    type Opened = Self;
    type Statements = Iter<'a, Statement<I>>;

    #[inline]
    fn open(self) -> Result<(Self, Self::Statements), Self> {
        match self {
            Statement::Block(block) => Ok((self, block.statements.iter())),
            other => Err(other),
        }
    }
}

impl<'a, I> StatementRef for &'a mut Statement<I> {
    type Opened = ();
    type Statements = IterMut<'a, Statement<I>>;

    #[inline]
    fn open(self) -> Result<((), Self::Statements), Self> {
        match self {
            Statement::Block(block) => Ok(((), block.statements.iter_mut())),
            other => Err(other),
        }
    }
}

/// The statements of a block and of the blocks inside it, in the order written.
pub(crate) struct Traversal<S: StatementRef> {
    /// The rest of the innermost open block. Nothing once the walk is over.
    innermost: Option<S::Statements>,
    outer: Vec<S::Statements>,
}

impl<S: StatementRef> Traversal<S> {
    /// A walk that is already over.
    pub(crate) fn finished() -> Self {
        Self { innermost: None, outer: Vec::new() }
    }

    /// How many blocks are open, the outermost included.
    #[inline]
    pub(crate) fn depth(&self) -> usize {
        self.outer.len() + usize::from(self.innermost.is_some())
    }

    /// The statements that are not blocks.
    pub(crate) fn leaves(self) -> impl Iterator<Item = S> {
        self.filter_map(|step| match step {
            Step::Statement(statement) => Some(statement),
            Step::Enter(_) | Step::Leave => None,
        })
    }
}

impl<'a, I> Traversal<&'a Statement<I>> {
    /// A walk over some statements, as if they were a block.
    pub(crate) fn over(statements: &'a [Statement<I>]) -> Self {
        Self { innermost: Some(statements.iter()), outer: Vec::new() }
    }

    /// The statements that remain in the innermost open block, if there is one.
    #[inline]
    pub(crate) fn rest_of_block(&self) -> Option<&'a [Statement<I>]> {
        self.innermost.as_ref().map(Iter::as_slice)
    }
}

impl<S: StatementRef> Iterator for Traversal<S> {
    type Item = Step<S>;

    #[inline]
    fn next(&mut self) -> Option<Step<S>> {
        Some(match self.innermost.as_mut()?.next().map(S::open) {
            Some(Err(statement)) => Step::Statement(statement),
            Some(Ok((block, inside))) => {
                self.outer.extend(self.innermost.replace(inside));
                Step::Enter(block)
            }
            None => {
                self.innermost = self.outer.pop();
                Step::Leave
            }
        })
    }
}

impl<I> Block<I> {
    pub(crate) fn traverse(&self) -> Traversal<&Statement<I>> {
        Traversal::over(&self.statements)
    }

    pub(crate) fn traverse_mut(&mut self) -> Traversal<&mut Statement<I>> {
        Traversal { innermost: Some(self.statements.iter_mut()), outer: Vec::new() }
    }
}
