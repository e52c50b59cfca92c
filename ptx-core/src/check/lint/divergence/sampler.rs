//! Sampling the values and the branches of a function, on demand.

use foldhash::HashMap;

use super::sample::Sample;
use super::threads::Threads;
use crate::analysis::formulas::Formulas;
use crate::analysis::graph::edge::{BlockId, Edge, EdgeKind};
use crate::analysis::loops::Loop;
use crate::analysis::reflect::launch::LaunchBounds;
use crate::analysis::ssa::{Origin, Value};
use crate::analysis::uniformity::level::Uniform;
use crate::analysis::uniformity::results::{level_of_address, limit_of};
use crate::analysis::uniformity::special::{MOST_THREADS, thread_count, thread_index};
use crate::check::lint::subject::Subject;
use crate::instruction::view::control::BranchTarget;
use crate::instruction::view::formula::Primitive;
use crate::operand::types::GeneralOperand;
use crate::symbols::resolved::ids::StatementId;
use crate::symbols::resolved::names::BoundName;
use crate::symbols::symbol::SymbolKind;
use crate::tree::function::Dim3;
use crate::vocabulary::special_register::SpecialRegister;
use crate::vocabulary::types::TypeKind;

/// The longest chain of instructions that is followed back from a condition, which bounds the recursion.
const MOST_STEPS: u32 = 40;

/// The most values of one function that are computed for each thread, which bounds time and memory.
const MOST_TABLES: u32 = 2000;

/// The threads that a row is taken to have at least, in a block of several dimensions and unknown shape.
const SHORTEST_ROW: u32 = 4;

pub(super) struct Sampler<'s> {
    subject: &'s Subject<'s>,
    formulas: Formulas<'s>,
    /// The threads that are sampled, and whether that is the very shape of the block.
    shape: Dim3,
    is_exact_shape: bool,
    samples: HashMap<Value, Sample>,
    steps: u32,
    tables: u32,
    /// The threads that may come to each block. They are found in reverse postorder, as far as needed.
    arrivals: Vec<Option<Threads>>,
    unvisited: Vec<BlockId>,
}

/// Returns whether the function reads a second or third component of `%tid` or `%ntid`.
fn has_rows(subject: &Subject<'_>) -> bool {
    let function = subject.function();
    let is_index = |name: BoundName<'_>| {
        matches!(name.special_register(), Some(SpecialRegister::Tid | SpecialRegister::Ntid))
    };
    let mut views = function.statement_ids().filter(|&id| function.names(id).any(is_index));
    views.any(|id| {
        let mut operands = subject.instruction(id).into_iter().flat_map(|view| view.values());
        !operands.any(|operand| {
            matches!(operand.as_general(), Some(GeneralOperand::Selected(part)) if part.component() == Some(0))
        })
    })
}

impl<'s> Sampler<'s> {
    pub fn new(subject: &'s Subject<'s>) -> Self {
        let bounds = LaunchBounds::of(subject.signature);
        let required = bounds.required_threads.filter(|&shape| thread_count(shape).is_some());
        let row = || match has_rows(subject) {
            true => SHORTEST_ROW,
            false => bounds.max_threads.and_then(thread_count).unwrap_or(MOST_THREADS),
        };
        Self {
            subject,
            formulas: Formulas::new(subject),
            shape: required.unwrap_or_else(|| Dim3::new(row(), 1, 1)),
            is_exact_shape: required.is_some(),
            samples: HashMap::default(),
            steps: 0,
            tables: 0,
            arrivals: vec![None; subject.graph.blocks().len()],
            unvisited: subject.graph.reverse_postorder().rev().collect(),
        }
    }

    /// Returns the number of threads that are sampled.
    pub fn count(&self) -> usize {
        (self.shape.x * self.shape.y * self.shape.z) as usize
    }

