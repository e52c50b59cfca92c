//! Why a head matches no form.

use std::cmp::Reverse;

use ptx_grammar::collect::CollectVec;

use super::advice::{Choice, example, offer};
use super::repair::{Search, add_once, single_words, slots_taking};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::error::PtxParseError;
use crate::base::fix::Fix;
use crate::base::suggest::{listed, nearest, quoted};
use crate::instruction::matcher::head::{Head, Order};
use crate::instruction::table::{Form, SetTable, split_words};
use crate::lex::stream::PtxTokenStream;
use crate::vocabulary::class::Class;

#[cold]
pub(crate) fn head_error(source: &[u8], head: &Head<'_>, table: SetTable) -> PtxParseError {
    let forms = table.forms(Some(head.mnemonic()));
    if forms.is_empty() {
        return PtxParseError::new(source, unknown_opcode(head, table)).with_expected("an opcode");
    }
    let error = PtxTokenStream::starting_at(source, head.span().end())
        .single_colon()
        .unwrap_or_else(|| {
            let mut search = Search::new(source, head);
            let diagnostic = misplaced(&search, &forms).unwrap_or_else(|| {
                let mut repairs = search.best(&forms);
                // The operands may have a mistake of their own.
                if repairs.is_empty() && search.operands.take().is_some() {
                    repairs = search.best(&forms);
                }
                let choices = Choice::among(repairs);
                unknown_modifier(head, &forms, &choices)
                    .or_else(|| repairable(head, &forms, &choices))
                    .unwrap_or_else(|| nearest_form(head, &forms))
            });
            PtxParseError::new(source, diagnostic)
        });
    error.with_expected(format!("a modifier of `{}`", head.mnemonic()))
}

fn unknown_opcode(head: &Head<'_>, table: SetTable) -> Diagnostic {
    let error = Diagnostic::error(
        Code::UnknownOpcode,
        head.spans[0],
        format!("unknown instruction {}", quoted(head.mnemonic())),
    );
    if matches!(head.mnemonic(), "if" | "else" | "for" | "while" | "do" | "switch" | "goto") {
        return error.with_help("PTX has no such statement: write labels, and `bra` with a guard");
    }
    let mut mnemonics = Vec::new();
    for form in table.forms(None) {
        // A short word is near many opcodes, so only those that take its modifiers count.
        if head.mnemonic().len() > 3 || head.words[1..].iter().all(|word| form.accepts(word)) {
            mnemonics.append(&mut form.head()[0].values());
        }
    }
    match nearest(head.mnemonic(), mnemonics) {
        Some(mnemonic) => respelt(error, mnemonic),
        None => error,
    }
}

fn respelt(error: Diagnostic, word: &str) -> Diagnostic {
    let fix = Fix::guess(error.span, word);
    error.with_help(format!("did you mean `{word}`?")).with_fixes([fix])
}

