//! The tables that the block reader made, printed as statics.
//!
//! A type `T` is called `__T` in `macro_support::prelude`.

use ptx_grammar::block::Reading;
use ptx_grammar::block::family::{Choice, Family, NamedFunction};
use ptx_grammar::kinds::Kinds;
use ptx_grammar::page::{FamilyPage, FormPage};
use ptx_grammar::rule::*;
use ptx_grammar::table::{Form, ModifierSlot, OperandKind, OperandSlot};
use ptx_grammar::vocabulary::arithmetic::Rounding;
use ptx_grammar::vocabulary::behavior::{Convergence, Direction, Flow, Role};
use ptx_grammar::vocabulary::class::Class;
use ptx_grammar::vocabulary::data_type::DataType;
use ptx_grammar::vocabulary::memory::{MemoryOrdering, MemoryScope, MemorySpace};
use ptx_grammar::vocabulary::primitive::Primitive;
use ptx_grammar::vocabulary::target::{Architecture, ArchitectureKind, Gate, Version};
use ptx_grammar::vocabulary::types::{ScalarType, StateSpace};

use super::support_alias;

pub(super) fn statics(reading: &Reading) -> String {
    let FamilyPage { name, summary, forms, pages, .. } = reading.tables;
    let text = reading.family.text;
    let mut mnemonics =
        Vec::from_iter(reading.family.forms.iter().flat_map(|form| &form.head[0].spellings));
    mnemonics.sort_unstable();
    mnemonics.dedup();
    let mut out = Printer { text: String::new(), family: &reading.family };
    out.array("__RULES", "__Rule", forms[0].rules);
    out.array("__FORMS", "__Form", forms);
    out.array("__FORM_PAGES", "__FormPage", pages);
    out.text
        + &format!(
            "const __MODULE: &str = ::core::module_path!();
        const __MNEMONICS: &[&str] = &{mnemonics:?};
        static __PAGE: __FamilyPage = __FamilyPage {{
            name: {name:?}, module: __MODULE, summary: {summary:?}, text: {text:?},
            forms: &__FORMS, pages: &__FORM_PAGES,
        }};"
        )
}

struct Printer<'a> {
    text: String,
    family: &'a Family,
}

impl Printer<'_> {
    fn array(&mut self, name: &str, type_: &str, items: &[impl Print]) {
        self.text += &format!("static {name}: [{type_}; {}] = ", items.len());
        items.print(self);
        self.text.push(';');
    }

    /// Prints `open`, each of `values` with a comma after it, and `close`.
    fn list(&mut self, open: &str, values: &[&dyn Print], close: &str) {
        self.text += open;
        for &value in values {
            value.print(self);
            self.text.push(',');
        }
        self.text += close;
    }
}

