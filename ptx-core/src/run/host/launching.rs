//! Sets a launch up, runs it, and hands the arrays back.

use std::sync::atomic::AtomicU32;
use std::sync::{Mutex, PoisonError};

use zerocopy::FromBytes;

use super::argument::Argument;
use super::device::{Device, Pointer, checked_size};
use crate::base::diagnostic::Code;
use crate::run::error::RunError;
use crate::run::launch::{Launch, Report};
use crate::run::machine::grid::{Allocation, Grid, Lent};
use crate::run::machine::workers;
use crate::run::memory::address::{self, Window};
use crate::run::memory::storage::{Cells, Region, RegionName, Storage};
use crate::run::program::Program;
use crate::run::row::Simd;
use crate::run::sanitize::findings::{Findings, Warning};

impl Program<'_> {
    /// Runs a kernel once, on a device of its own. See [`Device::run`].
    pub fn run<'a>(
        &self,
        kernel: &str,
        launch: &Launch<'_>,
        arguments: impl IntoIterator<Item = Argument<'a>>,
    ) -> Result<Report, RunError> {
        Device::new().run(self, kernel, launch, arguments)
    }
}

/// Returns an array as words that the kernel can use in place, if it is aligned and whole.
fn as_words(array: &mut [u8]) -> Option<&[AtomicU32]> {
    <[AtomicU32]>::mut_from_bytes(array).ok().map(|words| &*words)
}

impl Device {
    /// Runs a kernel to its end, with one argument for each parameter.
    ///
    /// After a fault, memory and the arrays hold all that was stored until then, as on a GPU. If the
    /// launch or an argument is refused, nothing has changed.
    pub fn run<'a>(
        &mut self,
        program: &Program<'_>,
        kernel: &str,
        launch: &Launch<'_>,
        arguments: impl IntoIterator<Item = Argument<'a>>,
    ) -> Result<Report, RunError> {
        self.run_with(program, kernel, launch, &mut Vec::from_iter(arguments))
    }

    fn run_with(
        &mut self,
        program: &Program<'_>,
        kernel: &str,
        launch: &Launch<'_>,
        arguments: &mut [Argument<'_>],
    ) -> Result<Report, RunError> {
        let mut arrays = Vec::new();
        let placed = arguments
            .iter_mut()
            .try_for_each(|argument| self.place(argument.memory()).map(|it| arrays.push(it)));
        let report = placed.and_then(|()| self.launch(program, kernel, launch, arguments, &arrays));
        for (argument, pointer) in
            arguments.iter_mut().zip(arrays.into_iter().map(|it| it.map(Pointer)))
        {
            // This fails for an array that was used in place, which has no memory to copy or free.
            if let (Argument::ArrayMut(array), Some(pointer)) = (argument.memory(), pointer) {
                _ = self.read(pointer, *array);
            }
            _ = pointer.map(|pointer| self.free(pointer));
        }
        report
    }

    /// Gives an array an address. It is copied unless the kernel can use it in place.
    fn place(&mut self, argument: &mut Argument<'_>) -> Result<Option<u64>, RunError> {
        let pointer = match argument {
            Argument::ArrayMut(array) => match as_words(array).is_some() {
                true => self.add(Allocation {
                    storage: None,
                    size: checked_size(array.len() as u64)?,
                    is_writable: true,
                }),
                false => self.copy_of(*array)?,
            },
            Argument::Array(array) => {
                let pointer = self.copy_of(*array)?;
                if let Some(copy) = self.allocations.last_mut() {
                    copy.is_writable = false;
                }
                pointer
            }
            _ => return Ok(None),
        };
        Ok(Some(pointer.0))
    }

    fn launch(
        &mut self,
        program: &Program<'_>,
        kernel: &str,
        launch: &Launch<'_>,
        arguments: &mut [Argument<'_>],
        arrays: &[Option<u64>],
    ) -> Result<Report, RunError> {
        let kernel = program.kernel(kernel)?;
        let name_span =
            program.index[kernel.function].signature().map(|it| it.name_span).unwrap_or_default();
        let refuse = |message| RunError::new(Code::InvalidLaunch, name_span, message);
        let shape = launch.shape(&kernel.bounds, program.gpu()).map_err(refuse)?;
        let shared =
            kernel.shared_layout(&program.index, launch.shared, program.gpu()).map_err(refuse)?;
        let parameters = Storage::new(kernel.parameters.end as usize, false)?;
        let block = Region::new(
            RegionName::Described(""),
            Window::Param,
            0,
            kernel.parameters.end,
            parameters.cells_from(0),
        );
        for (placed, bytes) in kernel
            .parameters
            .variables
            .iter()
            .zip(kernel.argument_bytes(program, arguments, arrays)?)
        {
            block.write(placed.offset, 0, &bytes, true);
        }
        self.load_variables(program, &kernel.variables)?;
        if !launch.sanitizes {
            self.forget_writes();
        }
        let lent =
            arguments.iter_mut().zip(arrays).filter_map(|(argument, address)| {
                match argument.memory() {
                    Argument::ArrayMut(array) => {
                        let cells = Cells { words: as_words(array)?, written: &[] };
                        Some(Lent { number: address::nearest_allocation((*address)?)?, cells })
                    }
                    _ => None,
                }
            });
        let grid = Grid {
            program,
            kernel,
            launch,
            shape,
            shared,
            parameters,
            allocations: &self.allocations,
            lent: lent.collect(),
            variables: &self.variables[&program.id],
            heap: &self.heap,
            number: self.launches,
            simd: Simd::default(),
            strong_order: Mutex::default(),
            output: Mutex::default(),
            findings: Findings::default(),
            next_cluster: 0.into(),
            finished_clusters: 0.into(),
        };
        self.launches += 1;
        let steps = workers::run(&grid, &mut |progress| {
            launch.progress.is_none_or(|watch| watch(progress))
        });
        let output = grid.output.into_inner().unwrap_or_else(PoisonError::into_inner);
        let warnings = grid.findings.warnings.into_inner().unwrap_or_else(PoisonError::into_inner);
        if !launch.sanitizes {
            self.heap.forget_writes();
        }
        match steps {
            Ok(steps) => Ok(Report {
                diagnostics: warnings.into_iter().map(Warning::into_diagnostic).collect(),
                output,
                steps,
            }),
            Err(mut error) => {
                error.failure_mut().output = output;
                Err(error)
            }
        }
    }
}
