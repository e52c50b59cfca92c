//! The type, size and alignment of a variable or parameter.

use super::Context;
use crate::releases::gate;
use crate::suggest::quoted;
use crate::{
    ArraySize, Code, Declarator, Extent, Parameter, ScalarType, Span, StateSpace, TargetOption,
    TypeKind, VariableDeclaration, VectorSize,
};

const WIDEST_VECTOR_BITS: u32 = 128;
const LARGEST_PARAMETER_ALIGNMENT: u32 = 128;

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

    /// Checks that the type exists for the module, and that the state space can hold it.
    pub(super) fn check(&self, context: &mut Context<'_>, span: Span) {
        self.check_gate(context, span);
        if let Some((word, message)) = self.fault(context) {
            context.error(Code::InvalidDeclaration, context.find_in(span, word), message);
        }
    }

    pub fn check_gate(&self, context: &mut Context<'_>, span: Span) {
        let spelling = self.type_.as_str();
        let gate = match self.type_ {
            ScalarType::F16x2 => Some(gate!(4, 2, sm 53)),
            // ptxas holds an array of any other type to no gate.
            _ if self.is_array() => None,
            ScalarType::B128 => Some(gate!(8, 3, sm 70)),
            _ => self.is_opaque().then_some(gate!(1, 5)),
        };
        if let Some(gate) = gate {
            context.require(gate, |context| (context.find_in(span, spelling), quoted(spelling)));
        }
    }

    pub fn is_opaque(&self) -> bool {
        self.type_.kind() == TypeKind::Opaque
    }

    /// What is wrong, and the word to point at.
    fn fault(&self, context: &Context<'_>) -> Option<(&'static str, String)> {
        use StateSpace::{Param, Reg, Tex};
        let (space, type_) = (self.space, self.type_);
        let is_predicate = type_ == ScalarType::Pred;
        let is_format = type_.kind() == TypeKind::Format;
        let is_scalar = !self.is_array() && self.vector.is_none();
        let message = match space {
            _ if is_predicate && space != Reg => {
                format!("a `.pred` must be in `.reg`, not `{space}`")
            }
            _ if self.vector.is_some() && (is_predicate || is_format || self.is_opaque()) => {
                format!("there are no vectors of `{type_}`")
            }
            _ if is_format && is_scalar && (space == Param || !may_stand_alone(type_)) => format!(
                "only instructions and arrays have the type `{type_}`: declare it `.b{}`",
                type_.bits()
            ),
            _ if self.element_bits() > WIDEST_VECTOR_BITS => format!(
                "a vector holds at most {WIDEST_VECTOR_BITS} bits, and this one has {}",
                self.element_bits()
            ),
            Reg if self.is_array() => {
                let message = "a register cannot be an array: write `name<N>` for N registers";
                return Some(("[", message.into()));
            }
            Param if !self.is_array() && (self.vector.is_some() || type_ == ScalarType::F16x2) => {
                format!("a `.param` cannot be {}: use an array of `.b8`", self.spelling())
            }
            Tex if !is_scalar || !matches!(type_, ScalarType::U32 | ScalarType::U64) => {
                "a `.tex` variable must be one `.u32` or `.u64`".into()
            }
            _ if type_ == ScalarType::Samplerref
                && is_scalar
                && !context.has_option(TargetOption::TexmodeIndependent) =>
            {
                "a `.samplerref` needs `texmode_independent` in the `.target`".into()
            }
            _ => return None,
        };
        Some((type_.as_str(), message))
    }
}

/// Whether ptxas takes this format outside an array too.
fn may_stand_alone(format: ScalarType) -> bool {
    use ScalarType::{E2m1x4, E2m3x4, E3m2x4, Ue8m0x4};
    matches!(format, E2m1x4 | E2m3x4 | E3m2x4 | Ue8m0x4)
}

/// The number of elements. ptxas reads `[0]` as `[]`.
pub(super) fn length(size: ArraySize) -> Option<u64> {
    match size {
        ArraySize::Fixed(length @ 1..) => Some(length),
        ArraySize::Fixed(0) | ArraySize::Unsized => None,
    }
}

/// Checks the alignment of a `.param` that a call passes.
pub(super) fn check_call_alignment(context: &mut Context<'_>, alignment: Option<u32>, span: Span) {
    if alignment > Some(LARGEST_PARAMETER_ALIGNMENT) {
        let message = format!(
            "the parameters of a call are aligned to at most {LARGEST_PARAMETER_ALIGNMENT} bytes"
        );
        context.error(Code::InvalidDeclaration, context.find_in(span, ".align"), message);
    }
}
