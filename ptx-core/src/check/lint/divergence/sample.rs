//! What is evident of a value in the threads of one block, and how instructions carry that on.
//!
//! Uniformity proves that threads agree. A lint needs the opposite: evidence that they differ. So
//! this computes each thread's value wherever only its index has a part.

use std::rc::Rc;

use super::threads::Threads;
use crate::instruction::view::formula::{Formula, Primitive};
use crate::vocabulary::data_type::DataType;

#[derive(Clone)]
pub(super) enum Sample {
    /// Nothing is evident.
    Unknown,
    /// The value is not known, but nothing suggests that the lanes of a warp differ.
    Alike,
    /// The value is not known, but evidently depends on the lane, as `%tid.x < n` does.
    Differs,
    Known(Known),
}

/// The value in each thread.
#[derive(Clone)]
pub(super) struct Known {
    /// One for each thread, or one for all.
    values: Rc<[u64]>,
    /// If false, these are only possible values, such as those of a loop's first iteration.
    pub is_certain: bool,
    pub differs_by_lane: bool,
}

impl Known {
    pub fn new(values: Rc<[u64]>, is_certain: bool) -> Self {
        let differs_by_lane = values.chunks(32).any(|warp| warp.iter().any(|&it| it != warp[0]));
        Self { values, is_certain, differs_by_lane }
    }

    pub fn get(&self, thread: usize) -> u64 {
        self.values[thread.min(self.values.len() - 1)]
    }

    pub fn is_constant(&self) -> bool {
        self.values.len() == 1
    }

    /// Returns those of the first `count` threads that have `value`.
    pub fn threads_with(&self, value: u64, count: usize) -> Threads {
        Threads::among(count, |thread| self.get(thread) == value)
    }
}

impl Sample {
    pub fn constant(value: u64) -> Self {
        Self::per_thread(1, true, &|_| value)
    }

    pub fn per_thread(count: usize, is_certain: bool, value: &dyn Fn(usize) -> u64) -> Self {
        Self::Known(Known::new((0..count).map(value).collect(), is_certain))
    }

    pub fn known(&self) -> Option<&Known> {
        if let Self::Known(known) = self { Some(known) } else { None }
    }

    pub fn differs_by_lane(&self) -> bool {
        matches!(self, Self::Differs | Self::Known(Known { differs_by_lane: true, .. }))
    }

    /// Returns the same values as ones that are only possible.
    pub fn possible(self) -> Self {
        match self {
            Self::Known(known) => Self::Known(Known { is_certain: false, ..known }),
            other => other,
        }
    }

    /// Returns the opposite of a predicate.
    pub fn negated(self) -> Self {
        match self {
            Self::Known(it) => {
                Self::per_thread(it.values.len(), it.is_certain, &|thread| it.get(thread) ^ 1)
            }
            other => other,
        }
    }

    /// Returns the result of an operation that is not computed. It differs only if the operation `keeps_differences`.
    pub fn of_operation(inputs: &[Self], keeps_differences: bool) -> Self {
        let differs = inputs.iter().any(Self::differs_by_lane);
        match differs {
            _ if inputs.iter().any(|input| matches!(input, Self::Unknown)) => Self::Unknown,
            true if keeps_differences => Self::Differs,
            true => Self::Unknown,
            false => Self::Alike,
        }
    }

    /// Returns `a` where the predicate `condition` holds, and else `b`.
    pub fn select(a: &Self, b: &Self, condition: &Self) -> Self {
        let inputs = [a.clone(), b.clone(), condition.clone()];
        Self::computed(&inputs, &|values| Some(values[usize::from(values[2] & 1 == 0)]))
            .unwrap_or_else(|| {
                let constant =
                    |it: &Self| Some(it.known().filter(|known| known.is_constant())?.get(0));
                Self::of_operation(
                    &inputs,
                    constant(a).zip(constant(b)).is_some_and(|(a, b)| a != b),
                )
            })
    }

    /// Returns the result of a formula that involves no other lane.
    pub fn of_formula(formula: &Formula<'_>, inputs: &[Self]) -> Self {
        use Primitive::*;
        let is_alone = inputs.iter().filter(|input| input.differs_by_lane()).count() == 1;
        let constant =
            |index: usize| Some(inputs[index].known().filter(|it| it.is_constant())?.get(0));
        match (formula.primitive, Self::computed(inputs, &|values| formula.evaluate(values))) {
            // That the first iteration does not split a warp says nothing of the others.
            (
                Compare,
                Some(Self::Known(Known { is_certain: false, differs_by_lane: false, .. })),
            ) => Self::of_operation(inputs, is_alone),
            (_, Some(computed)) => computed,
            (Select, None) => Self::select(&inputs[0], &inputs[1], &inputs[2]),
            // The predicate of which less is known may leave the other to decide.
            (And | Or, None) if formula.result.type_ == DataType::Pred => {
                let evidence = |input: &&Self| {
                    (
                        input.differs_by_lane(),
                        input.known().is_some(),
                        matches!(input, Self::Unknown),
                    )
                };
                inputs.iter().max_by_key(evidence).map_or(Self::Unknown, |it| it.clone().possible())
            }
            (Multiply | MultiplyAdd, None) if constant(0) == Some(0) || constant(1) == Some(0) => {
                Self::of_operation(&inputs[2..], true)
            }
            (Add | Multiply | MultiplyAdd, None) => Self::of_operation(inputs, true),
            (And, None) => {
                Self::of_operation(inputs, constant(1).is_some_and(|mask| mask & 1 == 1))
            }
            (Divide | ShiftRight | Extract | Min | Max, None) => Self::of_operation(inputs, false),
            // Two values that differ by lane may cancel each other out.
            (_, None) => Self::of_operation(inputs, is_alone),
        }
    }

    /// Applies `function` in each thread, if all inputs are known.
    fn computed(inputs: &[Self], function: &dyn Fn(&[u64]) -> Option<u64>) -> Option<Self> {
        let known = inputs.iter().map(Self::known).collect::<Option<Vec<_>>>()?;
        let count = known.iter().map(|input| input.values.len()).max()?;
        let (mut values, mut arguments) = (Vec::with_capacity(count), [0; Primitive::MOST_INPUTS]);
        for thread in 0..count {
            for (argument, input) in arguments.iter_mut().zip(&known) {
                *argument = input.get(thread);
            }
            values.push(function(&arguments)?);
        }
        Some(Self::Known(Known::new(values.into(), known.iter().all(|input| input.is_certain))))
    }
}
