//! Plain iterators over the functions and instructions of a tree.

use foldhash::HashMap;

use super::debug::{File, Loc};
use super::function::Function;
use super::module::{Item, Module};
use super::statement::{Block, InstructionStatement, Statement};
use super::variable::VariableDeclaration;

impl<I> Module<I> {
    /// The kernels and functions that have a body.
    pub fn functions(&self) -> impl Iterator<Item = &Function<I>> {
        self.items.iter().filter_map(|item| match item {
            Item::Function(function) => Some(function),
            _ => None,
        })
    }

    /// Mutable references to the kernels and functions that have a body.
    pub fn functions_mut(&mut self) -> impl Iterator<Item = &mut Function<I>> {
        self.items.iter_mut().filter_map(|item| match item {
            Item::Function(function) => Some(function),
            _ => None,
        })
    }

    /// The kernels that have a body.
    pub fn kernels(&self) -> impl Iterator<Item = &Function<I>> {
        self.functions().filter(|function| function.is_kernel())
    }

    /// Mutable references to the kernels that have a body.
    pub fn kernels_mut(&mut self) -> impl Iterator<Item = &mut Function<I>> {
        self.functions_mut().filter(|function| function.is_kernel())
    }

    /// The kernel or function that is defined as `name`.
    pub fn function(&self, name: &str) -> Option<&Function<I>> {
        self.functions().find(|function| function.name() == name)
    }

    /// The declarations outside any body.
    pub fn variables(&self) -> impl Iterator<Item = &VariableDeclaration> {
        self.items.iter().filter_map(|item| match item {
            Item::Variable(declaration) => Some(declaration),
            _ => None,
        })
    }

    /// The `.file` directives.
    pub fn files(&self) -> impl Iterator<Item = &File> {
        self.items.iter().filter_map(|item| match item {
            Item::File(file) => Some(file),
            _ => None,
        })
    }

    /// The instructions of all kernels and functions, in the order written.
    pub fn instructions(&self) -> impl Iterator<Item = &InstructionStatement<I>> {
        self.functions().flat_map(Function::instructions)
    }

    /// Mutable references to the instructions of all kernels and functions.
    pub fn instructions_mut(&mut self) -> impl Iterator<Item = &mut InstructionStatement<I>> {
        self.functions_mut().flat_map(Function::instructions_mut)
    }

    /// Every instruction, with the place in the source that it was compiled from.
    pub fn traced_instructions(&self) -> impl Iterator<Item = TracedInstruction<'_, I>> {
        let files: HashMap<u32, &File> = self.files().map(|file| (file.index, file)).collect();
        let untraced = self.functions().flat_map(|function| {
            let mut loc = None;
            function.body.flattened().filter_map(move |statement| {
                match statement {
                    Statement::Instruction(statement) => return Some((function, statement, loc)),
                    Statement::Loc(latest) => loc = Some(latest),
                    _ => {}
                }
                None
            })
        });
        untraced.map(move |(function, statement, loc)| TracedInstruction {
            function,
            statement,
            loc,
            file: loc.and_then(|loc| files.get(&loc.position.file).copied()),
        })
    }
}

/// An instruction, and what the debug directives say about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TracedInstruction<'a, I> {
    /// The kernel or function that holds it.
    pub function: &'a Function<I>,
    /// The instruction.
    pub statement: &'a InstructionStatement<I>,
    /// The last `.loc` before it in its function.
    pub loc: Option<&'a Loc>,
    /// The `.file` that the `.loc` refers to.
    pub file: Option<&'a File>,
}

impl<'a, I> TracedInstruction<'a, I> {
    /// The path of the source file and the line in it, if the module tells both.
    pub fn source(&self) -> Option<(&'a str, u32)> {
        Some((self.file?.path.as_str(), self.loc?.position.line))
    }
}

impl<I> Function<I> {
    /// The instructions in the order written, those of nested blocks included.
    pub fn instructions(&self) -> impl Iterator<Item = &InstructionStatement<I>> {
        self.body.flattened().filter_map(|statement| match statement {
            Statement::Instruction(instruction) => Some(instruction),
            _ => None,
        })
    }

    /// Returns mutable references to the instructions, those of nested blocks included.
    pub fn instructions_mut(&mut self) -> impl Iterator<Item = &mut InstructionStatement<I>> {
        self.body.flattened_mut().filter_map(|statement| match statement {
            Statement::Instruction(instruction) => Some(instruction),
            _ => None,
        })
    }
}

impl<I> Block<I> {
    /// The statements in the order written, with those of a nested block in the block's place.
    pub fn flattened(&self) -> impl Iterator<Item = &Statement<I>> {
        self.traverse().leaves()
    }

    /// Returns mutable references to the statements, with those of a nested block in its place.
    pub fn flattened_mut(&mut self) -> impl Iterator<Item = &mut Statement<I>> {
        self.traverse_mut().leaves()
    }
}
