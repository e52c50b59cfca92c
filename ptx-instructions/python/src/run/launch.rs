//! Launches, and what they give back.

use std::sync::OnceLock;

use ptx_instructions::Code;
use ptx_instructions::run::{self, Argument, Launch, Program};
use ptx_instructions::tree::Dim3;
use ptx_instructions::vocabulary::Architecture;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::arguments::convert;
use super::device::Device;
use crate::diagnostics::{Diagnostic, converted, exception_arguments};
use crate::function::Function;
use crate::tree::Tree;

pyo3::import_exception!(ptx_instructions.errors, RunError);

/// The warnings, the printed text and the step count of a launch.
#[pyclass(frozen, get_all, module = "ptx_instructions")]
pub struct RunReport {
    /// The warnings.
    diagnostics: Vec<Diagnostic>,
    /// What the kernel printed.
    output: String,
    /// The steps that it took. A step is about one instruction of one warp.
    steps: u64,
}

/// Returns the exception for an error in running a module.
pub fn raised(tree: &Tree, error: run::RunError) -> PyErr {
    if error.diagnostic.span.is_empty() {
        return unplaced(error);
    }
    let found =
        converted(&tree.name, tree.document().as_bytes(), std::slice::from_ref(&error.diagnostic));
    let (message, diagnostics) = exception_arguments(found);
    let place = error.thread.map(|it| [it.block, it.thread].map(|Dim3 { x, y, z }| (x, y, z)));
    RunError::new_err((
        message,
        diagnostics,
        error.code().as_str(),
        place.map(|it| it[0]),
        place.map(|it| it[1]),
    ))
}

/// Returns the exception for an error that has no place in a module.
pub fn unplaced(error: run::RunError) -> PyErr {
    RunError::new_err((error.to_string(), (), error.code().as_str()))
}

/// Reads a number, or up to three.
pub fn shape(name: &str, value: &Bound<'_, PyAny>) -> PyResult<Dim3> {
    let sizes = value.extract::<u32>().map(|size| vec![size]).or_else(|_| value.extract());
    match sizes.as_deref() {
        Ok(&[x]) => Ok(x.into()),
        Ok(&[x, y]) => Ok((x, y).into()),
        Ok(&[x, y, z]) => Ok((x, y, z).into()),
        _ => {
            let message =
                format!("the {name} must be one to three whole numbers below 2^32, not {value}");
            Err(RunError::new_err((message, (), Code::InvalidLaunch.as_str())))
        }
    }
}

pub fn code(spelling: &str) -> PyResult<Code> {
    spelling.parse().map_err(|error| PyValueError::new_err(format!("{error}")))
}

/// Converts the arguments of a kernel, and does work with them and its program without the GIL.
pub fn with_arguments<T: Send>(
    py: Python<'_>,
    kernel: &Function,
    gpu: Option<Architecture>,
    values: &[Bound<'_, PyAny>],
    work: impl FnOnce(&Program<'_>, &str, Vec<Argument<'_>>) -> Result<T, run::RunError> + Send,
) -> PyResult<Result<T, run::RunError>> {
    let name = kernel.get().name().as_str();
    let mut held = convert(values).map_err(|(position, error)| {
        let parameter =
            kernel.get().signature.parameters.get(position).and_then(|it| it.name.as_ref());
        let parameter = parameter
            .map_or(format!("argument {position}"), |name| format!("the parameter `{name}`"));
        RunError::new_err((
            format!("for {parameter}, {}", error.value(py)),
            (),
            Code::InvalidArgument.as_str(),
        ))
    })?;
    let arguments = held.iter_mut().map(|it| it.argument()).collect::<PyResult<_>>()?;
    Ok(py.detach(|| kernel.tree.with_program(gpu, |program| work(program, name, arguments))))
}

/// Runs a kernel, and writes what it prints to Python's standard output.
pub fn launch(
    py: Python<'_>,
    kernel: &Function,
    launch: Launch<'_>,
    values: &[Bound<'_, PyAny>],
    (device, gpu): (Option<&Device>, Option<Architecture>),
) -> PyResult<RunReport> {
    if device.is_some() && gpu.is_some() {
        return Err(PyValueError::new_err("give `arch` to the device, not to a launch on it"));
    }
    let interrupt = OnceLock::new();
    let goes_on =
        |_| Python::attach(|py| py.check_signals()).map_err(|error| interrupt.set(error)).is_ok();
    let launch = launch.with_progress(&goes_on);
    let ran = with_arguments(
        py,
        kernel,
        device.map_or(gpu, |it| it.gpu),
        values,
        |program, name, arguments| match device {
            Some(device) => device.lock().run(program, name, &launch, arguments),
            None => program.run(name, &launch, arguments),
        },
    )?;
    let output = ran.as_ref().map_or_else(|error| &error.output, |report| &report.output);
    if !output.is_empty() {
        py.import("sys")?.getattr("stdout")?.call_method1("write", (output,))?;
    }
    if let Some(error) = interrupt.get() {
        return Err(error.clone_ref(py));
    }
    let run::Report { diagnostics, output, steps, .. } =
        ran.map_err(|error| raised(&kernel.tree, error))?;
    Ok(RunReport {
        diagnostics: converted(&kernel.tree.name, kernel.tree.document().as_bytes(), &diagnostics),
        output,
        steps,
    })
}
