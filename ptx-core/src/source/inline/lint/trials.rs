//! Finds undefined values that matter, by running a statement on made-up operands.
//!
//! Guards that cover all cases between them come in many shapes: `@p` and `@!p`, `p|q`, two opposite
//! comparisons, a branch around an `else`. A run needs to know none of them, and reports only a path
//! that some operands take. The operands are drawn from the statement's constants and their neighbours.

use std::ptr::from_ref;

use foldhash::HashMap;

use super::listing::{Kind, Listing, Step};
use crate::base::span::Spanned;
use crate::instruction::locate::PartSpans;
use crate::instruction::view::control::Flow;
use crate::instruction::view::formula::{Formula, Primitive};
use crate::instruction::view::operand_ref::OperandRef;
use crate::operand::constant::Constant;
use crate::operand::types::GeneralOperand;
use crate::source::inline::assembly::{Assembly, Mode, Operand, Value};
use crate::source::inline::preprocess::condition::integer;
use crate::vocabulary::arithmetic::Comparison;

/// The most values that operands are drawn from. One run gives each of them to all operands.
const MOST_SAMPLES: usize = 48;
/// The further runs, in which each operand draws for itself.
const MIXED_RUNS: usize = 48;
/// A run is given up when it has taken this many times the steps that the statement has.
const MOST_PASSES: usize = 4;

/// A register that had no value when its value mattered.
#[derive(Clone, Copy)]
pub(super) struct Leak {
    pub register: usize,
    /// The first step that mentions it, if any does.
    pub first: Option<usize>,
    /// Whether that step writes it without reading it.
    pub is_written_first: bool,
    /// How many times the statement names it as a result.
    pub writes: usize,
}

/// The bits in a register. If they are undefined, the error is the unwritten register that they come from.
type Content = Result<u64, usize>;

/// Returns the leaks in the order of their first steps.
pub(super) fn leaks(listing: &Listing<'_>, assembly: &Assembly<'_>) -> Vec<Leak> {
    let mut suspects = suspects(listing);
    if suspects.is_empty() {
        return suspects;
    }
    let samples = samples(listing);
    let steps = Vec::from_iter(listing.steps.iter().map(|it| (it.view.flow(), it.view.formula())));
    let constants = &unknown_constants(listing, assembly);
    let literal = |it: &Operand<'_>| integer(it.expression).filter(|_| !assembly.is_rust);
    let literals = &Vec::from_iter(assembly.operands.iter().map(literal));
    let has_leaked = vec![false; listing.registers.len()];
    let mut machine = Machine {
        listing,
        steps: &steps,
        samples: &samples,
        constants,
        literals,
        contents: Vec::new(),
        has_leaked,
        seed: 1,
    };
    for run in 0..samples.len() + MIXED_RUNS {
        machine.run(samples.get(run).copied());
    }
    suspects.retain(|suspect| machine.has_leaked[suspect.register]);
    suspects.sort_by_key(|suspect| suspect.first);
    suspects
}

fn starts_undefined(kind: Kind) -> bool {
    matches!(kind, Kind::Operand(Mode::Output) | Kind::Temporary)
}

/// Returns the registers that start undefined, less those that are surely written before any use.
fn suspects(listing: &Listing<'_>) -> Vec<Leak> {
    let count = listing.registers.len();
    let blank = |register| Leak { register, first: None, is_written_first: false, writes: 0 };
    let (mut leaks, mut is_safe) = (Vec::from_iter((0..count).map(blank)), vec![false; count]);
    let mut may_be_skipped = false;
    for (index, step) in listing.steps.iter().enumerate() {
        for register in step.reads() {
            leaks[register].first.get_or_insert(index);
        }
        for register in step.writes() {
            let leak = &mut leaks[register];
            leak.writes += 1;
            if leak.first.is_none() {
                (leak.first, leak.is_written_first) = (Some(index), true);
                is_safe[register] = step.guard.is_none() && !may_be_skipped;
            }
        }
        let is_label = |used: &(usize, _)| matches!(listing.registers[used.0].kind, Kind::Label(_));
        may_be_skipped |= step.uses.iter().any(is_label);
    }
    leaks.retain(|it| {
        starts_undefined(listing.registers[it.register].kind) && !is_safe[it.register]
    });
    leaks
}

