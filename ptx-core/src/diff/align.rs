//! Matching the lines of two versions of a function, together with their local names.
//!
//! Two lines match if they have one shape, and their names are partners. Each name has at most one
//! partner, so if all lines match, the functions differ in spelling alone. The rest of this file
//! only serves to match as many lines as it can.

use std::hash::Hash;
use std::ops::Range;

use foldhash::HashMap;
use gix_imara_diff::{Algorithm, Diff, InternedInput, Interner};

use super::listing::Line;

/// Stands for the partner of a name that has none yet.
const SINGLE: u32 = u32::MAX;

/// How often the lines that are left over are compared again, with what is known of their names.
const FURTHER_ROUNDS: usize = 2;

/// The index of a line or a name in the old function, and that of one in the new.
type Pair<T> = [T; 2];

pub(super) struct Alignment<'a> {
    lines: Pair<&'a [&'a Line]>,
    /// The lines that match, in order.
    matches: Vec<Pair<usize>>,
    partners: Pair<Vec<u32>>,
}

impl<'a> Alignment<'a> {
    /// Aligns two functions, which have `name_counts` local names.
    pub fn new(lines: Pair<&'a [&'a Line]>, name_counts: Pair<usize>) -> Self {
        let shapes = lines.map(|lines| lines.iter().map(|line| line.shape.as_str()));
        let mut votes = Votes::new(lines, common_subsequence(shapes), name_counts);
        votes.slide_gaps();
        // A line with a changed operand contradicts many others, which each contradict only that line.
        // So the least contradicted candidates go first.
        let mut candidates = votes.candidates.clone();
        candidates.sort_by_cached_key(|&candidate| votes.against(candidate));

        let partners = name_counts.map(|count| vec![SINGLE; count]);
        let mut alignment = Self { lines, matches: Vec::new(), partners };
        alignment.accept(candidates);
        for _ in 0..FURTHER_ROUNDS {
            let candidates = alignment.gaps().flat_map(|gap| alignment.candidates_in(gap));
            alignment.accept(candidates.collect());
        }
        alignment
    }

    /// Returns the lines between the matches, in order.
    pub fn gaps(&self) -> impl Iterator<Item = Pair<Range<usize>>> {
        let lengths = self.lines.map(<[_]>::len);
        let gaps =
            (0..=self.matches.len()).map(move |index| gap_before(&self.matches, index, lengths));
        gaps.filter(|gap| gap.iter().any(|lines| !lines.is_empty()))
    }

    /// Returns each old name that has a partner, with that partner.
    pub fn partners(&self) -> impl Iterator<Item = Pair<usize>> {
        let all = self.partners[0].iter().enumerate();
        all.filter(|&(_, &new)| new != SINGLE).map(|(old, &new)| [old, new as usize])
    }

    /// Accepts each of `candidates` as a match, unless its names contradict those of an earlier one.
    fn accept(&mut self, candidates: Vec<Pair<usize>>) {
        let ([to_new, to_old], mut joined) = (&mut self.partners, Vec::new());
        for candidate in candidates {
            let is_match = names(self.lines, candidate).all(|[old, new]| {
                if to_new[old as usize] == SINGLE && to_old[new as usize] == SINGLE {
                    (to_new[old as usize], to_old[new as usize]) = (new, old);
                    joined.push([old, new]);
                }
                to_new[old as usize] == new
            });
            self.matches.extend(is_match.then_some(candidate));
            for [old, new] in joined.drain(..).filter(|_| !is_match) {
                (to_new[old as usize], to_old[new as usize]) = (SINGLE, SINGLE);
            }
        }
        self.matches.sort_unstable();
    }

    /// Compares the lines of a gap by their shapes and by the names that have partners.
    fn candidates_in(&self, gap: Pair<Range<usize>>) -> Vec<Pair<usize>> {
        if gap.iter().any(Range::is_empty) {
            return Vec::new();
        }
        let keys = [0, 1].map(|side| {
            let as_new = move |&name: &u32| match self.partners[side][name as usize] {
                partner if side == 0 || partner == SINGLE => partner,
                _ => name,
            };
            let lines = self.lines[side][gap[side].clone()].iter();
            lines.map(move |line| (&line.shape, Vec::from_iter(line.locals.iter().map(as_new))))
        });
        let found = common_subsequence(keys).into_iter();
        found.map(|[old, new]| [gap[0].start + old, gap[1].start + new]).collect()
    }
}

fn common_subsequence<T: Eq + Hash>([old, new]: Pair<impl Iterator<Item = T>>) -> Vec<Pair<usize>> {
    let interner = Interner::new(old.size_hint().0);
    let mut input = InternedInput { before: Vec::new(), after: Vec::new(), interner };
    input.update_before(old);
    input.update_after(new);
    let diff = Diff::compute(Algorithm::Myers, &input);
    let old = (0..input.before.len()).filter(|&index| !diff.is_removed(index as u32));
    let new = (0..input.after.len()).filter(|&index| !diff.is_added(index as u32));
    old.zip(new).map(Pair::from).collect()
}

