//! Adding parameters to kernels and functions, with their prototypes and calls.

use foldhash::HashMap;
use ptx_grammar::collect::CollectVec;

use super::editor::{Callers, Editor};
use super::error::EditError;
use super::layout::{Layout, Style, indentation};
use super::snippet::Snippet;
use super::splice::Kind;
use crate::analysis::index::entity::CallKind;
use crate::base::span::{Span, Spanned};
use crate::base::suggest::quoted;
use crate::instruction::set::InstructionSet;
use crate::lex::name::Name;
use crate::lex::token::tokens_in;
use crate::operand::types::GeneralOperand;
use crate::symbols::resolved::ids::StatementId;
use crate::tree::function::{Function, Parameter, Signature};
use crate::tree::module::Module;
use crate::tree::statement::{InstructionStatement, Statement};
use crate::tree::storage::Storage;
use crate::vocabulary::types::StateSpace;

fn callers_by_name<I: InstructionSet>(
    module: &Module<I>,
) -> Result<HashMap<Name, Callers>, EditError> {
    let index = module.index()?;
    let mut all = index
        .iter()
        .map(|(_, entity)| Callers {
            calls: Vec::new(),
            escape: entity.first_address.map(|span| (span, "has its address taken")),
        })
        .collect_vec();
    for (_, entity) in index.iter() {
        for call in entity.calls.iter().filter(|call| call.kind == CallKind::Direct) {
            all[call.target as usize].calls.push(call.statement);
        }
        if let (Some(aliasee), Some(alias)) = (entity.aliasee, entity.signature()) {
            all[aliasee as usize].escape.get_or_insert((alias.name_span, "has an alias"));
        }
    }
    let names = index.iter().map(|(_, entity)| Some(entity.signature()?.name.clone()));
    Ok(names.zip(all).filter_map(|(name, callers)| Some((name?, callers))).collect())
}

impl<'a, I: InstructionSet> Editor<'a, I> {
    /// Adds a last parameter to `kernel` and to its prototypes. The others keep their order.
    ///
    /// For a `.func`, use [`add_function_parameter`](Self::add_function_parameter).
    pub fn add_parameter(
        &mut self,
        kernel: &Function<I>,
        parameter: Parameter,
    ) -> Result<(), EditError> {
        let kernel = self.function(kernel)?;
        if !kernel.is_kernel() {
            let reason = "only a kernel can be given a parameter, since calls would not pass it; use `add_function_parameter`";
            return Err(self.unsuitable(kernel.span(), reason));
        }
        if parameter.space != StateSpace::Param || parameter.name.is_none() {
            let reason = "a kernel's parameter is in `.param`, and has a name";
            return Err(self.unsuitable(kernel.span(), reason));
        }
        if self.document.module.header.has_parameter_lists() {
            parameter.to_string().parse::<Parameter>()?;
            self.signatures.entry(kernel.name()).or_default().parameters.push(parameter);
            return Ok(());
        }
        let declaration = format_args!("{parameter};");
        let is_parameter = |statement: &&Statement<I>| matches!(statement, Statement::Variable(variable) if variable.space == StateSpace::Param);
        match kernel.body.statements.iter().rfind(is_parameter) {
            Some(last) => self.insert_after(last, declaration),
            None => self.insert_at_start(kernel, declaration),
        }
    }

    /// Adds a last parameter to a `.func` and to its prototypes, and an argument to each call of it.
    ///
    /// `argument` gets the calling function and the call, and returns what to pass: a register, a
    /// constant or a `.param` variable. Calls in new code must pass it themselves.
    ///
    /// # Errors
    ///
    /// The function's address must not be taken and it must have no alias, since a call through
    /// either would not pass the argument. Its last parameter must not be an array without a size.
    pub fn add_function_parameter(
        &mut self,
        function: &Function<I>,
        parameter: Parameter,
        mut argument: impl FnMut(&'a Function<I>, &'a InstructionStatement<I>) -> GeneralOperand,
    ) -> Result<(), EditError> {
        let function = self.function(function)?;
        let last = function.signature.parameters.last();
        let fault = if function.is_kernel() {
            Some("a kernel has no calls; use `add_parameter`")
        } else if parameter.name.is_none() {
            Some("the parameter of a function with a body has a name")
        } else {
            let is_variadic = last.is_some_and(|last| Storage::of_parameter(last).is_unsized());
            is_variadic.then_some("an array without a size must stay the last parameter")
        };
        if let Some(reason) = fault {
            return Err(self.unsuitable(function.span(), reason));
        }
        parameter.to_string().parse::<Parameter>()?;
        let mut passed = Vec::new();
        for id in self.calls_of(function)? {
            let body = self.body_of(&id)?;
            let call = self.resolved(body)?.instruction(&self.document.module, id);
            let text =
                argument(self.functions[body], call.ok_or(EditError::ForeignNode)?).to_string();
            text.parse::<GeneralOperand>()?;
            passed.push((id, text));
        }
        passed.into_iter().for_each(|(id, text)| self.arguments.entry(id).or_default().push(text));
        self.signatures.entry(function.name()).or_default().parameters.push(parameter);
        Ok(())
    }

    /// Returns all calls of `function`.
    ///
    /// # Errors
    ///
    /// It may be called through its address or through an alias. The error has the line that makes either.
    pub fn calls_of(&self, function: &Function<I>) -> Result<Vec<StatementId>, EditError> {
        let name = self.function(function)?.name();
        let all = self.callers.get_or_init(|| callers_by_name(&self.document.module));
        let Some(callers) = all.as_ref().map_err(Clone::clone)?.get(name) else {
            return Ok(Vec::new());
        };
        let Some((span, escape)) = callers.escape else { return Ok(callers.calls.clone()) };
        let reason = format!(
            "{} {escape} here, so not all of its calls can be changed",
            quoted(name.as_str())
        );
        Err(self.unsuitable(span, &reason))
    }
}

/// Appends `added` to the arguments of the direct call at `call`.
pub(super) fn append_arguments(layout: &mut Layout<'_>, call: Span, added: &[String]) {
    let (tokens, added) = (tokens_in(layout.source, call).collect_vec(), added.join(", "));
    let (last, text) = match tokens[..] {
        [.., (b"(", open), (b")", _), _] => (open, added),
        [.., (_, argument), (b")", _), _] => (argument, format!(", {added}")),
        [.., (_, callee), _] => (callee, format!(", ({added})")),
        _ => return,
    };
    layout.splices.insert(last.end(), Kind::After, text);
}

/// Appends `added` to the list of `signature`, in the manner of the parameters that it has.
pub(super) fn append(
    layout: &mut Layout<'_>,
    signature: &Signature,
    added: &[Parameter],
    line_end: &'static str,
) {
    if added.is_empty() {
        return;
    }
    let added = added.iter().map(Parameter::to_string).collect_vec();
    let list = signature.parameters_span;
    let Some(last) = signature.parameters.last().map(|last| last.span) else {
        return match list.is_empty() {
            true => {
                layout.splices.insert(list.end(), Kind::After, format!("({})", added.join(", ")))
            }
            false => layout.splices.insert(list.end() - 1, Kind::After, added.join(", ")),
        };
    };
    match indentation(layout.source, last.start()) {
        Some(indent) => {
            layout.splices.insert(last.end(), Kind::After, ",".to_owned());
            let lines = Snippet::trusted(added.join(",\n"));
            layout.insert_after(last.end(), Kind::After, Style { indent, line_end }, &lines);
        }
        None => layout.splices.insert(last.end(), Kind::After, format!(", {}", added.join(", "))),
    }
}
