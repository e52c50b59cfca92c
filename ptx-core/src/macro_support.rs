//! What the code from `ptx-macros`, `ptx-tool` and the workspace's tests refer to. None of it is public API.

pub use crate::check::instruction::expected::{Expected, Kinds};
pub use crate::instruction::class::type_bits;
pub use crate::instruction::explain::reference;
pub use crate::instruction::table::{Codes, Form, OperandKind, OperandSlot, split_words};
pub use crate::syntax::parse_whole;
pub use crate::{AddressOperand, GeneralOperand, Span};

/// What generated code imports. Short paths save build time, and no pasted word gives such a name.
pub mod prelude {
    pub use std::boxed::Box as __Box;
    pub use std::clone::Clone as __Clone;
    pub use std::cmp::{Eq as __Eq, PartialEq as __PartialEq};
    pub use std::convert::{From as __From, Into as __Into};
    pub use std::fmt::{
        Debug as __Debug, Display as __Display, Formatter as __Formatter, Result as __Formatted,
    };
    pub use std::hash::{Hash as __Hash, Hasher as __Hasher};
    pub use std::marker::Copy as __Copy;
    pub use std::option::Option::{self as __Option, None as __None, Some as __Some};
    pub use std::result::Result as __Result;
    pub use std::str::FromStr as __FromStr;

    pub use serde::{
        Deserialize as __Deserialize, Deserializer as __Deserializer, Serialize as __Serialize,
        Serializer as __Serializer,
    };

    pub use crate::instruction::choice::{
        choice_spelled as __choice_spelled, read_choice as __read_choice,
    };
    pub use crate::instruction::class::Class as __Class;
    pub use crate::instruction::node::{
        FormStruct as __FormStruct, Holds as __Holds, Identity as __Identity, Member as __Member,
        Node as __Node, debug_node as __debug, equal_nodes as __equal, hash_node as __hash,
        identity as __identity,
    };
    pub use crate::instruction::print::display_node as __display;
    pub use crate::instruction::rule::{
        Amount as __Amount, Base as __Base, Condition as __Condition, Effect as __Effect,
        Expectation as __Expectation, Rule as __Rule, Subject as __Subject,
    };
    pub use crate::instruction::slots::{Slots as __Slots, split_path as __split_path};
    pub use crate::instruction::table::{
        Form as __Form, ModifierSlot as __ModifierSlot, OperandKind as __OperandKind,
        OperandSlot as __OperandSlot, SetTable as __SetTable,
    };
    pub use crate::instruction::untyped::{
        deserialize_instruction as __deserialize_instruction, serialize_node as __serialize,
    };
    pub use crate::syntax::{
        Generated as __Generated, deserialize_text as __deserialize_text,
        parse_whole as __parse_whole,
    };
    pub use crate::{
        AddressOperand as __AddressOperand, Architecture as __Architecture,
        ArchitectureKind as __ArchitectureKind, Direction as __Direction, Flow as __Flow,
        Gate as __Gate, GeneralOperand as __GeneralOperand, InstructionSet as __InstructionSet,
        OperandMut as __OperandMut, OperandRef as __OperandRef, PtxParseError as __PtxParseError,
        PtxTokenStream as __PtxTokenStream, Role as __Role, Span as __Span, Version as __Version,
    };
}
