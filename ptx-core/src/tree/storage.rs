//! The type, size and alignment of a variable or parameter.

use super::function::Parameter;
use super::initializer::Initializer;
use super::variable::{ArraySize, Declarator, Extent, VariableDeclaration, VectorSize};
use crate::base::suggest::quoted;
use crate::vocabulary::types::{ScalarType, StateSpace, TypeKind};

/// What variables and parameters have in common.
#[derive(Clone, Copy)]
pub(crate) struct Storage<'a> {
    pub space: StateSpace,
    pub alignment: Option<u32>,
    pub vector: Option<VectorSize>,
    pub type_: ScalarType,
    /// Empty unless it is an array.
    pub dimensions: &'a [ArraySize],
}

impl<'a> Storage<'a> {
    pub fn of_variable(variable: &VariableDeclaration, declarator: &'a Declarator) -> Self {
        Self {
            space: variable.space,
            alignment: variable.alignment,
            vector: variable.vector,
            type_: variable.type_,
            dimensions: match &declarator.extent {
                Extent::Array(dimensions) => dimensions,
                Extent::Single | Extent::Parameterised(_) => &[],
            },
        }
    }

    pub fn of_parameter(parameter: &'a Parameter) -> Self {
        Self {
            space: parameter.space,
            alignment: parameter.alignment,
            vector: parameter.vector,
            type_: parameter.type_,
            dimensions: parameter.array.as_slice(),
        }
    }

    /// The size of one variable, of which the initial values may give the first dimension.
    pub fn defined_bytes(variable: &VariableDeclaration, declarator: &Declarator) -> Option<u64> {
        let storage = Storage::of_variable(variable, declarator);
        match &declarator.initializer {
            Some(Initializer::List(list)) if storage.is_unsized() => {
                let row = Storage { dimensions: &storage.dimensions[1..], ..storage };
                Some(row.bytes()?.saturating_mul(list.len() as u64))
            }
            _ => storage.bytes(),
        }
    }

    pub fn is_array(&self) -> bool {
        !self.dimensions.is_empty()
    }

    pub fn is_unsized(&self) -> bool {
        self.dimensions.first().is_some_and(|&size| length(size).is_none())
    }

    /// The width of the scalar or vector, or of one element of the array.
    pub fn element_bits(&self) -> u32 {
        self.type_.bits() * self.vector.map_or(1, VectorSize::lanes)
    }

    /// The size, if it is known. It saturates.
    pub fn bytes(&self) -> Option<u64> {
        let element = u64::from(self.element_bits().div_ceil(8));
        let mut lengths = self.dimensions.iter().map(|&size| length(size));
        lengths.try_fold(element, |bytes, length| Some(bytes.saturating_mul(length?)))
    }

    /// The alignment in force: `.align` never lowers that of the type.
    pub fn aligned_to(&self) -> u32 {
        self.element_bits().div_ceil(8).max(self.alignment.unwrap_or(1))
    }

    /// The type as a declaration spells it: `.v2 .f32` or `.b8[12]`.
    pub fn spelling(&self) -> String {
        const MOST_DIMENSIONS: usize = 20;
        let mut text = self.vector.map_or(String::new(), |size| format!("{size} "));
        text += self.type_.as_str();
        for &size in self.dimensions.iter().take(MOST_DIMENSIONS) {
            text += &length(size).map_or("[]".into(), |length| format!("[{length}]"));
        }
        quoted(&text)
    }

    pub fn is_opaque(&self) -> bool {
        self.type_.kind() == TypeKind::Opaque
    }
}

/// The number of elements. ptxas reads `[0]` as `[]`.
pub(crate) fn length(size: ArraySize) -> Option<u64> {
    match size {
        ArraySize::Fixed(length @ 1..) => Some(length),
        ArraySize::Fixed(0) | ArraySize::Unsized => None,
    }
}
