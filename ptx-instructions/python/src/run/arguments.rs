//! Python values as the arguments of a kernel.

use std::ops::Range;

use numpy::{
    PyArray1, PyArrayMethods, PyReadonlyArray1, PyReadwriteArray1, PyUntypedArray,
    PyUntypedArrayMethods,
};
use ptx_instructions::run::{self, Argument};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFloat, PyInt};

use super::device::Pointer;
use super::tensor_map::TensorMap;

/// The bytes of a NumPy array, borrowed for as long as a kernel or a copy needs them.
pub enum Borrowed<'py> {
    ReadOnly(PyReadonlyArray1<'py, u8>),
    Writable(PyReadwriteArray1<'py, u8>),
}

/// An array as one row of bytes that shares its memory.
pub struct Flat<'py> {
    bytes: Bound<'py, PyArray1<u8>>,
    is_writable: bool,
}

/// Returns whether a value is a NumPy array or scalar, without importing NumPy for one that is not.
fn is_from_numpy(value: &Bound<'_, PyAny>) -> PyResult<bool> {
    value.hasattr(pyo3::intern!(value.py(), "__array_struct__"))
}

pub fn as_array<'a, 'py>(
    value: &'a Bound<'py, PyAny>,
) -> PyResult<Option<&'a Bound<'py, PyUntypedArray>>> {
    Ok(if is_from_numpy(value)? { value.cast().ok() } else { None })
}

impl<'py> Flat<'py> {
    /// Returns the bytes of a value if it is a NumPy array, or a `ValueError` if a kernel cannot use it.
    pub fn new(value: &Bound<'py, PyAny>) -> PyResult<Option<Self>> {
        let Some(array) = as_array(value)? else { return Ok(None) };
        let type_ = value.getattr("dtype")?;
        if !array.is_c_contiguous() {
            return Err(PyValueError::new_err(
                "the array is not contiguous: see `numpy.ascontiguousarray`",
            ));
        }
        if type_.getattr("hasobject")?.is_truthy()? || !type_.getattr("isnative")?.is_truthy()? {
            return Err(PyValueError::new_err(
                "the array holds Python objects, or its bytes are swapped",
            ));
        }
        let plain = value.py().import("numpy")?.call_method1("asarray", (value,))?;
        let bytes =
            plain.call_method1("reshape", (-1,))?.call_method1("view", ("u1",))?.cast_into()?;
        Ok(Some(Self {
            bytes,
            is_writable: value.getattr("flags")?.getattr("writeable")?.is_truthy()?,
        }))
    }

    fn range(&self) -> Range<usize> {
        let start = self.bytes.data().addr();
        start..start + self.bytes.len()
    }

    pub fn borrow(&self, may_write: bool) -> PyResult<Borrowed<'py>> {
        let borrowed = match self.is_writable && may_write {
            true => self.bytes.try_readwrite().map(Borrowed::Writable),
            false => self.bytes.try_readonly().map(Borrowed::ReadOnly),
        };
        borrowed.map_err(|_| PyValueError::new_err("another launch is using the array"))
    }
}

impl Borrowed<'_> {
    pub fn argument(&mut self) -> PyResult<Argument<'_>> {
        Ok(match self {
            Self::ReadOnly(array) => Argument::Array(array.as_slice()?),
            Self::Writable(array) => Argument::ArrayMut(array.as_slice_mut()?),
        })
    }
}

/// An argument, with its array if it has one.
pub enum Converted<'py> {
    Value(Option<Argument<'static>>),
    Array(Borrowed<'py>),
    Mapped(run::TensorMap, Box<Converted<'py>>),
}

impl Converted<'_> {
    pub fn argument(&mut self) -> PyResult<Argument<'_>> {
        match self {
            Self::Value(value) => Ok(value.take().unwrap_or(Argument::Bytes(Vec::new()))),
            Self::Array(array) => array.argument(),
            Self::Mapped(map, array) => Ok(map.clone().over(array.argument()?)),
        }
    }
}

fn value(value: &Bound<'_, PyAny>) -> PyResult<Argument<'static>> {
    if value.is_none() {
        Ok(run::Pointer::NULL.into())
    } else if let Ok(pointer) = value.cast::<Pointer>() {
        Ok(pointer.get().0.into())
    } else if let Ok(map) = value.cast::<TensorMap>() {
        Ok(map.get().map.clone().into())
    } else if let Ok(bytes) = value.cast::<PyBytes>() {
        Ok(Argument::Bytes(bytes.as_bytes().to_vec()))
    } else if is_from_numpy(value)? {
        Ok(Argument::Bytes(value.call_method0("tobytes")?.extract()?))
    } else if value.is_instance_of::<PyInt>() {
        value
            .extract()
            .map(Argument::Integer)
            .map_err(|_| PyValueError::new_err("the number does not fit"))
    } else if value.is_instance_of::<PyFloat>() {
        value.extract().map(Argument::Float)
    } else {
        let message = format!(
            "the argument is a {}, and no number, bytes, NumPy value, pointer or tensor map",
            value.get_type().name()?
        );
        Err(PyValueError::new_err(message))
    }
}

/// Converts the arguments of a launch, or gives the position of a bad one and what is wrong with it.
pub fn convert<'py>(values: &[Bound<'py, PyAny>]) -> Result<Vec<Converted<'py>>, (usize, PyErr)> {
    let mut arrays: Vec<(usize, Flat<'py>)> = Vec::new();
    let mut convert = |position: usize, given: &Bound<'py, PyAny>| {
        let Some(array) = Flat::new(given)? else {
            return value(given).map(|it| Converted::Value(Some(it)));
        };
        let range = array.range();
        let overlaps = |other: &Flat<'_>| {
            other.range().start.max(range.start) < other.range().end.min(range.end)
        };
        match arrays
            .iter()
            .find(|(_, other)| overlaps(other) && (other.is_writable || array.is_writable))
        {
            Some((earlier, other))
                if (other.range(), other.is_writable) == (range.clone(), array.is_writable) =>
            {
                Ok(Converted::Value(Some(Argument::SameAs(*earlier))))
            }
            Some(_) => Err(PyValueError::new_err(
                "the array overlaps another argument: put both in one allocation of a `Device`",
            )),
            None => {
                let borrowed = array.borrow(true)?;
                arrays.push((position, array));
                Ok(Converted::Array(borrowed))
            }
        }
    };
    let converted = values.iter().enumerate().map(|(position, given)| {
        let converted = match given.cast::<TensorMap>().map(Bound::get) {
            Ok(TensorMap { map, array: Some(array) }) => convert(position, array.bind(given.py()))
                .map(|it| Converted::Mapped(map.clone(), Box::new(it))),
            _ => convert(position, given),
        };
        converted.map_err(|error| (position, error))
    });
    converted.collect()
}
