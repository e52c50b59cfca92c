//! What the integer and floating-point instructions compute.

use std::cmp::Ordering::{Equal, Greater, Less};

use ptx_instructions::isa::{mad_int, mul_int};
use ptx_instructions::vocabulary::{Comparison, DataType, Rounding};
use ptx_instructions::{Constant, Instruction, InstructionSet, Role, TypeKind};

/// Bits, and the type that an instruction reads them as.
#[derive(Clone, Copy)]
pub struct Value {
    pub bits: u64,
    type_: DataType,
}

impl Value {
    pub fn new(bits: u64, type_: DataType) -> Self {
        Self { bits: bits & u64::MAX >> 64u32.saturating_sub(type_.bits()), type_ }
    }

    pub fn of_constant(constant: Constant, type_: DataType) -> Self {
        match (constant, type_.kind()) {
            (Constant::F32(bits), TypeKind::Float) => {
                Self::of_float(f32::from_bits(bits).into(), type_)
            }
            (Constant::F64(bits), TypeKind::Float) => Self::of_float(f64::from_bits(bits), type_),
            (Constant::F32(bits), _) => Self::new(bits.into(), type_),
            (Constant::F64(bits), _) => Self::new(bits, type_),
            (_, TypeKind::Predicate) => Self::new((constant.as_i64() != Some(0)).into(), type_),
            _ => Self::new(constant.as_i64().unwrap_or_default() as u64, type_),
        }
    }

    fn of_float(number: f64, type_: DataType) -> Self {
        let single = (number as f32).to_bits().into();
        Self { bits: if type_ == DataType::F32 { single } else { number.to_bits() }, type_ }
    }

    pub fn integer(self) -> i128 {
        let unused = 128 - self.type_.bits();
        match self.type_.kind() {
            TypeKind::Signed => i128::from(self.bits) << unused >> unused,
            _ => self.bits.into(),
        }
    }

    fn float(self) -> f64 {
        match self.type_ {
            DataType::F32 => f32::from_bits(self.bits as u32).into(),
            _ => f64::from_bits(self.bits),
        }
    }

    fn is_float(self) -> bool {
        self.type_.kind() == TypeKind::Float
    }
}

/// Returns the result of `instruction`, of type `type_`, or `None` if it is not interpreted.
pub fn compute(
    instruction: &Instruction,
    inputs: &[Value],
    type_: DataType,
    carry: &mut bool,
) -> Option<Value> {
    use Instruction::*;
    let view = instruction.view();
    let is_plain = |type_: DataType| match type_.kind() {
        TypeKind::Float => matches!(type_, DataType::F32 | DataType::F64),
        _ => type_.lanes() == 1 && type_.bits() <= 64,
    };
    if !view.types().all(is_plain) || view.flushes_subnormals() || view.is_approximate() {
        return None;
    }
    let bits = match (instruction, inputs) {
        (Cvt(_), &[a]) if a.is_float() && type_.kind() != TypeKind::Float => {
            let magnitude = 1i128 << (type_.bits() - u32::from(type_.kind() == TypeKind::Signed));
            let least = if type_.kind() == TypeKind::Signed { -magnitude } else { 0 };
            let truncates = view.rounding() == Some(Rounding::IntegerTowardZero);
            truncates.then(|| (a.float() as i128).clamp(least, magnitude - 1))?
        }
        _ if view.saturation().is_some() => return None,
        _ if view.rounding().is_some_and(|rounding| rounding != Rounding::NearestEven) => {
            return None;
        }
        (Mov(_) | Cvta(_), [a]) => a.bits.into(),
        (Selp(_), [a, b, c]) => if c.bits != 0 { a.bits } else { b.bits }.into(),
        (Setp(_), &[a, b]) => compare(view.comparison()?, a, b)?.into(),
        _ if type_.kind() == TypeKind::Float => return float(instruction, inputs, type_),
        (AddCc(_) | Addc(_) | SubCc(_) | Subc(_), [a, b]) => {
            let role = view.carry()?;
            let addend = i128::from(b.bits) + i128::from(role != Role::Write && *carry);
            let sign = if matches!(instruction, AddCc(_) | Addc(_)) { 1 } else { -1 };
            let sum = i128::from(a.bits) + sign * addend;
            if role != Role::Read {
                *carry = sum >> type_.bits() != 0;
            }
            sum
        }
        _ => integer(instruction, &Vec::from_iter(inputs.iter().map(|it| it.integer())), type_)?,
    };
    Some(Value::new(bits as u64, type_))
}

