//! Operands as the classes of `ptx_instructions.values`.

use ptx_instructions::operand::{ArrayElement, Offset, Selected};
use ptx_instructions::{AddressOperand, Constant, GeneralOperand, Name, OperandRef};
use pyo3::call::PyCallArgs;
use pyo3::exceptions::PyNotImplementedError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

type Value<'py> = PyResult<Bound<'py, PyAny>>;

pub fn value_of<'py>(py: Python<'py>, operand: OperandRef<'_>) -> Value<'py> {
    match operand {
        OperandRef::General(operand) => general(py, operand),
        OperandRef::Address(AddressOperand::Based(at)) => {
            make(py, "Address", (at.base.as_str(), at.offset))
        }
        OperandRef::Address(AddressOperand::Absolute(at)) => make(py, "Address", (py.None(), *at)),
        OperandRef::Address(AddressOperand::Element(at)) => element(py, at),
        OperandRef::Address(AddressOperand::Bare(at)) => general(py, at),
        OperandRef::List(items) => make(py, "List", (tuple(py, items)?,)),
        OperandRef::Number(number) => make(py, "Integer", (number,)),
        other => Err(PyNotImplementedError::new_err(other.to_string())),
    }
}

fn general<'py>(py: Python<'py>, operand: &GeneralOperand) -> Value<'py> {
    match operand {
        GeneralOperand::Name(name) => make(py, "Name", (name.as_str(),)),
        &GeneralOperand::Constant(Constant::Signed(value)) => make(py, "Integer", (value,)),
        &GeneralOperand::Constant(Constant::Unsigned(value)) => make(py, "Integer", (value,)),
        &GeneralOperand::Constant(Constant::F32(bits)) => {
            make(py, "Float", (f32::from_bits(bits), bits, 32))
        }
        &GeneralOperand::Constant(Constant::F64(bits)) => {
            make(py, "Float", (f64::from_bits(bits), bits, 64))
        }
        GeneralOperand::Sink => make(py, "Sink", ()),
        GeneralOperand::Vector(elements) => make(py, "Vector", (tuple(py, elements)?,)),
        GeneralOperand::Selected(part) => {
            let Selected { name, selector } = &**part;
            make(py, "Selected", (name.as_str(), selector.as_str()))
        }
        GeneralOperand::Offset(sum) => {
            let Offset { base, offset } = &**sum;
            make(py, "Offset", (base.as_str(), *offset))
        }
        GeneralOperand::Element(at) => element(py, at),
        GeneralOperand::Not(name) => make(py, "Not", (name.as_str(),)),
        GeneralOperand::Negated(inner) => make(py, "Negated", (general(py, inner)?,)),
        other => Err(PyNotImplementedError::new_err(other.to_string())),
    }
}

fn element<'py>(
    py: Python<'py>,
    ArrayElement { array, index, offset }: &ArrayElement,
) -> Value<'py> {
    make(py, "Element", (array.as_str(), index.as_ref().map(Name::as_str), *offset))
}

fn tuple<'py>(py: Python<'py>, items: &[GeneralOperand]) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, items.iter().map(|item| general(py, item)).collect::<PyResult<Vec<_>>>()?)
}

fn make<'py>(py: Python<'py>, class: &str, fields: impl PyCallArgs<'py>) -> Value<'py> {
    static VALUES: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let import = || py.import("ptx_instructions.values").map(Bound::unbind);
    VALUES.get_or_try_init(py, import)?.bind(py).call_method1(class, fields)
}
