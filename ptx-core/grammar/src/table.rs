//! The static description of forms that `ptx_instruction!` emits.

use crate::collect::CollectVec;
use crate::packed::Packed;
use crate::rule::{Effect, Meaning, Rule};
use crate::vocabulary::behavior::Direction::{Load, Modify, Store};
use crate::vocabulary::behavior::Role;

/// The most modifiers, and the most operands, that one form has.
pub const MAX_SLOTS: usize = 32;

/// The forms of a set, in the order in which they are tried.
#[derive(Clone, Copy)]
pub enum SetTable {
    Forms {
        mnemonics: &'static [&'static str],
        forms: &'static Packed<Form>,
    },
    /// One form of a family, by its index.
    Form(&'static Packed<Form>, usize),
    Set(&'static [SetTable]),
    /// Takes whatever no form matches.
    Unknown,
}

/// One syntax line.
pub struct Form {
    /// The name of the form's struct.
    pub name: &'static str,
    /// The path of the module that the struct is in.
    pub module: &'static str,
    /// The line, and those merged into it.
    pub syntax: &'static [&'static str],
    /// The mnemonic and the modifiers, then the selectors and numbers among the operands.
    pub modifiers: &'static [ModifierSlot],
    /// How many of `modifiers` make up the opcode.
    pub opcode_length: u8,
    /// How many of `modifiers` precede the operands.
    pub head_length: u8,
    pub operands: &'static [OperandSlot],
    /// The family's `where` entries.
    pub rules: &'static [Rule],
    /// Whether the family has a `strict` entry.
    pub is_strict: bool,
}

/// A place for one choice among spellings. Its code is 0 if absent, else an index plus 1.
pub struct ModifierSlot {
    /// The manual's word.
    pub word: &'static str,
    /// The struct's field, or nothing for a fixed word.
    pub field: &'static str,
    /// A spelling may be several modifiers, or none.
    pub spellings: &'static [&'static str],
    /// The codes that this form takes. Forms share an enum, and so its spellings.
    pub codes: &'static [u8],
    /// Whether some spelling is several modifiers.
    pub is_compound: bool,
    /// 0 if required. Optional slots with one number are present or absent together.
    pub group: u8,
}

/// A place for one operand, or for one part of `[a, b]` or `d|p`.
pub struct OperandSlot {
    /// The manual's word.
    pub word: &'static str,
    /// The struct's field, or nothing if the form fixes the operand.
    pub field: &'static str,
    pub kind: OperandKind,
    /// 0 if required. Optional slots with one number are present or absent together.
    pub group: u8,
    /// 0 outside a bracketed list. The parts of one list share a number.
    pub bracket: u8,
    pub follows_pipe: bool,
    /// The modifier slot that holds the operand's selector or, for a number, its value.
    pub modifier: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperandKind {
    General,
    /// `{!}c`
    Predicate,
    /// `{-}a`
    Signed,
    /// `{a, b}` with its length, or `{ a }` with 0.
    Vector(u8),
    /// `a+imm`
    Sum,
    Address,
    List,
    Sink,
    Number,
}

/// What separates an operand, or a part of one, from the one before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lead {
    Comma,
    Pipe,
    OpensBracket,
    InBracket,
}

impl OperandSlot {
    /// Returns what precedes the operand, if the one before it is in the list `open_bracket`.
    #[inline]
    pub fn lead(&self, open_bracket: u8) -> Lead {
        match self.bracket {
            0 if self.follows_pipe => Lead::Pipe,
            0 => Lead::Comma,
            bracket if bracket == open_bracket => Lead::InBracket,
            _ => Lead::OpensBracket,
        }
    }
}

/// The code of each modifier slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Codes(pub [u8; MAX_SLOTS]);

impl Codes {
    #[inline]
    pub fn new(codes: &[u8]) -> Self {
        let mut all = Self::default();
        all.0.iter_mut().zip(codes).for_each(|(slot, code)| *slot = *code);
        all
    }
}

impl ModifierSlot {
    /// What `code` prints as.
    #[inline]
    pub fn spelling(&self, code: u8) -> &'static str {
        self.spellings.get(usize::from(code).wrapping_sub(1)).copied().unwrap_or_default()
    }

    /// The codes that this form takes, with their spellings.
    pub fn choices(&self) -> impl Iterator<Item = (u8, &'static str)> + '_ {
        self.codes.iter().map(|&code| (code, self.spelling(code)))
    }

    /// The spellings that this form takes, less the empty one.
    pub fn values(&self) -> Vec<&'static str> {
        self.choices().map(|(_, spelling)| spelling).filter(|text| !text.is_empty()).collect_vec()
    }

    pub fn code_of(&self, spelling: &str) -> Option<u8> {
        self.choices().find(|&(_, choice)| choice == spelling).map(|(code, _)| code)
    }

    /// The code for no text at all, if the slot has one.
    pub fn empty_code(&self) -> Option<u8> {
        if self.group > 0 { Some(0) } else { self.code_of("") }
    }

    pub fn accepts(&self, word: &str) -> bool {
        let mut spellings = self.codes.iter().map(|&code| self.spelling(code));
        if self.is_compound {
            spellings.any(|spelling| has_word(spelling, word))
        } else {
            spellings.any(|spelling| same_word(spelling, word))
        }
    }
}

impl Form {
    /// Returns whether the block has no rule at all, so that the types of its operands are guesses.
    pub fn is_bare(&self) -> bool {
        self.rules.is_empty() && !self.is_strict
    }

