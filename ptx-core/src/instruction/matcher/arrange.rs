//! Matching a list of operands to the operand slots of forms.

use ptx_grammar::matcher::MAX_STEPS;

use super::head::Candidate;
use super::shape::{is_element, only_constant};
use crate::instruction::rules::facts::Facts;
use crate::instruction::rules::kinds::Kinds;
use crate::instruction::rules::rule::{Condition, Effect, Rule};
use crate::instruction::table::{Codes, Form, Lead, MAX_SLOTS, OperandKind, OperandSlot};
use crate::instruction::view::operand_ref::OperandRef;
use crate::operand::constant::Constant;
use crate::operand::types::{AddressOperand, GeneralOperand, Operand, Selected};

/// Where the value of a slot is in the list of operands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source {
    pub(crate) operand: u8,
    /// The index inside a pair or bracketed list.
    pub(crate) part: u8,
    /// Whether the selector went into a slot of its own.
    pub(crate) drops_selector: bool,
}

impl Source {
    pub(crate) const ABSENT: Self = Self { operand: u8::MAX, part: 0, drops_selector: false };
}

/// How to build a form from a list of operands.
#[derive(Clone, Copy)]
pub(crate) struct Plan {
    pub(crate) candidate: usize,
    /// The form of that candidate, once the plan is final.
    pub(crate) form: Option<&'static Form>,
    pub(crate) codes: Codes,
    pub(crate) sources: [Source; MAX_SLOTS],
    /// An id that is unique within one stream, if the plan is cached and takes the operands unchanged.
    pub(crate) plan_id: Option<usize>,
}

impl Plan {
    pub(crate) const EMPTY: Self = Self {
        candidate: 0,
        form: None,
        codes: Codes([0; MAX_SLOTS]),
        sources: [Source::ABSENT; MAX_SLOTS],
        plan_id: None,
    };

    /// Whether each field of the form would be one of `operands`, whole and unchanged.
    pub(crate) fn is_verbatim(&self, form: &Form, operands: &[Operand]) -> bool {
        form.operands.iter().zip(self.sources).all(|(slot, source)| {
            !source.drops_selector
                && match operands.get(usize::from(source.operand)) {
                    None => true,
                    Some(Operand::Address(_)) => slot.kind == OperandKind::Address,
                    Some(Operand::General(_)) => matches!(
                        slot.kind,
                        OperandKind::General | OperandKind::Predicate | OperandKind::Vector(_)
                    ),
                    Some(_) => false,
                }
        })
    }
}

/// One operand, or one part of a pair or bracketed list.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    pub(crate) lead: Lead,
    pub(crate) value: OperandRef<'a>,
    pub(crate) selector: Option<&'a str>,
    pub(crate) source: Source,
}

/// How a part fails to fit a slot.
#[derive(Clone, Copy)]
pub(crate) enum Misfit {
    Kind,
    Selector,
}

/// The attempt that got furthest, which is the one that an error describes.
#[derive(Clone, Copy)]
pub(crate) enum Failure {
    Part { candidate: usize, slot: usize, part: usize, misfit: Misfit },
    Rule { plan: Plan, rule: &'static Rule },
}

fn selected(operand: &GeneralOperand) -> Option<&Selected> {
    match operand {
        GeneralOperand::Selected(selected) => Some(selected),
        GeneralOperand::Negated(inner) => selected(inner),
        _ => None,
    }
}

pub(crate) struct Arranger<'a> {
    pub(crate) parts: Vec<Part<'a>>,
    /// Whether the outcome depends on more than the operands' shape.
    pub(crate) saw_values: bool,
    pub(crate) failure: Option<Failure>,
    /// Whether a name may stand for a vector or an address, and `(4)` for a value.
    is_lenient: bool,
    /// The optional groups that have been tried as absent, for the current candidate.
    steps: u32,
    plan: Plan,
    values: [Option<OperandRef<'a>>; MAX_SLOTS],
}

impl<'a> Arranger<'a> {
    pub(crate) fn new(operands: &'a [Operand]) -> Self {
        let mut parts = Vec::with_capacity(operands.len() + 2);
        // One part more than any form has is enough to fail on.
        for (operand, value) in (0..=MAX_SLOTS as u8).zip(operands) {
            let mut push = |part, lead, value, selector| {
                let source = Source { operand, part, drops_selector: false };
                parts.push(Part { lead, value, selector, source });
            };
            let (values, leads) = match value {
                Operand::General(value) => (std::slice::from_ref(value), [Lead::Comma; 2]),
                Operand::Pair(pair) => (&pair[..], [Lead::Comma, Lead::Pipe]),
                Operand::Bracketed(list) => (&list[..], [Lead::OpensBracket, Lead::InBracket]),
                Operand::Address(address) => {
                    push(0, Lead::Comma, OperandRef::Address(address), None);
                    continue;
                }
                Operand::MarkedAddress(marked) => {
                    push(0, Lead::Comma, OperandRef::Address(&marked.0), Some(marked.1.as_str()));
                    continue;
                }
                Operand::List(items) => {
                    push(0, Lead::Comma, OperandRef::List(items), None);
                    continue;
                }
            };
            for (part, value) in (0..=MAX_SLOTS as u8).zip(values) {
                let selector = selected(value).map(|selected| selected.selector.as_str());
                push(part, leads[usize::from(part > 0)], OperandRef::General(value), selector);
            }
        }
        Self {
            parts,
            saw_values: false,
            failure: None,
            is_lenient: false,
            steps: 0,
            plan: Plan::EMPTY,
            values: [None; MAX_SLOTS],
        }
    }