/// For each number in the PTX that stands in for an unknown `"n"` operand, the index of that operand.
type Constants = HashMap<*const GeneralOperand, usize>;

fn unknown_constants(listing: &Listing<'_>, assembly: &Assembly<'_>) -> Constants {
    let (mut constants, text) = (Constants::default(), assembly.ptx.as_bytes());
    let is_constant =
        |&index: &usize| assembly.operands.get(index).is_some_and(|it| it.value == Value::Integer);
    for &Step { view, .. } in &listing.steps {
        let Some(form) = view.node.identify().form else { continue };
        for slot in 0..form.operands.len() {
            if let Some(operand @ GeneralOperand::Constant(_)) =
                view.slot_value(form, slot).and_then(OperandRef::as_general)
            {
                let written =
                    &text[PartSpans::new(Some(text), view.span()).slot(view, form, slot).range()];
                constants.extend(
                    Assembly::index_of(written)
                        .filter(is_constant)
                        .map(|it| (from_ref(operand), it)),
                );
            }
        }
    }
    constants
}

fn samples(listing: &Listing<'_>) -> Vec<u64> {
    let mut samples = vec![0, 1, u64::MAX];
    for value in listing.steps.iter().flat_map(|step| step.view.values()) {
        let bits = value.as_constant().map_or(0, bits_of);
        for sample in [bits, bits.wrapping_sub(1), bits.wrapping_add(1)] {
            if samples.len() < MOST_SAMPLES && !samples.contains(&sample) {
                samples.push(sample);
            }
        }
    }
    samples
}

/// A float stands for its whole part, which keeps equal numbers equal however they are written.
fn bits_of(constant: Constant) -> u64 {
    match constant {
        Constant::Signed(value) => value as u64,
        Constant::Unsigned(value) => value,
        Constant::F32(bits) => f32::from_bits(bits) as i64 as u64,
        Constant::F64(bits) => f64::from_bits(bits) as i64 as u64,
    }
}

struct Machine<'a> {
    listing: &'a Listing<'a>,
    /// What the tables say of each step.
    steps: &'a [(Flow, Option<Formula<'a>>)],
    samples: &'a [u64],
    constants: &'a Constants,
    /// The value of each operand whose expression is made of literals, as in `"r"(1)`.
    literals: &'a [Option<i64>],
    contents: Vec<Content>,
    has_leaked: Vec<bool>,
    seed: u64,
}

