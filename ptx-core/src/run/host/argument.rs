//! The arguments of a kernel, and their conversion to the bytes of its parameters.

use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::device::Pointer;
use super::tensor_map::{MapField, TensorMap};
use crate::analysis::reflect::layout::ParameterInfo;
use crate::base::diagnostic::Code;
use crate::base::suggest::quoted;
use crate::run::error::RunError;
use crate::run::kernel::Kernel;
use crate::run::number::format::Format;
use crate::run::program::Program;
use crate::vocabulary::arithmetic::Rounding;
use crate::vocabulary::data_type::DataType;
use crate::vocabulary::types::TypeKind;

/// What is passed for one parameter of a kernel. Numbers, slices and pointers convert into it.
#[derive(Debug)]
#[non_exhaustive]
pub enum Argument<'a> {
    /// The bytes of a scalar or a struct, which must be as many as the parameter has.
    Bytes(Vec<u8>),
    /// A whole number of no particular width, which must fit the parameter's type.
    Integer(i128),
    /// A number of no particular width, for a parameter with a floating-point type.
    Float(f64),
    /// A pointer to memory of the device, or a null pointer.
    Pointer(Pointer),
    /// A pointer to a copy of these bytes. A store to them is a fault.
    Array(&'a [u8]),
    /// A pointer to these bytes, which hold the results afterwards.
    ArrayMut(&'a mut [u8]),
    /// The same pointer as the earlier argument at this position.
    SameAs(usize),
    /// A tensor map whose address counts from an array, or from another pointer. See [`TensorMap::over`].
    Mapped(Box<(TensorMap, Argument<'a>)>),
}

impl TensorMap {
    /// Passes the map with its tensor in an array of the host. Its address counts from the array's start.
    pub fn over<'a>(self, array: impl Into<Argument<'a>>) -> Argument<'a> {
        Argument::Mapped(Box::new((self, array.into())))
    }
}

impl From<TensorMap> for Argument<'_> {
    fn from(map: TensorMap) -> Self {
        Self::Bytes(map.0.into())
    }
}

impl Argument<'_> {
    /// Returns the part that may be an array: the tensor of a map, or else the whole.
    pub(super) fn memory(&mut self) -> &mut Self {
        match self {
            Self::Mapped(mapped) => &mut mapped.1,
            whole => whole,
        }
    }

    /// Returns where it points, given the pointers of earlier arguments and the address that an array got.
    fn pointer(&self, earlier: &[Option<u64>], array: Option<u64>) -> Option<u64> {
        match self {
            Self::Pointer(pointer) => Some(pointer.0),
            Self::SameAs(position) => earlier.get(*position).copied().flatten(),
            Self::Mapped(mapped) => mapped.1.pointer(earlier, array),
            _ => array,
        }
    }

    /// Passes a struct or a scalar as its bytes.
    pub fn value(value: &(impl IntoBytes + Immutable + ?Sized)) -> Self {
        Self::Bytes(value.as_bytes().to_vec())
    }
}

macro_rules! from_numbers {
    ($($number:ty),+) => {$(
        impl From<$number> for Argument<'_> {
            fn from(number: $number) -> Self {
                Self::value(&number)
            }
        }
    )+};
}

from_numbers!(u8, i8, u16, i16, u32, i32, u64, i64, f32, f64);

impl From<Pointer> for Argument<'_> {
    fn from(pointer: Pointer) -> Self {
        Self::Pointer(pointer)
    }
}

impl<'a, T: IntoBytes + Immutable> From<&'a [T]> for Argument<'a> {
    fn from(array: &'a [T]) -> Self {
        Self::Array(array.as_bytes())
    }
}

impl<'a, T: IntoBytes + FromBytes> From<&'a mut [T]> for Argument<'a> {
    fn from(array: &'a mut [T]) -> Self {
        Self::ArrayMut(array.as_mut_bytes())
    }
}

/// Returns the bits of a number as a value of a type, or why it is none.
fn number_bits(argument: &Argument<'_>, type_: DataType) -> Result<u128, String> {
    let (bits, format) = (type_.bits().min(127), Format::of(type_).filter(|_| type_.lanes() == 1));
    let float = |value: f64, format: Format| {
        let bits = format.encode(value, Rounding::NearestEven, false);
        match format.decode(bits).is_infinite() && value.is_finite() {
            true => Err(format!("{value:e} does not fit")),
            false => Ok(bits.into()),
        }
    };
    match (argument, format) {
        (Argument::Float(value), Some(format)) => float(*value, format),
        (Argument::Integer(value), Some(format)) => float(*value as f64, format),
        // Compilers declare `int` as `.u32`, so the declared type does not tell the sign.
        (Argument::Integer(value), None) if *value >> bits == 0 || *value >> (bits - 1) == -1 => {
            Ok(*value as u128)
        }
        (Argument::Integer(value), None) => Err(format!("{value} does not fit")),
        _ if type_.kind() == TypeKind::Bits => {
            Err("that does not say how to store a fraction: give it a width, such as `f32`".into())
        }
        _ => Err("the argument is no whole number".into()),
    }
}