    /// Returns whether the family's entries say what it does, so that what they omit does not happen.
    pub fn is_described(&self) -> bool {
        use Meaning::{Barrier, Commit, Fence, Impure, Pure, Wait, WaitGroups};
        self.rules.iter().any(|rule| {
            matches!(
                rule.effect,
                Effect::Flow(_)
                    | Effect::Access { direction: Load | Store | Modify, .. }
                    | Effect::Meaning(Pure | Impure | Barrier | Fence)
                    | Effect::Meaning(Commit(_) | Wait(_) | WaitGroups(..))
            )
        })
    }

    pub fn head(&self) -> &'static [ModifierSlot] {
        self.modifiers.get(..usize::from(self.head_length)).unwrap_or_default()
    }

    /// The mnemonic and each modifier, in the manual's order.
    pub fn words(&self, codes: Codes) -> impl Iterator<Item = &'static str> + Clone + use<> {
        self.head().iter().zip(codes.0).flat_map(|(slot, code)| split_words(slot.spelling(code)))
    }

    pub fn opcode(&self, codes: &Codes) -> String {
        let slots = self.modifiers.iter().take(self.opcode_length.into());
        slots.zip(codes.0).map(|(slot, code)| slot.spelling(code)).collect()
    }

    /// Returns the role of an operand that no entry gives one: `d`, `p` and what follows `|` are results.
    pub fn default_role(&self, index: usize) -> Role {
        let slot = &self.operands[index];
        let is_result = slot.follows_pipe
            || slot.kind == OperandKind::Sink
            || (index == 0 && matches!(slot.word, "d" | "p"));
        if is_result { Role::Write } else { Role::Read }
    }

    /// Whether some slot of the head takes the mnemonic or modifier `word`.
    pub fn accepts(&self, word: &str) -> bool {
        self.head().iter().any(|slot| slot.accepts(word))
    }

    pub fn operand_index(&self, word: &str) -> Option<usize> {
        self.operands.iter().position(|slot| slot.word == word)
    }

    /// Returns a present slot and an absent one of the same optional group, if there are such.
    pub fn broken_group(&self, codes: &Codes) -> Option<(usize, usize)> {
        let head = self.head();
        let second = (1..head.len()).find(|&index| {
            head[index].group > 0
                && head[index].group == head[index - 1].group
                && (codes.0[index] == 0) != (codes.0[index - 1] == 0)
        })?;
        Some(if codes.0[second] == 0 { (second - 1, second) } else { (second, second - 1) })
    }
}

impl SetTable {
    /// Narrows the table of a family to its form at `index`.
    pub const fn only(self, index: u16) -> Self {
        match self {
            Self::Forms { forms, .. } => Self::Form(forms, index as usize),
            _ => panic!("only a family has forms of its own"),
        }
    }

    /// Calls `visit` with the path through the nested enums to each form that `wanted` may fit.
    pub fn search(
        self,
        wanted: Option<&str>,
        path: &mut Vec<u16>,
        visit: &mut dyn FnMut(&[u16], &'static Form),
    ) {
        match self {
            Self::Forms { forms, .. } => {
                for (index, form) in (0..).zip(forms.iter()) {
                    path.push(index);
                    visit(path, form);
                    path.pop();
                }
            }
            Self::Set(members) => {
                for (index, member) in (0..).zip(members) {
                    if member.may_have(wanted) {
                        path.push(index);
                        member.search(wanted, path, visit);
                        path.pop();
                    }
                }
            }
            Self::Form(forms, index) => visit(path, &forms[index]),
            Self::Unknown => {}
        }
    }

    #[inline]
    fn may_have(&self, wanted: Option<&str>) -> bool {
        match (self, wanted) {
            (Self::Forms { mnemonics, .. }, Some(wanted)) => {
                mnemonics.iter().any(|mnemonic| same_word(mnemonic, wanted))
            }
            _ => true,
        }
    }

    /// The forms with this mnemonic, or all of them.
    pub fn forms(self, mnemonic: Option<&str>) -> Vec<&'static Form> {
        let mut forms = Vec::new();
        self.search(mnemonic, &mut Vec::new(), &mut |_, form| {
            if mnemonic.is_none_or(|mnemonic| {
                form.head().first().is_some_and(|slot| slot.accepts(mnemonic))
            }) {
                forms.push(form);
            }
        });
        forms
    }

    /// The path to the member that takes unknown instructions.
    pub fn unknown_path(self) -> Option<Vec<u16>> {
        match self {
            Self::Forms { .. } | Self::Form(..) => None,
            Self::Unknown => Some(Vec::new()),
            Self::Set(members) => (0..).zip(members).find_map(|(index, member)| {
                let mut path = member.unknown_path()?;
                path.insert(0, index);
                Some(path)
            }),
        }
    }
}

/// Splits `.async.global` into `.async` and `.global`.
pub fn split_words(mut spelling: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        // The macro runs this unoptimised, where a chain of adapters takes ten times as long.
        let (bytes, mut length) = (spelling.as_bytes(), 1);
        while length < bytes.len() && bytes[length] != b'.' {
            length += 1;
        }
        let (word, rest) = spelling.split_at_checked(length)?;
        spelling = rest;
        Some(word)
    })
}

/// Equality that mostly ends without a call: words of one length tend to differ in their last byte.
#[inline]
pub fn same_word(left: &str, right: &str) -> bool {
    left.len() == right.len() && left.as_bytes().last() == right.as_bytes().last() && left == right
}

#[inline]
pub fn has_word(spelling: &str, word: &str) -> bool {
    same_word(spelling, word)
        || (spelling.len() > word.len() + 1 && split_words(spelling).any(|part| part == word))
}
