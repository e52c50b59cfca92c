//! The instructions that a form stands for, as points in a space that can be searched.
//!
//! A form has a dimension for each modifier slot, one for each operand's presence, and more for
//! what its rules ask of the module and of the operands' text. Each rule becomes a formula over
//! them. Warnings ask whether any point satisfies some formulas, and the docs ask for such a point.

mod conditions;
mod example;
mod formula;
mod reading;
mod subjects;

use std::cell::RefCell;
use std::rc::Rc;

use super::entry::{Condition, Effect, Standing};
use super::family::{Family, Form, Modifier, Rule, split_words};
use super::notation::OperandKind;
use super::releases::Architecture;
use super::spelling::Class;
use conditions::Question;
pub(super) use formula::{Formula, Point};
use formula::{Outcome, Values};

/// The instructions of one form.
pub(super) struct Space<'a> {
    pub(super) form: &'a Form,
    /// Whether the block has no rule at all, so that roles and types are guesses.
    pub(super) is_bare: bool,
    names: Rc<Names<'a>>,
    /// The slots of `Form::modifiers`. Each is the dimension with its index.
    pub(super) slots: Vec<Slot<'a>>,
    /// Each single modifier, sorted, with a dimension and the value of it that has the modifier.
    words: Vec<(&'a str, usize, usize)>,
    /// What holds of every instruction: optional parts that go together do so.
    pub(super) structure: Formula,
    /// What each of the family's rules means for this form.
    pub(super) rules: Vec<Applied<'a>>,
    /// The `match` entries hold.
    pub(super) is_matched: Formula,
    /// The dimensions after those of the operands, in the order in which rules first ask for them.
    questions: RefCell<Vec<(Question<'a>, usize)>>,
    subjects: RefCell<subjects::Cache<'a>>,
}

/// A modifier slot as a dimension.
pub(super) struct Slot<'a> {
    pub(super) modifier: &'a Modifier,
    /// The spellings, the plainest first. An absent modifier is the empty one.
    pub(super) values: Vec<&'a str>,
}

/// A rule, as it bears on one form.
pub(super) struct Applied<'a> {
    pub(super) rule: &'a Rule,
    /// The rule's conditions hold.
    pub(super) applies: Formula,
    /// The instruction is known to break a `match`, `require` or `forbid` entry.
    pub(super) is_broken: Formula,
    /// False only if it is certain that the rule applies to no instruction of the form.
    pub(super) may_apply: bool,
}

/// What the words of a family's conditions stand for.
struct Names<'a> {
    variables: Vec<&'a str>,
    operands: Vec<&'a str>,
    forms: Vec<&'a str>,
    /// The targets that exist and those that the rules name, newest first.
    targets: Vec<Architecture>,
}

/// Returns the space of each form.
pub(super) fn spaces(family: &Family) -> Vec<Space<'_>> {
    let names = Rc::new(Names::new(family));
    family.forms.iter().map(|form| Space::new(family, form, &names, Standing::Tolerated)).collect()
}

impl<'a> Names<'a> {
    fn new(family: &'a Family) -> Self {
        let sorted = |mut words: Vec<&'a str>| {
            words.sort_unstable();
            words.dedup();
            words
        };
        let mut targets = Architecture::known();
        let mut add = |target: Architecture| {
            if !targets.contains(&target) {
                targets.push(target);
            }
        };
        for rule in &family.rules {
            if let Effect::Since(_, gate) = &rule.effect {
                gate.iter().for_each(|target| add(target.architecture));
            }
            for condition in rule.when.iter().chain(rule.effect.needed()) {
                condition.walk(&mut |part| {
                    if let Condition::Target(target) = part {
                        add(target.architecture);
                    }
                });
            }
        }
        targets.reverse();
        let variables = family.modifiers().filter(|slot| slot.is_variable);
        let operands = family.forms.iter().flat_map(|form| &form.operands);
        Self {
            variables: sorted(variables.map(|slot| slot.label.as_str()).collect()),
            operands: sorted(operands.map(|operand| operand.word.as_str()).collect()),
            forms: sorted(family.forms.iter().map(|form| form.name.as_str()).collect()),
            targets,
        }
    }
}