fn unknown_modifier(
    head: &Head<'_>,
    forms: &[&'static Form],
    choices: &[Choice<'_>],
) -> Option<Diagnostic> {
    let index = head.words.iter().position(|word| !forms.iter().any(|form| form.accepts(word)))?;
    let word = head.words[index];
    let error = Diagnostic::error(
        Code::UnknownModifier,
        head.spans[index],
        format!("`{}` has no modifier {}", head.mnemonic(), quoted(word)),
    );
    // For `.u24` or `.v3`, the most similar spelling is no better a guess than any other number.
    let is_numbered = matches!(Class::of(word), Some(Class::Type | Class::Vector | Class::Shape));
    let replacement = choices
        .iter()
        .find(|choice| choice.removed() == [index] && !choice.alternatives().is_empty());
    if let Some(choice) = replacement {
        let words = choice.alternatives();
        let is_prefix = words
            .iter()
            .any(|other| other.strip_prefix(word).is_some_and(|rest| rest.starts_with("::")));
        let mut near = words.clone();
        near.retain(|other| nearest(word, [*other]).is_some());
        return Some(match nearest(word, near.clone()) {
            Some(meant) if !is_numbered && !is_prefix && (near.len() == 1 || word.len() > 4) => {
                respelt(error, meant)
            }
            _ => error
                .with_help(format!("here it takes {}", listed(&words, "or")))
                .with_fixes(choice.fixes(head)),
        });
    }
    if !choices.is_empty() {
        return Some(offer(error, head, choices));
    }
    // More is wrong than this word, so only its spelling can guide a guess.
    let mut words = Vec::new();
    for form in forms {
        for slot in &form.head()[1..] {
            words.append(&mut single_words(&slot.values()));
        }
    }
    Some(match nearest(word, words).filter(|_| !is_numbered) {
        Some(meant) => respelt(error, meant),
        None => error.with_help(nearest_syntax(head, forms)),
    })
}

/// The error for known modifiers that a small change makes valid.
fn repairable(
    head: &Head<'_>,
    forms: &[&'static Form],
    choices: &[Choice<'_>],
) -> Option<Diagnostic> {
    let (choice, text) = (choices.first()?, quoted(&head.words.concat()));
    let Some(&index) = choice.removed().first() else {
        let lacking = match choice.alternatives() {
            none if none.is_empty() => listed(&choice.0[0].added, "and"),
            words => missing(&words),
        };
        let error = Diagnostic::error(
            Code::MissingModifier,
            head.span(),
            format!("{text} lacks {lacking}"),
        );
        return Some(error.with_help(example(choice)).with_fixes(choice.fixes(head)));
    };
    let word = head.words[index];
    let is_repeated = choice.0[0].added.is_empty() && choice.0[0].words.contains(&word);
    let message = match conflict(head, forms, index) {
        _ if is_repeated => format!("`{word}` is repeated"),
        Some(message) => message,
        None => {
            format!("`{word}` does not go with the other modifiers of this `{}`", head.mnemonic())
        }
    };
    Some(offer(
        Diagnostic::error(Code::InvalidCombination, head.spans[index], message),
        head,
        choices,
    ))
}

/// As in "a type: `.f32` or `.f64`".
fn missing(options: &[&str]) -> String {
    let is_type = options.iter().all(|option| Class::of(option) == Some(Class::Type));
    format!("{}: {}", if is_type { "a type" } else { "a modifier" }, listed(options, "or"))
}

/// The error for the right words in a wrong order.
fn misplaced<'a>(search: &Search<'_, 'a>, forms: &[&'static Form]) -> Option<Diagnostic> {
    let head = search.head;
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
        let meant = form.words(codes).collect_vec().concat();
        let help = format!("write `{meant}`");
        return Some(error.with_help(help).with_fixes([Fix::certain(head.span(), meant)]));
    }
    let (form, codes) = fit(Order::Any)?;
    let reordered = form.words(codes).collect_vec();
    search.misfits(form, &reordered)?;
    let of_class = |words: &[&'a str], class| {
        words.iter().copied().filter(|word| Class::of(word) == class).collect_vec()
    };
    let first = head.words.iter().position(|word| {
        let class = Class::of(word);
        class.is_some() && of_class(&reordered, class) != of_class(&head.words, class)
    })?;
    let (span, meant) = (head.spans[first], reordered.concat());
    let written = of_class(&head.words, Class::of(head.words[first]));
    let error = Diagnostic::error(
        Code::InvalidCombination,
        span,
        format!("`{}` does not take {} in this order", head.mnemonic(), listed(&written, "and")),
    );
    let help = format!("their order has a meaning; `{meant}` exists");
    Some(error.with_help(help).with_fixes([Fix::guess(head.span(), meant)]))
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
    let mut distance = Distance { surplus: (0..head.words.len()).collect(), missing: Vec::new() };
    let mut filled = vec![false; slots.len()];
    // Required slots choose first, so that an optional one cannot take their word.
    for is_optional in [false, true] {
        for (index, slot) in slots.iter().enumerate() {
            if (slot.group > 0) == is_optional {
                filled[index] = distance.fill(head, &slot.values());
            }
        }
    }
    for (index, slot) in slots.iter().enumerate() {
        let is_group_present = slot.group > 0
            && (0..slots.len()).any(|at| filled[at] && slots[at].group == slot.group);
        if !filled[index] && (slot.empty_code().is_none() || is_group_present) {
            distance.missing.push(slot.values());
        }
    }
    distance
}

impl Distance {
    /// Fills a slot with the spelling that uses up most surplus words. Returns false if none uses any.
    fn fill(&mut self, head: &Head<'_>, spellings: &[&'static str]) -> bool {
        let position = |free: &[usize], word| free.iter().position(|&at| head.words[at] == word);
        let mut best = None;
        for &spelling in spellings {
            let words = single_words(&[spelling]);
            let found =
                words.iter().filter_map(|&word| position(&self.surplus, word)).collect_vec();
            if let Some(&first) = found.first() {
                let score = (Reverse(found.len()), words.len(), first, spelling);
                best = Some(best.unwrap_or(score).min(score));
            }
        }
        let Some((.., spelling)) = best else { return false };
        for word in split_words(spelling) {
            match position(&self.surplus, word) {
                Some(found) => drop(self.surplus.remove(found)),
                None => self.missing.push(vec![word]),
            }
        }
        true
    }

    fn cost(&self) -> usize {
        3 * self.surplus.len() + 2 * self.missing.len()
    }
}

