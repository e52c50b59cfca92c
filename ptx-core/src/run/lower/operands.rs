//! Turns operands into rows. Those that are no plain register or constant take a step of their own.

use std::sync::{Arc, LazyLock};

use super::builder::{Builder, Lowering, Names};
use crate::base::suggest::quoted;
use crate::instruction::view::operand_ref::OperandRef;
use crate::operand::constant::Constant;
use crate::operand::types::{AddressOperand, ArrayElement, GeneralOperand};
use crate::run::code::{Fixed, Preset, RegisterRows};
use crate::run::define::lanewise::vectorised;
use crate::run::define::operation::{Computation, Stage};
use crate::run::machine::special;
use crate::run::machine::warp::Warp;
use crate::run::memory::address::{self, Window};
use crate::run::number::format::Format;
use crate::run::row::{SINK, ZERO, rows_for};
use crate::symbols::resolved::names::BoundName;
use crate::symbols::symbol::{Declaration, Symbol, SymbolKind};
use crate::tree::storage::Storage;
use crate::vocabulary::arithmetic::Rounding;
use crate::vocabulary::data_type::DataType;
use crate::vocabulary::special_register::SpecialRegister;
use crate::vocabulary::types::{StateSpace, TypeKind};

static SUM: LazyLock<Computation> = LazyLock::new(|| vectorised(u64::wrapping_add));
static NOT: LazyLock<Computation> = LazyLock::new(|| vectorised(|predicate: bool| !predicate));
static SIGN: LazyLock<Computation> = LazyLock::new(|| vectorised(|word: i32| word >> 31));
static INDEXED: LazyLock<Computation> = LazyLock::new(|| {
    vectorised(|base: i64, index: i32, stride: i32| {
        base.wrapping_add(i64::from(index) * i64::from(stride))
    })
});

/// Returns the bits that a constant has as a value of a type.
pub(crate) fn constant_bits(constant: Constant, type_: DataType) -> u64 {
    match constant {
        Constant::Signed(_) | Constant::Unsigned(_) if type_ == DataType::Pred => {
            (constant.as_i64() != Some(0)).into()
        }
        Constant::Signed(value) => value as u64,
        Constant::Unsigned(bits) => bits,
        // `ptxas` does not widen such a constant for a 64-bit type.
        Constant::F32(bits) => bits.into(),
        Constant::F64(bits) if type_.bits() == 64 => bits,
        Constant::F64(bits) => {
            let format = Format::of(type_).unwrap_or(if type_.bits() == 16 {
                Format::F16
            } else {
                Format::F32
            });
            format.encode(f64::from_bits(bits), Rounding::NearestEven, false)
        }
    }
}

pub(super) fn storage_of<'a>(symbol: Symbol<'a>) -> Option<Storage<'a>> {
    match symbol.declaration() {
        Declaration::Variable(variable, declarator) => {
            Some(Storage::of_variable(variable, declarator))
        }
        Declaration::Parameter(parameter) => Some(Storage::of_parameter(parameter)),
        _ => None,
    }
}

/// Appends exactly `words` rows: those given, and then `filler`.
fn fill(out: &mut Vec<u32>, rows: impl IntoIterator<Item = u32>, words: usize, filler: u32) {
    out.extend(rows.into_iter().chain(std::iter::repeat(filler)).take(words));
}

fn component_rows(register: RegisterRows, component: usize) -> Lowering<std::ops::Range<u32>> {
    if component as u32 >= register.components {
        return Err("a vector register is too short".into());
    }
    let first = register.first + component as u32 * register.words;
    Ok(first..first + register.words)
}

/// Returns the rows of a register as one value, which may be packed from a vector's components.
fn whole_rows(register: RegisterRows) -> Lowering<std::ops::Range<u32>> {
    if register.components > 1 && register.type_.bits() < 32 {
        return Err("a vector register of narrow elements stands for one value".into());
    }
    Ok(register.first..register.first + register.words * register.components)
}

pub(super) fn next_name<'a>(names: Names<'_, 'a>) -> Lowering<BoundName<'a>> {
    names.next().ok_or_else(|| "a name is not resolved".into())
}

