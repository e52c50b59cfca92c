//! Def-use chains.

use ptx_instructions::analysis::{Definition, Use};
use ptx_instructions::symbols::{RegisterId, StatementId};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::graph::Analyses;
use crate::instruction::Instruction;

/// The links between the writes and the reads of each register of a function.
///
/// A guarded or partial write lets the earlier value through, so a read after it sees both. Only
/// reachable instructions have links.
#[pyclass(frozen, eq, hash, module = "ptx_instructions")]
#[derive(PartialEq, Hash)]
pub struct DefUse(pub Analyses);

impl DefUse {
    /// Returns the register that `name` means in an instruction, or `None` for a special register.
    fn register(&self, id: StatementId, name: &str) -> PyResult<Option<RegisterId>> {
        let function = self.0.graph.function();
        let mut accessed = function.register_accesses(id).map(|access| access.register());
        if let Some(register) = accessed.find(|&it| function.register_name(it) == name) {
            return Ok(Some(register));
        }
        match function.names(id).any(|it| it.name() == name) {
            true => Ok(None),
            false => Err(PyValueError::new_err(format!("the instruction does not use {name:?}"))),
        }
    }
}

#[pymethods]
impl DefUse {
    /// Return the instructions whose value of `register` may reach `instruction`, which uses it.
    ///
    /// `None` comes first if the value may be the one on entry to the function. It is the only answer
    /// for a name that is no register of the function, such as `%tid`.
    fn definitions(
        &self,
        py: Python<'_>,
        instruction: &Instruction,
        register: &str,
    ) -> PyResult<Vec<Option<Instruction>>> {
        let id = self.0.id_of(instruction)?;
        let Some(register) = self.register(id, register)? else { return Ok(vec![None]) };
        let found =
            self.0.def_use(py).definitions(id, register).map(|definition| match definition {
                Definition::Entry => None,
                Definition::Instruction(id) => Some(self.0.instruction(id)),
            });
        Ok(found.collect())
    }

    /// Return the instructions that may read the value which `register` has after `instruction`.
    ///
    /// `None` comes first if the value may be read outside the function.
    fn uses(
        &self,
        py: Python<'_>,
        instruction: &Instruction,
        register: &str,
    ) -> PyResult<Vec<Option<Instruction>>> {
        let id = self.0.id_of(instruction)?;
        let Some(register) = self.register(id, register)? else { return Ok(vec![None]) };
        let found = self.0.def_use(py).uses(id, register).map(|used| match used {
            Use::End => None,
            Use::Instruction(id) => Some(self.0.instruction(id)),
        });
        Ok(found.collect())
    }

    /// Return the instructions whose results `instruction` may read, once for each register.
    fn inputs(&self, py: Python<'_>, instruction: &Instruction) -> PyResult<Vec<Instruction>> {
        let inputs = self.0.def_use(py).inputs(self.0.id_of(instruction)?);
        Ok(inputs.map(|id| self.0.instruction(id)).collect())
    }

    /// Return whether a result of `instruction` may be read outside this function, as by its caller.
    fn escapes(&self, py: Python<'_>, instruction: &Instruction) -> PyResult<bool> {
        Ok(self.0.def_use(py).escapes(self.0.id_of(instruction)?))
    }

    fn __repr__(&self) -> String {
        format!("<DefUse of {}>", self.0.function.__repr__())
    }
}