impl Machine<'_> {
    /// Returns an arbitrary value for a register. The seed is fixed, so findings are reproducible.
    fn draw(&mut self, is_predicate: bool) -> u64 {
        self.seed = self.seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let random = (self.seed >> 40) as usize;
        if is_predicate { random as u64 & 1 } else { self.samples[random % self.samples.len()] }
    }

    /// Returns the bits of a value that matters, and notes a leak if it has none.
    fn demand(&mut self, content: Content) -> Option<u64> {
        content.inspect_err(|&origin| self.has_leaked[origin] = true).ok()
    }

    /// Runs the statement once, with `sample` in every operand if there is one.
    fn run(&mut self, sample: Option<u64>) -> Option<()> {
        let Listing { steps, registers, .. } = self.listing;
        self.contents.clear();
        for (index, register) in registers.iter().enumerate() {
            let literal = self.literals.get(index).copied().flatten().map(i64::cast_unsigned);
            let bits = literal.or(sample).unwrap_or_else(|| self.draw(register.is_predicate));
            self.contents.push(if starts_undefined(register.kind) { Err(index) } else { Ok(bits) });
        }
        let (mut next, mut fuel) = (0, MOST_PASSES * steps.len());
        while let Some(step) = steps.get(next) {
            let (flow, formula) = self.steps[next];
            (next, fuel) = (next + 1, fuel.checked_sub(1)?);
            if let Some((predicate, wanted)) = step.guard
                && (self.demand(self.contents[predicate])? != 0) != wanted
            {
                continue;
            }
            match (flow, step.uses.last().map(|used| registers[used.0].kind)) {
                (Flow::Next | Flow::Call, _) => self.execute(step, formula),
                (Flow::Branch, Some(Kind::Label(target))) => next = target,
                // Control leaves the statement, or goes where it cannot be followed.
                _ => return None,
            }
        }
        for (index, register) in registers.iter().enumerate() {
            if matches!(register.kind, Kind::Operand(Mode::Output | Mode::InputAndOutput)) {
                self.demand(self.contents[index]);
            }
        }
        Some(())
    }

    fn execute(&mut self, step: &Step<'_>, formula: Option<Formula<'_>>) {
        let is_predicate = |register: usize| self.listing.registers[register].is_predicate;
        let mut result = self.result(step, formula);
        if let Some(Err(origin)) = result
            && !step.view.is_removable()
        {
            (self.has_leaked[origin], result) = (true, None);
        }
        let are_predicates = step.writes().all(is_predicate);
        let mut previous: Option<Content> = None;
        for register in step.writes() {
            let content = match (previous, result.take()) {
                (_, Some(content)) => content,
                (Some(Err(origin)), _) => Err(origin),
                // The `q` of `p|q`.
                (Some(Ok(first)), _) if are_predicates => Ok(u64::from(first == 0)),
                _ => Ok(self.draw(is_predicate(register))),
            };
            (self.contents[register], previous) = (content, Some(content));
        }
    }

    /// Returns the first result, unless it may be anything.
    fn result(&self, step: &Step<'_>, formula: Option<Formula<'_>>) -> Option<Content> {
        let inputs = formula.iter().flat_map(Formula::inputs);
        let inputs = Option::<Vec<_>>::from_iter(inputs.map(|it| self.content(step, it.operand)));
        if let (Some(Primitive::Select), Some(&[a, b, c])) =
            (formula.map(|it| it.primitive), inputs.as_deref())
        {
            return Some(c.and_then(|c| if c != 0 { a } else { b }));
        }
        // An accumulator may be told to start from zero, and a predicate may mask another source.
        let sources = step.uses.iter().filter(|(_, used)| !used.is_written()).map(|used| used.0);
        if let Some(undefined) = sources.clone().map(|it| self.contents[it]).find(Result::is_err) {
            let masks =
                |it: usize| self.listing.registers[it].is_predicate && self.contents[it].is_ok();
            return (!sources.clone().any(masks)).then_some(undefined);
        }
        match formula {
            Some(formula) => {
                formula.evaluate(&Vec::from_iter(inputs?.into_iter().flatten())).map(Ok)
            }
            None => self.compared(step).map(|holds| Ok(holds.into())),
        }
    }

    /// Returns the outcome of a comparison that has no formula, such as one of floats. No value is a NaN.
    fn compared(&self, step: &Step<'_>) -> Option<bool> {
        use Comparison::{Eq, Equ, Ge, Geu, Gt, Gtu, Le, Leu, Lt, Ltu, Nan, Ne, Neu, Num};
        let values = Vec::from_iter(step.view.values().filter_map(OperandRef::as_general));
        let &[a, b] = values.get(step.writes().count()..)? else { return None };
        let (a, b) = (self.content(step, a)?.ok()? as i64, self.content(step, b)?.ok()? as i64);
        Some(match step.view.comparison()? {
            Eq | Equ => a == b,
            Ne | Neu => a != b,
            Lt | Ltu => a < b,
            Le | Leu => a <= b,
            Gt | Gtu => a > b,
            Ge | Geu => a >= b,
            Num => a != 0,
            Nan => a == 0,
            _ => return None,
        })
    }

    fn content(&self, step: &Step<'_>, operand: &GeneralOperand) -> Option<Content> {
        let of = |name| step.register_named(name).map(|register| self.contents[register]);
        match operand {
            GeneralOperand::Constant(constant) => {
                Some(match self.constants.get(&from_ref(operand)) {
                    Some(&unknown) => self.contents[unknown],
                    None => Ok(bits_of(*constant)),
                })
            }
            GeneralOperand::Name(name) => of(name),
            GeneralOperand::Selected(part) => of(&part.name),
            GeneralOperand::Not(name) => Some(of(name)?.map(|bits| u64::from(bits == 0))),
            _ => None,
        }
    }
}
