//! Turning a line into slots.

use std::rc::Rc;

use super::definitions::Definitions;
use crate::block::family::{Family, Form, Modifier, Operand};
use crate::block::notation::{self, Block, Line, Piece, label, runs};
use crate::block::problem::{Place, Problem, Problems, Result};
use crate::collect::{CollectVec, PushEach};
use crate::table::{MAX_SLOTS, OperandKind};

/// Returns a family of the forms that have no mistake.
pub(in crate::block) fn family(
    block: &Block,
    definitions: &Definitions<'_>,
    problems: &mut Problems,
) -> Family {
    let mut family = Family::default();
    for (scope, group) in block.groups.iter().enumerate() {
        let forms = group.forms.iter().map(|line| form(line, scope, definitions));
        family.forms.push_each(forms.filter_map(|form| problems.keep(form)));
    }
    family
}

fn form(line: &Rc<Line>, scope: usize, definitions: &Definitions<'_>) -> Result<Form> {
    let at = line.opcode.at;
    let mnemonic = slot(line.opcode.text.clone(), definitions.variable(&line.opcode, scope)?);
    if let Some(odd) = mnemonic.spellings.iter().find(|spelling| {
        !spelling.starts_with(|first: char| first.is_ascii_alphabetic())
            || spelling.contains(['.', ':'])
    }) {
        return Err(at.hinted(
            format!("`{odd}` cannot be an opcode"),
            "the members of an opcode's set are single words, as in `vop = { vshl, vshr }`",
        ));
    }
    let mut head = vec![mnemonic];
    append_modifiers(&mut head, &line.modifiers, scope, at, definitions)?;
    let operands = line
        .operands
        .iter()
        .map(|written| operand(written, scope, definitions))
        .collect::<Result<_>>()?;
    Ok(Form {
        name: String::new(),
        lines: vec![line.text.clone()],
        written: Rc::clone(line),
        docs: line.docs.clone(),
        is_amended: false,
        is_tolerated: false,
        head,
        opcode_length: 1,
        operands,
        scope,
    })
}

/// A required slot for a variable with these values, or else for the word itself.
fn slot(label: String, values: Option<Vec<String>>) -> Modifier {
    Modifier {
        is_variable: values.is_some(),
        spellings: values.unwrap_or_else(|| vec![label.clone()]),
        tolerated: Vec::new(),
        label,
        group: 0,
        field: String::new(),
    }
}

pub(in crate::block) fn append_modifiers(
    slots: &mut Vec<Modifier>,
    pieces: &[Piece],
    scope: usize,
    at: Place,
    definitions: &Definitions<'_>,
) -> Result<()> {
    let runs = runs(pieces);
    let mut rest = &runs[..];
    while let Some(&run) = rest.first() {
        let variable = definitions.leading_variable(rest, scope)?;
        rest = &rest[variable.as_ref().map_or(1, |(.., count)| *count)..];
        let group = slots.len() + 1;
        let added = match (variable, run) {
            (Some((word, values, _)), _) => vec![slot(word.text, Some(values))],
            (None, [Piece::Group { is_optional: true, choices }]) if choices.len() == 1 => {
                let mut inner = Vec::new();
                append_modifiers(&mut inner, &choices[0], scope, at, definitions)?;
                // Fixed words that come together are one flag. A group with groups inside is one enum.
                let is_nested = inner
                    .iter()
                    .any(|slot| slot.group > 0 || slot.spellings.contains(&String::new()))
                    && inner.len() > 1;
                if is_nested || inner.iter().all(|slot| !slot.is_choice()) {
                    inner = vec![anonymous(run, scope, at, definitions)?];
                }
                inner.into_iter().map(|slot| optional(slot, group)).collect_vec()
            }
            (None, _) => match anonymous(run, scope, at, definitions)? {
                slot if slot.spellings.contains(&String::new()) => vec![optional(slot, group)],
                slot => vec![slot],
            },
        };
        for slot in &added {
            if let Some(odd) = slot
                .spellings
                .iter()
                .find(|spelling| !spelling.is_empty() && !spelling.starts_with('.'))
            {
                return Err(at.hinted(
                    format!("`{odd}` continues no modifier in this form"),
                    "a modifier starts with a dot, and `::` parts follow it",
                ));
            }
        }
        slots.push_each(added.into_iter().filter(|slot| !slot.spellings.is_empty()));
        if slots.len() > MAX_SLOTS {
            return Err(too_many_slots(at));
        }
    }
    Ok(())
}

pub(super) fn too_many_slots(at: Place) -> Problem {
    at.error(format!("a form has at most {MAX_SLOTS} modifiers and {MAX_SLOTS} operands"))
}

pub(in crate::block) fn optional(mut slot: Modifier, group: usize) -> Modifier {
    slot.spellings.retain(|spelling| !spelling.is_empty());
    Modifier { group, ..slot }
}

/// Returns a slot for pieces that name no variable: a fixed word, or alternatives written in place.
fn anonymous(
    run: &[Piece],
    scope: usize,
    at: Place,
    definitions: &Definitions<'_>,
) -> Result<Modifier> {
    Ok(Modifier { spellings: definitions.spellings(run, scope, at)?, ..slot(label(run), None) })
}

pub(in crate::block) fn operand(
    written: &notation::Operand,
    scope: usize,
    definitions: &Definitions<'_>,
) -> Result<Operand> {
    let (word, mut kind) = (&written.word, written.kind);
    let values =
        if kind == OperandKind::General { definitions.variable(word, scope)? } else { None };
    let mut modifiers = Vec::new();
    if values.is_some() || kind == OperandKind::Number {
        let numbers = Modifier { group: written.group, ..slot(word.text.clone(), values) };
        if let Some(odd) = numbers
            .spellings
            .iter()
            .find(|value| !value.parse::<i64>().is_ok_and(|number| number.to_string() == **value))
        {
            return Err(word.at.hinted(
                format!("the operand `{}` cannot be `{odd}`", word.text),
                "an operand's set holds numbers, as in `cp-size = { 4, 8, 16 }`",
            ));
        }
        kind = OperandKind::Number;
        modifiers.push(numbers);
    }
    if kind == OperandKind::Sink && written.group > 0 {
        return Err(word.at.hinted(
            "a sink cannot be optional",
            "give the operand a name; it may then be `_` too",
        ));
    }
    append_modifiers(&mut modifiers, &written.selector, scope, word.at, definitions)?;
    let can_have_selector = !matches!(
        kind,
        OperandKind::List | OperandKind::Sink | OperandKind::Vector(_) | OperandKind::Sum
    ) && written.bracket == 0;
    if modifiers.len() > 1 || (!written.selector.is_empty() && !can_have_selector) {
        return Err(word.at.hinted(
            format!("`{}` cannot be followed by these modifiers", word.text),
            "a name or an address takes one selector, as in `a{.asel}`; is a `;` missing?",
        ));
    }
    // The selector of an absent operand is absent too.
    let modifier = modifiers
        .pop()
        .map(|slot| if written.group > 0 && slot.is_choice() { optional(slot, 1) } else { slot });
    Ok(Operand {
        word: word.text.clone(),
        at: word.at,
        elements: written.elements.iter().map(|element| element.text.clone()).collect_vec(),
        kind,
        group: written.group,
        bracket: written.bracket,
        follows_pipe: written.follows_pipe,
        modifier,
        field: String::new(),
    })
}
