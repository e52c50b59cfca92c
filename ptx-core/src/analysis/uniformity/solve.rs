//! The solver. Everything starts as uniform in the grid, and is lowered along data and control
//! dependences until nothing changes.

use std::collections::VecDeque;

use super::assumptions::Assumptions;
use super::bits::Bits;
use super::control::{Fact, Facts};
use super::level::Uniform;
use super::results::Results;
use crate::analysis::body::Body;
use crate::analysis::graph::edge::EdgeKind;
use crate::analysis::loops::Loops;
use crate::analysis::ssa::{Origin, Ssa, User, Value};
use crate::symbols::resolved::ids::StatementId;
use crate::symbols::resolved::tables::StatementKind;
use crate::symbols::symbol::SymbolKind;

/// A merge that has changed more often than this is widened.
const EXACT_CHANGES: u8 = 3;
/// Past this many changes, it keeps only its level, which bounds the work for each value.
const WIDENED_CHANGES: u8 = 8;

/// Who agrees on each thing in a function. What is unreachable stays [`Uniform::Grid`].
pub(crate) struct Levels {
    /// For each value: what the register then holds, and what its instruction writes if it runs.
    pub held: Vec<Uniform>,
    pub written: Vec<Uniform>,
    /// For each statement: its [`Fact::Operands`], and its [decision](super::Uniformity::decision).
    pub operands: Vec<Uniform>,
    pub decisions: Vec<Uniform>,
    /// For each block.
    pub reaching: Vec<Uniform>,
}

impl Levels {
    pub fn new(body: &Body<'_>, loops: &Loops, ssa: &Ssa, assumptions: Assumptions) -> Self {
        let (graph, function) = (&body.graph, body.function());
        let (facts, statements) = (Facts::new(graph, loops, ssa), function.statement_count());
        let mut solver = Solver {
            body,
            ssa,
            results: Results::new(body, ssa, assumptions),
            levels: vec![Uniform::Grid; facts.numbering.count()],
            facts: &facts,
            written: vec![Uniform::Grid; ssa.count()],
            decisions: vec![Uniform::Grid; statements as usize],
            changes: vec![0; ssa.count()],
            changed: Vec::new(),
            waiting: VecDeque::new(),
            is_waiting: vec![false; statements as usize],
        };
        solver.solve();
        let level = |fact| solver.level(fact);
        Self {
            held: solver
                .results
                .values
                .iter()
                .map(|it| it.map_or(Uniform::Grid, Bits::level))
                .collect(),
            operands: (0..statements).map(|index| level(Fact::Operands(index))).collect(),
            reaching: graph.blocks().map(|block| level(Fact::Reaching(block.0))).collect(),
            written: solver.written,
            decisions: solver.decisions,
        }
    }
}

struct Solver<'b> {
    body: &'b Body<'b>,
    ssa: &'b Ssa,
    results: Results<'b>,
    facts: &'b Facts,
    /// For each fact.
    levels: Vec<Uniform>,
    written: Vec<Uniform>,
    decisions: Vec<Uniform>,
    /// For each value, how often it has changed.
    changes: Vec<u8>,
    /// The values that have changed since their users were last updated.
    changed: Vec<Value>,
    /// The instructions to compute again.
    waiting: VecDeque<u32>,
    is_waiting: Vec<bool>,
}

