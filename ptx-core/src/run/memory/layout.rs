//! Variables one after another, with gaps in which a stray access is noticed.

use crate::lex::name::Name;

/// A variable and its place.
#[derive(Clone, Debug)]
pub(crate) struct Placed {
    pub name: Name,
    pub offset: u32,
    pub size: u32,
}

/// The variables of one state space, by rising offset.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    pub variables: Vec<Placed>,
    /// The offset of the first free byte.
    pub end: u32,
}

/// No layout passes this size, so that offsets stay within their range of 32-bit addresses.
const MOST_BYTES: u64 = 1 << 28;

/// A GPU starts each space at an aligned address, on which much working code relies.
const LEAST_ALIGNMENT: u32 = 16;

impl Layout {
    /// Adds a variable with `gap` free bytes after it, and returns its offset if there is room.
    pub fn place(&mut self, name: Name, size: u64, alignment: u32, gap: u32) -> Option<u32> {
        let offset = self.end.checked_next_multiple_of(alignment.max(LEAST_ALIGNMENT))?;
        let end =
            size.checked_add(u64::from(offset) + u64::from(gap)).filter(|&it| it < MOST_BYTES)?;
        self.variables.push(Placed { name, offset, size: size as u32 });
        self.end = (end as u32).next_multiple_of(4);
        Some(offset)
    }

    /// Returns the position of the variable that holds an offset, or else of the nearest one.
    #[inline]
    pub fn nearest(&self, offset: u32) -> Option<usize> {
        // A processor predicts the branches of a short scan, but must wait for a binary search.
        let holds = |variable: &Placed| offset.wrapping_sub(variable.offset) < variable.size;
        if let Some(index) = self.variables.iter().take(8).position(holds) {
            return Some(index);
        }
        let next = self.variables.partition_point(|variable| variable.offset <= offset);
        let Some(index) = next.checked_sub(1) else { return self.variables.first().map(|_| 0) };
        let past_end =
            offset.saturating_sub(self.variables[index].offset + self.variables[index].size);
        let is_nearer = self.variables.get(next).is_some_and(|it| it.offset - offset < past_end);
        Some(if is_nearer { next } else { index })
    }
}
