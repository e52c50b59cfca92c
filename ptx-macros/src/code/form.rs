//! The struct for a form.

use ptx_grammar::block::family::{Family, Form, Modifier, Operand};
use ptx_grammar::table::OperandKind;

use super::{doc, each, support_alias};

struct Field<'a> {
    name: &'a str,
    doc: String,
    /// The type, without the `Option` of an optional field.
    type_: String,
    is_operand: bool,
    /// The value of an optional field that is left out: `None`, or `false` for a flag.
    absent: Option<&'static str>,
    /// Fills the field from `slots`.
    from_slots: String,
}

const NONE: &str = "__None";

fn modifier_field<'a>(family: &Family, slot: &'a Modifier, index: usize) -> Field<'a> {
    let (name, is_operand, absent) = (&*slot.field, false, (slot.group > 0).then_some(NONE));
    let Some(choice) = family.choice_of(slot) else {
        let doc = doc("", &format!("Whether `{}` is present.", slot.spellings.concat()));
        let (type_, from_slots) = ("bool".to_owned(), format!("__Slots::flag(slots, {index})"));
        return Field { name, doc, type_, is_operand, absent: Some("false"), from_slots };
    };
    let mut text = format!("`{}`", slot.label);
    if slot.spellings.len() < choice.spellings.len() {
        text += &format!(", which in this form is one of `{}`", slot.spellings.join("`, `"));
    }
    let type_ = choice.name.clone();
    let from_slots = match absent {
        Some(_) => format!("__Slots::optional_choice(slots, {index}, {type_}::ALL)"),
        None => format!("{type_}::ALL[__Slots::choice(slots, {index})]"),
    };
    Field { name, doc: doc("", &text), type_, is_operand, absent, from_slots }
}

/// The variant of `OperandRef` that an operand is seen as.
fn variant(operand: &Operand) -> &'static str {
    match operand.kind {
        OperandKind::Address => "Address",
        OperandKind::List => "List",
        _ => "General",
    }
}

fn operand_field<'a>(operand: &'a Operand, index: usize, support: &str) -> Field<'a> {
    let (word, absent) = (&operand.word, (operand.group > 0).then_some(NONE));
    let (text, type_) = match operand.kind {
        OperandKind::Address => (format!("`[{word}]`"), format!("{support}::AddressOperand")),
        OperandKind::List => {
            (format!("`({word})`"), format!("::std::vec::Vec<{support}::GeneralOperand>"))
        }
        _ => (format!("`{word}`"), format!("{support}::GeneralOperand")),
    };
    let prefix = if absent.is_some() { "optional_" } else { "" };
    let from_slots =
        format!("__Slots::{prefix}{}(slots, {index})", variant(operand).to_lowercase());
    Field { name: &operand.field, doc: doc("", &text), type_, is_operand: true, absent, from_slots }
}

/// The fields in the order of the syntax line.
fn fields<'a>(family: &Family, form: &'a Form, support: &str) -> Vec<Field<'a>> {
    let slots = form.modifiers().enumerate();
    let mut modifiers =
        slots.map(|(index, slot)| slot.has_field().then(|| modifier_field(family, slot, index)));
    let mut fields: Vec<_> = modifiers.by_ref().take(form.head.len()).flatten().collect();
    for (index, operand) in form.operands.iter().enumerate() {
        fields.extend(operand.has_field().then(|| operand_field(operand, index, support)));
        fields.extend(operand.modifier.as_ref().and_then(|_| modifiers.next()?));
    }
    fields
}

