//! Modules, bodies and their layout.

use super::{print_around, put};
use crate::instruction::set::InstructionSet;
use crate::lex::traits::{Print, print_list};
use crate::tree::function::Function;
use crate::tree::header::{AddressSize, Header, Target, TargetEntry};
use crate::tree::module::{Item, Module};
use crate::tree::statement::{Block, Guard, InstructionStatement, Label, Pragma, Statement};
use crate::tree::traversal::Step;

/// The deepest indentation. Blocks further in share it, so that the text stays linear in size.
const TABS: &str = "\t\t\t\t\t\t\t\t";

impl<I: InstructionSet> Print for Module<I> {
    fn print(&self, out: &mut String) {
        put!(out: self.header, "\n");
        let mut wants_gap = true;
        for item in &self.items {
            let is_tall = matches!(
                item,
                Item::Function(_)
                    | Item::Prototype(_)
                    | Item::Section(_)
                    | Item::IntermediateSource(_)
                    | Item::Metadata(_)
            );
            if wants_gap || is_tall {
                out.push('\n');
            }
            put!(out: item, "\n");
            wants_gap = is_tall;
        }
    }
}

impl Print for Header {
    fn print(&self, out: &mut String) {
        put!(out: ".version ", self.version);
        for target in &self.targets {
            put!(out: "\n", target);
        }
        print_around("\n.address_size ", self.address_size.as_ref(), "", out);
    }
}

impl Print for AddressSize {
    fn print(&self, out: &mut String) {
        self.bits().print(out);
    }
}

impl Print for Target {
    fn print(&self, out: &mut String) {
        out.push_str(".target ");
        print_list(&self.entries, out);
    }
}

impl Print for TargetEntry {
    fn print(&self, out: &mut String) {
        match self {
            Self::Architecture(architecture) => architecture.print(out),
            Self::Option(option) => option.print(out),
        }
    }
}

impl<I: InstructionSet> Print for Item<I> {
    fn print(&self, out: &mut String) {
        match self {
            Self::Function(node) => node.print(out),
            Self::Prototype(node) => node.print(out),
            Self::Variable(node) => node.print(out),
            Self::Alias(node) => node.print(out),
            Self::Pragma(node) => node.print(out),
            Self::File(node) => node.print(out),
            Self::Section(node) => node.print(out),
            Self::Dwarf(node) => node.print(out),
            Self::IntermediateSource(node) => node.print(out),
            Self::Metadata(node) => node.print(out),
        }
    }
}

impl<I: InstructionSet> Print for Function<I> {
    fn print(&self, out: &mut String) {
        put!(out: self.signature, "\n");
        print_block(&self.body, self.one_line.0, out);
    }
}

impl<I: InstructionSet> Print for Block<I> {
    fn print(&self, out: &mut String) {
        print_block(self, false, out);
    }
}

fn print_block<I: InstructionSet>(block: &Block<I>, is_one_line: bool, out: &mut String) {
    let new_line = |depth: usize, out: &mut String| {
        if is_one_line {
            return out.push(' ');
        }
        match depth {
            1 => out.push_str("\n\t"),
            _ => out.extend(["\n", &TABS[..depth.min(TABS.len())]]),
        }
    };
    let mut steps = block.traverse();
    out.push('{');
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
            Step::Leave => {
                new_line(steps.depth(), out);
                out.push('}');
            }
        }
    }
}

impl<I: InstructionSet> Print for Statement<I> {
    #[inline]
    fn print(&self, out: &mut String) {
        match self {
            Self::Instruction(node) => node.print(out),
            Self::Label(node) => node.print(out),
            Self::Variable(node) => node.print(out),
            Self::Loc(node) => node.print(out),
            Self::LocIntermediate(node) => node.print(out),
            Self::Pragma(node) => node.print(out),
            Self::Target(node) => node.print(out),
            Self::CallPrototype(node) => node.print(out),
            Self::CallTargets(node) => node.print(out),
            Self::BranchTargets(node) => node.print(out),
            Self::Prototype(node) => node.print(out),
            Self::Alias(node) => node.print(out),
            Self::Block(node) => node.print(out),
        }
    }
}

impl<I: InstructionSet> Print for InstructionStatement<I> {
    #[inline]
    fn print(&self, out: &mut String) {
        print_around("", self.guard.as_ref(), " ", out);
        Print::print(&self.instruction, out);
    }
}

impl Print for Guard {
    fn print(&self, out: &mut String) {
        put!(out: if self.negated { "@!" } else { "@" }, self.predicate);
    }
}

impl Print for Label {
    fn print(&self, out: &mut String) {
        put!(out: self.name, ":");
    }
}

impl Print for Pragma {
    fn print(&self, out: &mut String) {
        out.push_str(".pragma ");
        print_list(&self.strings, out);
        out.push(';');
    }
}
