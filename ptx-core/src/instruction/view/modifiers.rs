//! The modifiers that many instructions share, as typed values with the manual's defaults.

use ptx_grammar::vocabulary::behavior::Direction;

use super::parts::InstructionView;
use crate::instruction::rules::meaning::{Implied, Meaning};
use crate::instruction::table::ModifierSlot;
use crate::vocabulary::arithmetic::{Comparison, Rounding, Saturation};
use crate::vocabulary::class::{Class, nth_number};
use crate::vocabulary::data_type::DataType;
use crate::vocabulary::memory::{
    AtomicOperation, CacheOperator, MemoryOrdering, MemoryScope, MemorySpace,
};
use crate::vocabulary::types::TypeKind;

impl<'a> InstructionView<'a> {
    /// Returns the instruction's types in order, whatever the manual calls them.
    ///
    /// `cvt.rn.f32.s32` has `.f32` and then `.s32`. The list ends before a type that is newer than
    /// [`DataType`], so that no type takes another's place.
    pub fn types(self) -> impl Iterator<Item = DataType> + use<'a> {
        self.modifiers()
            .map(|word| (word, DataType::from_spelling(word)))
            .filter(|(word, type_)| type_.is_some() || Class::of(word) == Some(Class::Type))
            .map_while(|(_, type_)| type_)
    }

    /// Returns the first of the instruction's [`types`](Self::types), which is mostly its result's.
    pub fn data_type(self) -> Option<DataType> {
        self.types().next()
    }

    /// Returns the first state space among the modifiers, or `Generic` if it is left out.
    ///
    /// A copy has a second space: [`memory_accesses`](Self::memory_accesses) gives that of each address.
    pub fn state_space(self) -> Option<MemorySpace> {
        self.find_modifier(MemorySpace::from_spelling).or_else(|| {
            let is_generic = self.may_add(&|word| MemorySpace::from_spelling(word).is_some())
                || self.with_facts(|facts| {
                    let first = facts.form.operands.iter().find_map(|slot| facts.access(slot.word));
                    first.is_some_and(|entry| entry.space == MemorySpace::Generic)
                })?;
            is_generic.then_some(MemorySpace::Generic)
        })
    }

    /// Returns the number in a modifier such as `.v4`, or 1 if there is none.
    pub fn vector_length(self) -> u32 {
        let vector = self.modifiers().find(|word| Class::of(word) == Some(Class::Vector));
        vector.and_then(|word| nth_number(word, 0)?.try_into().ok()).unwrap_or(1)
    }

    /// Returns how the result is rounded, or `None` if it is exact or an approximation.
    pub fn rounding(self) -> Option<Rounding> {
        let implied = || {
            self.implied(|implied| match implied {
                Implied::Rounding(rounding) => Some(rounding),
                _ => None,
            })
        };
        let is_float_sum = || {
            self.data_type().is_some_and(|type_| type_.kind() == TypeKind::Float)
                && self.atomic_operation() == Some(AtomicOperation::Add)
        };
        self.find_modifier(Rounding::from_spelling).or_else(implied).or_else(|| {
            (self.may_add(&|word| word == ".rn") || is_float_sum()).then_some(Rounding::NearestEven)
        })
    }

    /// Returns whether the result only approximates the function, as with `.approx` or `.full`.
    pub fn is_approximate(self) -> bool {
        self.has_modifier(".approx") || self.implies(Implied::Approximate)
    }

    /// Returns whether subnormal inputs and results are known to become zero, as with `.ftz`.
    pub fn flushes_subnormals(self) -> bool {
        self.has_modifier(".ftz") || self.implies(Implied::Flush)
    }

    /// Returns the range to which the result is clamped, if any. A `cvt` from a float to an integer always clamps.
    pub fn saturation(self) -> Option<Saturation> {
        let implied = || self.implies(Implied::Saturate).then_some(Saturation::Range);
        self.find_modifier(Saturation::from_spelling).or_else(implied)
    }

    /// Returns the relation that the instruction tests, if it compares.
    pub fn comparison(self) -> Option<Comparison> {
        let compares = || self.head().iter().any(|slot| slot.accepts(".eq"));
        self.find_modifier(|word| {
            Comparison::from_spelling(word).filter(|found| !found.is_ambiguous() || compares())
        })
    }

    /// Returns the memory ordering of an access, a fence or a barrier.
    ///
    /// A plain load or store is `Weak`. Where the accesses of one instruction differ, as those of
    /// a copy and its barrier do, [`memory_accesses`](Self::memory_accesses) gives that of each.
    pub fn ordering(self) -> Option<MemoryOrdering> {
        self.stated_ordering().or_else(|| {
            let (direction, space) = self.first_access()?;
            (direction != Direction::Modify && space.is_ordered()).then_some(MemoryOrdering::Weak)
        })
    }

    /// Returns the ordering that a modifier or an `implies` entry gives.
    pub(super) fn stated_ordering(self) -> Option<MemoryOrdering> {
        self.find_modifier(MemoryOrdering::from_spelling).or_else(|| {
            self.implied(|implied| match implied {
                Implied::Ordering(ordering) => Some(ordering),
                _ => None,
            })
        })
    }

    /// Returns the threads with which the instruction can synchronise. A weak access has none.
    pub fn scope(self) -> Option<MemoryScope> {
        let implied = || {
            self.implied(|implied| match implied {
                Implied::Scope(scope) => Some(scope),
                _ => None,
            })
        };
        let volatile = || self.has_modifier(".volatile").then_some(MemoryScope::System);
        self.find_modifier(MemoryScope::from_spelling).or_else(implied).or_else(volatile)
    }

    /// Returns the cache operator, which is `.ca` for a load and `.wb` for a store that leave it out.
    pub fn cache_operator(self) -> Option<CacheOperator> {
        self.find_modifier(CacheOperator::from_spelling).or_else(|| {
            let mut defaults = [CacheOperator::All, CacheOperator::WriteBack].into_iter();
            defaults.find(|default| self.may_add(&|word| word == default.as_str()))
        })
    }

    /// Returns how an atomic instruction or a reduction changes the value in memory.
    pub fn atomic_operation(self) -> Option<AtomicOperation> {
        // The same modifiers name other operations in `setp`, `redux` or `mma`.
        let operation = self.find_modifier(AtomicOperation::from_spelling)?;
        let (direction, _) = self.first_access()?;
        (direction == Direction::Modify).then_some(operation)
    }

    /// Returns whether the instruction starts work that goes on after the next one has begun.
    pub fn is_asynchronous(self) -> bool {
        // `fence.proxy.async` and `cp.async.wait_all` only mention such work.
        let has_address = || {
            self.with_facts(|facts| {
                facts.form.operands.iter().any(|slot| facts.access(slot.word).is_some())
            }) == Some(true)
        };
        self.implies(Implied::Asynchronous) || (self.has_modifier(".async") && has_address())
    }

    /// Returns the direction and space of the first access that an entry describes.
    fn first_access(self) -> Option<(Direction, MemorySpace)> {
        self.with_facts(|facts| {
            self.slot_values(facts.form).find_map(|(index, _)| {
                let entry = facts.access(facts.form.operands[index].word)?;
                (entry.direction != Direction::Untouched).then_some((entry.direction, entry.space))
            })
        })?
    }

    pub(super) fn implies(self, wanted: Implied) -> bool {
        self.implied(|implied| (implied == wanted).then_some(())).is_some()
    }

    fn implied<T>(self, pick: impl Fn(Implied) -> Option<T>) -> Option<T> {
        self.with_facts(|facts| {
            facts.stated(|meaning| match meaning {
                Meaning::Implies(implied) => pick(*implied),
                _ => None,
            })
        })?
    }

    fn head(self) -> &'static [ModifierSlot] {
        self.node.form().map_or(&[], |form| form.head())
    }

    /// Returns whether the form has an optional modifier that passes `test`.
    fn may_add(self, test: &dyn Fn(&str) -> bool) -> bool {
        let mut optional = self.head().iter().filter(|slot| slot.empty_code().is_some());
        optional.any(|slot| slot.choices().any(|(_, spelling)| test(spelling)))
    }
}
