//! Formulas over dimensions that have a few values each, and the search for a point that satisfies some.

/// A set of the values of one dimension, which are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::compile) struct Values(u128, u128);

impl Values {
    pub(super) const NONE: Self = Self(0, 0);

    /// Returns the first `count` values.
    pub(super) fn first(count: usize) -> Self {
        let ones = |count: usize| if count >= 128 { u128::MAX } else { (1 << count) - 1 };
        Self(ones(count), ones(count.saturating_sub(128)))
    }

    pub(in crate::compile) fn only(value: usize) -> Self {
        match value {
            0..128 => Self(1 << value, 0),
            128..256 => Self(0, 1 << (value - 128)),
            _ => Self::NONE,
        }
    }

    pub(in crate::compile) fn has(self, value: usize) -> bool {
        self.meets(Self::only(value))
    }

    pub(super) fn or(self, other: Self) -> Self {
        Self(self.0 | other.0, self.1 | other.1)
    }

    pub(super) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0, self.1 & !other.1)
    }

    fn and(self, other: Self) -> Self {
        Self(self.0 & other.0, self.1 & other.1)
    }

    fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0 || self.1 & other.1 != 0
    }

    fn lowest(self) -> usize {
        (if self.0 == 0 { 128 + self.1.trailing_zeros() } else { self.0.trailing_zeros() }) as usize
    }
}

/// A value for each dimension.
pub(in crate::compile) type Point = Vec<usize>;

#[derive(Clone, Debug)]
pub(in crate::compile) enum Formula {
    Constant(bool),
    /// The dimension has one of the first values, and so none of the second.
    Among(usize, Values, Values),
    All(Vec<Formula>),
    Any(Vec<Formula>),
}

use Formula::{All, Among, Any, Constant};

impl Formula {
    /// Says that a dimension with `count` values has one of `values`.
    pub(super) fn among(dimension: usize, values: Values, count: usize) -> Self {
        let others = Values::first(count).without(values);
        if values == Values::NONE || others == Values::NONE {
            Constant(values != Values::NONE)
        } else {
            Among(dimension, values, others)
        }
    }

    pub(in crate::compile) fn and(self, other: Self) -> Self {
        match (self, other) {
            (Constant(true), kept) | (kept, Constant(true)) => kept,
            (Constant(false), _) | (_, Constant(false)) => Constant(false),
            (Among(one, ours, not_ours), Among(two, theirs, not_theirs)) if one == two => {
                let (both, others) = (ours.and(theirs), not_ours.or(not_theirs));
                if both == Values::NONE { Constant(false) } else { Among(one, both, others) }
            }
            (All(mut parts), last) => {
                parts.push(last);
                All(parts)
            }
            (first, second) => All(vec![first, second]),
        }
    }

    pub(in crate::compile) fn or(self, other: Self) -> Self {
        match (self, other) {
            (Constant(false), kept) | (kept, Constant(false)) => kept,
            (Constant(true), _) | (_, Constant(true)) => Constant(true),
            (Among(one, ours, not_ours), Among(two, theirs, not_theirs)) if one == two => {
                let (either, others) = (ours.or(theirs), not_ours.and(not_theirs));
                if others == Values::NONE { Constant(true) } else { Among(one, either, others) }
            }
            (Any(mut parts), last) => {
                parts.push(last);
                Any(parts)
            }
            (first, second) => Any(vec![first, second]),
        }
    }

    pub(in crate::compile) fn negated(&self) -> Self {
        match self {
            Constant(value) => Constant(!value),
            Among(dimension, values, others) => Among(*dimension, *others, *values),
            All(parts) => Any(parts.iter().map(Self::negated).collect()),
            Any(parts) => All(parts.iter().map(Self::negated).collect()),
        }
    }

    pub(in crate::compile) fn constant(&self) -> Option<bool> {
        if let Constant(value) = self { Some(*value) } else { None }
    }

    /// Returns the number of tests in the formula.
    pub(super) fn size(&self) -> usize {
        match self {
            All(parts) | Any(parts) => parts.iter().map(Self::size).sum(),
            _ => 1,
        }
    }

    /// Replaces each test of a dimension by its answer, where `answer` gives one.
    pub(super) fn assuming(&self, answer: &mut dyn FnMut(usize, Values) -> Option<bool>) -> Self {
        match self {
            Constant(_) => self.clone(),
            Among(dimension, values, _) => {
                answer(*dimension, *values).map_or_else(|| self.clone(), Constant)
            }
            All(parts) => {
                parts.iter().fold(Constant(true), |all, part| all.and(part.assuming(answer)))
            }
            Any(parts) => {
                parts.iter().fold(Constant(false), |any, part| any.or(part.assuming(answer)))
            }
        }
    }

    pub(in crate::compile) fn holds_at(&self, point: &[usize]) -> bool {
        self.outcome(&|dimension, values| values.has(point[dimension]))
    }

    /// Evaluates the formula, with `test` for whether a dimension has one of some values.
    pub(super) fn outcome(&self, test: &dyn Fn(usize, Values) -> bool) -> bool {
        let (parts, decisive) = match self {
            Constant(value) => return *value,
            Among(dimension, values, _) => return test(*dimension, *values),
            All(parts) => (parts, false),
            Any(parts) => (parts, true),
        };
        for part in parts {
            if part.outcome(test) == decisive {
                return decisive;
            }
        }
        !decisive
    }
}

pub(in crate::compile) enum Outcome {
    Found(Point),
    Impossible,
    /// The search took too long. Nothing follows from that.
    Undecided,
}

/// A search gives up after this many branches, so that no block stalls the compiler.
const MAX_BRANCHES: usize = 400;

/// Looks for a point at which all `goals` hold, and prefers low values.
pub(super) fn search(goals: Vec<&Formula>, domains: Vec<Values>) -> Outcome {
    let mut branches_left = MAX_BRANCHES;
    descend(goals, domains, &mut branches_left)
}

/// Tries the lowest point, and narrows the domains by a goal that fails there.
fn descend(
    mut goals: Vec<&Formula>,
    mut domains: Vec<Values>,
    branches_left: &mut usize,
) -> Outcome {
    let mut point: Point = domains.iter().map(|domain| domain.lowest()).collect();
    while let Some(failing) = goals.iter().position(|goal| !goal.holds_at(&point)) {
        match goals.remove(failing) {
            Constant(_) => return Outcome::Impossible,
            Among(dimension, values, _) => {
                let narrowed = domains[*dimension].and(*values);
                if narrowed == Values::NONE {
                    return Outcome::Impossible;
                }
                (domains[*dimension], point[*dimension]) = (narrowed, narrowed.lowest());
            }
            All(parts) => drop(goals.splice(failing..failing, parts)),
            Any(choices) => return branch(choices, &goals, &domains, branches_left),
        }
    }
    Outcome::Found(point)
}

fn branch<'a>(
    choices: &'a [Formula],
    goals: &[&'a Formula],
    domains: &[Values],
    branches_left: &mut usize,
) -> Outcome {
    let may_hold =
        |formula: &Formula| formula.outcome(&|dimension, values| domains[dimension].meets(values));
    if !goals.iter().all(|goal| may_hold(goal)) {
        return Outcome::Impossible;
    }
    for choice in choices.iter().filter(|choice| may_hold(choice)) {
        let Some(left) = branches_left.checked_sub(1) else { return Outcome::Undecided };
        *branches_left = left;
        match descend([&[choice], goals].concat(), domains.to_vec(), branches_left) {
            Outcome::Impossible => {}
            outcome => return outcome,
        }
    }
    Outcome::Impossible
}