    /// The plan for the first candidate that takes the operands.
    pub(crate) fn arrange(&mut self, candidates: &[Candidate]) -> Option<Plan> {
        self.arrange_as_written(candidates).or_else(|| self.first_plan(candidates, true))
    }

    /// The plan for the first candidate that takes each operand as the kind that it is written as.
    pub(crate) fn arrange_as_written(&mut self, candidates: &[Candidate]) -> Option<Plan> {
        self.first_plan(candidates, false)
    }

    fn first_plan(&mut self, candidates: &[Candidate], is_lenient: bool) -> Option<Plan> {
        self.is_lenient = is_lenient;
        self.failure = None;
        for (index, candidate) in candidates.iter().enumerate() {
            self.plan.candidate = index;
            self.plan.codes = candidate.codes;
            self.steps = 0;
            if self.place(candidate.form, 0, 0, 0) {
                return Some(self.plan);
            }
        }
        None
    }

    /// Tries to share the parts from `part` on among the slots from `index` on.
    fn place(&mut self, form: &'static Form, index: usize, part: usize, open_bracket: u8) -> bool {
        let Some(slot) = form.operands.get(index) else {
            return part == self.parts.len() && self.obeys_rules(form);
        };
        let remaining = &form.operands[index..];
        let (least, left) =
            (remaining.iter().filter(|slot| slot.group == 0).count(), self.parts.len() - part);
        if !(least..=remaining.len()).contains(&left) {
            return false;
        }
        if let Some(&found) = self.parts.get(part) {
            match self.fit(form, index, found, open_bracket) {
                Ok(()) if self.place(form, index + 1, part + 1, slot.bracket) => return true,
                Ok(()) => {}
                Err(misfit) => self.note(Failure::Part {
                    candidate: self.plan.candidate,
                    slot: index,
                    part,
                    misfit,
                }),
            }
        }
        let starts_group =
            slot.group > 0 && (index == 0 || form.operands[index - 1].group != slot.group);
        if !starts_group || self.steps == MAX_STEPS {
            return false;
        }
        self.steps += 1;
        let length = remaining.iter().take_while(|other| other.group == slot.group).count();
        for (skipped, slot) in (index..).zip(&remaining[..length]) {
            self.plan.sources[skipped] = Source::ABSENT;
            self.values[skipped] = None;
            if let Some(modifier) = slot.modifier {
                self.plan.codes.0[usize::from(modifier)] = 0;
            }
        }
        self.place(form, index + length, part, open_bracket)
    }

    fn note(&mut self, failure: Failure) {
        let progress = |failure: Failure| match failure {
            Failure::Part { part, .. } => part,
            Failure::Rule { .. } => usize::MAX,
        };
        if self.failure.is_none_or(|best| progress(failure) > progress(best)) {
            self.failure = Some(failure);
        }
    }

    fn fit(
        &mut self,
        form: &'static Form,
        index: usize,
        part: Part<'a>,
        open_bracket: u8,
    ) -> Result<(), Misfit> {
        let slot = &form.operands[index];
        let lead = slot.lead(open_bracket);
        // `[a]` is what remains of `[a{, b}]`.
        let is_short_list = lead == Lead::OpensBracket
            && matches!(part.value, OperandRef::Address(AddressOperand::Based(based)) if based.offset == 0);
        let value = match part.value {
            OperandRef::List(items) if self.is_lenient && slot.kind != OperandKind::List => {
                only_constant(items).map_or(part.value, OperandRef::General)
            }
            value => value,
        };
        let has_kind = self.has_kind(slot, value) || self.is_bare_address(form, slot, value);
        if !is_short_list && (lead != part.lead || !has_kind) {
            return Err(Misfit::Kind);
        }
        self.values[index] = Some(value);
        self.plan.sources[index] = part.source;
        self.fit_modifier(form, index, value, part.selector)
    }