impl Solver<'_> {
    fn solve(&mut self) {
        let (graph, function) = (&self.body.graph, self.body.function());
        for block in graph.reverse_postorder() {
            graph.instruction_indexes(block).iter().for_each(|&index| self.schedule(index));
        }
        for value in (0..self.ssa.count() as u32).map(Value) {
            let kind = match self.ssa.origin(value) {
                Origin::Entry(register) => function.register(register).and_then(|name| name.kind()),
                Origin::Unknown => None,
                _ => break,
            };
            let is_launched = kind == Some(SymbolKind::KernelParameter);
            self.update(
                value,
                if is_launched { Bits::opaque(Uniform::Grid) } else { Bits::UNKNOWN },
            );
        }
        loop {
            self.tell_users();
            let Some(index) = self.waiting.pop_front() else { return };
            self.is_waiting[index as usize] = false;
            self.compute(function.id_at(index));
        }
    }

    fn level(&self, fact: Fact) -> Uniform {
        self.levels[self.facts.numbering.of(fact) as usize]
    }

    fn schedule(&mut self, index: u32) {
        if !std::mem::replace(&mut self.is_waiting[index as usize], true) {
            self.waiting.push_back(index);
        }
    }

    /// Joins `bits` into what is known of `value`.
    fn update(&mut self, value: Value, bits: Bits) {
        let old = self.results.values[value.index()];
        let mut new =
            old.map_or(bits, |old| old.either(bits)).limited_to(self.level(Fact::Merge(value)));
        if old == Some(new) {
            return;
        }
        if let (Some(old), Origin::Merge(_)) = (old, self.ssa.origin(value)) {
            self.changes[value.index()] += 1;
            if self.changes[value.index()] > WIDENED_CHANGES {
                new = Bits::opaque(new.level());
            } else if self.changes[value.index()] > EXACT_CHANGES {
                new = new.widened_from(old);
            }
        }
        self.results.values[value.index()] = Some(new);
        self.changed.push(value);
    }

    fn tell_users(&mut self) {
        while let Some(value) = self.changed.pop() {
            let Some(bits) = self.results.values[value.index()] else { continue };
            for user in self.ssa.users(value) {
                match user {
                    User::Instruction(index) => self.schedule(index),
                    User::Merge(merge) => self.update(merge, bits),
                }
            }
        }
    }

    fn compute(&mut self, id: StatementId) {
        let (graph, stale) = (&self.body.graph, self.level(Fact::Operands(id.index)));
        let guard = self.results.of_guard(id).min(stale);
        if self.ssa.writes(id).len() > 0 {
            let results = self.results.of(id);
            for (position, value) in self.ssa.writes(id).enumerate() {
                let mut bits = results[position.min(1)].limited_to(stale);
                self.written[value.index()] = self.written[value.index()].min(bits.level());
                if let Some(kept) = self.ssa.kept_by(value) {
                    let kept = self.results.values[kept.index()].unwrap_or(Bits::UNKNOWN);
                    bits = bits.either(kept).limited_to(guard);
                }
                self.update(value, bits);
            }
        }
        let kind = graph.function().kind_at(id.index);
        self.decisions[id.index()] = guard;
        let Some(block) = graph.block_of(id).filter(|_| kind != StatementKind::Plain) else {
            return;
        };
        let decision = match graph.successors(block) {
            [_] => Uniform::Grid,
            edges if edges.iter().any(|edge| edge.kind == EdgeKind::Assumed) => Uniform::Unknown,
            _ if kind == StatementKind::Branch => guard.min(self.results.of_inputs(id)),
            _ => guard,
        };
        self.decisions[id.index()] = decision;
        self.lower(Fact::Decision(block.0), decision);
    }

    /// Records that no group wider than `level` agrees on `fact`, nor on all that depends on it.
    fn lower(&mut self, fact: Fact, level: Uniform) {
        let mut work = vec![self.facts.numbering.of(fact)];
        while let Some(number) = work.pop() {
            if self.levels[number as usize] <= level {
                continue;
            }
            self.levels[number as usize] = level;
            work.extend_from_slice(self.facts.dependents.get(number));
            match self.facts.numbering.about_data(number) {
                Some(Fact::Operands(index)) => self.schedule(index),
                Some(Fact::Merge(value)) => {
                    if let Some(bits) = self.results.values[value.index()] {
                        self.update(value, bits);
                    }
                }
                _ => {}
            }
        }
    }
}