/// A value that can be written as a Rust expression.
trait Print {
    fn print(&self, out: &mut Printer<'_>);
}

/// Implements `Print` by an expression for the text.
macro_rules! as_text {
    ($($($type_:ty),+ => |$value:pat_param, $out:pat_param| $text:expr;)+) => {$($(
        impl Print for $type_ {
            fn print(&self, out: &mut Printer<'_>) {
                let ($value, $out) = (self, &*out);
                out.text += &$text;
            }
        }
    )+)+};
}

/// Implements `Print` for enums without fields, by their `Debug`.
macro_rules! plain_enums {
    ($($type_:ident)+) => {
        as_text! { $($type_ => |value, _| format!("__{}::{value:?}", stringify!($type_));)+ }
    };
}

/// Implements `Print` for enums, given each variant with names for its fields.
macro_rules! enums {
    ($($type_:ident: $($variant:ident $(($($item:ident)+))? $({ $($field:ident)+ })?)+;)+) => {$(
        impl Print for $type_ {
            fn print(&self, out: &mut Printer<'_>) {
                match self {$(
                    Self::$variant $(($($item),+))? $({ $($field),+ })? => {
                        out.text += concat!("__", stringify!($type_), "::", stringify!($variant));
                        $(out.list("(", &[$($item),+], ")");)?
                        $(out.list("{", &[$(&(stringify!($field), $field)),+], "}");)?
                    }
                )+}
            }
        }
    )+};
}

/// Implements `Print` for structs, given their fields. The text after `+` has any that are no values.
macro_rules! structs {
    ($($type_:ident: $($field:ident)+ $(+ $rest:literal)?;)+) => {$(
        impl Print for $type_ {
            fn print(&self, out: &mut Printer<'_>) {
                let open = concat!("__", stringify!($type_), "{");
                out.list(open, &[$(&(stringify!($field), &self.$field)),+], concat!($($rest,)? "}"));
            }
        }
    )+};
}

as_text! {
    bool, u8, u32, i64, &str, [i64; 3] => |value, _| format!("{value:?}");
    Kinds => |kinds, _| format!("__Kinds({})", kinds.0);
    Version => |version, _| format!("__Version::new({}, {})", version.major, version.minor);
    Function => |function, out| {
        let is_it = |known: &NamedFunction| std::ptr::addr_eq(known, *function);
        let index = out.family.functions.iter().take_while(|known| !is_it(known)).count();
        format!("&{}_{index}", support_alias(out.family))
    };
    ModifierSlot => |slot, out| {
        let ModifierSlot { word, field, spellings, codes, is_compound, group } = slot;
        let is_its_enum = |choice: &&Choice| choice.label == *word && choice.spellings == *spellings;
        let spellings = match out.family.choices.iter().find(is_its_enum) {
            Some(choice) => format!("{}::__SPELLINGS", choice.name),
            None => format!("&{spellings:?}"),
        };
        format!(
            "__ModifierSlot {{ word: {word:?}, field: {field:?}, spellings: {spellings}, codes: b\"{}\",
                is_compound: {is_compound}, group: {group} }}",
            codes.escape_ascii()
        )
    };
    // Lists are one literal each, because every slice would be a constant to compile.
    FormPage => |page, _| {
        let FormPage { syntax, example, operands, rules, gates, variables, is_tolerated, .. } = page;
        let [refused, tolerated] = [page.refused, page.tolerated].map(<[u8]>::escape_ascii);
        format!(
            "__FormPage {{ syntax: {syntax:?}, example: {example:?}, operands: {operands:?}, rules: {rules:?},
                gates: {gates:?}, variables: {variables}, refused: b\"{refused}\", tolerated: b\"{tolerated}\",
                is_tolerated: {is_tolerated} }}"
        )
    };
}

plain_enums! {
    ArchitectureKind Class Convergence DataType Direction Flow MemoryOrdering MemoryScope MemorySpace
    OperandKind OperandShape Operator Primitive Relation Role Rounding ScalarType StateSpace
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
    DeclaredAs: Register Variable Array Function Kernel Special KernelParameter FunctionParameter
        ReturnParameter CallParameter Unified Type(a) Space(a);
    Amount: Number(a) Digits(a b) Bits(a) Value(a) Length(a) Width(a) Binary(a b c) Unknown;
    Subject: Variable(a) Nth(a b) Word(a);
    Space: Fixed(a) Of(a);
    Base: Of(a) Double(a) Fixed(a) Any Label BranchTargets;
}

structs! {
    Form: name syntax modifiers opcode_length head_length operands is_strict
        + "module: __MODULE, rules: &__RULES";
    OperandSlot: word field kind group bracket follows_pipe modifier;
    Rule: when effect;
    Expectation: length bases with without values;
}

impl Print for Gate {
    fn print(&self, out: &mut Printer<'_>) {
        out.list("__Gate::new(", &[&self.version, &self.targets], ")");
    }
}

impl Print for Architecture {
    fn print(&self, out: &mut Printer<'_>) {
        out.list("__Architecture::new(", &[&self.number, &self.kind], ")");
    }
}

/// A field with its value.
impl<T: Print> Print for (&str, &T) {
    fn print(&self, out: &mut Printer<'_>) {
        out.text.extend([self.0, ":"]);
        self.1.print(out);
    }
}

impl<T: Print> Print for Option<T> {
    fn print(&self, out: &mut Printer<'_>) {
        match self {
            Some(value) => out.list("__Some(", &[value], ")"),
            None => out.text += "__None",
        }
    }
}

impl<T: Print> Print for [T] {
    fn print(&self, out: &mut Printer<'_>) {
        out.list("[", &Vec::from_iter(self.iter().map(|item| item as &dyn Print)), "]");
    }
}

impl<T: Print + ?Sized> Print for &T {
    fn print(&self, out: &mut Printer<'_>) {
        out.text.push('&');
        (**self).print(out);
    }
}
