//! Edits that keep comments and layout.

use std::collections::HashMap;

use ptx_instructions::tree::{FunctionDirective, Parameter};
use ptx_instructions::{AnyInstruction, GeneralOperand, InstructionSet, PtxParseError, Spanned};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arguments::parsed;
use crate::diagnostics::{EditError, ParseError, converted, exception_arguments};
use crate::function::Function;
use crate::graph::{Block, Edge};
use crate::instruction::Instruction;
use crate::meaning::{MemoryAccess, Operand};
use crate::module::Module;
use crate::tree::{Function as FunctionNode, InstructionStatement, Same, Tree};

type Edited<T> = Result<T, ptx_instructions::EditError>;

/// The edits so far. `finish` takes them.
type Pending<'a> = Option<ptx_instructions::Editor<'a, AnyInstruction>>;

self_cell::self_cell! {
    struct Session {
        owner: Same<Tree>,
        #[not_covariant]
        dependent: Pending,
    }
}

/// Gathers edits to a module, while you walk the unchanged one. `finish` returns the result.
///
/// New code is PTX text. An edit that would change the meaning of other code raises `EditError`.
#[pyclass(module = "ptx_instructions")]
pub struct Editor(Session);

/// Returns the exception for an edit that the library refuses.
pub fn refused(error: ptx_instructions::EditError) -> PyErr {
    EditError::new_err((error.to_string(), (), error.line()))
}

fn finished() -> PyErr {
    PyValueError::new_err("this editor has finished")
}

/// Returns the function as a node of `tree`, unless it is another module's.
fn function_in<'a>(tree: &'a Same<Tree>, function: &Function) -> Edited<&'a FunctionNode> {
    let node = (*tree == function.tree).then(|| tree.function(function.index));
    node.ok_or(ptx_instructions::EditError::ForeignNode)
}

fn statement_in<'a>(
    tree: &'a Same<Tree>,
    instruction: &Instruction,
) -> Edited<&'a InstructionStatement> {
    function_in(tree, &instruction.function)?;
    Ok(tree.instructions(instruction.function.index)[instruction.index])
}

impl Editor {
    pub fn new(tree: Same<Tree>) -> Self {
        Self(Session::new(tree, |tree| Some(tree.document().edit())))
    }

    /// Makes one edit, whose new text is `code`.
    fn with<T>(
        &mut self,
        code: &str,
        edit: impl for<'a> FnOnce(
            &'a Same<Tree>,
            &mut ptx_instructions::Editor<'a, AnyInstruction>,
        ) -> Edited<T>,
    ) -> PyResult<T> {
        let outcome = self.0.with_dependent_mut(|tree, editor| Some(edit(tree, editor.as_mut()?)));
        outcome.ok_or_else(finished)?.map_err(|error| match error {
            ptx_instructions::EditError::Parse(error) => {
                let found = converted("<new code>", code.as_bytes(), &[error.into()]);
                ParseError::new_err(exception_arguments(found))
            }
            other => refused(other),
        })
    }

    fn change(
        &mut self,
        instruction: &Instruction,
        change: impl FnOnce(&mut AnyInstruction) -> Result<(), PtxParseError>,
    ) -> PyResult<()> {
        self.with("", |tree, editor| editor.change(statement_in(tree, instruction)?, change))
    }
}

#[pymethods]
impl Editor {
    /// Insert `code` before `instruction` and after its labels, to run whatever its guard says.
    fn insert_before(&mut self, instruction: &Instruction, code: &str) -> PyResult<()> {
        self.with(code, |tree, editor| editor.insert_before(statement_in(tree, instruction)?, code))
    }

    /// Insert `code` before `instruction`, to run only where its guard holds.
    fn insert_guarded_before(&mut self, instruction: &Instruction, code: &str) -> PyResult<()> {
        self.with(code, |tree, editor| {
            editor.insert_guarded_before(statement_in(tree, instruction)?, code)
        })
    }

    /// Insert `code` after `instruction`, and before any label that follows.
    fn insert_after(&mut self, instruction: &Instruction, code: &str) -> PyResult<()> {
        self.with(code, |tree, editor| editor.insert_after(statement_in(tree, instruction)?, code))
    }

    /// Put `code` in place of `instruction`, under its guard.
    fn replace(&mut self, instruction: &Instruction, code: &str) -> PyResult<()> {
        self.with(code, |tree, editor| editor.replace(statement_in(tree, instruction)?, code))
    }

    /// Put `code` in place of `instruction`, guard and all.
    fn replace_statement(&mut self, instruction: &Instruction, code: &str) -> PyResult<()> {
        self.with(code, |tree, editor| {
            editor.replace_statement(statement_in(tree, instruction)?, code)
        })
    }

    /// Make the instruction of `access` use `address`, such as a register, in the same state space.
    ///
    /// Changes to the addresses, operands and modifiers of one instruction add up.
    fn replace_address(&mut self, access: &MemoryAccess, address: &str) -> PyResult<()> {
        self.with(address, |tree, editor| {
            editor.replace_address(statement_in(tree, &access.instruction)?, &access.get(), address)
        })
    }

    /// Put `text` in place of `operand` in its instruction.
    fn replace_operand(&mut self, operand: &Operand, text: &str) -> PyResult<()> {
        self.with(text, |tree, editor| {
            editor.replace_operand(statement_in(tree, &operand.instruction)?, operand.index, text)
        })
    }

    /// Give `instruction` a modifier such as `".ftz"`, at the place where its form has it.
    fn add_modifier(&mut self, instruction: &Instruction, modifier: &str) -> PyResult<()> {
        self.change(instruction, |it| it.add_modifier(modifier))
    }