    /// Returns the threads that may come to `block`.
    pub fn arriving(&mut self, block: BlockId) -> Threads {
        let (subject, all) = (self.subject, Threads::among(self.count(), |_| true));
        while self.arrivals[block.index()].is_none()
            && let Some(next) = self.unvisited.pop()
        {
            let mut threads = if next == BlockId::ENTRY { all } else { Threads::NONE };
            for edge in subject.ssa().forward_edges(next, &subject.graph) {
                let is_settled = self.arrivals[edge.from.index()].is_some();
                threads = threads | if is_settled { self.passing(edge) } else { all };
            }
            self.arrivals[next.index()] = Some(threads);
        }
        self.arrivals[block.index()].unwrap_or(if subject.graph.is_reachable(block) {
            all
        } else {
            Threads::NONE
        })
    }

    /// Returns the threads that may pass along `edge`.
    fn passing(&mut self, edge: &Edge) -> Threads {
        let arriving = self.arriving(edge.from);
        match self.taking(edge) {
            Sample::Known(taking) if taking.is_certain => {
                arriving & taking.threads_with(1, self.count())
            }
            _ => arriving,
        }
    }

    /// Returns a predicate that holds in the threads which take `edge` if they come to its block.
    pub fn taking(&mut self, edge: &Edge) -> Sample {
        let Some(branch) = self.subject.graph.terminator(edge.from) else {
            return Sample::constant(1);
        };
        let target = self.subject.instruction(branch).and_then(|view| view.branch_target());
        match (edge.kind, edge.condition, target) {
            (EdgeKind::Case(case), None, Some(BranchTarget::Table { index, .. })) => {
                match self.operand(branch, index) {
                    Sample::Known(index) => {
                        Sample::per_thread(self.count(), index.is_certain, &|thread| {
                            (index.get(thread) as u32 == case).into()
                        })
                    }
                    other => other,
                }
            }
            (EdgeKind::Case(_) | EdgeKind::Assumed, ..) => Sample::Unknown,
            (_, Some(condition), _)
                if Some(condition.value) != self.subject.function().guard_at(branch.index) =>
            {
                self.guard(branch).negated()
            }
            _ => self.guard(branch),
        }
    }

    /// Returns a predicate that holds in the threads whose guard lets an instruction run.
    pub fn guard(&mut self, id: StatementId) -> Sample {
        let function = self.subject.function();
        match function.guard_at(id.index).zip(function.names(id).next()) {
            Some((true, predicate)) => self.named(id, predicate, None),
            Some((false, predicate)) => self.named(id, predicate, None).negated(),
            None => Sample::constant(1),
        }
    }

    pub fn operand(&mut self, id: StatementId, operand: &GeneralOperand) -> Sample {
        let (name, component) = match operand {
            GeneralOperand::Constant(constant) => {
                return constant
                    .as_i64()
                    .map_or(Sample::Alike, |value| Sample::constant(value as u64));
            }
            GeneralOperand::Name(name) => (name, None),
            GeneralOperand::Not(name) => (&**name, None),
            GeneralOperand::Selected(part) => (&part.name, part.component()),
            _ => return Sample::Unknown,
        };
        match (self.subject.function().bound_in(id, name), operand) {
            (Some(name), GeneralOperand::Not(_)) => self.named(id, name, None).negated(),
            (Some(name), GeneralOperand::Selected(_)) if name.register().is_some() => {
                Sample::Unknown
            }
            (Some(name), _) => self.named(id, name, component),
            (None, _) => Sample::Unknown,
        }
    }

