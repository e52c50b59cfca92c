//! Sequences whose elements are made as they are asked for.

use std::ops::Range;
use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyIndexError, PyOverflowError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PySlice};

type MakeItem = dyn Fn(Python<'_>, usize) -> PyResult<Py<PyAny>> + Send + Sync;

/// A read-only list, whose elements are made as they are asked for. `list()` gives a copy to change.
#[pyclass(frozen, sequence, subclass, generic, module = "ptx_instructions")]
#[derive(Clone)]
pub struct Items {
    length: usize,
    /// What `item` is asked for first, and by how much that grows. So slices of slices do not nest.
    start: usize,
    step: isize,
    item: Arc<MakeItem>,
}

impl Items {
    /// Makes a sequence of `length` elements, which `item` makes from their positions.
    pub fn new<T: for<'py> IntoPyObject<'py>>(
        length: usize,
        item: impl Fn(usize) -> T + Send + Sync + 'static,
    ) -> Self {
        Self::fallible(length, move |py, position| item(position).into_py_any(py))
    }

    pub fn fallible(
        length: usize,
        item: impl Fn(Python<'_>, usize) -> PyResult<Py<PyAny>> + Send + Sync + 'static,
    ) -> Self {
        Self { length, start: 0, step: 1, item: Arc::new(item) }
    }

    /// This wraps only for an index that has no element.
    fn position_of(&self, index: isize) -> usize {
        self.start.wrapping_add_signed(index.wrapping_mul(self.step))
    }

    fn get(&self, py: Python<'_>, index: usize) -> PyResult<Py<PyAny>> {
        (self.item)(py, self.position_of(index.cast_signed()))
    }

    fn to_list<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let items = (0..self.length).map(|index| self.get(py, index));
        PyList::new(py, items.collect::<PyResult<Vec<_>>>()?)
    }
}

#[pymethods]
impl Items {
    fn __len__(&self) -> usize {
        self.length
    }

    fn __getitem__(&self, py: Python<'_>, index: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        let Ok(slice) = index.cast::<PySlice>() else {
            return self.get(py, position(index, self.length)?);
        };
        let part = slice.indices(self.length.try_into()?)?;
        let (start, step) = (self.position_of(part.start), self.step.wrapping_mul(part.step));
        Self { length: part.slicelength, start, step, item: Arc::clone(&self.item) }.into_py_any(py)
    }

    fn __iter__(&self) -> ItemIterator {
        ItemIterator { items: self.clone(), rest: 0..self.length }
    }

    fn __eq__(&self, other: &Bound<'_, PyAny>) -> PyResult<bool> {
        let is_alike = other.is_instance_of::<PyList>() || other.is_instance_of::<Self>();
        Ok(is_alike && other.len()? == self.length && self.to_list(other.py())?.eq(other)?)
    }

    fn __add__<'py>(&self, other: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        self.to_list(other.py())?.add(other)
    }

    fn __radd__<'py>(&self, other: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        other.add(self.to_list(other.py())?)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        self.to_list(py)?.repr()?.extract()
    }
}

/// An iterator over `Items`. After an element has raised an error, it goes on with the next.
#[pyclass(generic, module = "ptx_instructions._native")]
pub struct ItemIterator {
    items: Items,
    rest: Range<usize>,
}

#[pymethods]
impl ItemIterator {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        self.rest.next().map(|index| self.items.get(py, index)).transpose()
    }
}

/// Returns the position that `index` stands for in a sequence, counting from the end if negative.
pub fn position(index: &Bound<'_, PyAny>, length: usize) -> PyResult<usize> {
    let position = match index.extract::<isize>() {
        Ok(index) => usize::try_from(index).ok().or(length.checked_add_signed(index)),
        Err(error) if error.is_instance_of::<PyOverflowError>(index.py()) => None,
        Err(error) => return Err(error),
    };
    let inside = position.filter(|&position| position < length);
    inside.ok_or_else(|| PyIndexError::new_err("index out of range"))
}
