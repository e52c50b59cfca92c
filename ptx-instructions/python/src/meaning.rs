//! Operands and memory accesses, as values.

use std::hash::{Hash, Hasher};

use ptx_instructions::instruction::NamedOperand;
use pyo3::prelude::*;

use crate::instruction::Instruction;
use crate::values::value_of;

/// An operand, or one part of `d|p` or `[a, b]`. `str()` gives its text.
///
/// Operands that are alike are equal, whichever instructions they are in.
#[pyclass(frozen, eq, hash, module = "ptx_instructions")]
pub struct Operand {
    /// The instruction that it is in.
    #[pyo3(get)]
    pub instruction: Instruction,
    /// Its place among the instruction's operands.
    pub index: usize,
    /// The manual's word for it, such as `"d"`.
    #[pyo3(get)]
    name: &'static str,
    /// The operand as PTX writes it.
    #[pyo3(get)]
    text: String,
    /// What happens to its registers: `"read"`, `"write"` or `"read_write"`.
    #[pyo3(get)]
    role: &'static str,
    /// The type of it or of each element, such as `".f32"`, or a reason for none, such as `"address"`.
    #[pyo3(get)]
    r#type: String,
    /// The number of elements, unless only a declaration tells.
    #[pyo3(get)]
    length: Option<u32>,
    /// The names in it, in the order written.
    #[pyo3(get)]
    names: Vec<String>,
}

impl Operand {
    pub fn new(instruction: &Instruction, index: usize, operand: NamedOperand<'_>) -> Self {
        let NamedOperand { name, role, type_, length, value, .. } = operand;
        let mut names = Vec::new();
        value.for_each_name(&mut |name| names.push(name.to_string()));
        Self {
            instruction: instruction.clone(),
            index,
            name,
            text: value.to_string(),
            role: role.name(),
            r#type: type_.to_string(),
            length,
            names,
        }
    }

    fn key(&self) -> impl Eq + Hash {
        (self.name, &self.text, self.role, &self.r#type, self.length)
    }
}

impl PartialEq for Operand {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Hash for Operand {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

#[pymethods]
impl Operand {
    /// Its parts, as one of the classes of `ptx_instructions.values`.
    #[getter]
    fn value<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        value_of(py, self.instruction.view().operands()[self.index].value)
    }

    fn __str__(&self) -> &str {
        &self.text
    }

    fn __repr__(&self) -> String {
        format!("<Operand {} = {}: {}, {}>", self.name, self.text, self.role, self.r#type)
    }
}

/// One access of an instruction to memory.
#[pyclass(frozen, eq, hash, module = "ptx_instructions")]
#[derive(PartialEq, Hash)]
pub struct MemoryAccess {
    /// The instruction that makes it.
    #[pyo3(get)]
    pub instruction: Instruction,
    /// Its place among the instruction's addresses.
    index: usize,
    /// `"load"`, `"store"`, `"modify"` for both, or `"untouched"` for neither.
    #[pyo3(get)]
    direction: &'static str,
    /// The memory, such as `"global"`, `"shared_cluster"` or `"generic"`.
    #[pyo3(get)]
    space: &'static str,
    /// The number of bytes, unless only run time knows it.
    #[pyo3(get)]
    size: Option<u64>,
    /// Whether `size` is `"exact"`, `"at_most"` or `"unknown"`.
    #[pyo3(get)]
    extent: &'static str,
    /// The alignment that the address must have, if that is known.
    #[pyo3(get)]
    alignment: Option<u64>,
    /// The memory ordering, such as `".weak"`.
    #[pyo3(get)]
    ordering: Option<&'static str>,
    /// The threads with which it can synchronise, such as `".gpu"`.
    #[pyo3(get)]
    scope: Option<&'static str>,
    /// Whether it may happen after later instructions have begun.
    #[pyo3(get)]
    is_asynchronous: bool,
    /// Whether it is repeated, at the same offset, in the shared memory of several CTAs.
    #[pyo3(get)]
    is_multicast: bool,
}

impl MemoryAccess {
    pub fn new(
        instruction: &Instruction,
        index: usize,
        access: &ptx_instructions::MemoryAccess<'_>,
    ) -> Self {
        Self {
            instruction: instruction.clone(),
            index,
            direction: access.direction.name(),
            space: access.space.name(),
            size: access.size,
            extent: access.extent.name(),
            alignment: access.alignment,
            ordering: access.ordering.map(|ordering| ordering.as_str()),
            scope: access.scope.map(|scope| scope.as_str()),
            is_asynchronous: access.is_asynchronous,
            is_multicast: access.is_multicast,
        }
    }

    pub fn get(&self) -> ptx_instructions::MemoryAccess<'_> {
        self.instruction.view().addresses()[self.index]
    }
}

#[pymethods]
impl MemoryAccess {
    /// The text of the operand that leads to it, such as `"[%rd1+8]"`.
    #[getter]
    fn address(&self) -> String {
        self.get().address.to_string()
    }

    /// The parts of `address`, as one of the classes of `ptx_instructions.values`.
    #[getter]
    fn address_value<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        value_of(py, self.get().address)
    }

    /// The text of the operand that gives the size in bytes, if one does.
    #[getter]
    fn size_operand(&self) -> Option<String> {
        self.get().size_operand.map(|operand| operand.to_string())
    }

    fn __repr__(&self) -> String {
        let size = self.size.map_or("?".to_owned(), |size| size.to_string());
        format!("<MemoryAccess {} {size} bytes {} {}>", self.direction, self.space, self.address())
    }
}
