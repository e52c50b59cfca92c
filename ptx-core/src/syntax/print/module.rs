//! Modules, bodies and their layout.

use std::fmt;
use std::ops::Range;

use crate::base::error::PtxParseError;
use crate::instruction::set::InstructionSet;
use crate::lex::buffer::Buffer;
use crate::lex::print::{Commas, Each};
use crate::lex::token::{PtxToken, tokenize};
use crate::lex::traits::{Print, PtxUnparser, display, parse_whole};
use crate::parallel::STATEMENT_BYTES;
use crate::tree::function::Function;
use crate::tree::header::{AddressSize, Header, Target, TargetEntry};
use crate::tree::module::{Item, Module};
use crate::tree::parts::Part;
use crate::tree::statement::{Block, Guard, InstructionStatement, Label, Pragma, Statement};
use crate::tree::traversal::{Step, Traversal};

/// The deepest indentation. Blocks further in share it, so that the text stays linear in size.
const TABS: &str = "\t\t\t\t\t\t\t\t";

impl<I: InstructionSet> Module<I> {
    /// Passes the module's text to `write`, a piece at a time.
    fn write_text(&self, write: &mut dyn FnMut(&str) -> fmt::Result) -> fmt::Result {
        let mut outcome = write(&(self.header.printed() + "\n"));
        let (crew, batches) = self.parts();
        let print = |batch: Vec<Part>| {
            let mut text = Buffer::with_capacity(2 * crew.job_size() * STATEMENT_BYTES);
            batch.into_iter().for_each(|part| self.print_part(part, &mut text));
            text.into_string()
        };
        crew.run(
            batches,
            || print,
            |text| {
                outcome = outcome.and_then(|()| write(&text));
                outcome.is_ok()
            },
        );
        outcome
    }

    fn print_part(&self, Part { item: index, statements }: Part, out: &mut Buffer) {
        let (item, previous) = (&self.items[index], self.items[..index].last());
        if statements.start == 0 && (is_tall(item) || previous.is_none_or(is_tall)) {
            out.push('\n');
        }
        let Item::Function(function) = item else { return put!(out: item, "\n") };
        let is_last = statements.end == function.body.statements.len();
        print_function(function, statements, out);
        out.push_str(if is_last { "\n" } else { "" });
    }
}

/// Whether the item has an empty line on either side.
fn is_tall<I>(item: &Item<I>) -> bool {
    use Item::{Function, IntermediateSource, Metadata, Prototype, Section};
    matches!(item, Function(_) | Prototype(_) | Section(_) | IntermediateSource(_) | Metadata(_))
}

impl<I: InstructionSet> Print for Module<I> {
    fn print(&self, out: &mut Buffer) {
        let _ = self.write_text(&mut |text| fmt::Write::write_str(out, text));
    }
}

impl<I: InstructionSet> fmt::Display for Module<I> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match formatter.width().or(formatter.precision()) {
            Some(_) => display(self, formatter),
            None => self.write_text(&mut |text| formatter.write_str(text)),
        }
    }
}

impl<I: InstructionSet> std::str::FromStr for Module<I> {
    type Err = PtxParseError;

    fn from_str(text: &str) -> Result<Self, PtxParseError> {
        parse_whole(text)
    }
}

impl<I: InstructionSet> PtxUnparser for Module<I> {
    fn unparse_tokens(&self, tokens: &mut Vec<PtxToken>) {
        tokenize(&self.printed(), tokens);
    }
}

impl<I: InstructionSet> Print for Function<I> {
    fn print(&self, out: &mut Buffer) {
        print_function(self, 0..self.body.statements.len(), out);
    }
}

impl<I: InstructionSet> Print for Block<I> {
    fn print(&self, out: &mut Buffer) {
        print_block(self, 0..self.statements.len(), false, out);
    }
}

/// Prints a stretch of the body, after the signature if it is the first.
fn print_function<I: InstructionSet>(function: &Function<I>, part: Range<usize>, out: &mut Buffer) {
    if part.start == 0 {
        put!(out: function.signature, "\n");
    }
    print_block(&function.body, part, function.one_line.0, out);
}

/// Prints a stretch of the block's statements, with each brace that it touches.
fn print_block<I: InstructionSet>(
    block: &Block<I>,
    part: Range<usize>,
    is_one_line: bool,
    out: &mut Buffer,
) {
    let new_line = |depth: usize, out: &mut Buffer| {
        if is_one_line {
            return out.push(' ');
        }
        match depth {
            1 => out.push_str("\n\t"),
            _ => put!(out: "\n", TABS[..depth.min(TABS.len())]),
        }
    };
    out.push_str(if part.start == 0 { "{" } else { "" });
    let is_last = part.end == block.statements.len();
    let mut steps = Traversal::over(&block.statements[part]);
    while let Some(step) = steps.next() {
        match step {
            Step::Statement(statement) => {
                let is_label = matches!(statement, Statement::Label(_));
                new_line(steps.depth() - usize::from(is_label), out);
                statement.print(out);
            }
            Step::Enter(_) => {
                new_line(steps.depth() - 1, out);
                out.push('{');
            }
            Step::Leave if is_last || steps.depth() > 0 => {
                new_line(steps.depth(), out);
                out.push('}');
            }
            Step::Leave => {}
        }
    }
}

print_structs! {
    Header { version, targets, address_size } =>
        ".version ", version, Each("\n", targets, ""), Each("\n.address_size ", address_size, "");
    Target { entries } => ".target ", Commas(entries);
    InstructionStatement<I> { guard, instruction } => Each("", guard, " "), instruction;
    Guard { predicate, negated } => if *negated { "@!" } else { "@" }, predicate;
    Label { name } => name, ":";
    Pragma { strings } => ".pragma ", Commas(strings), ";";
}

print_cases! {
    AddressSize { size => size.bits(); }
    TargetEntry {
        Self::Architecture(architecture) => architecture;
        Self::Option(option) => option;
    }
    Item<I> {
        Self::Function(node) => node;
        Self::Prototype(node) => node;
        Self::Variable(node) => node;
        Self::Alias(node) => node;
        Self::Pragma(node) => node;
        Self::File(node) => node;
        Self::Section(node) => node;
        Self::Dwarf(node) => node;
        Self::IntermediateSource(node) => node;
        Self::Metadata(node) => node;
    }
    Statement<I> {
        Self::Instruction(node) => node;
        Self::Label(node) => node;
        Self::Variable(node) => node;
        Self::Loc(node) => node;
        Self::LocIntermediate(node) => node;
        Self::Pragma(node) => node;
        Self::Target(node) => node;
        Self::CallPrototype(node) => node;
        Self::CallTargets(node) => node;
        Self::BranchTargets(node) => node;
        Self::Prototype(node) => node;
        Self::Alias(node) => node;
        Self::Block(node) => node;
    }
}

syntax_node! {
    Item<I>, Function<I>, Block<I>, Statement<I>, InstructionStatement<I>, AddressSize,
    Guard, Header, Label, Pragma, Target, TargetEntry,
}
