//! The memory that each function uses, together with all that it may call.

use foldhash::HashMap;
use ptx_grammar::collect::CollectVec;

use super::ModuleIndex;
use super::entity::{EntityId, Variable};
use crate::base::limits::MAX_CALL_STEPS;
use crate::vocabulary::types::{ScalarType, StateSpace};

/// The bytes of variables in each state space.
///
/// These are the sizes declared. `ptxas` adds padding and spills, and drops some of what is unused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeclaredMemory {
    /// In `.shared`.
    pub shared: u64,
    /// In `.local`.
    pub local: u64,
    /// In `.const`.
    pub constant: u64,
    /// In `.global`.
    pub global: u64,
    /// Whether there is a `.shared` array whose size the launch gives.
    pub dynamic_shared: bool,
}

/// What some variables take together. All sizes saturate.
#[derive(Clone, Copy, Default)]
pub(crate) struct MemoryUse {
    pub declared: DeclaredMemory,
    pub textures: u32,
    pub surfaces: u32,
    pub samplers: u32,
    shared: Layout,
}

impl MemoryUse {
    pub fn of(variable: &Variable) -> Self {
        let (mut used, bytes) = (Self::default(), variable.bytes.unwrap_or(0));
        match (variable.type_, variable.space) {
            (ScalarType::Texref, _) => used.textures = 1,
            (ScalarType::Surfref, _) => used.surfaces = 1,
            (ScalarType::Samplerref, _) => used.samplers = 1,
            _ if variable.is_dynamic_shared() => used.declared.dynamic_shared = true,
            (_, StateSpace::Shared) => {
                used.declared.shared = bytes;
                used.shared =
                    Layout { before: 0, alignment: variable.alignment.into(), after: bytes };
            }
            (_, StateSpace::Local) => used.declared.local = bytes,
            (_, StateSpace::Const) => used.declared.constant = bytes,
            (_, StateSpace::Global) => used.declared.global = bytes,
            _ => {}
        }
        used
    }

    /// Returns what these variables take when those of `next` follow them.
    pub fn then(self, next: Self) -> Self {
        let (ours, theirs) = (self.declared, next.declared);
        Self {
            declared: DeclaredMemory {
                shared: ours.shared.saturating_add(theirs.shared),
                local: ours.local.saturating_add(theirs.local),
                constant: ours.constant.saturating_add(theirs.constant),
                global: ours.global.saturating_add(theirs.global),
                dynamic_shared: ours.dynamic_shared || theirs.dynamic_shared,
            },
            textures: self.textures + next.textures,
            surfaces: self.surfaces + next.surfaces,
            samplers: self.samplers + next.samplers,
            shared: self.shared.then(next.shared),
        }
    }

    /// Returns the bytes of static shared memory, with the padding that `ptxas` puts between variables.
    pub fn padded_shared(&self) -> u64 {
        padded(self.shared.before, self.shared.alignment).saturating_add(self.shared.after)
    }
}

/// What a run of variables does to an offset: it adds `before`, aligns the sum, and adds `after`.
///
/// Since alignments are powers of two, two such runs in a row act as one.
#[derive(Clone, Copy, Default)]
struct Layout {
    before: u64,
    alignment: u64,
    after: u64,
}

impl Layout {
    fn then(self, next: Self) -> Self {
        let between = self.after.saturating_add(next.before);
        if next.alignment <= self.alignment {
            Self { after: padded(between, next.alignment).saturating_add(next.after), ..self }
        } else {
            Self { before: self.before.saturating_add(padded(between, self.alignment)), ..next }
        }
    }
}

/// Rounds `bytes` up to a multiple of `alignment`, unless that overflows.
pub(crate) fn padded(bytes: u64, alignment: u64) -> u64 {
    bytes.checked_next_multiple_of(alignment).unwrap_or(bytes)
}

/// Following a module's calls takes more than [`MAX_CALL_STEPS`].
pub(crate) struct TooManySteps;

