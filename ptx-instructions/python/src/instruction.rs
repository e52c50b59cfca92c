//! Instructions, and sequences of them.

use std::ops::Range;

use ptx_instructions::{InstructionSet, InstructionView};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PySlice;

use crate::diagnostics::SourceLine;
use crate::function::Function;
use crate::meaning::{MemoryAccess, Operand};
use crate::sequence::position;
use crate::tree::{InstructionStatement, Same, Tree};

/// An instruction with its guard, at one place of one module. `str()` gives its canonical text.
#[pyclass(frozen, eq, hash, module = "ptx_instructions")]
#[derive(Clone, PartialEq, Hash)]
pub struct Instruction {
    pub function: Function,
    /// Its place among the function's instructions.
    pub index: usize,
}

impl Instruction {
    /// Returns the instruction that starts at `offset` in the text of `tree`.
    pub fn starting_at(tree: &Same<Tree>, offset: usize) -> Self {
        let function = Function { tree: tree.clone(), index: tree.function_around(offset) };
        let index =
            tree.instructions(function.index).partition_point(|it| it.span.start() < offset);
        Self { function, index }
    }

    pub fn get(&self) -> &InstructionStatement {
        self.function.tree.instructions(self.function.index)[self.index]
    }

    pub fn view(&self) -> InstructionView<'_> {
        self.get().instruction.view()
    }
}

#[pymethods]
impl Instruction {
    /// The first word, such as `"ld"`.
    #[getter]
    fn mnemonic(&self) -> &str {
        self.view().mnemonic()
    }

    /// The words that name the operation, such as `"cp.async.bulk"`.
    #[getter]
    fn opcode(&self) -> String {
        self.view().opcode()
    }

    /// Each word after the mnemonic, with its dot.
    #[getter]
    fn modifiers(&self) -> Vec<&str> {
        self.view().modifiers().collect()
    }

    /// The guard without its `@`, such as `"!%p1"`.
    #[getter]
    fn guard(&self) -> Option<String> {
        let guard = self.get().guard.as_ref()?;
        Some(format!("{}{}", if guard.negated { "!" } else { "" }, guard.predicate))
    }

    /// The operands, with their roles and types.
    #[getter]
    fn operands(&self) -> Vec<Operand> {
        let operands = self.view().operands().into_iter().enumerate();
        operands.map(|(index, operand)| Operand::new(self, index, operand)).collect()
    }

    /// The function that it is in.
    #[getter]
    fn function(&self) -> Function {
        self.function.clone()
    }

    /// The line in the module's source, counted from 1.
    #[getter]
    fn line(&self) -> usize {
        self.function.tree.line_and_column(self.get().span.start()).0
    }

    /// The column in characters, counted from 1.
    #[getter]
    fn column(&self) -> usize {
        self.function.tree.line_and_column(self.get().span.start()).1
    }

    /// The line that `.loc` says it was compiled from, and then each call that it was inlined through.
    #[getter]
    fn source_lines(&self) -> Vec<SourceLine> {
        let lines = self.function.tree.source_map().lines_at(self.get().span);
        lines.map(|line| SourceLine::new(&line)).collect()
    }

