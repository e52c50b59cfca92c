//! A set of small numbers whose copies share what they have in common.
//!
//! A solver keeps a set for every block, and neighbours differ in a few members. Plain bit sets would
//! take blocks times registers of memory, which for 100,000 of each is over a gigabyte. Here a set is
//! a tree of bit sets: a copy is one pointer, and a change copies one path.

use std::ops::Range;
use std::sync::Arc;

const WORDS: usize = 16;
const CHILDREN: usize = 16;

#[derive(Clone, Default)]
pub(super) struct NumberSet(Option<Arc<Subtree>>);

/// A part of the trie, with at least one number.
#[derive(Clone)]
struct Subtree {
    len: u32,
    /// 0 for a leaf. A child may have any lower level, and then covers the start of its slot.
    level: u32,
    parts: Parts,
}

#[derive(Clone)]
enum Parts {
    Bits([u64; WORDS]),
    Children([NumberSet; CHILDREN]),
}

/// Returns how many numbers a node of this level covers.
#[inline]
const fn capacity(level: u32) -> u64 {
    (64 * WORDS as u64) << (CHILDREN.ilog2() * level)
}

/// Returns the child of a node of this level that covers `number`, and the number within it.
#[inline]
fn split(level: u32, number: u64) -> (usize, u64) {
    let width = capacity(level - 1);
    ((number >> width.trailing_zeros()) as usize, number & (width - 1))
}

