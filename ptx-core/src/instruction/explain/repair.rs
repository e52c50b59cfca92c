//! Searching for the least change to an instruction's modifiers that makes it valid.
//!
//! The search tells which word to blame, and it lets advice be tried before it is given.

use std::mem;
use std::ops::Range;

use ptx_grammar::collect::CollectVec;

use crate::base::suggest::nearest;
use crate::instruction::matcher::arrange::{Arranger, planned_part};
use crate::instruction::matcher::head::{Candidate, Head, Order};
use crate::instruction::rules::expected::Expected;
use crate::instruction::rules::facts::Facts;
use crate::instruction::rules::kinds::Kinds;
use crate::instruction::rules::rule::{Amount, DeclaredAs, Effect};
use crate::instruction::table::{Form, MAX_SLOTS, ModifierSlot, OperandKind, split_words};
use crate::instruction::view::operand_ref::OperandRef;
use crate::lex::stream::PtxTokenStream;
use crate::lex::traits::PtxParser;
use crate::operand::types::Operand;
use crate::vocabulary::class::Class;
use crate::vocabulary::types::ScalarType;

/// The most heads that one search tries, so that a message has a bounded cost.
const MOST_TRIALS: usize = 2000;
/// The most words that a repair removes, and the most that it adds.
const MOST_EDITS: usize = 2;

/// How much a repair changes the instruction's meaning, in rising order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Loss {
    /// It adds a word, drops a repeated one, or replaces one that the instruction never has.
    Nothing,
    /// An optional word such as `.ftz` goes, or an integer type gives way to another as wide.
    Detail,
    /// The operation, the state space or the shape changes.
    Operation,
    /// The instruction works on other values.
    Type,
}

/// A change to a head after which it fits a form and breaks no rule.
pub(super) struct Repair<'a> {
    /// The indices of the words that go.
    pub removed: Vec<usize>,
    /// The spellings that come.
    pub added: Vec<&'static str>,
    /// The whole head afterwards.
    pub words: Vec<&'a str>,
    /// The operand that comes, with the space before it. Mostly there is none.
    pub operand: &'static str,
    pub loss: Loss,
    /// The number of edits, where replacing a word by a related one is one.
    cost: usize,
    /// How many operands and gates the changed instruction still gets wrong.
    misfits: usize,
}

impl Repair<'_> {
    /// The text that replaces the head.
    pub fn text(&self) -> String {
        self.words.concat() + self.operand
    }
}

/// An instruction to repair.
pub(super) struct Search<'s, 'a> {
    pub head: &'s Head<'a>,
    /// The operands, unless they do not parse or are to be ignored.
    pub operands: Option<Vec<Operand>>,
    /// What a checker knows of the declarations and the module around the instruction.
    pub setting: Option<&'s Facts<'s, 'static>>,
}

/// Whether `other` could be what was meant by `word`: one of its kind, or spelt much like it.
pub(super) fn are_related(word: &str, other: &str) -> bool {
    let stem = |word| str::split_once(word, "::").map_or(word, |(stem, _)| stem);
    (Class::of(word).is_some() && Class::of(word) == Class::of(other))
        || stem(word) == stem(other)
        || nearest(word, [other]).is_some()
}

impl<'s, 'a> Search<'s, 'a> {
    /// A search for the instruction whose `head` was read from `source`.
    pub fn new(source: &[u8], head: &'s Head<'a>) -> Self {
        Self { head, operands: operands_at(source, head.span().end()), setting: None }
    }