impl ModuleIndex {
    /// Returns the memory of each of `functions`, with that of all that it `uses`, directly or not.
    pub fn memory_use(&self, functions: &[EntityId]) -> Result<Vec<MemoryUse>, TooManySteps> {
        let mut variables =
            self.iter().filter_map(|(id, it)| Some((id, it.variable()?))).collect_vec();
        variables.sort_by_key(|(_, variable)| variable.layout_key());
        let links: usize = self.entities.iter().map(|entity| 1 + entity.uses.len()).sum();
        let mut sets = Sets::new(MAX_CALL_STEPS.saturating_add(links.saturating_mul(16)));
        let mut reached = vec![EMPTY; self.entities.len()];
        for (position, &(id, _)) in variables.iter().enumerate() {
            reached[id as usize] = sets.singleton(position, variables.len());
        }
        self.propagate(&mut reached, |set, &other| *set = sets.union(*set, other));
        if sets.is_exhausted() {
            return Err(TooManySteps);
        }
        let alone = variables.iter().map(|(_, variable)| MemoryUse::of(variable)).collect_vec();
        // If the module has dynamic shared memory, the static part of every kernel is padded for it.
        let dynamic = variables.iter().filter(|(_, variable)| variable.is_dynamic_shared());
        let alignment = dynamic.map(|(_, variable)| variable.alignment.max(16)).max().unwrap_or(1);
        let shared = Layout { alignment: alignment.into(), ..Layout::default() };
        let end = MemoryUse { shared, ..MemoryUse::default() };
        Ok(functions
            .iter()
            .map(|&id| sets.total(reached[id as usize], &alone).then(end))
            .collect_vec())
    }
}

/// A position in [`Sets::nodes`].
type SetId = u32;

const EMPTY: SetId = 0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum SetNode {
    /// Some of 64 variables, from the one at this position on.
    Bits(usize, u64),
    Halves(SetId, SetId),
}

/// Sets of variables, as binary trees of one height in which equal parts are stored once.
///
/// A caller's set differs little from its callee's. So unions and totals are remembered for each
/// part, and a chain of calls costs one path of the tree for each link.
struct Sets {
    nodes: Vec<SetNode>,
    ids: HashMap<SetNode, SetId>,
    unions: HashMap<(SetId, SetId), SetId>,
    totals: HashMap<SetId, MemoryUse>,
    most_unions: usize,
}

impl Sets {
    fn new(most_unions: usize) -> Self {
        let (ids, unions, totals) = Default::default();
        Self { nodes: vec![SetNode::Bits(0, 0)], ids, unions, totals, most_unions }
    }

    fn is_exhausted(&self) -> bool {
        self.unions.len() > self.most_unions
    }

    fn intern(&mut self, node: SetNode) -> SetId {
        *self.ids.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() as SetId - 1
        })
    }

    /// Returns the set of the variable at `position`, among `count` of them.
    fn singleton(&mut self, position: usize, count: usize) -> SetId {
        let mut set = self.intern(SetNode::Bits(position / 64 * 64, 1 << (position % 64)));
        for level in 6..count.next_power_of_two().ilog2() {
            let (low, high) = if position >> level & 1 == 0 { (set, EMPTY) } else { (EMPTY, set) };
            set = self.intern(SetNode::Halves(low, high));
        }
        set
    }

    fn union(&mut self, one: SetId, other: SetId) -> SetId {
        let pair = (one.min(other), one.max(other));
        if pair.0 == EMPTY || one == other || self.is_exhausted() {
            return pair.1;
        }
        if let Some(&known) = self.unions.get(&pair) {
            return known;
        }
        let node = match (self.nodes[one as usize], self.nodes[other as usize]) {
            (SetNode::Bits(first, ours), SetNode::Bits(_, theirs)) => {
                SetNode::Bits(first, ours | theirs)
            }
            (SetNode::Halves(low, high), SetNode::Halves(other_low, other_high)) => {
                SetNode::Halves(self.union(low, other_low), self.union(high, other_high))
            }
            _ => unreachable!("all trees have one height"),
        };
        let union = self.intern(node);
        self.unions.insert(pair, union);
        union
    }

    /// Adds up the members of a set, of which `alone` has each variable's share.
    fn total(&mut self, set: SetId, alone: &[MemoryUse]) -> MemoryUse {
        if let Some(&known) = self.totals.get(&set) {
            return known;
        }
        let total = match self.nodes[set as usize] {
            SetNode::Bits(first, bits) => (0..64)
                .filter(|bit| bits >> bit & 1 != 0)
                .fold(MemoryUse::default(), |total, bit| total.then(alone[first + bit])),
            SetNode::Halves(low, high) => self.total(low, alone).then(self.total(high, alone)),
        };
        self.totals.insert(set, total);
        total
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_of_variables_join_as_if_laid_out_one_by_one() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..500 {
            let one =
                |_| Layout { before: 0, alignment: 1 << random.u32(..8), after: random.u64(..300) };
            let mut runs = Vec::from_iter((0..8).map(one));
            let expected = runs.iter().fold(0, |end, it| padded(end, it.alignment) + it.after);
            while runs.len() > 1 {
                let at = random.usize(1..runs.len());
                runs[at - 1] = runs[at - 1].then(runs.remove(at));
            }
            assert_eq!(
                MemoryUse { shared: runs[0], ..MemoryUse::default() }.padded_shared(),
                expected
            );
        }
    }
}