impl<'a> Builder<'a> {
    pub fn symbol(&self, name: BoundName<'a>) -> Lowering<Symbol<'a>> {
        let symbol = self.program.source.symbol(name);
        symbol.ok_or_else(|| format!("{} is not declared", quoted(name.name().as_str())).into())
    }

    /// Appends the rows of an operand that is read as `length` elements of a type.
    pub fn read(
        &mut self,
        operand: OperandRef<'_>,
        (type_, length): (DataType, usize),
        names: Names<'_, 'a>,
        out: &mut Vec<u32>,
    ) -> Lowering {
        let words = rows_for(type_.bits());
        match operand {
            OperandRef::Number(number) => fill(out, self.constant(number as u64), words, ZERO),
            OperandRef::General(GeneralOperand::Name(_)) if length > 1 => {
                let name = next_name(names)?;
                for component in 0..length {
                    self.read_component(name, component, words, out)?;
                }
            }
            OperandRef::General(operand) if operand.elements().len() == length => {
                for element in operand.elements() {
                    self.read_element(element, type_, names, out)?;
                }
            }
            _ => return Err("an operand has an unusual shape".into()),
        }
        Ok(())
    }

    fn read_element(
        &mut self,
        operand: &GeneralOperand,
        type_: DataType,
        names: Names<'_, 'a>,
        out: &mut Vec<u32>,
    ) -> Lowering {
        let words = rows_for(type_.bits());
        let rows = match operand {
            GeneralOperand::Name(_) => return self.read_name(next_name(names)?, words, out),
            GeneralOperand::Negated(inner) => return self.read_element(inner, type_, names, out),
            GeneralOperand::Selected(selected) => {
                return self.read_component(
                    next_name(names)?,
                    selected.component().unwrap_or(0),
                    words,
                    out,
                );
            }
            GeneralOperand::Constant(constant) => {
                let bits = constant_bits(*constant, type_);
                self.constant(if words == 1 { u64::from(bits as u32) } else { bits })
            }
            GeneralOperand::Sink => [ZERO; 2],
            GeneralOperand::Not(_) => {
                let [predicate, _] = self.pointer(next_name(names)?, false)?;
                [self.prepare::<1>(Stage::Compute(NOT.clone()), &[predicate])[0], ZERO]
            }
            GeneralOperand::Offset(sum) if type_.kind() != TypeKind::Float => {
                let base = self.pointer(next_name(names)?, false)?;
                self.offset_by(base, sum.offset)
            }
            GeneralOperand::Element(element) => {
                let (base, offset) = self.element(element, false, names)?;
                self.offset_by(base, offset)
            }
            _ => return Err("an operand has an unusual shape".into()),
        };
        fill(out, rows, words, ZERO);
        Ok(())
    }

    fn offset_by(&mut self, base: [u32; 2], offset: i64) -> [u32; 2] {
        let offset = self.constant(offset as u64);
        self.prepare(Stage::Compute(SUM.clone()), [base, offset].as_flattened())
    }

    fn read_name(&mut self, name: BoundName<'a>, words: usize, out: &mut Vec<u32>) -> Lowering {
        match name.register() {
            Some(id) => fill(out, whole_rows(self.register(id))?, words, ZERO),
            None => fill(out, self.pointer(name, false)?, words, ZERO),
        }
        Ok(())
    }

    fn read_component(
        &mut self,
        name: BoundName<'a>,
        component: usize,
        words: usize,
        out: &mut Vec<u32>,
    ) -> Lowering {
        match name.register() {
            Some(id) => fill(out, component_rows(self.register(id), component)?, words, ZERO),
            None => {
                let register = self
                    .symbol(name)?
                    .special_register()
                    .ok_or("a variable is used as a vector")?;
                fill(out, self.special(register, component as u8)?, words, ZERO);
            }
        }
        Ok(())
    }

    fn special(&mut self, register: SpecialRegister, component: u8) -> Lowering<[u32; 2]> {
        if let Some(shift) = special::clock_shift(register) {
            let read = Arc::new(move |warp: &mut Warp<'_>| warp.read_clock(shift));
            return Ok(self.prepare(Stage::Effect(read), &[]));
        }
        if !special::is_modelled(register) {
            return Err(format!("the value of `{register}` is not known").into());
        }
        Ok([self.preset(Preset::Special(register, component)), ZERO])
    }

    /// Returns the low and high row of a register's value, or of the address of a variable or function.
    pub fn pointer(&mut self, name: BoundName<'a>, is_generic: bool) -> Lowering<[u32; 2]> {
        if let Some(id) = name.register() {
            let RegisterRows { first, words, .. } = self.register(id);
            return Ok([first, if words > 1 { first + 1 } else { ZERO }]);
        }
        let symbol = self.symbol(name)?;
        if let Some(register) = symbol.special_register() {
            return self.special(register, 0);
        }
        let unusable = || format!("{} has no address here", quoted(name.name().as_str()));
        let Some(storage) = storage_of(symbol) else {
            let function =
                self.program.function_named(name.name().as_str()).ok_or_else(unusable)?;
            return Ok(self.constant(address::of_function(function)));
        };
        let variable = || self.program.variables.get(&symbol.id()).copied().ok_or_else(unusable);
        let (window, low) = match storage.space {
            _ if storage.is_opaque() => return Err("textures and surfaces are not modelled".into()),
            StateSpace::Global => {
                let variable = variable()?;
                return Ok([0, 1].map(|word| self.fixed(Fixed::Address(variable, word))));
            }
            StateSpace::Const => (Window::Const, self.fixed(Fixed::Address(variable()?, 0))),
            StateSpace::Shared => (Window::Shared, self.preset(Preset::Shared(variable()?))),
            StateSpace::Param if symbol.kind() == SymbolKind::KernelParameter => {
                let offset = self.program.kernel_parameter_offset(self.function, name.name());
                (
                    Window::Param,
                    self.fixed(Fixed::Word(address::PARAM + offset.ok_or_else(unusable)?)),
                )
            }
            StateSpace::Param | StateSpace::Local
                if name.declaring_statement().is_some()
                    || symbol.kind() != SymbolKind::Variable =>
            {
                let offset = self.frame_offset(symbol.id(), name.name(), storage)?;
                (Window::Local, self.preset(Preset::Frame(offset)))
            }
            _ => {
                return Err(
                    "a `.reg` or `.local` variable outside a function is not modelled".into()
                );
            }
        };
        Ok([low, if is_generic { self.fixed(Fixed::Word(window as u32)) } else { ZERO }])
    }

    /// Returns the rows of the base of an array element's address, and its constant offset.
    fn element(
        &mut self,
        element: &ArrayElement,
        is_generic: bool,
        names: Names<'_, 'a>,
    ) -> Lowering<([u32; 2], i64)> {
        let array = next_name(names)?;
        let stride = storage_of(self.symbol(array)?).map_or(1, |it| it.element_bits() / 8);
        let mut base = self.pointer(array, is_generic)?;
        if element.index.is_some() {
            let [index, _] = self.pointer(next_name(names)?, false)?;
            let inputs = [base[0], base[1], index, self.fixed(Fixed::Word(stride))];
            base = self.prepare(Stage::Compute(INDEXED.clone()), &inputs);
        }
        Ok((base, element.offset.wrapping_mul(stride.into())))
    }

    /// Returns the rows of the base of an address, and its constant offset.
    pub fn address(
        &mut self,
        operand: OperandRef<'_>,
        is_generic: bool,
        names: Names<'_, 'a>,
    ) -> Lowering<([u32; 2], i64)> {
        let offset = match operand {
            OperandRef::Address(AddressOperand::Bare(inner)) => {
                return self.address(OperandRef::General(inner), is_generic, names);
            }
            OperandRef::Address(AddressOperand::Element(element))
            | OperandRef::General(GeneralOperand::Element(element)) => {
                return self.element(element, is_generic, names);
            }
            OperandRef::Address(AddressOperand::Absolute(address)) => {
                return Ok(([ZERO; 2], *address));
            }
            OperandRef::General(GeneralOperand::Constant(constant)) => {
                return Ok(([ZERO; 2], constant_bits(*constant, DataType::U64) as i64));
            }
            OperandRef::Address(AddressOperand::Based(based)) => based.offset,
            OperandRef::General(GeneralOperand::Offset(sum)) => sum.offset,
            OperandRef::General(GeneralOperand::Name(_)) => 0,
            _ => return Err("an address has an unusual shape".into()),
        };
        Ok((self.pointer(next_name(names)?, is_generic)?, offset))
    }

    /// Appends the rows of an operand that is written as `length` elements of a type.
    pub fn write(
        &mut self,
        operand: OperandRef<'_>,
        (type_, length): (DataType, usize),
        names: Names<'_, 'a>,
        out: &mut Vec<u32>,
    ) -> Lowering {
        let words = rows_for(type_.bits());
        let operand = operand.as_general().ok_or("a result has an unusual shape")?;
        let mut register = |builder: &mut Self| -> Lowering<RegisterRows> {
            Ok(builder.register(
                next_name(names)?.register().ok_or("a result is no register of its function")?,
            ))
        };
        match operand {
            GeneralOperand::Sink => fill(out, [], words * length, SINK),
            GeneralOperand::Name(_) if length > 1 => {
                let register = register(self)?;
                for component in 0..length {
                    self.write_rows(component_rows(register, component)?, type_, out);
                }
            }
            _ if operand.elements().len() != length => {
                return Err("a result has an unusual shape".into());
            }
            _ => {
                for element in operand.elements() {
                    let rows = match element {
                        GeneralOperand::Sink => 0..0,
                        GeneralOperand::Name(_) => whole_rows(register(self)?)?,
                        GeneralOperand::Selected(selected) => {
                            component_rows(register(self)?, selected.component().unwrap_or(0))?
                        }
                        _ => return Err("a result has an unusual shape".into()),
                    };
                    self.write_rows(rows, type_, out);
                }
            }
        }
        Ok(())
    }

    /// Appends the rows for a value of a type, and has the rest of a wider register filled afterwards.
    fn write_rows(&mut self, rows: std::ops::Range<u32>, type_: DataType, out: &mut Vec<u32>) {
        let words = rows_for(type_.bits()) as u32;
        fill(out, rows.clone(), words as usize, SINK);
        let sign = if type_.kind() == TypeKind::Signed { rows.start + words - 1 } else { ZERO };
        self.pending.extend((rows.start + words..rows.end).map(|row| (SIGN.clone(), row, sign)));
    }
}