/// `new`, and a setter for each optional field.
fn constructors(fields: &[Field<'_>]) -> String {
    let (mut parameters, mut values, mut setters) = (String::new(), String::new(), String::new());
    for Field { name, type_, is_operand, absent, doc, .. } in fields {
        let (parameter, value) = match is_operand {
            true => (format!("{name}: impl __Into<{type_}>,"), format!("__Into::into({name})")),
            false => (format!("{name}: {type_},"), (*name).to_owned()),
        };
        values += &format!("{name}: {},", absent.unwrap_or(&value));
        if absent.is_none() {
            parameters += &parameter;
            continue;
        }
        let present = if *absent == Some(NONE) { format!("__Some({value})") } else { value };
        setters += &format!(
            "{doc} #[inline] #[must_use]
            pub fn with_{}(mut self, {parameter}) -> Self {{ self.{name} = {present}; self }}",
            name.trim_matches('_')
        );
    }
    format!(
        "/// The instruction with its required parts, and no optional ones.
        #[inline]
        pub fn new({parameters}) -> Self {{ Self {{ {values} span: __Span::new(0, 0) }} }}
        {setters}"
    )
}

/// Returns an expression for the index of the slot's spelling, which is 255 if the slot is empty.
fn spelling_index(slot: &Modifier) -> String {
    let field = &slot.field;
    match (slot.is_choice(), slot.group > 0) {
        (true, true) => format!("match self.{field} {{ __Some(value) => value as u8, _ => 255 }},"),
        (true, false) => format!("self.{field} as u8,"),
        (false, true) => format!("if self.{field} {{ 0 }} else {{ 255 }},"),
        (false, false) => "0,".to_owned(),
    }
}

/// Returns an expression for the field of the operand in `slot`, borrowed as the enum `view`.
fn operand_by_slot(form: &Form, view: &str, borrow: &str) -> String {
    let arms = each(&form.operands, |index, operand| {
        let mut field = format!("{borrow} self.{}", operand.field);
        if operand.group > 0 {
            field = format!("match {field} {{ __Some(value) => value, _ => return __None }}");
        }
        // Wrapping the usual variant once, outside the match, halves the time to compile it.
        match variant(operand) {
            _ if !operand.has_field() => String::new(),
            "General" => format!("{index} => {field},"),
            variant => format!("{index} => return __Some({view}::{variant}({field})),"),
        }
    });
    if arms.is_empty() {
        return NONE.to_owned();
    }
    format!("__Some({view}::General(match slot {{ {arms} _ => return __None }}))")
}

pub(super) struct FormCode {
    pub declaration: String,
    pub impls: String,
    /// An expression that makes the struct from `slots`.
    pub from_slots: String,
}

/// Returns the code of the form at `index`.
pub(super) fn code(family: &Family, index: usize, rustdoc: &str) -> FormCode {
    let (form, support) = (&family.forms[index], support_alias(family));
    let (name, family_name, fields) = (&form.name, &family.name, fields(family, form, &support));
    let declared = each(&fields, |_, Field { name, doc, type_, absent, .. }| match absent {
        Some(NONE) => format!("{doc} pub {name}: ::core::option::Option<{type_}>,"),
        _ => format!("{doc} pub {name}: {type_},"),
    });
    let declaration = format!(
        "#[doc = {rustdoc:?}] #[non_exhaustive]
        pub struct {name} {{
            {declared}
            /// Where the instruction was parsed from.
            pub span: {support}::Span,
        }}"
    );
    let constructors = constructors(&fields);
    // With the operands last, nothing that can unwind comes after a value that would need dropping.
    let (mut modifiers, mut operands, mut cloned) = (String::new(), String::new(), String::new());
    for Field { name, from_slots, is_operand, .. } in &fields {
        if *is_operand {
            operands += &format!("{name}: {from_slots},");
            cloned += &format!("{name}: __Clone::clone(&self.{name}),");
        } else {
            modifiers += &format!("{name}: {from_slots},");
        }
    }
    let from_slots = format!("{name} {{ {modifiers} {operands} span: slots.span }}");
    let indices = String::from_iter(form.modifiers().map(spelling_index));
    let (operand, operand_mut) =
        (operand_by_slot(form, "__OperandRef", "&"), operand_by_slot(form, "__OperandMut", "&mut"));
    let impls = format!(
        "impl {name} {{ {constructors} }}
        impl __Node for {name} {{
            fn identify(&self) -> __Identity {{ __identity(&__FORMS, {index}, &[{indices}], self.span) }}
            fn operand(&self, slot: usize) -> __Option<__OperandRef<'_>> {{ {operand} }}
        }}
        impl __FormStruct for {name} {{
            type Family = {family_name};
            const VARIANT: (u16, fn(__Box<Self>) -> {family_name}) = ({index}, {family_name}::{name});
            #[inline]
            fn field_mut(&mut self, slot: usize) -> __Option<__OperandMut<'_>> {{ {operand_mut} }}
        }}
        impl __Clone for {name} {{
            #[inline]
            fn clone(&self) -> Self {{ Self {{ {cloned} ..*self }} }}
        }}"
    );
    FormCode { declaration, impls, from_slots }
}
