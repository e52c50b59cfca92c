//! The descriptions in words that `ptx_instruction!` emits for the catalogue.
//!
//! They lie apart from the tables that the parser reads, so that the linker drops them from a
//! program that never asks for the catalogue.

use crate::packed::Packed;
use crate::table::Form;

/// The pages of a set, nested as its enums are.
#[derive(Clone, Copy)]
pub enum Pages {
    Family(&'static FamilyPage),
    Set(&'static [Pages]),
}

pub struct FamilyPage {
    /// The name of the family's enum.
    pub name: &'static str,
    /// The path of the module that declares the enum.
    pub module: &'static str,
    pub summary: &'static str,
    /// The block, for those that extend it. It is empty if the block is itself an extension.
    pub text: &'static str,
    pub forms: &'static Packed<Form>,
    /// One page for each of `forms`.
    pub pages: Packed<FormPage>,
}

pub struct FormPage {
    pub syntax: &'static str,
    /// A valid instruction, or nothing if the macro found none.
    pub example: &'static str,
    /// A line for each operand slot: its role, a tab and its type.
    pub operands: &'static str,
    /// A line for each rule.
    pub rules: &'static str,
    /// A line for each gate: its index among the form's rules, a tab and its condition.
    pub gates: &'static str,
    /// A bit for each modifier slot, which is set if the slot is a variable.
    pub variables: u32,
    /// Pairs of a modifier slot and a code that the rules refuse in this form.
    pub refused: &'static [u8],
    /// Pairs of a modifier slot and a code that a `tolerate` entry added.
    pub tolerated: &'static [u8],
    pub is_tolerated: bool,
}

impl Pages {
    /// Appends each family that `families` lacks, in the order in which they are tried.
    pub fn gather(self, families: &mut Vec<&'static FamilyPage>) {
        match self {
            Self::Family(page) if families.iter().any(|known| std::ptr::eq(*known, page)) => {}
            Self::Family(page) => families.push(page),
            Self::Set(members) => members.iter().for_each(|member| member.gather(families)),
        }
    }
}
