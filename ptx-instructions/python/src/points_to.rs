//! What an address points to.

use ptx_instructions::MemorySpace;
use ptx_instructions::analysis;
use pyo3::prelude::*;

/// What is known of one address, for every thread and every time. `None` means unknown.
#[pyclass(frozen, module = "ptx_instructions")]
pub struct PointsTo(pub analysis::PointsTo);

#[pymethods]
impl PointsTo {
    /// The manual's word for the operand that holds the address.
    #[getter]
    fn operand(&self) -> &'static str {
        self.0.operand
    }

    /// The name of the variable or parameter that the address is computed from.
    #[getter]
    fn base(&self) -> Option<&str> {
        Some(self.0.base.as_ref()?.name.as_str())
    }

    /// If the base is a pointer inside a kernel's parameter, the offset of that pointer in the parameter.
    #[getter]
    fn held_at(&self) -> Option<u64> {
        self.0.base.as_ref()?.held_at
    }

    /// The size of the variable in bytes.
    #[getter]
    fn base_size(&self) -> Option<u64> {
        self.0.base.as_ref()?.size
    }

    /// The least and the greatest distance from the base, in bytes. It need not lie inside the variable.
    #[getter]
    fn offset(&self) -> Option<(i64, i64)> {
        self.0.offset.clone().map(|range| range.into_inner())
    }

    /// The state space, such as `"global"`. It is `"shared_cluster"` if the address may be another block's.
    #[getter]
    fn space(&self) -> Option<&'static str> {
        self.0.space.map(MemorySpace::name)
    }

    /// Whether it is a generic address, or else one within its state space.
    #[getter]
    fn is_generic(&self) -> Option<bool> {
        self.0.is_generic
    }

    /// The address is `remainder` more than a multiple of this power of two.
    #[getter]
    fn modulus(&self) -> u64 {
        self.0.modulus
    }

    /// The address modulo `modulus`.
    #[getter]
    fn remainder(&self) -> u64 {
        self.0.remainder
    }

    /// The greatest power of two that the address is surely a multiple of.
    #[getter]
    fn alignment(&self) -> u64 {
        self.0.alignment()
    }

    fn __repr__(&self) -> String {
        let offset = self.0.offset.as_ref().map_or("?".to_owned(), |range| format!("{range:?}"));
        let (base, space) = (self.base().unwrap_or("?"), self.space().unwrap_or("?"));
        format!("<PointsTo {base} + {offset} in {space}, aligned to {}>", self.alignment())
    }
}
