//! List the families and forms of an instruction set, with their modifiers, operands and gates.
//!
//! This reads the tables that `ptx_instruction!` made, so it knows pasted families as well as
//! built-in ones. Roles, types, rules and conditions are sentences for people, with code in
//! backticks, and their wording may change. To ask about one instruction, use its
//! [`view`](InstructionSet::view).
//!
//! The page `docs/adding-an-instruction.md` of the repository has an example.

use std::fmt;

use ptx_grammar::collect::CollectVec;

use super::explain::modifiers::head_error;
use super::matcher::head::Head;
use super::page::{FamilyPage, FormPage, Pages};
use super::rules::rule::Effect;
use super::set::{InstructionSet, table_of};
use super::table::{self, SetTable};
use crate::base::error::PtxParseError;
use crate::lex::stream::PtxTokenStream;
use crate::vocabulary::target::Gate;

/// Returns the families of the set `I`, in the order in which the parser tries them.
pub fn families<I: InstructionSet>() -> Vec<Family> {
    families_of(pages_of::<I>())
}

/// Returns the forms of the set `I` that have all the words of `opcode`, such as `ld.global`.
///
/// If the words are a whole opcode, as `cp.async` is, longer opcodes are left out. If no form has
/// them, the error is the one that a parser would give, with its suggestion.
pub fn find<I: InstructionSet>(opcode: &str) -> Result<Vec<Form>, PtxParseError> {
    find_in(pages_of::<I>(), table_of::<I>(), opcode)
}

fn pages_of<I: InstructionSet>() -> Pages {
    I::scope().tables.map_or(I::PAGES, |tables| tables.pages)
}

fn families_of(pages: Pages) -> Vec<Family> {
    let mut families = Vec::new();
    pages.gather(&mut families);
    families.into_iter().map(Family).collect_vec()
}

fn find_in(pages: Pages, set: SetTable, opcode: &str) -> Result<Vec<Form>, PtxParseError> {
    let mut stream = PtxTokenStream::new(opcode);
    let head = Head::lex(&mut stream)?;
    stream.expect_end()?;
    let mut tables = set.forms(Some(head.mnemonic()));
    tables.retain(|table| head.words.iter().all(|word| table.accepts(word)));
    let is_exact = |table: &&table::Form| {
        head.words.len() > 1 && usize::from(table.opcode_length) == head.words.len()
    };
    if tables.iter().any(is_exact) {
        tables.retain(is_exact);
    }
    if tables.is_empty() {
        return Err(head_error(opcode.as_bytes(), &head, set));
    }
    let forms = families_of(pages).into_iter().flat_map(Family::forms);
    Ok(forms
        .filter(|form| tables.iter().any(|table| std::ptr::eq(*table, form.table)))
        .collect_vec())
}

/// The forms of one `ptx_instruction!` block.
#[derive(Clone, Copy)]
pub struct Family(&'static FamilyPage);

impl Family {
    /// Returns the name of the family's enum, such as `LdForm`.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// Returns the name of the module that declares the family's types, such as `ld`.
    ///
    /// It is empty for a family that was loaded at run time.
    pub fn module(self) -> &'static str {
        self.0.module.rsplit("::").next().unwrap_or_default()
    }

    /// Returns the first paragraph of the family's doc comment, which is empty if it has none.
    pub fn summary(self) -> &'static str {
        self.0.summary
    }

    /// Returns the family's forms, in the order in which the parser tries them.
    pub fn forms(self) -> impl ExactSizeIterator<Item = Form> {
        let pairs = self.0.forms.iter().zip(self.0.pages.get());
        pairs.map(move |(table, page)| Form { family: self, table, page })
    }
}

/// One syntax line, for which the macro declared a struct.
#[derive(Clone, Copy)]
pub struct Form {
    family: Family,
    table: &'static table::Form,
    page: &'static FormPage,
}

/// A place in a form for a mnemonic, a modifier, an operand's selector or a number out of a set.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Modifier {
    /// The manual's word, such as `.type` or `.sync`.
    pub name: &'static str,
    /// The struct's field. A required word with one spelling has none.
    pub field: Option<&'static str>,
    /// Whether `name` is a variable that a definition gives values to.
    pub is_variable: bool,
    /// Whether an instruction may leave it out.
    pub is_optional: bool,
    /// The spellings that this form takes, less those that its rules refuse outright.
    pub values: Vec<&'static str>,
    /// Further spellings, which are read only because `ptxas` does not refuse them.
    pub tolerated_values: Vec<&'static str>,
}

