//! How each type in the tables is packed. A new variant or field needs its name in a list here.

#[cfg(feature = "read")]
use super::Packer;
use super::{Pack, Unpacker};
use crate::kinds::Kinds;
use crate::page::FormPage;
use crate::rule::*;
use crate::table::{Form, ModifierSlot, OperandKind, OperandSlot};
use crate::vocabulary::arithmetic::Rounding;
use crate::vocabulary::behavior::{Convergence, Direction, Flow, Role};
use crate::vocabulary::class::Class;
use crate::vocabulary::data_type::DataType;
use crate::vocabulary::memory::{MemoryOrdering, MemoryScope, MemorySpace};
use crate::vocabulary::primitive::Primitive;
use crate::vocabulary::target::{Architecture, ArchitectureKind, Gate, Version};
use crate::vocabulary::types::{ScalarType, StateSpace};

/// Implements `Pack`, given an expression for each direction.
macro_rules! pack {
    ($(<$item:ident>)? for $type_:ty, |$value:pat_param, $out:ident| $pack:expr, |$input:ident| $unpack:expr) => {
        impl$(<$item: Pack>)? Pack for $type_ {
            #[cfg(feature = "read")]
            fn pack(&self, $out: &mut Packer<'_>) {
                let $value = self;
                $pack
            }

            fn unpack($input: &mut Unpacker) -> Self {
                $unpack
            }
        }
    };
}

macro_rules! integers {
    ($($type_:ident)+) => {$(
        pack!(for $type_, |&value, out| out.number(value as u128), |input| input.number() as Self);
    )+};
}

/// Implements `Pack` for enums whose constant `ALL` lists the variants in order.
macro_rules! listed_enums {
    ($($type_:ident)+) => {$(
        pack!(for $type_, |&value, out| out.number(value as u128), |input| Self::ALL[usize::unpack(input)]);
    )+};
}

/// Implements `Pack` for enums, given each variant with names for its fields.
macro_rules! enums {
    ($($type_:ident: $($variant:ident $(($($item:ident)+))? $({ $($field:ident)+ })?)+;)+) => {$(
        const _: () = {
            enum Tag { $($variant),+ }
            pack!(
                for $type_,
                |value, out| match value {$(
                    Self::$variant $(($($item),+))? $({ $($field),+ })? => {
                        out.number(Tag::$variant as u128);
                        $($($item.pack(out);)+)?
                        $($($field.pack(out);)+)?
                    }
                )+},
                |input| match [$(Tag::$variant),+][usize::unpack(input)] {$(
                    Tag::$variant => {
                        $($(let $item = Pack::unpack(input);)+)?
                        Self::$variant $(($($item),+))? $({ $($field: Pack::unpack(input)),+ })?
                    }
                )+}
            );
        };
    )+};
}

/// Implements `Pack` for structs, given their fields. Each field after `+` has methods of its name.
macro_rules! structs {
    ($($type_:ident: $($field:ident)+ $(+ $shared:ident)*;)+) => {$(
        pack!(
            for $type_,
            |value, out| {
                $(value.$field.pack(out);)+
                $(out.$shared(value.$shared);)*
            },
            |input| Self { $($field: Pack::unpack(input),)+ $($shared: input.$shared(),)* }
        );
    )+};
}

integers!(u8 u32 usize i64);

listed_enums! {
    Convergence DataType Direction Flow MemoryOrdering MemoryScope MemorySpace Primitive Role
    Rounding ScalarType StateSpace
}

enums! {
    Effect: Match(a) Require(a b) Forbid(a) Since(a) Uniform(a) Role(a b) Expect(a b)
        Access { operand direction space bytes } Flow(a) Meaning(a) Check(a) Run(a);
    Meaning: Pure Impure Barrier Fence Wait(a) WaitGroups(a b) Join(a) Commit(a) Track(a) Carry(a)
        Together(a) Implies(a) Hold(a b) Partial(a) TensorMap(a) Align(a b) Order(a b c)
        Computes(a b) AsyncProxy Counted(a) RegisterFence(a) Interlocked;
    Implied: Rounding(a) Ordering(a) Scope(a) Flush Saturate Approximate Asynchronous Aligned;
    Condition: Has(a) Present(a) In(a b) Same(a b) Operand(a) Is(a b) Form(a) Guarded InKernel
        Version(a) Target(a) IndependentSamplers Compare(a b c) Not(a) All(a) Any(a);
    OperandTest: Shape(a) Declared(a);
    OperandShape: Vector Constant Float Sink Name Negated Selected Bare Element Offset;
    DeclaredAs: Register Variable Array Function Kernel Special KernelParameter FunctionParameter
        ReturnParameter CallParameter Unified Type(a) Space(a);
    Amount: Number(a) Digits(a b) Bits(a) Value(a) Length(a) Width(a) Binary(a b c) Unknown;
    Relation: Less AtMost Equal NotEqual AtLeast Greater;
    Operator: Add Subtract Multiply Divide Max;
    Subject: Variable(a) Nth(a b) Word(a);
    Class: Type Space Vector Shape Layout BitOperation Format EvictionPriority;
    Space: Fixed(a) Of(a);
    Base: Of(a) Double(a) Fixed(a) Any Label BranchTargets;
    OperandKind: General Predicate Signed Vector(a) Sum Address List Sink Number;
    ArchitectureKind: Baseline Family Specific;
}

structs! {
    Form: name syntax modifiers opcode_length head_length operands is_strict + module + rules;
    ModifierSlot: word field codes is_compound group + spellings;
    OperandSlot: word field kind group bracket follows_pipe modifier;
    Rule: when effect;
    Expectation: length bases with without values;
    Gate: version targets;
    Version: major minor;
    Architecture: number kind;
    FormPage: syntax example operands rules gates variables refused tolerated is_tolerated;
}

pack!(for bool, |&value, out| out.number(value.into()), |input| input.number() == 1);

pack!(for Kinds, |kinds, out| out.number(kinds.0), |input| Self(input.number()));

pack!(
    for [i64; 3],
    |range, out| range.iter().for_each(|number| number.pack(out)),
    |input| [Pack::unpack(input), Pack::unpack(input), Pack::unpack(input)]
);

pack!(
    for Function,
    |&function, out| {
        let others = out.functions.iter().take_while(|&&other| !std::ptr::addr_eq(other, function));
        others.count().pack(out)
    },
    |input| input.functions[usize::unpack(input)]
);

pack!(
    for &'static str,
    |text, out| {
        text.len().pack(out);
        out.text += text;
    },
    |input| {
        let length = usize::unpack(input);
        let (text, rest) = input.text.split_at(length);
        input.text = rest;
        text
    }
);

pack!(
    <T> for Option<T>,
    |value, out| {
        value.is_some().pack(out);
        if let Some(value) = value {
            value.pack(out);
        }
    },
    |input| if bool::unpack(input) { Some(T::unpack(input)) } else { None }
);

pack!(<T> for &'static T, |&value, out| T::pack(value, out), |input| Box::leak(Box::new(T::unpack(input))));

pack!(
    <T> for &'static [T],
    |&items, out| {
        items.len().pack(out);
        for item in items {
            item.pack(out);
        }
    },
    |input| {
        let length = usize::unpack(input);
        let mut items = Vec::with_capacity(length);
        for _ in 0..length {
            items.push(T::unpack(input));
        }
        items.leak()
    }
);
