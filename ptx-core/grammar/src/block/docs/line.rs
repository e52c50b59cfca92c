//! A form's line as the parser reads it, which amendments can make differ from the pasted one.

use crate::block::family::{Form, Modifier, Operand};
use crate::collect::CollectVec;
use crate::table::OperandKind;

impl Form {
    /// Returns the pasted line or, for an amended form, one in the same notation made from its slots.
    pub fn line(&self) -> String {
        line_with(self, &|_| true)
    }
}

/// Returns the form's line without the modifiers that are only tolerated.
pub(super) fn listed_line(form: &Form) -> String {
    line_with(form, &|slot| !slot.is_tolerated())
}

fn line_with(form: &Form, is_shown: &dyn Fn(&Modifier) -> bool) -> String {
    if !form.is_amended {
        return form.lines[0].clone();
    }
    let mut line = String::new();
    let runs = form.head.chunk_by(|left, right| left.group == right.group);
    for run in runs.filter(|run| is_shown(&run[0])) {
        let names: String = run.iter().map(slot_name).collect();
        line += &if run[0].group > 0 { format!("{{{names}}}") } else { names };
    }
    let operands = &form.operands;
    let (mut needs_comma, mut open_bracket) = (false, 0);
    if !operands.is_empty() {
        line.push(' ');
    }
    for (index, operand) in operands.iter().enumerate() {
        let next = operands.get(index + 1);
        let is_optional = operand.group > 0;
        let opens_group = is_optional && (index == 0 || operands[index - 1].group != operand.group);
        let closes_group = is_optional && next.is_none_or(|next| next.group != operand.group);
        let (opener, closer) = if operand.follows_pipe { ('[', ']') } else { ('{', '}') };
        let opens_bracket = operand.bracket != 0 && operand.bracket != open_bracket;
        if opens_group {
            line.push(opener);
        }
        line += match (operand.follows_pipe, needs_comma) {
            (true, _) => "|",
            (_, true) => ", ",
            (_, false) => "",
        };
        if opens_bracket {
            line.push('[');
        }
        line += &operand_text(operand);
        let closes_bracket =
            operand.bracket != 0 && next.is_none_or(|next| next.bracket != operand.bracket);
        // A list that is optional as a whole closes inside its braces, and any other outside them.
        let is_list_optional = operands
            .iter()
            .all(|other| other.bracket != operand.bracket || other.group == operand.group);
        if closes_bracket && is_list_optional {
            line.push(']');
        }
        // An optional operand before all required ones takes its comma with it.
        let is_leading =
            closes_group && next.is_some() && operands[..index].iter().all(|other| other.group > 0);
        if is_leading {
            line.push(',');
        }
        if closes_group {
            line.push(closer);
        }
        if closes_bracket && !is_list_optional {
            line.push(']');
        }
        if is_leading {
            line.push(' ');
        }
        (needs_comma, open_bracket) = (!is_leading, operand.bracket);
    }
    line + ";"
}

/// Returns a variable's name, a fixed word, or the alternatives of a slot that has no name.
pub(super) fn slot_name(slot: &Modifier) -> String {
    let endings: Option<Vec<&str>> =
        slot.spellings.iter().map(|spelling| spelling.strip_prefix(&slot.label)).collect();
    match (&slot.spellings[..], endings) {
        _ if slot.is_variable => slot.label.clone(),
        ([only], _) => only.clone(),
        (_, Some(mut endings)) if endings.contains(&"") => {
            endings.retain(|ending| !ending.is_empty());
            format!("{}{{{}}}", slot.label, endings.join(", "))
        }
        (spellings, _) => {
            let words: Vec<&str> =
                spellings.iter().map(|word| word.trim_start_matches('.')).collect_vec();
            format!(".{{{}}}", words.join(", "))
        }
    }
}

/// Returns an operand as the notation writes it, without what makes it optional.
pub(super) fn operand_text(operand: &Operand) -> String {
    let word = &operand.word;
    let text = match operand.kind {
        OperandKind::General | OperandKind::Sink | OperandKind::Number => word.clone(),
        OperandKind::Predicate => format!("{{!}}{word}"),
        OperandKind::Signed => format!("{{-}}{word}"),
        OperandKind::Vector(0) => format!("{{ {word} }}"),
        OperandKind::Vector(_) => format!("{{{}}}", operand.elements.join(", ")),
        OperandKind::Sum => operand.elements.join("+"),
        OperandKind::Address => format!("[{word}]"),
        OperandKind::List => format!("({word})"),
    };
    match operand.modifier.as_ref().filter(|_| operand.kind != OperandKind::Number) {
        Some(selector) if selector.group > 0 => format!("{text}{{{}}}", slot_name(selector)),
        Some(selector) => text + &slot_name(selector),
        None => text,
    }
}