/// Returns the lines between the pair at `index` and the one before it.
fn gap_before(pairs: &[Pair<usize>], index: usize, lengths: Pair<usize>) -> Pair<Range<usize>> {
    [0, 1].map(|side| {
        let start = index.checked_sub(1).map_or(0, |previous| pairs[previous][side] + 1);
        start..pairs.get(index).map_or(lengths[side], |next| next[side])
    })
}

/// Returns the names that stand at the same places in two lines of one shape.
fn names<'a>(
    lines: Pair<&[&'a Line]>,
    [old, new]: Pair<usize>,
) -> impl Iterator<Item = Pair<u32>> + use<'a> {
    lines[0][old].locals.iter().zip(&lines[1][new].locals).map(|(&old, &new)| [old, new])
}

/// Counts, for each old and new name, the candidate pairs of lines that have them at the same place.
struct Votes<'a> {
    lines: Pair<&'a [&'a Line]>,
    candidates: Vec<Pair<usize>>,
    for_pair: HashMap<Pair<u32>, u32>,
    for_name: Pair<Vec<u32>>,
    /// The sum, over all names, of the partners that they are offered beyond the first. 0 if all agree.
    rivals: isize,
}

impl<'a> Votes<'a> {
    fn new(
        lines: Pair<&'a [&'a Line]>,
        candidates: Vec<Pair<usize>>,
        name_counts: Pair<usize>,
    ) -> Self {
        let for_name = name_counts.map(|count| vec![0; count]);
        let mut votes =
            Self { lines, candidates, for_pair: HashMap::default(), for_name, rivals: 0 };
        (0..votes.candidates.len()).for_each(|index| votes.count(index, 1));
        votes
    }

    /// Adds the votes of a candidate, or with -1 takes them back.
    fn count(&mut self, index: usize, step: i32) {
        // Returns 1 for a count's first vote, and -1 for its last.
        let add = |count: &mut u32| {
            let before = std::mem::replace(count, count.wrapping_add_signed(step));
            isize::from(before == 0) - isize::from(*count == 0)
        };
        for pair in names(self.lines, self.candidates[index]) {
            self.rivals += 2 * add(self.for_pair.entry(pair).or_default());
            for (counts, name) in self.for_name.iter_mut().zip(pair) {
                self.rivals -= add(&mut counts[name as usize]);
            }
        }
    }

    /// Returns the number of votes that contradict those of `candidate`.
    fn against(&self, candidate: Pair<usize>) -> u64 {
        let against = |pair @ [old, new]: Pair<u32>| {
            let all = self.for_name[0][old as usize] + self.for_name[1][new as usize];
            u64::from(all - 2 * self.for_pair[&pair])
        };
        names(self.lines, candidate).map(against).sum()
    }

    /// Moves each gap to where the names agree best.
    ///
    /// Shapes do not tell which of a run of like instructions is the new one. A gap stays between
    /// its neighbours, so this takes linear time.
    fn slide_gaps(&mut self) {
        let (count, lengths) = (self.candidates.len(), self.lines.map(<[_]>::len));
        for side in [0, 1] {
            let gap =
                |votes: &Self, index| gap_before(&votes.candidates, index, lengths)[side].clone();
            let gaps = Vec::from_iter((0..=count).filter(|&index| !gap(self, index).is_empty()));
            for (rank, &index) in gaps.iter().enumerate() {
                let floor = rank.checked_sub(1).map_or(0, |previous| gaps[previous]);
                let ceiling = gaps.get(rank + 1).copied().unwrap_or(count);
                // Each pair that the gap passes takes the line at the gap's other end.
                let up = (floor..index).rev();
                if !self.slide(side, up, |votes, passed| gap(votes, passed + 1).last()) {
                    self.slide(side, index..ceiling, |votes, passed| gap(votes, passed).next());
                }
            }
        }
    }

    /// Moves a gap past the candidates of `way`, as far as gives the fewest rivals. Returns whether it moved.
    fn slide(
        &mut self,
        side: usize,
        way: impl Iterator<Item = usize>,
        other_line: impl Fn(&Self, usize) -> Option<usize>,
    ) -> bool {
        let (mut moves, mut best) = (Vec::new(), (self.rivals, 0));
        for index in way {
            let (lines, old) = (self.lines[side], self.candidates[index][side]);
            let other = other_line(self, index).filter(|&it| lines[it].shape == lines[old].shape);
            let Some(other) = other else { break };
            self.set_line(index, side, other);
            moves.push((index, old));
            best = best.min((self.rivals, moves.len()));
        }
        moves.drain(best.1..).rev().for_each(|(index, old)| self.set_line(index, side, old));
        best.1 > 0
    }

    fn set_line(&mut self, index: usize, side: usize, line: usize) {
        self.count(index, -1);
        self.candidates[index][side] = line;
        self.count(index, 1);
    }
}