    fn named(&mut self, id: StatementId, name: BoundName<'_>, component: Option<usize>) -> Sample {
        let (subject, shape) = (self.subject, self.shape);
        if let Some((register, block)) = name.register().zip(subject.graph.block_of(id)) {
            return self.read(subject.ssa().read(id, register), block);
        }
        let by_lane = |value: fn(u32) -> u32| {
            Sample::per_thread(self.count(), true, &|thread| value(thread as u32 % 32).into())
        };
        match (name.special_register(), component) {
            (Some(SpecialRegister::Tid), Some(axis @ ..3)) => {
                Sample::per_thread(self.count(), true, &|thread| {
                    thread_index(shape, thread as u32, axis)
                })
            }
            (Some(SpecialRegister::Ntid), Some(axis @ ..3)) if self.is_exact_shape => {
                Sample::constant([shape.x, shape.y, shape.z][axis].into())
            }
            (Some(SpecialRegister::Laneid), _) => by_lane(|lane| lane),
            (Some(SpecialRegister::LanemaskEq), _) => by_lane(|lane| 1 << lane),
            (Some(SpecialRegister::LanemaskLt), _) => by_lane(|lane| (1 << lane) - 1),
            (Some(SpecialRegister::LanemaskGe), _) => by_lane(|lane| u32::MAX << lane),
            (Some(SpecialRegister::LanemaskGt), _) => by_lane(|lane| u32::MAX << lane << 1),
            (Some(SpecialRegister::LanemaskLe), _) => by_lane(|lane| !(u32::MAX << lane << 1)),
            (Some(SpecialRegister::Tid), _) => Sample::Unknown,
            (Some(_), _) => Sample::Alike,
            _ if name.kind() == Some(SymbolKind::FunctionParameter) => Sample::Alike,
            _ if level_of_address(subject, name) == Uniform::Unknown => Sample::Unknown,
            _ => Sample::Alike,
        }
    }

    /// Returns a value as an instruction in `block` sees it, which may be after the value's loop.
    fn read(&mut self, value: Value, block: BlockId) -> Sample {
        let (subject, sample) = (self.subject, self.sample(value));
        let Some(first_iteration) = sample.known().filter(|known| !known.is_certain) else {
            return sample;
        };
        let home = subject.ssa().block_of(value, &subject.graph);
        match home.and_then(|home| subject.loops().innermost(home)) {
            Some(left) if !left.contains(block) => {
                let is_counter = first_iteration.is_constant() && self.splits_at_once(left);
                if is_counter { Sample::Differs } else { Sample::Unknown }
            }
            _ => sample,
        }
    }

    /// Returns whether the test at the top or the bottom of a loop evidently depends on the lane.
    fn splits_at_once(&mut self, tested: Loop<'_>) -> bool {
        let graph = &self.subject.graph;
        let ends = [Some(&tested.header()), tested.latches().last()].map(|end| end.copied());
        ends.into_iter().flatten().any(|end| {
            let leaves = |edge: &&Edge| edge.to.is_some_and(|to| !tested.contains(to));
            let exit = graph.successors(end).iter().find(leaves);
            exit.is_some_and(|exit| {
                self.limited(&mut |this| this.taking(exit))
                    .known()
                    .is_some_and(|it| it.differs_by_lane)
            })
        })
    }

    /// Runs `work` one step further from the condition, unless that is past a limit.
    fn limited(&mut self, work: &mut dyn FnMut(&mut Self) -> Sample) -> Sample {
        if self.steps == MOST_STEPS || self.tables == MOST_TABLES {
            return Sample::Unknown;
        }
        self.steps += 1;
        let sample = work(self);
        self.steps -= 1;
        sample
    }

    fn sample(&mut self, value: Value) -> Sample {
        if let Some(known) = self.samples.get(&value) {
            return known.clone();
        }
        // A value can depend on itself in an irreducible loop.
        self.samples.insert(value, Sample::Unknown);
        let sample = self.limited(&mut |this| this.compute(value));
        let is_table = sample.known().is_some_and(|known| !known.is_constant());
        self.tables = MOST_TABLES.min(self.tables + u32::from(is_table));
        self.samples.insert(value, sample.clone());
        sample
    }

    fn compute(&mut self, value: Value) -> Sample {
        let subject = self.subject;
        match subject.ssa().origin(value) {
            Origin::Entry(register) => {
                match subject.function().register(register).and_then(BoundName::kind) {
                    Some(SymbolKind::KernelParameter | SymbolKind::FunctionParameter) => {
                        Sample::Alike
                    }
                    _ => Sample::Unknown,
                }
            }
            Origin::Merge(block) => self.merged(value, block).unwrap_or(Sample::Unknown),
            Origin::Write { statement, kept: None, .. } => self.written(statement, value),
            Origin::Write { statement, kept: Some(kept), .. } => {
                let block = subject
                    .graph
                    .block_of(statement)
                    .filter(|_| subject.function().guard_at(statement.index).is_some());
                let Some(block) = block else { return Sample::Unknown };
                Sample::select(
                    &self.written(statement, value),
                    &self.read(kept, block),
                    &self.guard(statement),
                )
            }
            Origin::Unknown => Sample::Unknown,
        }
    }

