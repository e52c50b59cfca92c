//! Turning the conditions of `where` entries into formulas.
//!
//! As in `ptx-core`, a condition is true, false or unknown, and an unknown one triggers nothing.
//! So "it is false" is a formula of its own, and not always the negation of "it is true".

use super::subjects::is_small_product;
use super::{Formula, Space, Values};
use crate::compile::entry::{Amount, Condition, Relation, Subject};
use crate::compile::family::split_words;
use crate::compile::notation::Word;

/// Something that rules ask and the modifiers do not settle. Each is a dimension.
#[derive(Clone, Copy)]
pub(super) enum Question<'a> {
    /// The module's version. The value is how many tenths it lies below `NEWEST_VERSION`.
    Version,
    /// The module's target, as an index into `Space::targets`.
    Target,
    /// A condition taken as a whole. The values are false, true and unknown.
    Whether(&'a Condition),
}

const NEWEST_VERSION: usize = 255;

/// What the text of an operand may be, of which it is at most one.
const EXCLUSIVE_KINDS: [&str; 5] = ["vector", "constant", "sink", "name", "negated"];

fn is_same(left: Question<'_>, right: Question<'_>) -> bool {
    use Condition::{Compare, IndependentSamplers, Is, Named};
    match (left, right) {
        (Question::Version, Question::Version) | (Question::Target, Question::Target) => true,
        (Question::Whether(left), Question::Whether(right)) => match (left, right) {
            (Is(operand, kind), Is(other, other_kind)) => {
                operand.text == other.text && kind.text == other_kind.text
            }
            (Named(left), Named(right)) => left.text == right.text,
            (IndependentSamplers, IndependentSamplers) => true,
            (Compare(left, relation, right), Compare(other_left, other_relation, other_right)) => {
                relation == other_relation
                    && left.to_string() == other_left.to_string()
                    && right.to_string() == other_right.to_string()
            }
            _ => std::ptr::eq(left, right),
        },
        _ => false,
    }
}

/// Returns the operand's term and the number in a comparison such as `size > 4`.
fn bound(condition: &Condition) -> Option<(&Amount, Relation, i64)> {
    match condition {
        Condition::Compare(term, relation, Amount::Number(number)) if term.operand().is_some() => {
            Some((term, *relation, *number))
        }
        _ => None,
    }
}

/// Whether no operand can satisfy both, as with `size > 8` and `size < 4`.
fn contradict(left: &Condition, right: &Condition) -> bool {
    if let (Condition::Is(operand, kind), Condition::Is(other, other_kind)) = (left, right) {
        let is_exclusive = |kind: &Word| EXCLUSIVE_KINDS.contains(&kind.text.as_str());
        return operand.text == other.text
            && kind.text != other_kind.text
            && is_exclusive(kind)
            && is_exclusive(other_kind);
    }
    let Some(((term, first, low), (other, second, high))) = bound(left).zip(bound(right)) else {
        return false;
    };
    let mut near =
        [low, high].into_iter().flat_map(|at| [at.saturating_sub(1), at, at.saturating_add(1)]);
    !near.any(|value| first.holds(value, low) && second.holds(value, high))
        && term.to_string() == other.to_string()
}

impl<'a> Space<'a> {
    /// Says that the module has the newest version.
    pub(super) fn is_newest_version(&self) -> Formula {
        self.asking(Question::Version, Values::first(1), NEWEST_VERSION + 1)
    }

    /// Says that `condition` is known to be `wanted`.
    pub(in crate::compile) fn comes_out(&self, condition: &'a Condition, wanted: bool) -> Formula {
        let settled = match condition {
            Condition::Not(inner) => return self.comes_out(inner, !wanted),
            Condition::All(parts) => return self.joined(parts, true, wanted),
            Condition::Any(parts) => return self.joined(parts, false, wanted),
            Condition::Compare(left, relation, right) => {
                return self.compared(condition, (left, *relation, right), wanted);
            }
            Condition::Is(operand, _) => {
                let is_present = self.has_operand_named(operand);
                return match (is_present.constant(), wanted) {
                    (Some(false), _) => Formula::Constant(!wanted),
                    (_, true) => is_present.and(self.whether(condition, true)),
                    (_, false) => is_present.negated().or(self.whether(condition, false)),
                };
            }
            Condition::Present(Subject::Word(word)) if !self.is_variable(&word.text) => {
                Some(self.has_words(&word.text))
            }
            Condition::Present(subject) => self.subject_is(subject, &|_| true),
            Condition::Named(word) => self.named(word),
            Condition::In(subject, values) => {
                self.subject_is(subject, &|word| values.iter().any(|value| value.text == word))
            }
            Condition::Equal(subject, Subject::Word(value)) if !self.is_variable(&value.text) => {
                self.subject_is(subject, &|word| word == value.text)
            }
            Condition::Equal(left, right) => self.equal(left, right),
            Condition::Version(version) => {
                let (major, minor) = version.number;
                let tenths = major.saturating_mul(10).saturating_add(minor.min(9)) as usize;
                let recent = Values::first(NEWEST_VERSION.saturating_sub(tenths) + 1);
                Some(self.asking(Question::Version, recent, NEWEST_VERSION + 1))
            }
            Condition::Target(target) => {
                let mut supporting = Values::NONE;
                for (value, known) in self.targets().iter().enumerate() {
                    if known.supports(target.architecture) {
                        supporting = supporting.or(Values::only(value));
                    }
                }
                Some(self.asking(Question::Target, supporting, self.targets().len()))
            }
            Condition::IndependentSamplers => None,
        };
        match settled {
            Some(holds) if wanted => holds,
            Some(holds) => holds.negated(),
            None => self.whether(condition, wanted),
        }
    }