impl NumberSet {
    #[inline]
    pub fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |node| node.len as usize)
    }

    #[inline]
    pub fn contains(&self, number: u32) -> bool {
        let (mut set, mut number) = (self, u64::from(number));
        while let Some(node) = set.0.as_ref().filter(|node| number < capacity(node.level)) {
            match &node.parts {
                Parts::Bits(words) => return words[number as usize / 64] >> (number % 64) & 1 != 0,
                Parts::Children(children) => {
                    let (slot, within) = split(node.level, number);
                    (set, number) = (&children[slot], within);
                }
            }
        }
        false
    }

    /// Adds a number, and returns whether it is new.
    #[inline]
    pub fn insert(&mut self, number: u32) -> bool {
        let is_new = !self.contains(number);
        if is_new {
            self.insert_new(number.into());
        }
        is_new
    }

    fn insert_new(&mut self, number: u64) {
        let level = (0..).find(|&level| number < capacity(level)).unwrap_or_default();
        let node = Arc::make_mut(self.raised_to(level));
        node.len += 1;
        match &mut node.parts {
            Parts::Bits(words) => words[number as usize / 64] |= 1 << (number % 64),
            Parts::Children(children) => {
                let (slot, within) = split(node.level, number);
                children[slot].insert_new(within);
            }
        }
    }

    /// Returns the root, after putting one of `level` above it if it is lower or missing.
    fn raised_to(&mut self, level: u32) -> &mut Arc<Subtree> {
        let mut lower = Self(self.0.take_if(|node| node.level < level));
        self.0.get_or_insert_with(|| {
            if level == 0 {
                return Arc::new(Subtree { len: 0, level, parts: Parts::Bits([0; WORDS]) });
            }
            let len = lower.len() as u32;
            // The first child takes the old root, and leaves an empty set for the others.
            let children = std::array::from_fn(|_| std::mem::take(&mut lower));
            Arc::new(Subtree { len, level, parts: Parts::Children(children) })
        })
    }

    /// Removes a number, and returns whether it was there.
    #[inline]
    pub fn remove(&mut self, number: u32) -> bool {
        let was_there = self.contains(number);
        if was_there {
            self.remove_between(number.into(), u64::from(number) + 1);
        }
        was_there
    }

    /// Removes the numbers in a range, dropping whole subtrees where it can.
    pub fn remove_range(&mut self, range: Range<u32>) {
        if self.first_from(range.start.into()).is_some_and(|first| first < range.end.into()) {
            self.remove_between(range.start.into(), range.end.into());
        }
    }

    fn remove_between(&mut self, start: u64, end: u64) {
        self.0.take_if(|node| start == 0 && capacity(node.level) <= end);
        let Some(node) = self.0.as_mut().map(Arc::make_mut) else { return };
        let width = if node.level == 0 { 64 } else { capacity(node.level - 1) };
        let slots = start / width..end.min(capacity(node.level)).div_ceil(width);
        for slot in slots {
            let (start, end) = (start.saturating_sub(slot * width), end - slot * width);
            match &mut node.parts {
                Parts::Bits(words) => {
                    let mask = (u64::MAX << start) & (u64::MAX >> (64 - end.min(64)));
                    node.len -= (words[slot as usize] & mask).count_ones();
                    words[slot as usize] &= !mask;
                }
                Parts::Children(children) => {
                    let child = &mut children[slot as usize];
                    node.len -= child.len() as u32;
                    child.remove_between(start, end);
                    node.len += child.len() as u32;
                }
            }
        }
        self.0.take_if(|node| node.len == 0);
    }

    /// Adds the members of `other`, and returns whether any is new.
    #[inline]
    pub fn union_with(&mut self, other: &Self) -> bool {
        let before = self.len();
        if !self.shares_root(other) {
            *self = self.union(other);
        }
        self.len() > before
    }

    #[inline]
    fn shares_root(&self, other: &Self) -> bool {
        self.0.as_ref().map(Arc::as_ptr) == other.0.as_ref().map(Arc::as_ptr)
    }

    /// Returns the union. Where it can it takes the nodes of `other`, so that later unions stop at them.
    fn union(&self, other: &Self) -> Self {
        let (ours, theirs) = match (&self.0, &other.0) {
            (Some(ours), Some(theirs)) if !Arc::ptr_eq(ours, theirs) => (ours, theirs),
            (None, _) => return other.clone(),
            _ => return self.clone(),
        };
        let level = ours.level.max(theirs.level);
        if let (Parts::Bits(left), Parts::Bits(right)) = (&ours.parts, &theirs.parts) {
            let words: [u64; WORDS] = std::array::from_fn(|index| left[index] | right[index]);
            if words == *right {
                return other.clone();
            } else if words == *left {
                return self.clone();
            }
            let len = words.iter().map(|word| word.count_ones()).sum();
            return Self(Some(Arc::new(Subtree { len, level, parts: Parts::Bits(words) })));
        }
        let children: [Self; CHILDREN] =
            std::array::from_fn(|slot| self.child(level, slot).union(other.child(level, slot)));
        let len = children.iter().map(Self::len).sum::<usize>() as u32;
        let has_all = |set: &Self| {
            children
                .iter()
                .enumerate()
                .all(|(slot, child)| child.shares_root(set.child(level, slot)))
        };
        if len == theirs.len {
            other.clone()
        } else if has_all(self) {
            self.clone()
        } else {
            Self(Some(Arc::new(Subtree { len, level, parts: Parts::Children(children) })))
        }
    }

    /// Calls `visit` with `base` plus each number that only one set has, and whether that is `other`.
    #[inline]
    pub fn for_each_difference(&self, other: &Self, base: u64, visit: &mut dyn FnMut(u32, bool)) {
        if !self.shares_root(other) {
            self.visit_differences(other, base, visit);
        }
    }

    fn visit_differences(&self, other: &Self, base: u64, visit: &mut dyn FnMut(u32, bool)) {
        let level = [self, other].map(|set| set.0.as_ref().map_or(0, |node| node.level));
        let level = level[0].max(level[1]);
        if level > 0 {
            for slot in 0..CHILDREN {
                let base = base + slot as u64 * capacity(level - 1);
                self.child(level, slot).for_each_difference(other.child(level, slot), base, visit);
            }
            return;
        }
        let [ours, theirs] = [self, other].map(|set| match set.0.as_deref() {
            Some(Subtree { parts: Parts::Bits(words), .. }) => words,
            _ => &[0; WORDS],
        });
        for slot in 0..WORDS {
            let mut bits = ours[slot] ^ theirs[slot];
            while bits != 0 {
                let bit = bits.trailing_zeros();
                visit(base as u32 + slot as u32 * 64 + bit, theirs[slot] >> bit & 1 != 0);
                bits &= bits - 1;
            }
        }
    }

    /// Returns one child that the root would have if it were raised to `level`.
    #[inline]
    fn child(&self, level: u32, slot: usize) -> &Self {
        match self.0.as_deref() {
            Some(Subtree { level: own, parts: Parts::Children(children), .. }) if *own == level => {
                &children[slot]
            }
            _ if slot == 0 => self,
            _ => &Self(None),
        }
    }

    /// Returns the members in a range, in order.
    pub fn range(&self, range: Range<u32>) -> impl Iterator<Item = u32> + use<> {
        let (set, mut rest) = (self.clone(), range);
        std::iter::from_fn(move || {
            let next = set.first_from(rest.start.into()).filter(|&next| next < rest.end.into())?;
            rest.start = next as u32 + 1;
            Some(next as u32)
        })
    }

    /// Returns the lowest member that is at least `start`.
    fn first_from(&self, start: u64) -> Option<u64> {
        let node = self.0.as_ref().filter(|node| start < capacity(node.level))?;
        match &node.parts {
            Parts::Bits(words) => (start / 64..WORDS as u64).find_map(|slot| {
                let bits = words[slot as usize] & (u64::MAX << start.saturating_sub(slot * 64));
                (bits != 0).then(|| slot * 64 + u64::from(bits.trailing_zeros()))
            }),
            Parts::Children(children) => {
                let width = capacity(node.level - 1);
                (split(node.level, start).0..CHILDREN).find_map(|slot| {
                    let base = slot as u64 * width;
                    Some(base + children[slot].first_from(start.saturating_sub(base))?)
                })
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn copies_behave_as_independent_ordered_sets() {
        let mut random = fastrand::Rng::with_seed(14);
        for limit in [70, 3_000, 40_000, u32::MAX] {
            let mut sets = vec![(NumberSet::default(), BTreeSet::new()); 4];
            for _ in 0..2_000 {
                let (other, other_model) = sets[random.usize(..4)].clone();
                let (set, model) = &mut sets[random.usize(..4)];
                let mut differences = Vec::new();
                set.for_each_difference(&other, 0, &mut |number, side| {
                    differences.push((number, side))
                });
                let expected = model.symmetric_difference(&other_model);
                assert!(expected.map(|it| (*it, other_model.contains(it))).eq(differences));
                let fresh = random.u32(..limit) >> random.u32(..8);
                let member = random.choice(model.iter().copied()).unwrap_or(fresh);
                let range = fresh.min(member)..fresh.max(member);
                match random.u32(..20) {
                    0 => (*set, *model) = (other, other_model),
                    1 => {
                        set.remove_range(range.clone());
                        model.retain(|number| !range.contains(number));
                    }
                    2..5 => {
                        assert_eq!(set.union_with(&other), !other_model.is_subset(model));
                        model.extend(other_model);
                    }
                    5 => assert_eq!(set.remove(fresh), model.remove(&fresh)),
                    6..10 => assert_eq!(set.remove(member), model.remove(&member)),
                    _ => assert_eq!(set.insert(fresh), model.insert(fresh)),
                }
                assert_eq!(set.len(), model.len());
                assert!(set.range(range.clone()).eq(model.range(range).copied()));
            }
            for (set, model) in sets {
                assert!(set.range(0..u32::MAX).eq(model));
            }
        }
    }
}
