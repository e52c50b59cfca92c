//! The stored shapes of instructions and operands.

use super::formats::read_by;
use super::prelude::*;
use super::shapes::read_text;
use crate::base::error::Parsed;
#[cfg(feature = "isa")]
use crate::instruction::loaded::set::Extended;
use crate::instruction::node::{DynInstruction, Identity};
use crate::instruction::table::{OperandKind, OperandSlot};
use crate::instruction::untyped::UntypedInstruction;
use crate::instruction::untyping::operands_of;
use crate::instruction::view::operand_ref::OperandRef;
use crate::lex::name::{Modifier, Name};
use crate::operand::constant::Constant;
use crate::operand::types::{
    AddressOperand, ArrayElement, BasedAddress, GeneralOperand, Offset, Operand, Selected,
};

store_contents!(Name Modifier);

impl Serialize for Constant {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Signed(value) if value != i64::MIN => Decimal::write(&value, out),
            _ => out.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Constant {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        read_text(source, parse_constant)
    }
}

/// Reads a constant. The plain numbers of a long table need no parser of their own.
pub(super) fn parse_constant(text: &str) -> Parsed<Constant> {
    let is_decimal = matches!(text.as_bytes(), [b'0'] | [b'1'..=b'9', ..]);
    match text.parse() {
        Ok(value) if is_decimal => Ok(Constant::Signed(value)),
        _ => text.parse(),
    }
}

/// The stored shape of every instruction. It names no Rust type, so it outlives changes to them.
struct Instruction {
    mnemonic: Name,
    modifiers: Vec<Modifier>,
    operands: Vec<Operand>,
}

records! {
    Instruction { mnemonic, modifiers, operands }
    Selected { name, selector }
    Offset { base, offset: Decimal }
    ArrayElement { array, index: Optional, offset: Decimal }
    BasedAddress { base, offset: Decimal, explicit_zero: IfTrue }
}

variants! {
    GeneralOperand {
        "name" => Name(name),
        "constant" => Constant(constant),
        "sink" => Sink,
        "vector" => Vector(elements: NonEmpty<Element>),
        "selected" => Selected(selected),
        "offset" => Offset(sum),
        "element" => Element(element),
        "not" => Not(name),
        "negated" => Negated(register: Register),
    }
    AddressOperand {
        "based" => Based(address),
        "absolute" => Absolute(address: Decimal),
        "element" => Element(element),
        "bare" => Bare(operand),
    }
    Operand {
        "address" => Address(address),
        "marked_address" => MarkedAddress(marked),
        "bracketed" => Bracketed(parts: Bracketed),
        "list" => List(items),
        "pair" => Pair(pair),
        "value" => General(operand),
    }
}

read_by! {
    /// An operand inside a vector. These do not nest, so reading cannot recurse.
    Element(source) -> GeneralOperand {
        GeneralOperand::read_among(source, &["name", "constant", "sink", "selected"])
    }
}

read_by! {
    /// What can be negated.
    Register(source) -> Box<GeneralOperand> {
        GeneralOperand::read_among(source, &["name", "selected"]).map(Box::new)
    }
}

read_by! {
    /// The parts of `[texture, {x, y}]`.
    Bracketed(source) -> Vec<GeneralOperand> {
        match Vec::deserialize(source)? {
            parts if matches!(parts[..], [GeneralOperand::Name(_), _, ..]) => Ok(parts),
            _ => Err(Error::custom("a bracketed list needs a name and one more operand")),
        }
    }
}

/// Writes an instruction as its bare parts.
pub fn write<S: Serializer>(instruction: &impl InstructionSet, out: S) -> Result<S::Ok, S::Error> {
    write_node(instruction.node(), out)
}

/// Writes what an [`Instruction`] would, with the words borrowed from the tables.
fn write_node<S: Serializer>(node: &dyn DynInstruction, out: S) -> Result<S::Ok, S::Error> {
    let Identity { form: Some(form), codes, .. } = node.identify() else {
        let UntypedInstruction { mnemonic, modifiers, operands, .. } =
            UntypedInstruction::from_node(node);
        return Instruction { mnemonic, modifiers, operands }.serialize(out);
    };
    let mut words = form.words(codes);
    let mut fields = out.serialize_struct(Instruction::NAME, Instruction::KEYS.len())?;
    fields.serialize_field("mnemonic", words.next().unwrap_or_default())?;
    fields.serialize_field("modifiers", &Sequence(words))?;
    let operands = (0..form.operands.len()).filter_map(|slot| node.operand(slot)).map(Whole);
    let is_whole = |(index, slot): (usize, &OperandSlot)| match slot.kind {
        OperandKind::Sink | OperandKind::Number => false,
        _ if slot.modifier.is_some_and(|mark| codes.0[usize::from(mark)] != 0) => false,
        _ => (slot.bracket == 0 && !slot.follows_pipe) || node.operand(index).is_none(),
    };
    match form.operands.iter().enumerate().all(is_whole) {
        true => fields.serialize_field("operands", &Sequence(operands))?,
        false => fields.serialize_field("operands", &operands_of(form, node))?,
    }
    fields.end()
}

struct Sequence<E>(E);

impl<E: Iterator<Item: Serialize> + Clone> Serialize for Sequence<E> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0.clone())
    }
}

/// A field that is a whole [`Operand`], and is written as one without being copied.
struct Whole<'a>(OperandRef<'a>);

impl Serialize for Whole<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let name = Operand::NAME;
        match self.0 {
            OperandRef::General(value) => out.serialize_newtype_variant(name, 5, "value", value),
            OperandRef::Address(AddressOperand::Bare(value)) => {
                Whole(OperandRef::General(value)).serialize(out)
            }
            OperandRef::Address(it) => out.serialize_newtype_variant(name, 0, "address", it),
            OperandRef::List(items) => out.serialize_newtype_variant(name, 3, "list", items),
            OperandRef::Number(number) => Operand::General(number.into()).serialize(out),
        }
    }
}

/// Reads bare parts, and gives them to the parser.
pub fn read<'de, I: InstructionSet, D: Deserializer<'de>>(source: D) -> Result<I, D::Error> {
    let Instruction { mnemonic, modifiers, operands } = Instruction::deserialize(source)?;
    I::from_untyped(&UntypedInstruction::new(mnemonic, modifiers, operands))
        .map_err(|error| Error::custom(error.message()))
}

/// Stores each form, family or set as its bare parts.
#[doc(hidden)]
#[macro_export]
macro_rules! __store_as_parts {
    ($($set:ident)*) => {$(
        impl __Serialize for $set {
            fn serialize<__S: __Serializer>(&self, out: __S) -> __Result<__S::Ok, __S::Error> {
                __write_instruction(self, out)
            }
        }

        impl<'de> __Deserialize<'de> for $set {
            fn deserialize<__D: __Deserializer<'de>>(source: __D) -> __Result<Self, __D::Error> {
                __read_instruction(source)
            }
        }
    )*};
}

__store_as_parts!(UntypedInstruction);

#[cfg(feature = "isa")]
impl<I: InstructionSet> Serialize for Extended<I> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        write(self, out)
    }
}

#[cfg(feature = "isa")]
impl<'de, I: InstructionSet> Deserialize<'de> for Extended<I> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        read(source)
    }
}
