//! A device whose memory lasts from one launch to the next.

use std::sync::{Mutex, MutexGuard, PoisonError};

use ptx_instructions::run::{self, Argument};
use ptx_instructions::vocabulary::Architecture;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;

use super::arguments::Flat;
use super::launch::{raised, unplaced};
use crate::arguments::architecture;
use crate::module::Module;

/// An address in a device's memory. Adding a number moves it by that many bytes, and `int()` gives its value.
#[pyclass(frozen, eq, hash, from_py_object, module = "ptx_instructions")]
#[derive(Clone, Copy, PartialEq, Hash)]
pub struct Pointer(pub run::Pointer);

#[pymethods]
impl Pointer {
    #[new]
    fn new(address: u64) -> Self {
        Self(run::Pointer(address))
    }

    fn __add__(&self, bytes: i64) -> Self {
        Self(self.0.offset(bytes))
    }

    fn __radd__(&self, bytes: i64) -> Self {
        self.__add__(bytes)
    }

    fn __index__(&self) -> u64 {
        self.0.0
    }

    fn __repr__(&self) -> String {
        format!("Pointer({:#x})", self.0.0)
    }
}

/// A simulated GPU: its memory, and the variables of the modules that run on it.
///
/// It acts as the GPU `arch`, or else as each module's own target.
#[pyclass(frozen, module = "ptx_instructions")]
pub struct Device {
    inner: Mutex<run::Device>,
    pub gpu: Option<Architecture>,
}

impl Device {
    /// Call this without the GIL, since a launch holds the device while it looks for signals.
    pub fn lock(&self) -> MutexGuard<'_, run::Device> {
        self.inner.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Lends the bytes of an array, of a NumPy scalar or of `bytes` to work that runs without the GIL.
fn with_bytes<T: Send>(
    data: &Bound<'_, PyAny>,
    work: impl FnOnce(&[u8]) -> T + Send,
) -> PyResult<T> {
    if let Some(array) = Flat::new(data)?
        && let Argument::Array(bytes) = array.borrow(false)?.argument()?
    {
        return Ok(data.py().detach(|| work(bytes)));
    }
    let bytes: PyBackedBytes = data
        .extract()
        .or_else(|_| data.call_method0("tobytes")?.extract().map_err(PyErr::from))
        .map_err(|_| PyTypeError::new_err("expected bytes, a memoryview or a NumPy value"))?;
    Ok(data.py().detach(|| work(&bytes)))
}

#[pymethods]
impl Device {
    #[new]
    #[pyo3(signature = (arch = None))]
    fn new(arch: Option<&str>) -> PyResult<Self> {
        let gpu = arch.map(|it| architecture(Default::default(), it)).transpose()?;
        Ok(Self { inner: Mutex::default(), gpu })
    }

    /// Allocate `size` bytes, which count as unwritten.
    fn allocate(&self, py: Python<'_>, size: u64) -> PyResult<Pointer> {
        py.detach(|| self.lock().allocate(size)).map(Pointer).map_err(unplaced)
    }

    /// Allocate memory that holds a copy of an array or of bytes.
    fn copy_of(&self, data: &Bound<'_, PyAny>) -> PyResult<Pointer> {
        with_bytes(data, |bytes| self.lock().copy_of(bytes))?.map(Pointer).map_err(unplaced)
    }

    /// Free the allocation that starts at `pointer`.
    fn free(&self, py: Python<'_>, pointer: Pointer) -> PyResult<()> {
        py.detach(|| self.lock().free(pointer.0)).map_err(unplaced)
    }

    /// Copy an array, a NumPy scalar or bytes to the device.
    fn write(&self, pointer: Pointer, data: &Bound<'_, PyAny>) -> PyResult<()> {
        with_bytes(data, |bytes| self.lock().write(pointer.0, bytes))?.map_err(unplaced)
    }

    /// Return `size` bytes from the device, or all up to the end of the allocation.
    #[pyo3(signature = (pointer, size = None))]
    fn read<'py>(
        &self,
        py: Python<'py>,
        pointer: Pointer,
        size: Option<u64>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let most = py.detach(|| self.lock().bytes_from(pointer.0)).map_err(unplaced)?;
        // One byte too many is enough for the refusal.
        let size = size.map_or(most, |size| size.min(most + 1)) as usize;
        PyBytes::new_with(py, size, |bytes| {
            py.detach(|| self.lock().read(pointer.0, bytes)).map_err(unplaced)
        })
    }

    /// Return the address of a module's `.global` or `.const` variable.
    fn variable(&self, py: Python<'_>, module: &Module, name: &str) -> PyResult<Pointer> {
        let found = py.detach(|| {
            module.0.with_program(self.gpu, |program| self.lock().variable(program, name))
        });
        found.map(Pointer).map_err(|error| raised(&module.0, error))
    }
}