    /// Says that the conjunction of `parts`, or else their disjunction, is known to be `wanted`.
    pub(in crate::compile) fn joined(
        &self,
        parts: &'a [Condition],
        is_conjunction: bool,
        wanted: bool,
    ) -> Formula {
        let needs_all = is_conjunction == wanted;
        let mut joined = Formula::Constant(needs_all);
        for (index, part) in parts.iter().enumerate() {
            if joined.constant() == Some(!needs_all) {
                break;
            }
            let next = self.comes_out(part, wanted);
            joined = if needs_all { joined.and(next) } else { joined.or(next) };
            if is_conjunction
                && wanted
                && parts[..index].iter().any(|other| contradict(other, part))
            {
                return Formula::Constant(false);
            }
        }
        joined
    }

    fn has_words(&self, text: &str) -> Formula {
        let mut all = Formula::Constant(true);
        for word in split_words(text) {
            let mut any = Formula::Constant(false);
            for &(_, dimension, value) in self.places_of(word) {
                any = any.or(self.fixing(dimension, value));
            }
            all = all.and(any);
        }
        all
    }

    fn has_operand_named(&self, operand: &Word) -> Formula {
        let index = self.operand_index(&operand.text);
        index.map_or(Formula::Constant(false), |index| self.has_operand(index))
    }

    fn named(&self, word: &Word) -> Option<Formula> {
        let name = word.text.as_str();
        if self.names.operands.binary_search(&name).is_ok() {
            Some(self.has_operand_named(word))
        } else if self.names.forms.binary_search(&name).is_ok() {
            Some(Formula::Constant(self.form.name == name))
        } else {
            (!matches!(name, "guarded" | "in_kernel")).then(|| self.has_words(name))
        }
    }

    fn equal(&self, left: &'a Subject, right: &'a Subject) -> Option<Formula> {
        let (left, right) = (self.cases(left, &|word| word)?, self.cases(right, &|word| word)?);
        let mut any = Formula::Constant(false);
        for (word, if_left) in left {
            if let Some((_, if_right)) = right.iter().find(|(other, _)| *other == word) {
                any = any.or(if_left.and(if_right.clone()));
            }
        }
        Some(any)
    }

    fn compared(
        &self,
        condition: &'a Condition,
        (left, relation, right): (&'a Amount, Relation, &'a Amount),
        wanted: bool,
    ) -> Formula {
        let cases = self.amount_cases(left).zip(self.amount_cases(right));
        let Some((left, right)) = cases.filter(|(left, right)| is_small_product(left, right))
        else {
            let terms = left.terms().into_iter().chain(right.terms());
            let presences =
                terms.filter_map(Amount::operand).map(|name| self.has_operand_named(name));
            let is_known = presences.fold(Formula::Constant(true), Formula::and);
            return match is_known.constant() {
                Some(false) => is_known,
                _ => is_known.and(self.whether(condition, wanted)),
            };
        };
        let mut any = Formula::Constant(false);
        for (left, if_left) in &left {
            for (right, if_right) in &right {
                if left
                    .zip(*right)
                    .is_some_and(|(left, right)| relation.holds(left, right) == wanted)
                {
                    any = any.or(if_left.clone().and(if_right.clone()));
                }
            }
        }
        any
    }

    fn whether(&self, condition: &'a Condition, wanted: bool) -> Formula {
        self.asking(Question::Whether(condition), Values::only(wanted.into()), 3)
    }

    /// Says that a question with `count` possible answers has one of `answers`.
    fn asking(&self, question: Question<'a>, answers: Values, count: usize) -> Formula {
        let mut questions = self.questions.borrow_mut();
        let index = questions.iter().position(|(known, _)| is_same(*known, question));
        let index = index.unwrap_or_else(|| {
            questions.push((question, count));
            questions.len() - 1
        });
        Formula::among(self.written_dimensions() + index, answers, count)
    }
}
