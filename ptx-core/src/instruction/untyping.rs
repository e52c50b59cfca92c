//! The bare parts of an instruction of any form.

use ptx_grammar::collect::CollectVec;

use super::node::DynInstruction;
use super::table::{Form, OperandKind};
use super::untyped::UntypedInstruction;
use super::view::operand_ref::OperandRef;
use crate::lex::name::{Modifier, Name};
use crate::operand::types::{AddressOperand, GeneralOperand, Operand, Selected};

impl UntypedInstruction {
    pub(crate) fn from_node(node: &dyn DynInstruction) -> Self {
        let Some(form) = node.form() else {
            return node.as_unknown().cloned().unwrap_or_else(Self::blank);
        };
        let mut words = form.words(node.codes());
        let mnemonic = Name::from_lexed(words.next().unwrap_or_default().as_bytes());
        Self {
            mnemonic,
            modifiers: words.map(Modifier::from_lexed).collect_vec(),
            operands: operands_of(form, node),
            span: node.identify().span,
        }
    }
}

/// Returns the operands as they are written, with their pairs, brackets and selectors.
pub(crate) fn operands_of(form: &Form, node: &dyn DynInstruction) -> Vec<Operand> {
    let (mut operands, mut open_bracket) = (Vec::with_capacity(form.operands.len()), 0);
    for (index, slot) in form.operands.iter().enumerate() {
        let Some(value) = node.value(form, index) else {
            continue;
        };
        let selector = slot
            .modifier
            .map(usize::from)
            .filter(|_| slot.kind != OperandKind::Number)
            .map(|index| form.modifiers[index].spelling(node.codes().0[index]));
        let selector = selector.filter(|selector| !selector.is_empty()).map(Modifier::from_lexed);
        let operand = match (value, selector) {
            (OperandRef::Address(address), Some(mark)) => {
                Operand::MarkedAddress(Box::new((address.clone(), mark)))
            }
            (OperandRef::Address(AddressOperand::Bare(operand)), None) => {
                Operand::General(GeneralOperand::clone(operand))
            }
            (OperandRef::Address(address), None) => Operand::Address(address.clone()),
            (OperandRef::List(items), _) => Operand::List(items.to_vec()),
            (OperandRef::Number(number), _) => Operand::General(number.into()),
            (OperandRef::General(operand), Some(selector)) => {
                Operand::General(with_selector(operand, selector))
            }
            (OperandRef::General(operand), None) => Operand::General(operand.clone()),
        };
        match (operands.last_mut(), operand) {
            (Some(Operand::General(first)), Operand::General(second)) if slot.follows_pipe => {
                let pair = Box::new([first.clone(), second]);
                operands.pop();
                operands.push(Operand::Pair(pair));
            }
            (Some(Operand::Bracketed(parts)), Operand::General(part))
                if slot.bracket == open_bracket =>
            {
                parts.push(part);
            }
            (_, Operand::General(part)) if slot.bracket > 0 => {
                operands.push(Operand::Bracketed(vec![part]));
            }
            (_, operand) => operands.push(operand),
        }
        open_bracket = slot.bracket;
    }
    for operand in &mut operands {
        if let Operand::Bracketed(parts) = operand
            && let [GeneralOperand::Name(base)] = &parts[..]
        {
            *operand = Operand::Address(base.into());
        }
    }
    operands
}

fn with_selector(operand: &GeneralOperand, selector: Modifier) -> GeneralOperand {
    match operand {
        GeneralOperand::Name(name) => Selected { name: name.clone(), selector }.into(),
        GeneralOperand::Negated(inner) => {
            GeneralOperand::Negated(Box::new(with_selector(inner, selector)))
        }
        other => other.clone(),
    }
}