    /// Returns the repairs that change the meaning least, and those that fit the operands best.
    pub fn best(&self, forms: &[&'static Form]) -> Vec<Repair<'a>> {
        let (mut found, mut trials) = (self.waits_for_all(forms), 0..MOST_TRIALS);
        for size in 1..=MOST_EDITS {
            if found.iter().all(|repair| repair.loss > Loss::Detail) {
                self.add_repairs(forms, size, &mut trials, &mut found);
            }
        }
        let by_loss = |repair: &Repair<'_>| (repair.loss, repair.cost, repair.misfits);
        let by_fit = |repair: &Repair<'_>| (repair.misfits, repair.loss, repair.cost);
        let (mildest, fittest) = (found.iter().map(by_loss).min(), found.iter().map(by_fit).min());
        found.retain(|repair| Some(by_loss(repair)) == mildest || Some(by_fit(repair)) == fittest);
        found
    }

    /// Suggests `.wait_group 0` for a `.wait_all` that does not exist, as in `wgmma.wait_all`.
    fn waits_for_all(&self, forms: &[&'static Form]) -> Vec<Repair<'a>> {
        let mut words = self.head.words.clone();
        let Some(at) = words.iter().position(|word| *word == ".wait_all") else {
            return Vec::new();
        };
        words[at] = ".wait_group";
        let counted = Search { operands: operands_at(b"0;", 0), ..*self };
        let fitting = forms.iter().find_map(|form| counted.misfits(form, &words));
        let fitting = fitting.filter(|_| self.operands.as_ref().is_some_and(Vec::is_empty));
        let (removed, added, loss) = (vec![at], vec![".wait_group"], Loss::Nothing);
        let Some(misfits) = fitting else { return Vec::new() };
        vec![Repair { removed, added, words, operand: " 0", loss, cost: 1, misfits }]
    }

    fn add_repairs(
        &self,
        forms: &[&'static Form],
        size: usize,
        trials: &mut Range<usize>,
        found: &mut Vec<Repair<'a>>,
    ) {
        for &form in forms {
            for (removed, slots) in self.outlines(form, size) {
                for added in self.additions(form, &slots) {
                    for words in self.placements(form, &removed, &slots, &added) {
                        if trials.next().is_some()
                            && found.iter().all(|known| known.words != words)
                            && let Some(misfits) = self.misfits(form, &words)
                        {
                            let losses = removed.iter().map(|&at| self.loss(forms, at, &added));
                            found.push(Repair {
                                loss: losses.max().unwrap_or(Loss::Nothing),
                                cost: self.cost(form, &removed, &added),
                                removed: removed.clone(),
                                added: added.clone(),
                                words,
                                operand: "",
                                misfits,
                            });
                            // Other places give the same instruction, unless the word's order matters.
                            if self.has_one_place(&found[found.len() - 1]) {
                                break;
                            }
                        }
                    }
                }
            }
        }
    }

    /// What is lost if the word at `index` goes, and the spellings `added` come.
    fn loss(&self, forms: &[&'static Form], index: usize, added: &[&str]) -> Loss {
        let word = self.head.words[index];
        let is_optional_in = |form: &&Form| {
            form.head().iter().any(|slot| slot.accepts(word) && slot.empty_code().is_some())
        };
        let is_repeated = occurrences(&self.head.words, word) > 1;
        // `.u32`, `.s32` and `.b32` hold the same bits, and `.b32` also those of `.f32`.
        let holds_same_bits = |other: &&str| match (word.as_bytes(), other.as_bytes()) {
            ([_, b'u' | b's' | b'b', ours @ ..], [_, b'u' | b's' | b'b', theirs @ ..])
            | ([_, b'f', ours @ ..], [_, b'b', theirs @ ..]) => ours == theirs,
            _ => false,
        };
        match Class::of(word) {
            _ if is_repeated && added.is_empty() => Loss::Nothing,
            Some(Class::Type) if added.iter().any(holds_same_bits) => Loss::Detail,
            Some(Class::Type) => Loss::Type,
            _ if !forms.iter().any(|form| form.accepts(word)) => Loss::Nothing,
            None if forms.iter().any(is_optional_in) => Loss::Detail,
            _ => Loss::Operation,
        }
    }

    fn has_one_place(&self, repair: &Repair<'_>) -> bool {
        !repair.removed.is_empty() || repair.added.iter().all(|word| Class::of(word).is_none())
    }

    /// The words to remove and the slots to fill, for each repair of `size` edits that may fit `form`.
    fn outlines(&self, form: &'static Form, size: usize) -> Vec<(Vec<usize>, Vec<usize>)> {
        let (words, slots) = (&self.head.words, form.head());
        let foreign = (1..words.len()).filter(|&at| !form.accepts(words[at])).collect_vec();
        if foreign.len() > size {
            return Vec::new();
        }
        let takers = words.iter().map(|word| slots_taking(form, word)).collect_vec();
        let mut removals = vec![foreign];
        if size == 1 && removals[0].is_empty() {
            // Of two words that clash, the later one is blamed.
            for at in (1..words.len()).rev() {
                removals.push(vec![at]);
            }
        }
        let mut outlines = Vec::new();
        for removed in removals {
            let kept = without(&takers, &removed);
            let is_lacking = |slot: &usize| {
                slots[*slot].empty_code().is_none() && !kept.iter().any(|it| it.contains(slot))
            };
            let lacking = (1..slots.len()).filter(is_lacking).collect_vec();
            if size == 1 && lacking.is_empty() {
                for (index, slot) in slots.iter().enumerate().skip(1) {
                    let is_open = slot.is_compound || !kept.contains(&vec![index]);
                    let may_replace = |&at: &usize| {
                        takers[at].contains(&index)
                            || slot.values().iter().any(|other| are_related(words[at], other))
                    };
                    if is_open && removed.iter().all(may_replace) {
                        outlines.push((removed.clone(), vec![index]));
                    }
                }
            }
            let open_choices = lacking.iter().filter(|&&slot| slots[slot].codes.len() > 1).count();
            if removed.len().max(lacking.len()) == size && open_choices <= 1 {
                outlines.push((removed, lacking));
            }
        }
        outlines
    }

    /// Each way to choose one spelling for each of `slots`.
    fn additions(&self, form: &Form, slots: &[usize]) -> Vec<Vec<&'static str>> {
        let mut ways = vec![Vec::new()];
        for &slot in slots {
            let spellings = self.spellings(&form.head()[slot]);
            for way in mem::take(&mut ways) {
                for &last in &spellings {
                    ways.push([&way[..], &[last]].concat());
                }
            }
        }
        ways
    }

    /// What could be added for `slot`. Of a spelling with several words, the head may have some.
    fn spellings(&self, slot: &ModifierSlot) -> Vec<&'static str> {
        let values = slot.values();
        if !slot.is_compound {
            return values;
        }
        let mut spellings = Vec::new();
        for spelling in [&values[..], &single_words(&values)].concat() {
            if !split_words(spelling).any(|word| self.head.words.contains(&word)) {
                add_once(&mut spellings, spelling);
            }
        }
        spellings
    }

    /// Returns the heads that result from the edits, with the likeliest place of each added spelling first.
    fn placements(
        &self,
        form: &Form,
        removed: &[usize],
        slots: &[usize],
        added: &[&'static str],
    ) -> Vec<Vec<&'a str>> {
        let mut heads = vec![without(&self.head.words, removed)];
        for (&slot, &spelling) in slots.iter().zip(added) {
            let new_words = single_words(&[spelling]);
            let class = new_words.first().and_then(|word| Class::of(word));
            let precedes = |word: &str| form.head()[..=slot].iter().any(|slot| slot.accepts(word));
            for words in mem::take(&mut heads) {
                let mut places = removed[..removed.len().min(1)].to_vec();
                places.push(words.iter().position(|word| !precedes(word)).unwrap_or(words.len()));
                for (at, word) in words.iter().enumerate().skip(1) {
                    if class.is_some() && Class::of(word) == class {
                        places.extend([at, at + 1]);
                    }
                }
                for at in places {
                    let head = [&words[..at], &new_words, &words[at..]].concat();
                    if !heads.contains(&head) && head != self.head.words {
                        heads.push(head);
                    }
                }
            }
        }
        heads
    }

    fn cost(&self, form: &Form, removed: &[usize], added: &[&'static str]) -> usize {
        let added = single_words(added);
        let is_replaced = |&&at: &&usize| {
            let word = self.head.words[at];
            let share_a_slot =
                |other| form.head().iter().any(|slot| slot.accepts(word) && slot.accepts(other));
            added.iter().any(|other| are_related(word, other) || share_a_slot(other))
        };
        removed.len() + added.len() - removed.iter().filter(is_replaced).count().min(added.len())
    }

    /// Counts the operands and gates that are still wrong with the head `words`.
    ///
    /// Returns `None` if the head does not fit `form`, or breaks one of its rules.
    pub fn misfits(&self, form: &'static Form, words: &[&str]) -> Option<usize> {
        if words.len() > 2 * MAX_SLOTS {
            return None;
        }
        let head = Head { words: words.to_vec(), spans: Vec::new(), unbroken: words.len() };
        let codes = head.fit(form, Order::Exact)?;
        let Some(operands) = &self.operands else {
            let required = |index: usize| {
                (form.operands.get(index)?.group == 0).then_some(OperandRef::Number(0))
            };
            let mut facts = Facts::new(form, codes, &required);
            facts.knows_operands = false;
            return (!form.rules.iter().any(|rule| facts.breaks(rule))).then_some(0);
        };
        let mut arranger = Arranger::new(operands);
        let plan = arranger.arrange(&[Candidate { path: Vec::new(), form, codes }])?;
        let operand = |index| planned_part(&plan, &arranger.parts, index).map(|part| part.value);
        let mut facts = Facts::new(form, plan.codes, &operand);
        if let Some(setting) = self.setting {
            facts.copy_setting(setting);
        }
        if form.rules.iter().any(|rule| facts.breaks(rule)) {
            return None;
        }
        let operands = (0..form.operands.len()).filter(|&index| is_misfit(&facts, index));
        Some(operands.count() + usize::from(fails_a_gate(&facts)))
    }
}

/// The operands from `offset` up to the `;`, if they parse.
fn operands_at(source: &[u8], offset: usize) -> Option<Vec<Operand>> {
    let (mut stream, mut operands) = (PtxTokenStream::starting_at(source, offset), Vec::new());
    while stream.peek() != b';' {
        if operands.len() > MAX_SLOTS || !(operands.is_empty() || stream.eat(b',')) {
            return None;
        }
        operands.push(Operand::parse(&mut stream).ok()?);
    }
    Some(operands)
}

/// Whether the operand in slot `index` has the wrong length or, as far as is known, the wrong type.
fn is_misfit(facts: &Facts<'_, '_>, index: usize) -> bool {
    let slot = &facts.form.operands[index];
    let operand = facts.operand(slot.word).and_then(OperandRef::as_general);
    let Some(operand) =
        operand.filter(|_| matches!(slot.kind, OperandKind::General | OperandKind::Vector(_)))
    else {
        return false;
    };
    let expected = Expected::new(facts, index, &mut |when| facts.holds(when) == Some(true));
    if expected.kinds.has(Kinds::PACKED | Kinds::ANY) {
        return false;
    }
    let length = facts.amount(&Amount::Length(slot.word)).unwrap_or(1);
    let is_declared = |what| {
        Some(true)
            == facts
                .declarations
                .zip(operand.as_name())
                .and_then(|(names, name)| names.is(name, what))
    };
    let is_mistyped = is_declared(DeclaredAs::Register)
        && ScalarType::ALL.iter().any(|&type_| {
            !expected.kinds.has(Kinds::declared(type_)) && is_declared(DeclaredAs::Type(type_))
        });
    is_mistyped || expected.length.is_some_and(|wanted| wanted != length)
}

fn fails_a_gate(facts: &Facts<'_, '_>) -> bool {
    let (Some(version), Some(target)) = (facts.version, facts.target) else { return false };
    facts.form.rules.iter().any(|rule| {
        matches!(rule.effect, Effect::Since(gate) if gate.version > version || !gate.admits(target))
            && facts.applies(rule)
    })
}

/// Returns `items` less those at the indices `removed`, which rise.
fn without<T: Clone>(items: &[T], removed: &[usize]) -> Vec<T> {
    let mut kept = items.to_vec();
    for &at in removed.iter().rev() {
        kept.remove(at);
    }
    kept
}

pub(super) fn add_once<'a>(words: &mut Vec<&'a str>, word: &'a str) {
    if !words.contains(&word) {
        words.push(word);
    }
}

pub(super) fn occurrences(words: &[&str], word: &str) -> usize {
    words.iter().filter(|other| **other == word).count()
}

/// Returns the modifiers that `spellings` consist of, since a spelling may have several.
pub(super) fn single_words(spellings: &[&'static str]) -> Vec<&'static str> {
    let mut words = Vec::new();
    for spelling in spellings {
        words.append(&mut split_words(spelling).collect_vec());
    }
    words
}

/// Returns the indices of the slots in the head of `form` that accept `word`.
pub(super) fn slots_taking(form: &Form, word: &str) -> Vec<usize> {
    (0..form.head().len()).filter(|&slot| form.head()[slot].accepts(word)).collect_vec()
}
