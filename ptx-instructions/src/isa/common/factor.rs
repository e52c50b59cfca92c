//! The matrices A and B of an asynchronous product, with a record of their uninitialised lines.

use super::sparse::stored_columns;
use crate::run::define::*;

/// The codes of a factor's elements: A row by row, or B with its columns side by side.
pub(crate) struct Factor {
    pub codes: Vec<u32>,
    /// For each line, whether it has a value that nothing wrote.
    pub unwritten: Vec<bool>,
    /// The elements in a line.
    pub depth: usize,
    /// The distances in `codes` between two lines, and between two elements of one.
    pub strides: (usize, usize),
}

impl Factor {
    pub fn of_rows(lines: usize, depth: usize) -> Self {
        Self {
            codes: vec![0; lines * depth],
            unwritten: vec![false; lines],
            depth,
            strides: (depth, 1),
        }
    }

    pub fn of_columns(lines: usize, depth: usize) -> Self {
        Self { strides: (1, lines), ..Self::of_rows(lines, depth) }
    }

    pub fn clear_line(&mut self, line: usize) {
        (0..self.depth).for_each(|at| self.codes[line * self.strides.0 + at * self.strides.1] = 0);
        self.unwritten[line] = false;
    }
}

/// Returns the column of each element that a sparse A stores, given the metadata of each row.
pub(crate) fn sparse_columns(
    metadata: &[u64],
    a: &Factor,
    room: u32,
    lane: usize,
) -> Outcome<Vec<u8>> {
    let mut columns = vec![0; a.codes.len()];
    for (row, columns) in
        columns.chunks_mut(a.depth).enumerate().filter(|(row, _)| !a.unwritten[*row])
    {
        stored_columns(metadata[row], room, false, columns).map_err(|field| {
            Halt::fault(
                Code::OperandRange,
                lane,
                format!("the metadata of a sparse matrix has the undefined field {field:#06b}"),
            )
        })?;
    }
    Ok(columns)
}

/// Returns the unwritten bits of each element of D, given those of C. Either is empty if there are none.
pub(crate) fn unwritten_sums(rows: &[bool], columns: &[bool], c: &[u32]) -> Vec<u32> {
    if c.is_empty() && !rows.contains(&true) && !columns.contains(&true) {
        return Vec::new();
    }
    let has_unwritten_factor =
        rows.iter().flat_map(|&row| columns.iter().map(move |&column| row || column));
    let c = c.iter().chain(std::iter::repeat(&0));
    has_unwritten_factor
        .zip(c)
        .map(|(factor, &c)| if factor || c != 0 { u32::MAX } else { 0 })
        .collect()
}