/// Returns the first of the `forms` that are nearest to `head`. There is at least one form.
fn closest(head: &Head<'_>, forms: &[&'static Form]) -> &'static Form {
    forms.iter().min_by_key(|form| distance(head, form).cost()).unwrap_or(&forms[0])
}

fn nearest_syntax(head: &Head<'_>, forms: &[&'static Form]) -> String {
    format!("the nearest form is `{}`", closest(head, forms).syntax[0])
}

/// The error for a head that no small change makes valid.
fn nearest_form(head: &Head<'_>, forms: &[&'static Form]) -> Diagnostic {
    let (best, syntax) = (distance(head, closest(head, forms)), nearest_syntax(head, forms));
    let text = quoted(&head.words.concat());
    if let Some(&index) = best.surplus.first() {
        let message = conflict(head, forms, index)
            .unwrap_or_else(|| format!("{text} has no place for `{}`", head.words[index]));
        return Diagnostic::error(Code::InvalidCombination, head.spans[index], message)
            .with_help(syntax);
    }
    let mut options = Vec::new();
    for form in forms {
        let other = distance(head, form);
        if other.cost() == best.cost()
            && other.surplus.is_empty()
            && let Some(words) = other.missing.first()
        {
            words.iter().for_each(|word| add_once(&mut options, word));
        }
    }
    if options.is_empty() {
        return Diagnostic::error(
            Code::InvalidCombination,
            head.span(),
            format!("no form takes the modifiers of {text}"),
        )
        .with_help(syntax);
    }
    let message = format!("{text} lacks {}", missing(&options));
    Diagnostic::error(Code::MissingModifier, head.span(), message).with_help(syntax)
}

/// Names the other word that rules out the one at `index`.
fn conflict(head: &Head<'_>, forms: &[&'static Form], index: usize) -> Option<String> {
    let word = head.words[index];
    let have_room = |form: &Form, other: &str| {
        let (places, others) = (slots_taking(form, word), slots_taking(form, other));
        match (&places[..], &others[..]) {
            ([], _) | (_, []) => false,
            ([place], [elsewhere]) => place != elsewhere || form.head()[*place].is_compound,
            _ => true,
        }
    };
    let clashes = |at: &usize| !forms.iter().any(|form| have_room(form, head.words[*at]));
    let other = &head.words[(1..head.words.len()).find(|at| *at != index && clashes(at))?];
    Some(match *other == word {
        true => format!("`{word}` is repeated"),
        false => format!("`{word}` cannot be combined with `{other}`"),
    })
}