/// A place in a form for an operand, or for one part of `[a, b]` or `d|p`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Operand {
    /// The manual's word, such as `d` or `cp-size`.
    pub name: &'static str,
    /// The struct's field. A sink or a number has none.
    pub field: Option<&'static str>,
    /// Whether an instruction may leave it out.
    pub is_optional: bool,
    /// What the instruction does with it, in words.
    pub role: &'static str,
    /// What it must be, in words.
    pub type_: &'static str,
}

/// A version and targets that some or all instructions of a form need.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Availability {
    /// The version and the targets.
    pub gate: Gate,
    /// What an instruction has that needs them, in words. `None` if every one does.
    pub condition: Option<&'static str>,
}

fn unless_empty(text: &'static str) -> Option<&'static str> {
    (!text.is_empty()).then_some(text)
}

impl Form {
    /// Returns the family that has the form.
    pub fn family(self) -> Family {
        self.family
    }

    /// Returns the name of the form's struct, such as `LdRelaxed`.
    pub fn name(self) -> &'static str {
        self.table.name
    }

    /// Returns the form's line as the parser reads it, less the modifiers that are only tolerated.
    pub fn syntax(self) -> &'static str {
        self.page.syntax
    }

    /// Returns an instruction of this form that keeps its rules, if the macro found one.
    pub fn example(self) -> Option<&'static str> {
        unless_empty(self.page.example)
    }

    /// Returns whether the form is read only because `ptxas` does not refuse it.
    pub fn is_tolerated(self) -> bool {
        self.page.is_tolerated
    }

    /// Returns each opcode that the form can have, such as `mul.hi` and `mul.lo`.
    pub fn opcodes(self) -> Vec<String> {
        let mut opcodes = vec![String::new()];
        for mut slot in self.modifiers().into_iter().take(self.table.opcode_length.into()) {
            if slot.is_optional {
                slot.values.insert(0, "");
            }
            let extend = |start: &String| -> Vec<String> {
                slot.values.iter().map(|value| format!("{start}{value}")).collect_vec()
            };
            opcodes = opcodes.iter().flat_map(extend).collect_vec();
        }
        opcodes
    }

    /// Returns the mnemonic and the modifiers in order, then the selectors and numbers of operands.
    pub fn modifiers(self) -> Vec<Modifier> {
        let describe = |(index, slot): (u8, &table::ModifierSlot)| {
            let has = |pairs: &[u8], code| pairs.chunks(2).any(|pair| pair == [index, code]);
            let (mut values, mut tolerated_values) = (Vec::new(), Vec::new());
            for (code, spelling) in slot.choices().filter(|(_, spelling)| !spelling.is_empty()) {
                if has(self.page.tolerated, code) {
                    tolerated_values.push(spelling);
                } else if !has(self.page.refused, code) {
                    values.push(spelling);
                }
            }
            Modifier {
                name: slot.word,
                field: unless_empty(slot.field),
                is_variable: self.page.variables >> index & 1 == 1,
                is_optional: slot.empty_code().is_some(),
                values,
                tolerated_values,
            }
        };
        (0..).zip(self.table.modifiers).map(describe).collect_vec()
    }

    /// Returns the form's operands, in the order in which they are written.
    pub fn operands(self) -> Vec<Operand> {
        let words = self.page.operands.lines().filter_map(|line| line.split_once('\t'));
        let operands = self.table.operands.iter().zip(words).map(|(slot, (role, type_))| Operand {
            name: slot.word,
            field: unless_empty(slot.field),
            is_optional: slot.group > 0,
            role,
            type_,
        });
        operands.collect_vec()
    }

    /// Returns a sentence for each rule that an instruction of this form can break.
    pub fn rules(self) -> Vec<&'static str> {
        self.page.rules.lines().collect()
    }

    /// Returns the gates of the form. An instruction must pass each one whose condition it meets.
    pub fn gates(self) -> Vec<Availability> {
        let gate = |line: &'static str| {
            let (index, condition) = line.split_once('\t')?;
            match self.table.rules.get(index.parse::<usize>().ok()?)?.effect {
                Effect::Since(gate) => {
                    Some(Availability { gate, condition: unless_empty(condition) })
                }
                _ => None,
            }
        };
        self.page.gates.lines().filter_map(gate).collect_vec()
    }
}

impl PartialEq for Family {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Family {}

impl PartialEq for Form {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.table, other.table)
    }
}

impl Eq for Form {}

impl fmt::Debug for Family {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}::{}", self.module(), self.name())
    }
}

impl fmt::Debug for Form {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}::{}", self.family.module(), self.name())
    }
}