    /// Returns a loop's value in its first iteration, or the input of the edge that each thread comes by.
    fn merged(&mut self, merge: Value, block: BlockId) -> Option<Sample> {
        let (subject, ssa) = (self.subject, self.subject.ssa());
        let inputs = Vec::from_iter(ssa.inputs_along(merge, false).take(3));
        let sample = match inputs[..] {
            [only] => self.read(only, block),
            [first, second] if block != BlockId::ENTRY => {
                let (a, b) = (self.read(first, block), self.read(second, block));
                a.known().and(b.known())?;
                let mut edges = ssa.forward_edges(block, &subject.graph);
                let [ours, theirs] = [edges.next()?, edges.next()?].map(|edge| self.passing(edge));
                let by_first = |thread| ours.contains(thread).into();
                (ours & theirs == Threads::NONE).then_some(())?;
                Sample::select(&a, &b, &Sample::per_thread(self.count(), true, &by_first))
            }
            _ => return None,
        };
        Some(if ssa.inputs_along(merge, true).next().is_some() {
            sample.possible()
        } else {
            sample
        })
    }

    /// Returns what an instruction writes as `value` if it runs.
    fn written(&mut self, id: StatementId, value: Value) -> Sample {
        let Some(formula) = self.formulas.get(id) else { return self.uncomputed(id) };
        let is_first = formula.result.operand.as_name().is_some()
            && self.subject.ssa().writes(id).next() == Some(value);
        let mut inputs = Vec::new();
        for term in formula.inputs() {
            inputs.push(
                term.constant().map_or_else(|| self.operand(id, term.operand), Sample::constant),
            );
        }
        match (formula.primitive, is_first) {
            (Primitive::Reduce, _) | (Primitive::Elect, true) => Sample::Alike,
            (Primitive::Elect, false) => match inputs[0].known() {
                Some(mask) => Sample::per_thread(self.count(), false, &|thread| {
                    (mask.get(thread).trailing_zeros() as usize == thread % 32).into()
                }),
                None => Sample::Unknown,
            },
            (Primitive::Compare, false) => Sample::of_formula(&formula, &inputs).negated(),
            (_, false) | (Primitive::Shuffle, _) => Sample::Unknown,
            (Primitive::Broadcast, _) => self.broadcast(&inputs),
            _ => Sample::of_formula(&formula, &inputs),
        }
    }

    fn broadcast(&self, inputs: &[Sample]) -> Sample {
        let constant =
            |index: usize| Some(inputs[index].known().filter(|it| it.is_constant())?.get(0));
        match (inputs[0].known(), constant(1), constant(2)) {
            (Some(source), Some(lane), Some(31)) => {
                Sample::per_thread(self.count(), source.is_certain, &|thread| {
                    source.get(thread / 32 * 32 + lane as usize % 32)
                })
            }
            (None, Some(_), Some(31)) => Sample::Alike,
            _ => Sample::Unknown,
        }
    }

    /// Returns the result of an instruction with no formula. Loads and floats are taken to keep differences.
    fn uncomputed(&mut self, id: StatementId) -> Sample {
        let subject = self.subject;
        let view = subject.instruction(id).filter(|&view| limit_of(view, true) != Uniform::Unknown);
        let Some((view, block)) = view.zip(subject.graph.block_of(id)) else {
            return Sample::Unknown;
        };
        let has_guard = subject.function().guard_at(id.index).is_some();
        let mut inputs = Vec::new();
        for read in subject.ssa().reads(id).iter().skip(has_guard.into()) {
            inputs.push(self.read(read.1, block));
        }
        for name in subject.function().names(id).filter(|name| name.register().is_none()) {
            inputs.push(self.named(id, name, None));
        }
        let is_float = view.types().any(|type_| type_.kind() == TypeKind::Float);
        let is_alone = inputs.iter().filter(|input| input.differs_by_lane()).count() == 1;
        Sample::of_operation(&inputs, is_alone && (is_float || !view.memory_accesses().is_empty()))
    }
}
