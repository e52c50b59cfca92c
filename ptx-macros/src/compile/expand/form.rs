//! The struct for a form.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::{ident, text_and_serde_impls, type_attributes};
use crate::compile::family::{Family, Form, Modifier, Operand};
use crate::compile::notation::OperandKind;

struct Field {
    name: Ident,
    doc: String,
    /// The type, without the `Option` of an optional field.
    type_: TokenStream,
    kind: FieldKind,
    /// Fills the field from `slots`.
    from_slots: TokenStream,
}

#[derive(Clone, Copy)]
enum FieldKind {
    Flag,
    Choice { is_optional: bool },
    Operand { is_optional: bool },
}

fn modifier_field(family: &Family, slot: &Modifier, index: usize) -> Field {
    let (name, is_optional) = (ident(&slot.field), slot.group > 0);
    let Some(choice) = family.choice_of(slot) else {
        return Field {
            name,
            doc: format!("Whether `{}` is present.", slot.spellings.concat()),
            type_: quote!(bool),
            kind: FieldKind::Flag,
            from_slots: quote!(slots.flag(#index)),
        };
    };
    let subset = if slot.spellings.len() < choice.spellings.len() {
        format!(", which in this form is one of `{}`", slot.spellings.join("`, `"))
    } else {
        String::new()
    };
    let (type_, take) =
        (ident(&choice.name), ident(if is_optional { "optional_choice" } else { "choice" }));
    Field {
        name,
        doc: format!("`{}`{subset}", slot.label),
        type_: quote!(#type_),
        kind: FieldKind::Choice { is_optional },
        from_slots: quote!(slots.#take(#index)),
    }
}

/// The variant of `OperandRef` that an operand is seen as.
fn variant(operand: &Operand) -> &'static str {
    match operand.kind {
        OperandKind::Address => "Address",
        OperandKind::List => "List",
        _ => "General",
    }
}

fn operand_field(operand: &Operand, index: usize, support: &TokenStream) -> Field {
    let (word, is_optional) = (&operand.word, operand.group > 0);
    let (doc, type_) = match operand.kind {
        OperandKind::Address => (format!("`[{word}]`"), quote!(#support::AddressOperand)),
        OperandKind::List => {
            (format!("`({word})`"), quote!(::std::vec::Vec<#support::GeneralOperand>))
        }
        _ => (format!("`{word}`"), quote!(#support::GeneralOperand)),
    };
    let take = format_ident!(
        "{}{}",
        if is_optional { "optional_" } else { "" },
        variant(operand).to_lowercase()
    );
    Field {
        name: ident(&operand.field),
        doc,
        type_,
        kind: FieldKind::Operand { is_optional },
        from_slots: quote!(slots.#take(#index)),
    }
}

/// The fields in the order of the syntax line.
fn fields(family: &Family, form: &Form, support: &TokenStream) -> Vec<Field> {
    let mut modifiers = form
        .modifiers()
        .enumerate()
        .map(|(index, slot)| slot.has_field().then(|| modifier_field(family, slot, index)));
    let mut fields: Vec<Field> = modifiers.by_ref().take(form.head.len()).flatten().collect();
    for (index, operand) in form.operands.iter().enumerate() {
        fields.extend(operand.has_field().then(|| operand_field(operand, index, support)));
        fields.extend(operand.modifier.as_ref().and_then(|_| modifiers.next()?));
    }
    fields
}

pub(super) fn declaration(family: &Family, form: &Form, support: &TokenStream) -> TokenStream {
    let (name, attributes) = (ident(&form.name), type_attributes());
    let doc = form.lines.iter().map(|line| format!("`{line}`")).collect::<Vec<_>>().join("\n\n");
    let fields = fields(family, form, support).into_iter().map(
        |Field { name, doc, type_, kind, .. }| match kind {
            FieldKind::Choice { is_optional: true } | FieldKind::Operand { is_optional: true } => {
                quote!(#[doc = #doc] pub #name: ::core::option::Option<#type_>)
            }
            _ => quote!(#[doc = #doc] pub #name: #type_),
        },
    );
    quote! {
        #[doc = #doc]
        #attributes
        #[derive(::core::clone::Clone)]
        pub struct #name {
            #(#fields,)*
            /// Where the instruction was parsed from.
            pub span: #support::Span,
        }
    }
}

/// `new`, and a setter for each optional field.
fn constructors(fields: &[Field]) -> TokenStream {
    let (mut parameters, mut values, mut setters) = (Vec::new(), Vec::new(), Vec::new());
    for Field { name, type_, kind, doc, .. } in fields {
        let (parameter, value) = match kind {
            FieldKind::Operand { .. } => (
                quote!(#name: impl ::core::convert::Into<#type_>),
                quote!(::core::convert::Into::into(#name)),
            ),
            _ => (quote!(#name: #type_), quote!(#name)),
        };
        let (absent, present) = match kind {
            FieldKind::Choice { is_optional: false }
            | FieldKind::Operand { is_optional: false } => {
                parameters.push(parameter);
                values.push(quote!(#name: #value));
                continue;
            }
            FieldKind::Flag => (quote!(false), value),
            _ => {
                (quote!(::core::option::Option::None), quote!(::core::option::Option::Some(#value)))
            }
        };
        let setter = format_ident!("with_{}", name.to_string().trim_matches('_'));
        values.push(quote!(#name: #absent));
        setters.push(quote! {
            #[doc = #doc]
            #[inline]
            #[must_use]
            pub fn #setter(mut self, #parameter) -> Self {
                self.#name = #present;
                self
            }
        });
    }
    quote! {
        /// The instruction with its required parts, and no optional ones.
        #[inline]
        pub fn new(#(#parameters),*) -> Self {
            Self { #(#values,)* span: __ptx::Span::new(0, 0) }
        }
        #(#setters)*
    }
}

fn code(slot: &Modifier) -> TokenStream {
    if !slot.has_field() {
        return quote!(1);
    }
    let field = ident(&slot.field);
    match (slot.is_choice(), slot.group > 0) {
        (true, true) => {
            quote!(match self.#field { ::core::option::Option::Some(value) => value as u8 + 1, _ => 0 })
        }
        (true, false) => quote!(self.#field as u8 + 1),
        (false, _) => quote!(self.#field as u8),
    }
}

/// The arms that lead from a slot's index to its field.
fn operand_arms(form: &Form, view: &TokenStream, borrow: &TokenStream) -> TokenStream {
    let arms = form.operands.iter().enumerate().filter(|(_, operand)| operand.has_field()).map(|(index, operand)| {
        let (field, variant) = (ident(&operand.field), ident(variant(operand)));
        let value = if operand.group > 0 { quote!(match #borrow self.#field { ::core::option::Option::Some(value) => value, _ => return ::core::option::Option::None }) } else { quote!(#borrow self.#field) };
        quote!(#index => ::core::option::Option::Some(__ptx::#view::#variant(#value)),)
    });
    quote!(match slot { #(#arms)* _ => ::core::option::Option::None })
}

pub(super) fn impls(family: &Family, form: &Form, index: usize) -> TokenStream {
    let (name, family_name) = (ident(&form.name), ident(&family.name));
    let fields = fields(family, form, &quote!(__ptx));
    let constructors = constructors(&fields);
    let built = fields.iter().map(|Field { name, from_slots, .. }| quote!(#name: #from_slots));
    let codes = form.modifiers().map(code);
    let (operand, operand_mut) = (
        operand_arms(form, &quote!(OperandRef), &quote!(&)),
        operand_arms(form, &quote!(OperandMut), &quote!(&mut)),
    );
    let text_and_serde = text_and_serde_impls(&name);
    quote! {
        impl #name { #constructors }
        impl __ptx::Node for #name {
            fn form(&self) -> ::core::option::Option<&'static __ptx::Form> { ::core::option::Option::Some(&__FORMS[#index]) }
            fn codes(&self) -> __ptx::Codes { __ptx::Codes::new(&[#(#codes),*]) }
            fn operand(&self, slot: usize) -> ::core::option::Option<__ptx::OperandRef<'_>> { #operand }
            fn operand_mut(&mut self, slot: usize) -> ::core::option::Option<__ptx::OperandMut<'_>> { #operand_mut }
            fn node_span(&self) -> __ptx::Span { self.span }
            fn span_mut(&mut self) -> &mut __ptx::Span { &mut self.span }
        }
        impl __ptx::InstructionSet for #name {
            const TABLE: __ptx::SetTable = __ptx::SetTable::Forms { mnemonics: __MNEMONICS, forms: ::core::slice::from_ref(&__FORMS[#index]) };
            #[inline]
            fn build(_: &[u16], slots: &mut __ptx::Slots<'_>) -> Self { Self { #(#built,)* span: slots.span } }
            #[inline]
            fn node(&self) -> &dyn __ptx::Node { self }
            #[inline]
            fn node_mut(&mut self) -> &mut dyn __ptx::Node { self }
        }
        impl __ptx::Member for #name {
            type Family = #family_name;
            #[inline]
            fn into_family(self) -> #family_name { ::core::convert::From::from(self) }
        }
        impl ::core::convert::From<#name> for #family_name {
            #[inline]
            fn from(form: #name) -> Self { Self::#name(::std::boxed::Box::new(form)) }
        }
        impl ::core::fmt::Debug for #name {
            #[inline]
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result { __ptx::debug_node(self, formatter) }
        }
        impl ::core::cmp::PartialEq for #name {
            #[inline]
            fn eq(&self, other: &Self) -> bool { __ptx::equal_nodes(self, other) }
        }
        impl ::core::cmp::Eq for #name {}
        impl ::core::hash::Hash for #name {
            fn hash<__H: ::core::hash::Hasher>(&self, state: &mut __H) { __ptx::hash_node(self, state) }
        }
        #text_and_serde
    }
}
