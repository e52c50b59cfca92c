//! Conditions in words, less the parts that one form settles.

use crate::compile::entry::{Amount, Condition, Relation, Subject};
use crate::compile::family::split_words;
use crate::compile::instances::{Applied, Space};

pub(super) enum Phrase {
    /// Every instruction of the form satisfies the condition, or none does.
    Settled(bool),
    /// What an instruction has, such as "`.v4` and no `.b64`", and the word that joins its parts.
    Words(String, &'static str),
}

/// Says when a rule applies, unless it always does.
pub(super) fn when<'a>(space: &Space<'a>, applied: &Applied<'a>) -> Option<String> {
    if applied.applies.constant().is_some() {
        return None;
    }
    match joined(space, &applied.rule.when, true, true) {
        Phrase::Words(words, _) => Some(words),
        Phrase::Settled(_) => None,
    }
}

pub(super) fn phrase<'a>(space: &Space<'a>, condition: &'a Condition) -> Phrase {
    signed(space, condition, true)
}

/// Says that `condition` is `wanted`.
fn signed<'a>(space: &Space<'a>, condition: &'a Condition, wanted: bool) -> Phrase {
    match condition {
        Condition::Not(inner) => signed(space, inner, !wanted),
        Condition::All(parts) => joined(space, parts, wanted, wanted),
        Condition::Any(parts) => joined(space, parts, !wanted, wanted),
        _ => match space.comes_out(condition, wanted).constant() {
            Some(value) => Phrase::Settled(value),
            None => Phrase::Words(atom(space, condition, wanted), ""),
        },
    }
}

fn joined<'a>(space: &Space<'a>, parts: &'a [Condition], needs_all: bool, wanted: bool) -> Phrase {
    let joiner = if needs_all { " and " } else { " or " };
    let mut open = Vec::new();
    for part in parts {
        match signed(space, part, wanted) {
            Phrase::Settled(value) if value == needs_all => {}
            Phrase::Settled(value) => return Phrase::Settled(value),
            Phrase::Words(words, inner) => open.push((words, inner)),
        }
    }
    if open.len() < 2 {
        return open
            .pop()
            .map_or(Phrase::Settled(needs_all), |(words, inner)| Phrase::Words(words, inner));
    }
    let grouped = |(words, inner): (String, &str)| {
        if inner.is_empty() || inner == joiner { words } else { format!("({words})") }
    };
    Phrase::Words(open.into_iter().map(grouped).collect::<Vec<_>>().join(joiner), joiner)
}

/// Names a subject as the form's line does: `type[1]` is `.atype` in `cvt.dtype.atype`.
pub(super) fn subject_name<'a>(space: &Space<'a>, subject: &'a Subject) -> String {
    space.label_of(subject).map_or_else(|| subject.to_string(), str::to_owned)
}

fn atom<'a>(space: &Space<'a>, condition: &'a Condition, wanted: bool) -> String {
    let pick = |if_wanted: &'static str, otherwise: &'static str| {
        if wanted { if_wanted } else { otherwise }
    };
    let name = |subject| subject_name(space, subject);
    match condition {
        Condition::Present(subject) => format!("{}`{}`", pick("", "no "), name(subject)),
        Condition::Named(word) if word.text == "guarded" => pick("a guard", "no guard").to_owned(),
        Condition::Named(word) if word.text == "in_kernel" => {
            pick("a kernel around it", "a `.func` around it").to_owned()
        }
        Condition::Named(word) => format!("{}`{}`", pick("", "no "), word.text),
        Condition::In(subject, values) => {
            let is_in_form = |value: &&str| {
                split_words(value).iter().all(|word| !space.places_of(word).is_empty())
            };
            let values: Vec<&str> =
                values.iter().map(|value| value.text.as_str()).filter(is_in_form).collect();
            format!("`{}` {} `{}`", name(subject), pick("among", "not among"), values.join("`, `"))
        }
        Condition::Equal(left, right) => {
            format!("`{}` {} `{}`", name(left), pick("=", "≠"), name(right))
        }
        Condition::Is(operand, kind) => {
            let noun = noun(&kind.text);
            let article = if noun.starts_with(['a', 'e']) { "an " } else { "a " };
            format!("{}{noun} as `{}`", pick(article, "no "), operand.text)
        }
        Condition::Version(version) => {
            let (major, minor) = version.number;
            format!("{} {major}.{minor}", pick("at least PTX", "a version before PTX"))
        }
        Condition::Target(target) => {
            format!(
                "{} `{}`",
                pick("the features of", "a target without the features of"),
                target.architecture
            )
        }
        Condition::IndependentSamplers => format!("{}`texmode_independent`", pick("", "no ")),
        Condition::Compare(left, relation, right) => comparison(left, *relation, right, wanted),
        // `signed` takes these apart.
        Condition::Not(_) | Condition::All(_) | Condition::Any(_) => String::new(),
    }
}

/// Names what passes `a is KIND`.
fn noun(kind: &str) -> String {
    match kind {
        "negated" => "negated register".to_owned(),
        "selected" => "register with a selector".to_owned(),
        "bare" => "address without brackets".to_owned(),
        "element" => "array element".to_owned(),
        "offset" => "name with an offset".to_owned(),
        "special" => "special register".to_owned(),
        "unified" => "`.unified` variable".to_owned(),
        declared if declared.starts_with('.') => format!("`{declared}` name"),
        plain => plain.replace('_', " "),
    }
}

fn comparison(left: &Amount, relation: Relation, right: &Amount, wanted: bool) -> String {
    let (sign, opposite) = match relation {
        Relation::Less => ("<", "≥"),
        Relation::AtMost => ("≤", ">"),
        Relation::Equal => ("=", "≠"),
        Relation::NotEqual => ("≠", "="),
        Relation::AtLeast => ("≥", "<"),
        Relation::Greater => (">", "≤"),
    };
    format!("`{left} {} {right}`", if wanted { sign } else { opposite })
}
