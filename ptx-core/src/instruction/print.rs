//! The one printer for all forms.

use std::fmt;

use super::node::{DynInstruction, Identity};
use super::table::{Codes, Form, OperandKind, OperandSlot};
use super::view::operand_ref::OperandRef;
use crate::lex::buffer::Buffer;
use crate::lex::print::Commas;
use crate::lex::traits::Print;
use crate::operand::types::GeneralOperand;

pub(crate) fn display_node(
    node: &dyn DynInstruction,
    formatter: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let mut text = Buffer::with_capacity(64);
    print_node(node, &mut text);
    formatter.pad(&text.into_string())
}

pub(super) fn print_node(node: &dyn DynInstruction, out: &mut Buffer) {
    let Identity { form: Some(form), codes, .. } = node.identify() else {
        return node.as_unknown().into_iter().for_each(|unknown| unknown.print_parts(out));
    };
    print_head(form, &codes, out);
    let mut punctuation = Punctuation::default();
    for (index, slot) in form.operands.iter().enumerate() {
        let Some(operand) = node.value(form, index) else {
            continue;
        };
        punctuation.before(slot, out);
        match operand {
            // The usual operand, without two more calls.
            OperandRef::General(GeneralOperand::Name(name)) => name.print(out),
            _ => operand.print(out),
        }
        if let Some(selector) =
            slot.modifier.map(usize::from).filter(|_| slot.kind != OperandKind::Number)
        {
            out.push_str(form.modifiers[selector].spelling(codes.0[selector]));
        }
    }
    punctuation.end(out);
}

#[inline]
fn print_head(form: &Form, codes: &Codes, out: &mut Buffer) {
    for (slot, &code) in form.head().iter().zip(&codes.0) {
        if code != 0 {
            out.push_str(slot.spelling(code));
        }
    }
}

/// An instruction's head with its form's operand names, such as `add.u32 d, a, b;`.
pub(crate) fn outline(form: &Form, codes: &Codes) -> String {
    let mut out = Buffer::default();
    print_head(form, codes, &mut out);
    out.into_string() + &operand_outline(form)
}

/// What follows the head in an outline.
pub(crate) fn operand_outline(form: &Form) -> String {
    let mut out = Buffer::default();
    let mut punctuation = Punctuation::default();
    for group in form.operands.chunk_by(|left, right| left.group == right.group) {
        let is_optional = group[0].group > 0;
        if is_optional {
            punctuation.close_unless(group[0].bracket, &mut out);
            out.push('{');
        }
        for slot in group {
            punctuation.before(slot, &mut out);
            let (open, close) = match slot.kind {
                OperandKind::Address => ("[", "]"),
                OperandKind::List => ("(", ")"),
                OperandKind::Predicate => ("{!}", ""),
                OperandKind::Signed => ("{-}", ""),
                _ => ("", ""),
            };
            [open, slot.word, close].iter().for_each(|part| out.push_str(part));
            let selector = slot.modifier.filter(|_| slot.kind != OperandKind::Number);
            if let Some(selector) =
                selector.and_then(|index| form.modifiers.get(usize::from(index)))
            {
                let (open, close) = if selector.group > 0 { ("{", "}") } else { ("", "") };
                [open, selector.word, close].iter().for_each(|part| out.push_str(part));
            }
        }
        if is_optional {
            out.push('}');
        }
    }
    punctuation.end(&mut out);
    out.into_string()
}

/// Writes what stands between the operands.
#[derive(Default)]
struct Punctuation {
    has_begun: bool,
    open_bracket: u8,
}

impl Punctuation {
    #[inline(always)]
    fn before(&mut self, slot: &OperandSlot, out: &mut Buffer) {
        self.close_unless(slot.bracket, out);
        if slot.follows_pipe {
            out.push('|');
        } else if self.has_begun {
            out.push_str(", ");
        } else {
            out.push(' ');
        }
        if slot.bracket != self.open_bracket {
            out.push('[');
        }
        *self = Self { has_begun: true, open_bracket: slot.bracket };
    }

    #[inline]
    fn close_unless(&mut self, bracket: u8, out: &mut Buffer) {
        if self.open_bracket != 0 && self.open_bracket != bracket {
            out.push(']');
            self.open_bracket = 0;
        }
    }

    #[inline]
    fn end(mut self, out: &mut Buffer) {
        self.close_unless(0, out);
        out.push(';');
    }
}

impl Print for OperandRef<'_> {
    #[inline]
    fn print(&self, out: &mut Buffer) {
        match self {
            Self::General(operand) => operand.print(out),
            Self::Address(address) => address.print(out),
            Self::List(items) => put!(out: "(", Commas(items), ")"),
            Self::Number(number) => number.print(out),
        }
    }
}

impl fmt::Display for OperandRef<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::lex::traits::display(self, formatter)
    }
}