fn integer(instruction: &Instruction, inputs: &[i128], type_: DataType) -> Option<i128> {
    use Instruction::*;
    let product = |a: i128, b, is_high| a.wrapping_mul(b) >> if is_high { type_.bits() } else { 0 };
    Some(match (instruction, inputs) {
        (Cvt(_), &[a]) => a,
        (AddInt(_), [a, b]) => a + b,
        (SubInt(_), [a, b]) => a - b,
        (MulInt(mul_int::MulIntForm::MulModeType(mul)), &[a, b]) => {
            product(a, b, mul.mode == mul_int::Mode::Hi)
        }
        (MadInt(mad_int::MadIntForm::MadModeType(mad)), &[a, b, c]) => {
            product(a, b, mad.mode == mad_int::Mode::Hi).wrapping_add(c)
        }
        (DivInt(_), &[a, b]) => a.checked_div(b)?,
        (Rem(_), &[a, b]) => a.checked_rem(b)?,
        (NegInt(_), [a]) => -a,
        (AbsInt(_), [a]) => a.abs(),
        (And(_), [a, b]) => a & b,
        (Or(_), [a, b]) => a | b,
        (Xor(_), [a, b]) => a ^ b,
        (Not(_), [a]) => !a,
        (Shl(_), &[a, b]) => a << b.min(64),
        (Shr(_), &[a, b]) => a >> b.min(64),
        _ => return None,
    })
}

/// Double precision is wide enough that rounding twice does not change a single-precision result
/// of these operations, except for the fused one.
fn float(instruction: &Instruction, inputs: &[Value], type_: DataType) -> Option<Value> {
    use Instruction::*;
    let numbers = Vec::from_iter(inputs.iter().map(|input| input.float()));
    let number = match (instruction, &numbers[..]) {
        (Cvt(_), &[a]) if inputs[0].is_float() => a,
        (Cvt(_), [_]) if type_ == DataType::F32 => (inputs[0].integer() as f32).into(),
        (Cvt(_), [_]) => inputs[0].integer() as f64,
        (AddFloat(_), [a, b]) => a + b,
        (SubFloat(_), [a, b]) => a - b,
        (MulFloat(_), [a, b]) => a * b,
        (DivFloat(_), [a, b]) => a / b,
        (Sqrt(_), [a]) => a.sqrt(),
        (NegFloat(_), [a]) => -a,
        (AbsFloat(_), [a]) => a.abs(),
        (FmaFloat(_), &[a, b, c]) if type_ == DataType::F32 => {
            (a as f32).mul_add(b as f32, c as f32).into()
        }
        (FmaFloat(_), &[a, b, c]) => a.mul_add(b, c),
        _ => return None,
    };
    Some(Value::of_float(number, type_))
}

fn compare(comparison: Comparison, a: Value, b: Value) -> Option<bool> {
    use Comparison::*;
    let order = match a.is_float() {
        true => a.float().partial_cmp(&b.float()),
        false => Some(a.integer().cmp(&b.integer())),
    };
    let Some(order) = order else {
        return Some(matches!(comparison, Equ | Neu | Ltu | Leu | Gtu | Geu | Nan));
    };
    Some(match comparison {
        Eq | Equ => order == Equal,
        Ne | Neu => order != Equal,
        Lt | Lo | Ltu => order == Less,
        Le | Ls | Leu => order != Greater,
        Gt | Hi | Gtu => order == Greater,
        Ge | Hs | Geu => order != Less,
        Num => true,
        Nan => false,
        _ => return None,
    })
}
