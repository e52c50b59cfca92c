//! The native part of the Python package. It converts values, and knows nothing of PTX itself.

mod arguments;
mod def_use;
mod diagnostics;
mod diff;
mod editor;
mod function;
mod graph;
mod inline;
mod instruction;
mod isa;
mod library;
mod live_sets;
mod meaning;
mod module;
mod points_to;
mod run;
mod sequence;
mod signals;
mod tree;
mod uniformity;
mod values;

use pyo3::prelude::*;

/// Every instruction is one allocation, and a parse takes a fifth less time than with glibc's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        def_use::DefUse,
        diagnostics::{Diagnostic, SourceLine},
        diff::{Change, ChangedLine, diff},
        editor::Editor,
        function::{Function, Parameter},
        graph::{Block, Edge, Graph, Loop},
        inline::{InlineStatement, SourceReport, check_source},
        instruction::{Instruction, InstructionIterator, Instructions},
        isa::Isa,
        library::{Modules, check, load},
        meaning::{MemoryAccess, Operand},
        module::{Module, link, parse},
        points_to::PointsTo,
        run::device::{Device, Pointer},
        run::launch::RunReport,
        run::tensor_map::TensorMap,
        sequence::{ItemIterator, Items},
        uniformity::Uniformity,
    };

    /// Run `ptx-tool` with these arguments, its own name first, and return the exit status.
    #[pyfunction]
    fn run_tool(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| ptx_instructions::cli::main(arguments))
    }
}
