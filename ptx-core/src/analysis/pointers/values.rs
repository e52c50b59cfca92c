//! The facts about a function's SSA values, found by iterating until none changes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::fact::Fact;
use super::reader::{Reader, Site};
use crate::analysis::graph::search::NONE;
use crate::analysis::grouped::Grouped;
use crate::analysis::ssa::{Origin, Ssa, Value};
use crate::symbols::resolved::ids::StatementId;

/// How often a value that closes a loop may change before its ranges are given up.
const LOOP_CHANGES: u8 = 2;
/// The same for any other value. This bounds the work for each.
const OTHER_CHANGES: u8 = 16;

/// The facts about some values and all that those are computed from.
pub(crate) struct Values {
    /// For each value, its position in `facts`, or `NONE` if nothing asked for it.
    places: Vec<u32>,
    facts: Vec<Option<Fact>>,
}

impl Values {
    pub fn new(reader: &Reader<'_>, ssa: &Ssa, wanted: Vec<Value>) -> Self {
        let Order { values, places, uses } = Order::new(reader, ssa, wanted);
        let mut this = Self { places, facts: vec![None; values.len()] };
        let place = |value: Value| this.places[value.index()];
        let uses =
            Vec::from_iter(uses.into_iter().map(|(input, user)| (place(input), place(user))));
        let users = Grouped::from_pairs(values.len(), uses.iter().copied());
        // Each input is joined into its merge as it changes. Reading all inputs each time would be quadratic.
        let mut gathered: Vec<Option<Fact>> = vec![None; values.len()];
        let (mut changes, mut is_waiting) = (vec![0_u8; values.len()], vec![true; values.len()]);
        let (mut first_visits, mut again) = (0..values.len() as u32, BinaryHeap::new());
        while let Some(place) =
            again.pop().map(|Reverse(place)| place).or_else(|| first_visits.next())
        {
            let at = place as usize;
            is_waiting[at] = false;
            let Some(mut fact) = gathered[at].or_else(|| this.compute(reader, ssa, values[at]))
            else {
                continue;
            };
            if let Some(earlier) = &this.facts[at] {
                fact = fact.join(earlier);
                if fact == *earlier {
                    continue;
                }
                let closes_loop = users.get(place).iter().any(|&user| user <= place);
                changes[at] = changes[at].saturating_add(1);
                if changes[at] > if closes_loop { LOOP_CHANGES } else { OTHER_CHANGES } {
                    fact.widen(earlier);
                }
            }
            this.facts[at] = Some(fact);
            for &user in users.get(place) {
                if let Origin::Merge(_) = ssa.origin(values[user as usize]) {
                    let so_far = &mut gathered[user as usize];
                    *so_far = Some(so_far.map_or(fact, |other| other.join(&fact)));
                }
                if !std::mem::replace(&mut is_waiting[user as usize], true) {
                    again.push(Reverse(user));
                }
            }
        }
        this
    }

    /// Returns the fact about a value that is no merge, or `None` while an input has none yet.
    fn compute(&self, reader: &Reader<'_>, ssa: &Ssa, value: Value) -> Option<Fact> {
        let (statement, register, kept) = match ssa.origin(value) {
            Origin::Merge(_) => return None,
            Origin::Write { statement, register, kept } if reader.follows(statement) => {
                (statement, register, kept)
            }
            _ => return Some(Fact::UNKNOWN),
        };
        let kept = kept.and_then(|kept| self.find(kept));
        if ssa.reads(statement).iter().any(|read| self.find(read.1).is_none()) {
            return kept.copied();
        }
        let written = self.at(reader, ssa, statement, &|site| site.result(register));
        Some(kept.map_or(written, |kept| written.join(kept)))
    }

    fn find(&self, value: Value) -> Option<&Fact> {
        self.facts.get(self.places[value.index()] as usize)?.as_ref()
    }

    pub fn get(&self, value: Value) -> Fact {
        self.find(value).copied().unwrap_or(Fact::UNKNOWN)
    }

    /// Calls `ask` with an instruction and the facts that hold there for every thread.
    pub fn at<T>(
        &self,
        reader: &Reader<'_>,
        ssa: &Ssa,
        statement: StatementId,
        ask: &dyn Fn(&Site<'_, '_>) -> T,
    ) -> T {
        let registers = &|register| self.get(ssa.read(statement, register));
        ask(&Site { reader, statement, registers, thread: None })
    }
}

/// The values to compute, each after its inputs except around a loop.
struct Order {
    values: Vec<Value>,
    places: Vec<u32>,
    /// Each input with its user.
    uses: Vec<(Value, Value)>,
}

impl Order {
    fn new(reader: &Reader<'_>, ssa: &Ssa, wanted: Vec<Value>) -> Self {
        const OPEN: u32 = NONE - 1;
        let mut order =
            Self { values: Vec::new(), places: vec![NONE; ssa.count()], uses: Vec::new() };
        let mut stack = Vec::from_iter(wanted.into_iter().rev().map(|value| (value, false)));
        while let Some((value, has_inputs)) = stack.pop() {
            let place = &mut order.places[value.index()];
            if has_inputs {
                *place = order.values.len() as u32;
                order.values.push(value);
            } else if *place == NONE {
                *place = OPEN;
                stack.push((value, true));
                let mut add = |input: Value| {
                    order.uses.push((input, value));
                    stack.push((input, false));
                };
                match ssa.origin(value) {
                    Origin::Merge(_) => ssa.inputs(value).for_each(add),
                    Origin::Write { statement, kept, .. } if reader.follows(statement) => {
                        ssa.reads(statement).iter().for_each(|read| add(read.1));
                        kept.into_iter().for_each(add);
                    }
                    _ => {}
                }
            }
        }
        order
    }
}
