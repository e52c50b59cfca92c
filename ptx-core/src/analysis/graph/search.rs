//! Depth-first search, on which dominators, loops and the solver's order are built.

use crate::analysis::grouped::Grouped;

/// Stands for no node.
pub(in crate::analysis) const NONE: u32 = u32::MAX;

/// The result of a depth-first search. A node's *number* is its position in preorder.
pub(in crate::analysis) struct DepthFirst {
    /// The nodes that the search reached, by number.
    pub preorder: Vec<u32>,
    pub postorder: Vec<u32>,
    /// The number of each node, or [`NONE`] if the search did not reach it.
    pub number: Vec<u32>,
    /// By number: the number of the node's parent, which for the root is [`NONE`].
    pub parent: Vec<u32>,
    /// By number: the first number after those of the node's descendants.
    pub end: Vec<u32>,
}

impl DepthFirst {
    /// Searches a graph of `count` nodes from `root`. It keeps its own stack, so depth costs no recursion.
    pub fn new<S: Iterator<Item = u32>>(
        count: u32,
        root: u32,
        successors: impl Fn(u32) -> S,
    ) -> Self {
        let list = || Vec::with_capacity(count as usize);
        let number = vec![NONE; count as usize];
        let mut search =
            Self { preorder: list(), postorder: list(), number, parent: list(), end: list() };
        let mut stack = vec![(search.enter(root, NONE), successors(root))];
        while let Some((number, rest)) = stack.last_mut() {
            let number = *number;
            if let Some(next) = rest.find(|&next| search.number[next as usize] == NONE) {
                stack.push((search.enter(next, number), successors(next)));
            } else {
                search.postorder.push(search.preorder[number as usize]);
                search.end[number as usize] = search.preorder.len() as u32;
                stack.pop();
            }
        }
        search
    }

    /// Searches a graph that has a list of successors for each node.
    pub fn of_lists(count: u32, root: u32, successors: &Grouped<u32>) -> Self {
        Self::new(count, root, |node| successors.get(node).iter().copied())
    }

    fn enter(&mut self, node: u32, parent: u32) -> u32 {
        let number = self.preorder.len() as u32;
        self.number[node as usize] = number;
        self.preorder.push(node);
        self.parent.push(parent);
        self.end.push(NONE);
        number
    }

    /// Returns the number of a node that the search reached.
    #[inline]
    pub fn number_of(&self, node: u32) -> Option<u32> {
        self.number.get(node as usize).copied().filter(|&number| number != NONE)
    }

    /// Returns whether the node numbered `ancestor` is the one numbered `number`, or above it.
    #[inline]
    pub fn is_ancestor(&self, ancestor: u32, number: u32) -> bool {
        (ancestor..self.end[ancestor as usize]).contains(&number)
    }
}
