//! Why a head matches no form.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::error::PtxParseError;
use crate::base::suggest::{listed, nearest, quoted};
use crate::instruction::matcher::head::{Head, Order};
use crate::instruction::table::{Form, ModifierSlot, SetTable, split_words};
use crate::vocabulary::class::Class;

#[cold]
pub(crate) fn head_error(source: &[u8], head: &Head<'_>, table: SetTable) -> PtxParseError {
    let forms = table.forms(Some(head.mnemonic()));
    let (diagnostic, expected) = if forms.is_empty() {
        (unknown_opcode(head, table), "an opcode".to_owned())
    } else {
        let diagnostic = unknown_modifier(head, &forms)
            .or_else(|| misplaced(head, &forms))
            .unwrap_or_else(|| nearest_form(head, &forms));
        (diagnostic, format!("a modifier of `{}`", head.mnemonic()))
    };
    PtxParseError::new(source, diagnostic).with_expected(expected)
}

/// The spellings that a slot takes.
pub(crate) fn choices(slot: &ModifierSlot) -> Vec<&'static str> {
    slot.choices().map(|(_, spelling)| spelling).filter(|spelling| !spelling.is_empty()).collect()
}

fn unknown_opcode(head: &Head<'_>, table: SetTable) -> Diagnostic {
    let error = Diagnostic::error(
        Code::UnknownOpcode,
        head.spans[0],
        format!("unknown instruction {}", quoted(head.mnemonic())),
    );
    let mnemonics = table
        .forms(None)
        .into_iter()
        .flat_map(|form| form.head().first().map(choices).unwrap_or_default());
    match nearest(head.mnemonic(), mnemonics) {
        Some(mnemonic) => error.with_help(format!("did you mean `{mnemonic}`?")),
        None => error,
    }
}

pub(super) fn accepts(form: &Form, word: &str) -> bool {
    form.head().iter().any(|slot| slot.accepts(word))
}

fn unknown_modifier(head: &Head<'_>, forms: &[&'static Form]) -> Option<Diagnostic> {
    let index = head.words.iter().position(|word| !forms.iter().any(|form| accepts(form, word)))?;
    let word = head.words[index];
    let error = Diagnostic::error(
        Code::UnknownModifier,
        head.spans[index],
        format!("`{}` has no modifier {}", head.mnemonic(), quoted(word)),
    );
    // Suggest only what goes with as many of the other words as possible.
    let known = |form: &Form| head.words.iter().filter(|word| accepts(form, word)).count();
    let most = forms.iter().map(|form| known(form)).max()?;
    let slots =
        forms.iter().filter(|form| known(form) == most).flat_map(|form| form.head().iter().skip(1));
    let mut words: Vec<&str> = slots.flat_map(choices).flat_map(split_words).collect();
    keep_first_of_each(&mut words);
    let of_class: Vec<&str> = words
        .iter()
        .copied()
        .filter(|other| Class::of(other).is_some() && Class::of(other) == Class::of(word))
        .collect();
    Some(error.with_help(match nearest(word, words.iter().copied()) {
        _ if !of_class.is_empty() => format!("here it takes {}", listed(&of_class, "or")),
        Some(near) => format!("did you mean `{near}`?"),
        None if words.is_empty() => format!("`{}` takes no modifiers", head.mnemonic()),
        None => format!("here it takes {}", listed(&words, "and")),
    }))
}

fn keep_first_of_each(words: &mut Vec<&str>) {
    let mut seen = foldhash::HashSet::default();
    words.retain(|word| seen.insert(*word));
}

/// The right words in a wrong order.
fn misplaced(head: &Head<'_>, forms: &[&'static Form]) -> Option<Diagnostic> {
    let fit = |order| forms.iter().find_map(|form| Some((form, head.fit(form, order)?)));
    if let Some((form, codes)) = fit(Order::LooseOpcode) {
        let opcode = form.opcode(&codes);
        let word = split_words(&opcode)
            .enumerate()
            .find(|&(index, word)| index >= head.unbroken || head.words[index] != word)?
            .1;
        let span = head.spans[head.words.iter().position(|found| *found == word)?];
        let error = Diagnostic::error(
            Code::InvalidCombination,
            span,
            format!("`{word}` is part of the opcode `{opcode}`, which nothing may split"),
        );
        return Some(error.with_help(format!("write `{}`", form.words(codes).collect::<String>())));
    }
    let (form, codes) = fit(Order::Any)?;
    let in_class = |class| move |word: &&str| Class::of(word) == Some(class);
    let class = head.words.iter().filter_map(|word| Class::of(word)).find(|&class| {
        !form.words(codes).filter(in_class(class)).eq(head
            .words
            .iter()
            .copied()
            .filter(in_class(class)))
    })?;
    let written: Vec<&str> = head.words.iter().copied().filter(in_class(class)).collect();
    let span = head.spans[head.words.iter().position(in_class(class))?];
    let error = Diagnostic::error(
        Code::InvalidCombination,
        span,
        format!("`{}` does not take {} in this order", head.mnemonic(), listed(&written, "and")),
    );
    Some(error.with_help(format!(
        "their order has a meaning; `{}` exists",
        form.words(codes).collect::<String>()
    )))
}