    fn has_kind(&self, slot: &OperandSlot, value: OperandRef<'_>) -> bool {
        use GeneralOperand as General;
        match (slot.kind, value) {
            (
                OperandKind::Address,
                OperandRef::Address(_) | OperandRef::General(General::Element(_)),
            )
            | (OperandKind::List, OperandRef::List(_)) => true,
            (
                OperandKind::General | OperandKind::Predicate | OperandKind::Signed,
                OperandRef::General(_),
            ) => true,
            (OperandKind::Vector(_), OperandRef::General(General::Name(_))) => self.is_lenient,
            (kind, OperandRef::General(operand)) => matches!(
                (kind, operand),
                (OperandKind::Vector(_), General::Vector(_))
                    | (OperandKind::Sum, General::Offset(_))
                    | (OperandKind::Sink, General::Sink)
                    | (OperandKind::Number, General::Constant(_))
            ),
            _ => false,
        }
    }

    /// Whether `value` is an address without its brackets, in a slot that allows this.
    fn is_bare_address(&self, form: &Form, slot: &OperandSlot, value: OperandRef<'_>) -> bool {
        let allows_it = |rule: &Rule| match rule.effect {
            Effect::Expect(words, entry) => {
                words.contains(&slot.word) && entry.with.has(Kinds::BARE)
            }
            _ => false,
        };
        self.is_lenient
            && slot.kind == OperandKind::Address
            && value.as_general().is_some()
            && form.rules.iter().any(allows_it)
    }

    /// Fills the modifier slot that the operand's number or selector belongs in.
    fn fit_modifier(
        &mut self,
        form: &'static Form,
        index: usize,
        value: OperandRef<'_>,
        selector: Option<&str>,
    ) -> Result<(), Misfit> {
        let slot = &form.operands[index];
        if value.as_general().is_some_and(|value| matches!(value, GeneralOperand::Vector(elements) if !elements.iter().all(is_element))) {
            return Err(Misfit::Selector);
        }
        let selected = value.as_general().and_then(selected);
        let is_component = selected.is_some_and(|selected| selected.component().is_some());
        let Some(modifier) = slot.modifier.map(usize::from) else {
            let is_understood =
                selector.is_none() || is_component || selected.and_then(Selected::lanes).is_some();
            return if is_understood { Ok(()) } else { Err(Misfit::Selector) };
        };
        let choices = &form.modifiers[modifier];
        self.saw_values |= selector.is_some() || slot.kind == OperandKind::Number;
        self.plan.codes.0[modifier] = if slot.kind == OperandKind::Number {
            let number = value.as_constant().and_then(Constant::as_i64).ok_or(Misfit::Kind)?;
            choices.code_of(itoa::Buffer::new().format(number)).ok_or(Misfit::Kind)?
        } else if let Some(code) = selector.and_then(|selector| choices.code_of(selector)) {
            self.plan.sources[index].drops_selector = true;
            code
        } else {
            choices
                .empty_code()
                .filter(|_| selector.is_none() || is_component)
                .ok_or(Misfit::Selector)?
        };
        Ok(())
    }

    fn obeys_rules(&mut self, form: &'static Form) -> bool {
        let values = self.values;
        let operand = |index: usize| values.get(index).copied().flatten();
        let facts = Facts::new(form, self.plan.codes, &operand);
        for rule in form.rules {
            let Effect::Match(condition) = &rule.effect else {
                continue;
            };
            let mut is_comparison = |atom: &Condition| matches!(atom, Condition::Compare(..));
            self.saw_values |=
                rule.when.any_atom(&mut is_comparison) || condition.any_atom(&mut is_comparison);
            if facts.breaks(rule) {
                self.note(Failure::Rule { plan: self.plan, rule });
                return false;
            }
        }
        true
    }
}

/// The part that `plan` puts into slot `index`.
pub(crate) fn planned_part<'p, 'a>(
    plan: &Plan,
    parts: &'p [Part<'a>],
    index: usize,
) -> Option<&'p Part<'a>> {
    let source = plan.sources.get(index)?;
    parts
        .iter()
        .find(|part| (part.source.operand, part.source.part) == (source.operand, source.part))
}