    /// Remove a modifier from `instruction`.
    fn remove_modifier(&mut self, instruction: &Instruction, modifier: &str) -> PyResult<()> {
        self.change(instruction, |it| it.remove_modifier(modifier))
    }

    /// Replace the first `old` modifier of `instruction` by `new`.
    fn replace_modifier(
        &mut self,
        instruction: &Instruction,
        old: &str,
        new: &str,
    ) -> PyResult<()> {
        self.change(instruction, |it| it.replace_modifier(old, new))
    }

    /// Insert `code` at the start of `function`, after the declarations that it needs.
    fn insert_at_start(&mut self, function: &Function, code: &str) -> PyResult<()> {
        self.with(code, |tree, editor| editor.insert_at_start(function_in(tree, function)?, code))
    }

    /// Insert `code` before every way out of `function`.
    fn insert_before_exits(&mut self, function: &Function, code: &str) -> PyResult<()> {
        self.with(code, |tree, editor| {
            editor.insert_before_exits(function_in(tree, function)?, code)
        })
    }

    /// Insert `code` to run whenever control enters `block`.
    fn insert_at_block_start(&mut self, block: &Block, code: &str) -> PyResult<()> {
        self.with(code, |tree, editor| {
            function_in(tree, &block.analyses.function)?;
            editor.insert_at_block_start(&block.analyses.graph, block.id, code)
        })
    }

    /// Insert `code` to run exactly when control passes along `edge`.
    fn insert_on_edge(&mut self, edge: &Edge, code: &str) -> PyResult<()> {
        self.with(code, |tree, editor| {
            function_in(tree, &edge.analyses.function)?;
            editor.insert_on_edge(&edge.analyses.graph, &edge.edge, code)
        })
    }

    /// Remove `instruction`. Labels before it then mark what follows.
    fn remove(&mut self, instruction: &Instruction) -> PyResult<()> {
        self.with("", |tree, editor| editor.remove(statement_in(tree, instruction)?))
    }

    /// Add variables, prototypes or functions after the header.
    fn add_declaration(&mut self, code: &str) -> PyResult<()> {
        self.with(code, |_, editor| editor.add_declaration(code))
    }

    /// Give `kernel` a last parameter, such as `".param .u64 log"`.
    fn add_parameter(&mut self, kernel: &Function, declaration: &str) -> PyResult<()> {
        self.with(declaration, |tree, editor| {
            editor.add_parameter(function_in(tree, kernel)?, declaration.parse::<Parameter>()?)
        })
    }

    /// Give a `.func` a last parameter, and each call of it the text that `argument(call)` returns.
    fn add_function_parameter(
        this: &Bound<'_, Self>,
        function: &Function,
        declaration: &str,
        argument: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        // Asking first lets `argument` use this editor, and lets it fail before anything changes.
        let calls = this
            .try_borrow_mut()?
            .with("", |tree, editor| editor.calls_of(function_in(tree, function)?))?;
        let mut passed = HashMap::new();
        for start in calls.iter().map(|call| call.span().start()) {
            let text = argument.call1((Instruction::starting_at(&function.tree, start),))?;
            passed.insert(start, parsed::<GeneralOperand>(text.extract()?)?);
        }
        this.try_borrow_mut()?.with(declaration, |tree, editor| {
            let argument = |_, call: &InstructionStatement| passed[&call.span.start()].clone();
            let parameter = declaration.parse::<Parameter>()?;
            editor.add_function_parameter(function_in(tree, function)?, parameter, argument)
        })
    }

    /// Give `function` a directive such as `".maxnreg 64"`, in place of any with the same keyword.
    fn set_directive(&mut self, function: &Function, directive: &str) -> PyResult<()> {
        self.with(directive, |tree, editor| {
            let kind = directive.parse::<FunctionDirective>()?.kind;
            editor.set_directive(function_in(tree, function)?, kind)
        })
    }

    /// Remove any directive with `keyword`, such as `".maxntid"`, from `function`.
    fn remove_directive(&mut self, function: &Function, keyword: &str) -> PyResult<()> {
        self.with("", |tree, editor| editor.remove_directive(function_in(tree, function)?, keyword))
    }

    /// Declare a register of a type such as `".u32"` in `function`, and return its name.
    fn fresh_register(&mut self, function: &Function, r#type: &str) -> PyResult<String> {
        let type_ = parsed(r#type)?;
        let name = self
            .with("", |tree, editor| editor.fresh_register(function_in(tree, function)?, type_))?;
        Ok(name.to_string())
    }

    /// Return a name that the module has nowhere, for a label that new code then declares.
    fn fresh_label(&mut self) -> PyResult<String> {
        self.with("", |_, editor| Ok(editor.fresh_label().to_string()))
    }

    /// Compute the address of `access` before its instruction, and return the register that holds it.
    ///
    /// The address is in the access's own state space, or with `generic` in the generic one.
    #[pyo3(signature = (access, *, generic=false))]
    fn effective_address(&mut self, access: &MemoryAccess, generic: bool) -> PyResult<String> {
        let name = self.with("", |tree, editor| {
            let statement = statement_in(tree, &access.instruction)?;
            match generic {
                true => editor.generic_address(statement, &access.get()),
                false => editor.effective_address(statement, &access.get()),
            }
        })?;
        Ok(name.to_string())
    }

    /// Return the edited module. The editor cannot be used after this.
    fn finish(&mut self, py: Python<'_>) -> PyResult<Module> {
        py.detach(|| {
            let outcome = self.0.with_dependent_mut(|_, editor| Some(editor.take()?.finish()));
            let document = outcome.ok_or_else(finished)?.map_err(refused)?;
            Ok(self.0.borrow_owner().edited(document).into())
        })
    }

    fn __repr__(&self) -> String {
        format!("<Editor of {}>", self.0.borrow_owner().name)
    }
}