    /// Its types in order, such as `[".f32", ".s32"]` for a conversion.
    #[getter]
    fn types(&self) -> Vec<&'static str> {
        self.view().types().map(|type_| type_.as_str()).collect()
    }

    /// The first state space, such as `"global"`, or `"generic"` if it is left out.
    #[getter]
    fn space(&self) -> Option<&'static str> {
        self.view().state_space().map(|space| space.name())
    }

    /// The number in a modifier such as `.v4`, or 1.
    #[getter]
    fn vector_length(&self) -> u32 {
        self.view().vector_length()
    }

    /// The rounding, such as `".rn"`, whether it is written or the default.
    #[getter]
    fn rounding(&self) -> Option<&'static str> {
        self.view().rounding().map(|value| value.as_str())
    }

    /// The relation that it tests, such as `".lt"`.
    #[getter]
    fn comparison(&self) -> Option<&'static str> {
        self.view().comparison().map(|value| value.as_str())
    }

    /// How the result is clamped, such as `".sat"`.
    #[getter]
    fn saturation(&self) -> Option<&'static str> {
        self.view().saturation().map(|value| value.as_str())
    }

    /// The memory ordering, such as `".weak"` or `".acquire"`.
    #[getter]
    fn ordering(&self) -> Option<&'static str> {
        self.view().ordering().map(|value| value.as_str())
    }

    /// The threads with which it can synchronise, such as `".gpu"`.
    #[getter]
    fn scope(&self) -> Option<&'static str> {
        self.view().scope().map(|value| value.as_str())
    }

    /// The cache operator, such as `".ca"`.
    #[getter]
    fn cache_operator(&self) -> Option<&'static str> {
        self.view().cache_operator().map(|value| value.as_str())
    }

    /// How an atomic changes memory, such as `".add"`.
    #[getter]
    fn atomic_operation(&self) -> Option<&'static str> {
        self.view().atomic_operation().map(|value| value.as_str())
    }

    /// The registers that it may read, the guard first. The carry flag is `"CC.CF"`.
    #[getter]
    fn reads(&self, py: Python<'_>) -> Vec<&str> {
        self.function.tree.registers(py, self.function.index, self.index)[0].clone()
    }

    /// The registers that it may write. The carry flag is `"CC.CF"`.
    #[getter]
    fn writes(&self, py: Python<'_>) -> Vec<&str> {
        self.function.tree.registers(py, self.function.index, self.index)[1].clone()
    }

    /// What it does with the carry flag: `"read"`, `"write"`, `"read_write"` or `None`.
    #[getter]
    fn carry(&self) -> Option<&'static str> {
        self.view().carry().map(|role| role.name())
    }

    /// Its accesses to memory, in the order of their operands.
    #[getter]
    fn accesses(&self) -> Vec<MemoryAccess> {
        let accesses = self.view().memory_accesses().into_iter().enumerate();
        accesses.map(|(index, access)| MemoryAccess::new(self, index, &access)).collect()
    }

    /// Its accesses, and then the addresses that it leaves `"untouched"`, as a prefetch does.
    #[getter]
    fn addresses(&self) -> Vec<MemoryAccess> {
        let addresses = self.view().addresses().into_iter().enumerate();
        addresses.map(|(index, access)| MemoryAccess::new(self, index, &access)).collect()
    }

    /// Where control goes: `"next"`, `"branch"`, `"call"`, `"return"`, `"exit"` or `"trap"`.
    #[getter]
    fn flow(&self) -> &'static str {
        self.view().flow().name()
    }

    /// The label, or the list of labels, that a branch names.
    #[getter]
    fn branch_target(&self) -> Option<&str> {
        Some(self.view().branch_target()?.name().as_str())
    }

    /// The function or the pointer that a call names.
    #[getter]
    fn callee(&self) -> Option<String> {
        Some(self.view().call()?.callee.to_string())
    }

    /// The threads that must reach it together, such as `"independent"` or `"warp"`.
    #[getter]
    fn convergence(&self) -> &'static str {
        self.view().convergence().name()
    }

    /// Whether subnormal inputs and results become zero.
    #[getter]
    fn flushes_subnormals(&self) -> bool {
        self.view().flushes_subnormals()
    }

    /// Whether its work goes on after the next instruction has begun.
    #[getter]
    fn is_asynchronous(&self) -> bool {
        self.view().is_asynchronous()
    }

    /// Whether it arrives or waits at a barrier.
    #[getter]
    fn is_barrier(&self) -> bool {
        self.view().is_barrier()
    }

    /// Whether it orders the accesses around it.
    #[getter]
    fn is_fence(&self) -> bool {
        self.view().is_fence()
    }

    /// Whether it can be deleted if none of its results is used.
    #[getter]
    fn is_removable(&self) -> bool {
        self.view().is_removable()
    }

    fn __str__(&self) -> String {
        self.get().to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Instruction {}>", self.get())
    }
}

/// A run of instructions. It is a sequence, whose elements are made as they are asked for.
#[pyclass(frozen, sequence, eq, hash, module = "ptx_instructions")]
#[derive(PartialEq, Hash)]
pub struct Instructions {
    function: Function,
    range: Range<usize>,
}

impl Instructions {
    pub fn new(function: Function, range: Range<usize>) -> Self {
        Self { function, range }
    }

    fn at(&self, position: usize) -> Instruction {
        Instruction { function: self.function.clone(), index: self.range.start + position }
    }
}

#[pymethods]
impl Instructions {
    fn __len__(&self) -> usize {
        self.range.len()
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let Ok(slice) = index.cast::<PySlice>() else {
            return self.at(position(index, self.range.len())?).into_bound_py_any(index.py());
        };
        let part = slice.indices(self.range.len().try_into()?)?;
        let positions = (0..).take(part.slicelength).map(|count| part.start + count * part.step);
        Vec::from_iter(positions.map(|position| self.at(position as usize)))
            .into_bound_py_any(index.py())
    }

    fn __iter__(&self) -> InstructionIterator {
        InstructionIterator { function: self.function.clone(), rest: self.range.clone() }
    }

    fn __repr__(&self) -> String {
        format!("<{} instructions of {}>", self.range.len(), self.function.__repr__())
    }
}

/// An iterator over `Instructions`.
#[pyclass(module = "ptx_instructions._native")]
pub struct InstructionIterator {
    function: Function,
    rest: Range<usize>,
}

#[pymethods]
impl InstructionIterator {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self) -> Option<Instruction> {
        Some(Instruction { index: self.rest.next()?, function: self.function.clone() })
    }
}
