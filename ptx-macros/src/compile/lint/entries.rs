//! Words of `where` entries that stand for nothing: positions, widths, shapes, targets and versions.

use super::{Lint, Warnings};
use crate::compile::entry::{Amount, Condition, Effect, Subject, Target, Version};
use crate::compile::error::Place;
use crate::compile::family::Rule;
use crate::compile::instances::Space;
use crate::compile::releases::{Architecture, is_plausible_version, last_minor};
use crate::compile::spelling::{Class, nth_number, type_bits};

/// Looks at the words of one rule.
struct Checker<'c, 'a> {
    /// The forms in which the words are looked up.
    spaces: Vec<&'c Space<'a>>,
    warnings: &'c mut Warnings,
    is_sound: bool,
}

/// Checks the family's rule at `index`, and tells whether all its words stand for something.
pub(super) fn check<'a>(
    rule: &'a Rule,
    index: usize,
    spaces: &[Space<'a>],
    warnings: &mut Warnings,
) -> bool {
    let mut checker = Checker { spaces: spaces.iter().collect(), warnings, is_sound: true };
    for condition in &rule.when {
        condition.walk(&mut |part| checker.condition(part));
    }
    checker.spaces.retain(|space| space.rules[index].may_apply);
    if checker.spaces.is_empty() {
        return checker.is_sound;
    }
    if let Some(needed) = rule.effect.needed() {
        needed.walk(&mut |part| checker.condition(part));
    }
    match &rule.effect {
        Effect::Since(version, targets) => {
            version.iter().for_each(|version| checker.version(version));
            targets.iter().for_each(|target| checker.target(target));
        }
        Effect::Expect(_, expectation) => {
            expectation.length.iter().for_each(|length| checker.amount(length));
            for (base, _) in &expectation.bases {
                checker.of_kind(base, "a type", &|word| {
                    type_bits(word).is_some() || word.ends_with("ref")
                });
            }
        }
        Effect::Meaning(meaning) => meaning.amount.iter().for_each(|bytes| checker.amount(bytes)),
        Effect::Access { space, bytes, .. } => {
            bytes.iter().for_each(|bytes| checker.amount(bytes));
            if let Some(space) = space {
                checker
                    .of_kind(space, "a state space", &|word| Class::of(word) == Some(Class::Space));
            }
        }
        _ => {}
    }
    checker.is_sound
}

impl<'a> Checker<'_, 'a> {
    fn warn(&mut self, lint: Lint, at: &Place, message: String, hint: &str) {
        self.is_sound = false;
        self.warnings.add(lint, at, message, hint);
    }

    /// Whether `subject` may be a modifier that passes `test`.
    fn may_be(&self, subject: &'a Subject, test: &dyn Fn(&str) -> bool) -> bool {
        self.spaces.iter().any(|space| {
            space.subject_is(subject, test).is_none_or(|formula| space.is_possible(&[&formula]))
        })
    }

    fn condition(&mut self, condition: &'a Condition) {
        match condition {
            Condition::Present(subject) | Condition::In(subject, _) => drop(self.exists(subject)),
            Condition::Equal(left, right) => drop((self.exists(left), self.exists(right))),
            Condition::Compare(left, _, right) => {
                self.amount(left);
                self.amount(right);
            }
            Condition::Version(version) => self.version(version),
            Condition::Target(target) => self.target(target),
            _ => {}
        }
    }

    /// Checks that some form has a modifier at a position such as `type[1]`.
    fn exists(&mut self, subject: &'a Subject) -> bool {
        let Subject::Nth(class, index, at) = subject else { return true };
        if self.may_be(subject, &|_| true) {
            return true;
        }
        let noun = class.noun();
        let (lint, message, hint) = match (class, index) {
            (Class::Shape, _) => (
                Lint::NoSuchShape,
                "no form that this entry is for has a shape".to_owned(),
                "a shape is a modifier such as `.m16n8k8`; `digits(.variable, 1)` reads a number of any other".to_owned(),
            ),
            (_, 0) => (
                Lint::NoSuchPosition,
                format!("`{subject}` stands for nothing: no form that this entry is for has a {noun}"),
                "name a variable of the form, or leave this out".to_owned(),
            ),
            _ => (
                Lint::NoSuchPosition,
                format!("`{subject}` stands for nothing: it needs a form with {} {noun}s", usize::from(*index) + 1),
                format!("positions count from 0, so the first {noun} is `{}[0]`", class.keyword()),
            ),
        };
        self.warn(lint, at, message, &hint);
        false
    }

    /// Whether `subject` is a position or a variable whose modifiers all fail `test`.
    fn never_passes(&mut self, subject: &'a Subject, test: &dyn Fn(&str) -> bool) -> bool {
        let is_fixed =
            matches!(subject, Subject::Word(word) if !self.spaces[0].is_variable(&word.text));
        !is_fixed
            && self.exists(subject)
            && !self.may_be(subject, test)
            && self.may_be(subject, &|_| true)
    }

    fn of_kind(&mut self, subject: &'a Subject, kind: &str, test: &dyn Fn(&str) -> bool) {
        if self.never_passes(subject, test) {
            let message = format!("no value of `{subject}` is {kind}");
            self.warn(
                Lint::WrongKind,
                subject.place(),
                message,
                &format!("write {kind}, or a variable for one"),
            );
        }
    }

    fn amount(&mut self, amount: &'a Amount) {
        for term in amount.terms() {
            match term {
                Amount::Bits(subject)
                    if self.never_passes(subject, &|word| type_bits(word).is_some()) =>
                {
                    let message =
                        format!("`{term}` is never known: no value of `{subject}` is a type");
                    self.warn(
                        Lint::NoSuchWidth,
                        subject.place(),
                        message,
                        "`bits` takes a type or an operand",
                    );
                }
                Amount::Digits(subject, index)
                    if self.never_passes(subject, &|word| {
                        nth_number(word, (*index).into()).is_some()
                    }) =>
                {
                    let message = format!(
                        "`{term}` is never known: no value of `{subject}` has that number in it"
                    );
                    let hint = "an amount reads the digits of a modifier such as `.v4`, counting its numbers from 0";
                    self.warn(Lint::NoSuchNumber, subject.place(), message, hint);
                }
                _ => {}
            }
        }
    }

    fn version(&mut self, Version { number, at }: &Version) {
        if is_plausible_version(*number) {
            return;
        }
        let (major, minor) = *number;
        let hint = match last_minor(major) {
            Some(last) => format!("PTX {major}.{last} was followed by {}.0", major + 1),
            None => "write a version such as `ptx 8.0`".to_owned(),
        };
        self.warn(Lint::NoSuchVersion, at, format!("there is no PTX {major}.{minor}"), &hint);
    }

    fn target(&mut self, Target { architecture, at }: &Target) {
        if architecture.is_plausible() {
            return;
        }
        let name = architecture.to_string();
        // Of the targets one edit away, that with the same number or the same letter is likeliest.
        let remoteness = |known: &Architecture| {
            let distance = strsim::osa_distance(&name, &known.to_string());
            let scaled = [architecture.number / 10, architecture.number.saturating_mul(10)];
            let is_related = known.number == architecture.number || scaled.contains(&known.number);
            (distance, !is_related, known.number.abs_diff(architecture.number))
        };
        let nearest =
            Architecture::known().into_iter().min_by_key(remoteness).unwrap_or(*architecture);
        self.warn(
            Lint::NoSuchTarget,
            at,
            format!("there is no target `{name}`"),
            &format!("did you mean `{nearest}`?"),
        );
    }
}
