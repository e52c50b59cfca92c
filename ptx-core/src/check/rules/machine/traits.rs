//! What the rules of code generation need to know of an instruction's head.

use crate::instruction::rules::expected::Expected;
use crate::instruction::rules::facts::Facts;
use crate::instruction::rules::kinds::Kinds;
use crate::instruction::rules::meaning::Meaning;
use crate::instruction::rules::rule::Effect;
use crate::instruction::view::formula::Primitive;
use crate::instruction::view::memory::Direction;
use crate::instruction::view::parts::InstructionView;
use crate::vocabulary::class::{Class, type_bits};
use crate::vocabulary::memory::MemorySpace;

/// The facts about one head that those rules use. They are worked out once.
pub(crate) struct Traits {
    pub mnemonic: &'static str,
    /// The type, if that has 32 bits.
    pub narrow_type: Option<&'static str>,
    /// The space that the instruction converts addresses to or from.
    pub converted: Option<MemorySpace>,
    /// The direction and the size of the access, if its one address may be a parameter.
    pub access: Option<(Direction, Option<u64>)>,
    /// The space of that address.
    pub space: Option<MemorySpace>,
    /// Whether `ptxas` overlooks a narrow address, as it does in asynchronous and warp-wide accesses.
    pub hides_width: bool,
    /// A bit for each operand that narrows the address of a variable.
    pub narrowing_operands: u32,
    /// A bit for each operand in which a function's name crashes `ptxas`, since it asks for the width.
    pub measured_operands: u32,
    /// The modifiers that must agree throughout a kernel.
    pub uniform: Vec<&'static str>,
}

impl Traits {
    pub fn new(view: InstructionView<'_>, facts: &Facts<'_, '_>, operands: &[Expected]) -> Self {
        let form = facts.form;
        let words = || form.words(facts.codes);
        let of_class = |class| words().filter(move |word| Class::of(word) == Some(class));
        let addresses = view.values().filter(|value| value.as_address().is_some()).count();
        let space = form.operands.iter().find_map(|slot| facts.access(slot.word));
        let touches_memory = addresses > 0 || form.operands.iter().any(|slot| slot.bracket > 0);
        let type_ = of_class(Class::Type).next();
        let is_conversion = facts.states(|meaning| {
            matches!(meaning, Meaning::Computes(Primitive::ToGeneric | Primitive::FromGeneric, _))
        });
        let converted = of_class(Class::Space).next().filter(|_| is_conversion);
        let narrow_type = type_.filter(|type_| type_bits(type_) == Some(32));
        let space = space.map(|entry| entry.space).filter(|_| addresses == 1);
        // A texture or a surface is named, but its address is not taken.
        let narrows = narrow_type.is_some() && converted.is_none() && !touches_memory;
        let stores_bits =
            type_.is_some_and(|type_| type_.starts_with(".b")) && space != Some(MemorySpace::Param);
        let measures = stores_bits || of_class(Class::Type).count() > 1;
        let taking = |kinds| {
            let slots = operands.iter().enumerate().filter(|(_, slot)| slot.kinds.has(kinds));
            slots.fold(0, |bits, (index, _)| bits | 1 << index)
        };
        let may_be_parameter = matches!(space, Some(MemorySpace::Param | MemorySpace::Generic));
        let accesses = if may_be_parameter { view.memory_accesses() } else { Vec::new() };
        let uniform = facts.effects(|effect| matches!(effect, Effect::Uniform(_)));
        Self {
            mnemonic: words().next().unwrap_or_default(),
            narrow_type,
            converted: converted.and_then(MemorySpace::from_spelling),
            access: accesses.first().map(|it| (it.direction, it.size)),
            space,
            hides_width: words().any(|word| word.contains(".async") || word.contains(".aligned")),
            narrowing_operands: if narrows { taking(Kinds::VARIABLE) } else { 0 },
            measured_operands: if measures { taking(Kinds::WIDER) } else { 0 },
            uniform: Vec::from_iter(uniform.filter_map(|effect| match effect {
                Effect::Uniform(subject) => facts.value(*subject),
                _ => None,
            })),
        }
    }

    /// Returns whether these rules have nothing to check in the head itself.
    pub fn is_plain(&self) -> bool {
        let is_odd = |space| space == MemorySpace::Const || self.narrow_type.is_some();
        self.uniform.is_empty() && !self.converted.is_some_and(is_odd)
    }

    /// Whether a register of so many `bits` is surely right as the base of the address.
    #[inline]
    pub fn takes_pointer_of(&self, bits: u32) -> bool {
        match self.space {
            Some(MemorySpace::Global | MemorySpace::Generic) => bits != 32,
            Some(MemorySpace::Param) => !matches!(self.access, Some((Direction::Store, _))),
            _ => true,
        }
    }
}