/// How far a head is from a form.
struct Distance {
    /// Words with no place.
    surplus: Vec<usize>,
    /// For each slot that lacks words, what would complete it.
    missing: Vec<Vec<&'static str>>,
}

fn distance(head: &Head<'_>, form: &'static Form) -> Distance {
    let slots = form.head();
    let mut free: Vec<usize> = (0..head.words.len()).collect();
    let mut filled = vec![false; slots.len()];
    let mut missing = Vec::new();
    // Required slots choose first, so that an optional one cannot take their word.
    let mut order: Vec<usize> = (0..slots.len()).collect();
    order.sort_by_key(|&index| slots[index].group > 0);
    for &index in &order {
        let position =
            |free: &[usize], word| free.iter().position(|&found| head.words[found] == word);
        let score = |spelling: &'static str| {
            let found: Vec<usize> =
                split_words(spelling).filter_map(|word| position(&free, word)).collect();
            let lacking = split_words(spelling).count() - found.len();
            Some((std::cmp::Reverse(found.len()), lacking, *found.first()?))
        };
        let Some((_, spelling)) = choices(&slots[index])
            .into_iter()
            .filter_map(|spelling| Some((score(spelling)?, spelling)))
            .min()
        else {
            continue;
        };
        filled[index] = true;
        for word in split_words(spelling) {
            match position(&free, word) {
                Some(found) => drop(free.remove(found)),
                None => missing.push(vec![word]),
            }
        }
    }
    for (slot, _) in slots.iter().zip(&filled).filter(|(_, is_filled)| !**is_filled) {
        let group_is_present = slot.group > 0
            && slots
                .iter()
                .zip(&filled)
                .any(|(other, is_filled)| *is_filled && other.group == slot.group);
        if slot.empty_code().is_none() || group_is_present {
            missing.push(choices(slot));
        }
    }
    Distance { surplus: free, missing }
}

fn nearest_form(head: &Head<'_>, forms: &[&'static Form]) -> Diagnostic {
    let mut distances: Vec<(&Form, Distance)> =
        forms.iter().map(|&form| (form, distance(head, form))).collect();
    let cost = |distance: &Distance| 3 * distance.surplus.len() + 2 * distance.missing.len();
    distances.sort_by_key(|(_, distance)| cost(distance));
    let (form, best) = &distances[0];
    let syntax =
        format!("the nearest form is `{}`", form.syntax.first().copied().unwrap_or_default());
    let text = quoted(&head.words.concat());
    if let Some(&index) = best.surplus.first() {
        let message = conflict(head, forms, form, index)
            .unwrap_or_else(|| format!("{text} has no place for `{}`", head.words[index]));
        return Diagnostic::error(Code::InvalidCombination, head.spans[index], message)
            .with_help(syntax);
    }
    let equally_near = distances
        .iter()
        .map(|(_, distance)| distance)
        .filter(|distance| cost(distance) == cost(best) && distance.surplus.is_empty());
    let mut options: Vec<&str> =
        equally_near.filter_map(|distance| distance.missing.first()).flatten().copied().collect();
    keep_first_of_each(&mut options);
    if options.is_empty() {
        return Diagnostic::error(
            Code::InvalidCombination,
            head.span(),
            format!("no form takes the modifiers of {text}"),
        )
        .with_help(syntax);
    }
    let what = match Class::of(options[0]) {
        Some(Class::Type)
            if options.iter().all(|option| Class::of(option) == Some(Class::Type)) =>
        {
            "a type"
        }
        _ => "a modifier",
    };
    let message = format!("{text} lacks {what}: {}", listed(&options, "or"));
    Diagnostic::error(Code::MissingModifier, head.span(), message).with_help(syntax)
}

/// Names the other word that rules out the one at `index`.
fn conflict(
    head: &Head<'_>,
    forms: &[&'static Form],
    nearest: &Form,
    index: usize,
) -> Option<String> {
    let word = head.words[index];
    let others = || {
        head.words
            .iter()
            .copied()
            .enumerate()
            .skip(1)
            .filter(|&(other, _)| other != index)
            .map(|(_, other)| other)
    };
    let places = nearest.head().iter().filter(|slot| slot.accepts(word)).count();
    if places == 1 && others().any(|other| other == word) {
        return Some(format!("`{word}` is repeated"));
    }
    let share_a_slot = |other: &&str| {
        places == 1 && nearest.head().iter().any(|slot| slot.accepts(word) && slot.accepts(other))
    };
    let never_meet =
        |other: &&str| !forms.iter().any(|form| accepts(form, word) && accepts(form, other));
    let other = others().find(share_a_slot).or_else(|| others().find(never_meet))?;
    Some(format!("`{word}` cannot be combined with `{other}`"))
}