fn bytes_for(
    parameter: &ParameterInfo,
    argument: &Argument<'_>,
    pointer: Option<u64>,
) -> Result<Vec<u8>, String> {
    let is_scalar = parameter.length.is_none() && parameter.vector.is_none();
    let bytes = match (argument, pointer) {
        (Argument::Bytes(bytes), _) => bytes.clone(),
        (Argument::Integer(_) | Argument::Float(_), _) if is_scalar => {
            number_bits(argument, parameter.type_.into())?
                .to_le_bytes()
                .into_iter()
                .take(parameter.size as usize)
                .collect()
        }
        (Argument::Integer(_) | Argument::Float(_), _) => {
            return Err("the argument is one number".into());
        }
        (Argument::Mapped(mapped), Some(start)) => {
            let mut map = mapped.0.clone();
            map.set(MapField::Address, start.wrapping_add(map.address().0));
            map.0.into()
        }
        (_, Some(_)) if parameter.size != 8 || parameter.type_.kind() == TypeKind::Float => {
            return Err("the argument is a pointer".into());
        }
        (_, Some(address)) => address.to_le_bytes().into(),
        (Argument::SameAs(_), None) => return Err("the argument repeats no earlier pointer".into()),
        (_, None) => return Err("an array of the host has no address here".into()),
    };
    match bytes.len() as u64 == parameter.size {
        true => Ok(bytes),
        false => Err(format!("the argument has {} bytes, not {}", bytes.len(), parameter.size)),
    }
}

impl Kernel {
    /// Returns the bytes of each parameter. `arrays` has the address of each argument that is an array.
    pub(crate) fn argument_bytes(
        &self,
        program: &Program<'_>,
        arguments: &[Argument<'_>],
        arrays: &[Option<u64>],
    ) -> Result<Vec<Vec<u8>>, RunError> {
        let parameters = &self.packing.parameters;
        let signature = program.index[self.function].signature();
        let name = |index: usize| quoted(self.parameters.variables[index].name.as_str());
        if arguments.len() != parameters.len() {
            let missing = (arguments.len() < parameters.len())
                .then(|| format!(": none is for {}", name(arguments.len())));
            let message = format!(
                "the kernel takes {} arguments, but got {}{}",
                parameters.len(),
                arguments.len(),
                missing.unwrap_or_default()
            );
            return Err(RunError::new(
                Code::InvalidArgument,
                signature.map(|it| it.parameters_span).unwrap_or_default(),
                message,
            ));
        }
        let mut pointers = Vec::new();
        let pairs = parameters.iter().zip(arguments).enumerate();
        pairs
            .map(|(index, (parameter, argument))| {
                let pointer = argument.pointer(&pointers, arrays.get(index).copied().flatten());
                pointers.push(pointer);
                bytes_for(parameter, argument, pointer).map_err(|problem| {
                    let length =
                        parameter.length.map(|length| format!("[{length}]")).unwrap_or_default();
                    let message = format!(
                        "the parameter {} is a `{}{length}`, but {problem}",
                        name(index),
                        parameter.type_
                    );
                    RunError::new(
                        Code::InvalidArgument,
                        signature.map(|it| it.parameters[index].span).unwrap_or_default(),
                        message,
                    )
                })
            })
            .collect()
    }
}

impl Program<'_> {
    /// Returns the names of a kernel's parameters.
    pub fn parameter_names(&self, kernel: &str) -> Result<Vec<&str>, RunError> {
        Ok(self.kernel(kernel)?.parameters.variables.iter().map(|it| it.name.as_str()).collect())
    }

    /// Packs arguments into the block of parameters for a launch on a real GPU.
    ///
    /// Pointers must then be that GPU's, so an array of the host is refused.
    pub fn pack(&self, kernel: &str, arguments: &[Argument<'_>]) -> Result<Vec<u8>, RunError> {
        let kernel = self.kernel(kernel)?;
        let values = kernel.argument_bytes(self, arguments, &[])?;
        let mut block = Vec::new();
        for (parameter, bytes) in kernel.packing.parameters.iter().zip(values) {
            block.resize(parameter.offset.map_or(block.len(), |offset| offset as usize), 0);
            block.extend(bytes);
        }
        Ok(block)
    }
}