impl<'a> Slot<'a> {
    fn new(modifier: &'a Modifier, lowest: Standing) -> Self {
        let mut values: Vec<&str> = modifier.spellings.iter().map(String::as_str).collect();
        if lowest == Standing::Listed {
            values.retain(|value| !modifier.tolerated.iter().any(|other| other == value));
        }
        if modifier.group > 0 {
            values.push("");
        }
        // A search prefers the first values, which makes for plain examples.
        for plain in [".b32", ".s32", ".u32", ".f32", ".global", ""] {
            if let Some(index) = values.iter().position(|value| *value == plain) {
                values[..=index].rotate_right(1);
            }
        }
        Self { modifier, values }
    }
}

impl<'a> Space<'a> {
    /// Makes the space of the values whose standing is `lowest` or better.
    fn new(family: &'a Family, form: &'a Form, names: &Rc<Names<'a>>, lowest: Standing) -> Self {
        let slots: Vec<Slot<'a>> = form.modifiers().map(|slot| Slot::new(slot, lowest)).collect();
        let mut words = Vec::new();
        for (dimension, slot) in slots.iter().enumerate() {
            for (value, spelling) in slot.values.iter().enumerate() {
                words
                    .extend(split_words(spelling).into_iter().map(|word| (word, dimension, value)));
            }
        }
        words.sort_unstable_by_key(|(word, ..)| *word);
        let mut space = Self {
            form,
            is_bare: family.rules.is_empty() && !family.is_strict,
            names: Rc::clone(names),
            slots,
            words,
            structure: Formula::Constant(true),
            rules: Vec::new(),
            is_matched: Formula::Constant(true),
            questions: RefCell::default(),
            subjects: RefCell::default(),
        };
        space.structure = space.structure();
        space.rules = family.rules.iter().map(|rule| space.apply(rule)).collect();
        for applied in &space.rules {
            if matches!(applied.rule.effect, Effect::Match(_)) {
                space.is_matched = space.is_matched.and(applied.is_broken.negated());
            }
        }
        space
    }

    /// Returns the space without the tolerated values, if the form has any.
    pub(super) fn listed_only(&self, family: &'a Family) -> Option<Self> {
        let has_any = self.form.modifiers().any(|slot| !slot.tolerated.is_empty());
        has_any.then(|| Self::new(family, self.form, &self.names, Standing::Listed))
    }

    /// Returns the slot and the spellings that a rule refuses, if it asks about nothing else.
    pub(super) fn refused_by(&self, applied: &Applied<'a>) -> Option<(usize, Vec<&'a str>)> {
        let Formula::Among(dimension, values, _) = applied.is_broken else { return None };
        let spellings = self.slots.get(dimension)?.values.iter().enumerate();
        let refused = spellings.filter(|(value, _)| values.has(*value)).map(|(_, text)| *text);
        Some((dimension, refused.collect()))
    }

    fn structure(&self) -> Formula {
        let same =
            |left: Formula, right: Formula| left.negated().and(right.negated()).or(left.and(right));
        let mut all = Formula::Constant(true);
        for (index, pair) in self.form.head.windows(2).enumerate() {
            if pair[0].group > 0 && pair[0].group == pair[1].group {
                all = all.and(same(self.is_filled(index), self.is_filled(index + 1)));
            }
        }
        for (index, operand) in self.form.operands.iter().enumerate() {
            let Some(slot) = self.selector_of(index).filter(|_| operand.group > 0) else {
                continue;
            };
            let (is_present, is_filled) = (self.has_operand(index), self.is_filled(slot));
            if operand.kind == OperandKind::Number {
                all = all.and(same(is_present, is_filled));
            } else if self.slots[slot].modifier.group > 0 {
                all = all.and(is_present.or(is_filled.negated()));
            }
        }
        all
    }

    fn apply(&self, rule: &'a Rule) -> Applied<'a> {
        let operands = rule.effect.operands();
        let is_about_form = operands.is_empty()
            || operands.iter().any(|operand| self.operand_index(&operand.text).is_some());
        let applies = if is_about_form {
            self.joined(&rule.when, true, true)
        } else {
            Formula::Constant(false)
        };
        let may_apply = self.is_possible(&[&applies]);
        let is_broken = match (&rule.effect, rule.effect.needed()) {
            (_, Some(needed)) if may_apply => applies.clone().and(self.comes_out(needed, false)),
            (Effect::Forbid(_), _) => applies.clone(),
            _ => Formula::Constant(false),
        };
        Applied { rule, applies, is_broken, may_apply }
    }

    /// Returns each rule that an instruction can break, by its index, with the formula for keeping it.
    pub(super) fn limits(&self) -> impl Iterator<Item = (usize, Formula)> {
        let rules = self.rules.iter().enumerate();
        let limits = rules.filter(|(_, applied)| applied.is_broken.constant() != Some(false));
        limits.map(|(index, applied)| (index, applied.is_broken.negated()))
    }

    /// Returns the first slot of the head that can hold a modifier of `class`.
    pub(super) fn first_slot_of(&self, class: Class) -> Option<&'a Modifier> {
        self.form.head.iter().find(|slot| slot.words().any(|word| Class::of(word) == Some(class)))
    }

