//! What the code from `ptx-macros` and the workspace's tests refer to. None of it is public API.

pub use crate::base::span::Span;
pub use crate::instruction::rules::expected::Expected;
pub use crate::instruction::rules::kinds::Kinds;
pub use crate::instruction::table::{Codes, Form, OperandKind, OperandSlot, split_words};
pub use crate::lex::traits::parse_whole;
pub use crate::operand::types::{AddressOperand, GeneralOperand};
pub use crate::vocabulary::class::type_bits;

/// Stands in for a macro of a feature that is off.
#[doc(hidden)]
#[macro_export]
macro_rules! __nothing {
    ($($input:tt)*) => {};
}

/// Declares the constant that holds the function of a `check` or `run` entry.
#[doc(hidden)]
#[macro_export]
macro_rules! __wrap {
    (Check $name:ident $function:path) => {
        #[doc(hidden)]
        #[allow(non_upper_case_globals, unreachable_pub)]
        pub const $name: $crate::macro_support::Check = $crate::macro_support::Check($function);
    };
    (Run $name:ident $function:path) => {
        #[doc(hidden)]
        #[allow(non_upper_case_globals, unreachable_pub)]
        pub const $name: $crate::macro_support::Run = $crate::__if_run!($function);
    };
}

/// Wraps the function of a `run` entry.
#[cfg(feature = "run")]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_run {
    ($function:path) => {
        $crate::macro_support::Run($function)
    };
}

/// Without the runner, the function of a `run` entry need not exist.
#[cfg(not(feature = "run"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_run {
    ($function:path) => {
        ()
    };
}

pub use crate::instruction::check_function::Check;
#[cfg(feature = "run")]
pub use crate::run::define::operation::Run;
#[cfg(not(feature = "run"))]
pub type Run = ();

/// What generated code imports. The names start with `__`, so that no type of a pasted block hides one.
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

    pub use crate::{__choice, __instruction_text, __instruction_values, __wrap};
    #[cfg(not(feature = "json"))]
    pub use crate::{__nothing as __store_as_parts, __nothing as __store_as_text};
    #[cfg(feature = "json")]
    pub use crate::{__store_as_parts, __store_as_text, json::prelude::*};

    pub use crate::base::error::PtxParseError as __PtxParseError;
    pub use crate::base::span::Span as __Span;
    pub use crate::instruction::choice::{
        choice_spelled as __choice_spelled, parse_choice as __parse_choice,
        write_nth as __write_nth,
    };
    pub use crate::instruction::matcher::slots::{Slots as __Slots, split_path as __split_path};
    pub use crate::instruction::members::{
        FormStruct as __FormStruct, Holds as __Holds, Member as __Member, debug as __debug,
        display as __display, equal as __equal, hash as __hash, into_family as __into_family,
    };
    pub use crate::instruction::node::{
        DynInstruction as __Node, DynInstructionMut as __NodeMut, Identity as __Identity,
        identity as __identity,
    };
    pub use crate::instruction::page::{FamilyPage as __FamilyPage, Pages as __Pages};
    pub use crate::instruction::set::InstructionSet as __InstructionSet;
    pub use crate::instruction::table::{Form as __Form, SetTable as __SetTable};
    pub use crate::instruction::view::operand_ref::{
        OperandMut as __OperandMut, OperandRef as __OperandRef,
    };
    pub use crate::lex::traits::parse_whole as __parse_whole;
    pub use crate::vocabulary::conversion::{Choice as __Choice, common as __common};
    pub use ptx_grammar::packed::Packed as __Packed;
}
