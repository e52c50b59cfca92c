//! Which threads agree on a value or a branch.

use ptx_instructions::analysis::{self, Assumptions, BlockShape, Uniform};
use ptx_instructions::symbols::{RegisterId, StatementId};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::graph::Analyses;
use crate::instruction::Instruction;
use crate::run::launch::shape;

/// Which threads agree on the values and the branches of a function.
///
/// Each answer is the widest group that is known to agree: `"grid"`, `"block"`, `"warpgroup"` or
/// `"warp"`. It is `"unknown"` if even the lanes of a warp may differ.
#[pyclass(frozen, module = "ptx_instructions")]
pub struct Uniformity {
    analyses: Analyses,
    levels: analysis::Uniformity,
}

impl Uniformity {
    pub fn new(
        py: Python<'_>,
        analyses: Analyses,
        block: Option<&Bound<'_, PyAny>>,
        uniform_loads: bool,
    ) -> PyResult<Self> {
        let block = match block.map(|block| (block, block.extract::<String>())) {
            None => BlockShape::Any,
            Some((_, Ok(word))) if word == "flat" => BlockShape::Flat,
            Some((_, Ok(word))) if word == "whole_warps" => BlockShape::WholeWarps,
            Some((_, Ok(word))) => {
                let message = format!(r#"block is a shape, "flat" or "whole_warps", not {word:?}"#);
                return Err(PyValueError::new_err(message));
            }
            Some((block, Err(_))) => BlockShape::Exactly(shape("block", block)?),
        };
        let assumptions =
            Assumptions::default().with_block(block).with_uniform_loads(uniform_loads);
        let Analyses { function, graph, .. } = &analyses;
        let levels = py.detach(|| graph.uniformity_with(function.tree.module(), assumptions));
        Ok(Self { levels: levels.expect("a graph is made from its function's own tree"), analyses })
    }

    /// Asks about the register that `instruction` calls `name`.
    fn of_register(
        &self,
        instruction: &Instruction,
        name: &str,
        verb: &str,
        ask: fn(&analysis::Uniformity, StatementId, RegisterId) -> Option<Uniform>,
    ) -> PyResult<&'static str> {
        let (id, function) = (self.analyses.id_of(instruction)?, self.analyses.graph.function());
        let mut accessed = function.register_accesses(id).map(|access| access.register());
        let register = accessed.find(|&it| function.register_name(it) == name);
        let level = register.and_then(|register| ask(&self.levels, id, register));
        let refuse =
            || PyValueError::new_err(format!("the instruction never {verb} a register {name:?}"));
        level.map(Uniform::as_str).ok_or_else(refuse)
    }
}

#[pymethods]
impl Uniformity {
    /// Return the threads that agree on the value that `instruction` reads from `register`.
    fn read(&self, instruction: &Instruction, register: &str) -> PyResult<&'static str> {
        self.of_register(instruction, register, "reads", analysis::Uniformity::read)
    }

    /// Return the threads that agree on the value that `instruction` writes to `register`, where its guard holds.
    fn written(&self, instruction: &Instruction, register: &str) -> PyResult<&'static str> {
        self.of_register(instruction, register, "writes", analysis::Uniformity::written)
    }

    /// Return the group whose threads either all come to `instruction` or all miss it, whatever its guard.
    fn reaching(&self, instruction: &Instruction) -> PyResult<&'static str> {
        Ok(self.levels.reaching(self.analyses.id_of(instruction)?).as_str())
    }

    /// Return the threads that agree on the guard of `instruction` and, for a branch, on where it goes.
    fn decision(&self, instruction: &Instruction) -> PyResult<&'static str> {
        Ok(self.levels.decision(self.analyses.id_of(instruction)?).as_str())
    }

    fn __repr__(&self) -> String {
        format!("<Uniformity of {}>", self.analyses.function.__repr__())
    }
}