    /// Says that the modifier slot has a spelling.
    fn is_filled(&self, slot: usize) -> Formula {
        let values = &self.slots[slot].values;
        let absent = if values.first() == Some(&"") { Values::only(0) } else { Values::NONE };
        Formula::among(slot, Values::first(values.len()).without(absent), values.len())
    }

    /// Returns each dimension and value that has the single modifier `word`.
    pub(super) fn places_of(&self, word: &str) -> &[(&'a str, usize, usize)] {
        let start = self.words.partition_point(|(other, ..)| *other < word);
        let mut end = start;
        while end < self.words.len() && self.words[end].0 == word {
            end += 1;
        }
        &self.words[start..end]
    }

    pub(super) fn operand_index(&self, word: &str) -> Option<usize> {
        self.form.operands.iter().position(|operand| operand.word == word)
    }

    /// Returns the slot of an operand's selector or, for a number, of its value.
    pub(super) fn selector_of(&self, operand: usize) -> Option<usize> {
        self.form.operands[operand].modifier.as_ref()?;
        let earlier = self.form.operands[..operand].iter().filter(|other| other.modifier.is_some());
        Some(self.form.head.len() + earlier.count())
    }

    /// Returns the dimension that is 1 if an optional operand is present. A group shares one.
    pub(super) fn presence_of(&self, operand: usize) -> Option<usize> {
        let group = self.form.operands[operand].group;
        let first =
            self.form.operands.iter().position(|other| group > 0 && other.group == group)?;
        Some(self.slots.len() + first)
    }

    fn has_operand(&self, operand: usize) -> Formula {
        match self.presence_of(operand) {
            Some(dimension) => Formula::among(dimension, Values::only(1), 2),
            None => Formula::Constant(true),
        }
    }

    pub(super) fn is_present_at(&self, operand: usize, point: &[usize]) -> bool {
        self.presence_of(operand).is_none_or(|dimension| point[dimension] == 1)
    }

    /// Returns the number of dimensions that an instruction's own text settles.
    pub(super) fn written_dimensions(&self) -> usize {
        self.slots.len() + self.form.operands.len()
    }

    /// Returns how many values a dimension of the text has.
    pub(super) fn count(&self, dimension: usize) -> usize {
        match self.slots.get(dimension) {
            Some(slot) => slot.values.len(),
            None if self.presence_of(dimension - self.slots.len()) == Some(dimension) => 2,
            None => 1,
        }
    }

    /// Says that a dimension of the text has `value`.
    pub(super) fn fixing(&self, dimension: usize, value: usize) -> Formula {
        Formula::among(dimension, Values::only(value), self.count(dimension))
    }

    /// Looks for an instruction that satisfies all `goals`.
    fn search(&self, goals: &[&Formula]) -> Outcome {
        let mut counts: Vec<usize> =
            (0..self.written_dimensions()).map(|dimension| self.count(dimension)).collect();
        counts.extend(self.questions.borrow().iter().map(|(_, count)| *count));
        let domains = counts.into_iter().map(Values::first).collect();
        formula::search([goals, &[&self.structure]].concat(), domains)
    }

    /// Whether some instruction may satisfy all `goals`. In doubt, one may.
    pub(super) fn is_possible(&self, goals: &[&Formula]) -> bool {
        match goals {
            [Formula::Constant(false), ..] => false,
            [Formula::Constant(true) | Formula::Among(..)] => true,
            _ => !matches!(self.search(goals), Outcome::Impossible),
        }
    }

    /// Returns the targets that exist and those that the family's rules name.
    pub(super) fn targets(&self) -> &[Architecture] {
        &self.names.targets
    }

    /// Whether `word` is a variable in any form of the family.
    pub(super) fn is_variable(&self, word: &str) -> bool {
        self.names.variables.binary_search(&word).is_ok()
    }
}
