//! Gathering the description of a module.

use foldhash::{HashMap, HashSet};

use super::code::CodeInfo;
use super::launch::LaunchBounds;
use super::layout::{ParameterInfo, lay_out};
use super::memory::{DeclaredMemory, Variable};
use super::{FunctionInfo, InfoError, ModuleInfo};
use crate::instruction::set::InstructionSet;
use crate::instruction::view::InstructionView;
use crate::lex::name::Name;
use crate::symbols::mentions::{Mention, Mentions, Usage};
use crate::symbols::symbol::{Declaration, SymbolId, SymbolKind};
use crate::symbols::table::SymbolTable;
use crate::symbols::walk::Node;
use crate::tree::function::Signature;
use crate::tree::header::{AddressSize, Header};
use crate::tree::module::{Item, Module};
use crate::tree::statement::Statement;
use crate::tree::storage::Storage;
use crate::tree::variable::{Declarator, Linkage, VariableDeclaration};
use crate::vocabulary::target::Architecture;
use crate::vocabulary::types::StateSpace;

pub(super) fn survey<I: InstructionSet>(
    module: &Module<I>,
    architecture: Architecture,
) -> Result<ModuleInfo, InfoError> {
    let (mut survey, mut mentions) = (Survey::default(), Mentions::new(module));
    module.walk_with_symbols(|node, symbols| {
        match node {
            Node::Item(Item::Function(function)) => survey.enter(&function.signature),
            Node::Item(Item::Alias(alias)) => _ = survey.provided.insert(alias.alias.clone()),
            Node::Statement(Statement::Alias(alias)) => {
                survey.provided.insert(alias.alias.clone());
            }
            Node::Statement(Statement::Instruction(statement)) => {
                survey.note_call(statement.instruction.view(), symbols);
            }
            _ => {}
        }
        let lists_callees = matches!(node, Node::Statement(Statement::CallTargets(_)));
        mentions.for_each(&node, symbols, &mut |mention| {
            survey.note(&mention, symbols.depth() > 0, lists_callees);
        });
    });
    mentions.finish().map_err(|_| InfoError::TooManyTargets)?;
    for (body, function) in survey.bodies.iter_mut().zip(module.resolve().unwrap_or_default()) {
        let instructions = function.instructions(module);
        let mut mnemonics = instructions.map(|(_, each)| each.instruction.view().mnemonic());
        body.code = Some(CodeInfo::new(&function, &mut mnemonics));
    }
    survey.finish(&module.header, architecture)
}

#[derive(Default)]
struct Survey<'a> {
    bodies: Vec<Body<'a>>,
    /// The definition of each variable, or failing that its `.extern` declaration.
    variables: HashMap<SymbolId, Variable<'a>>,
    /// What takes room in this module.
    definitions: Vec<Variable<'a>>,
    /// The names that are announced or called, and those of them that the module defines.
    needed: Vec<Name>,
    provided: HashSet<Name>,
}

struct Body<'a> {
    signature: &'a Signature,
    /// The `.param` variables, which in the oldest versions are a kernel's parameters.
    parameters: Vec<(&'a VariableDeclaration, &'a Declarator)>,
    variables: Vec<SymbolId>,
    callees: Vec<Name>,
    calls_indirectly: bool,
    code: Option<CodeInfo>,
}

impl<'a> Survey<'a> {
    fn enter(&mut self, signature: &'a Signature) {
        self.provided.insert(signature.name.clone());
        self.bodies.push(Body {
            signature,
            parameters: Vec::new(),
            variables: Vec::new(),
            callees: Vec::new(),
            calls_indirectly: false,
            code: None,
        });
    }

    fn note_call(&mut self, view: InstructionView<'_>, symbols: &SymbolTable<'_>) {
        let (Some(call), Some(body)) = (view.call(), self.bodies.last_mut()) else {
            return;
        };
        let is_function = |name: &&Name| {
            let symbol = symbols.resolve(name);
            symbol.is_none_or(|symbol| matches!(symbol.declaration(), Declaration::Function(_)))
        };
        match call.callee.as_name().filter(is_function) {
            Some(name) => {
                body.callees.push(name.clone());
                self.needed.push(name.clone());
            }
            None => body.calls_indirectly = true,
        }
    }

    fn note(&mut self, mention: &Mention<'_, 'a>, is_in_body: bool, lists_callees: bool) {
        let Some(symbol) = mention.symbol.filter(|symbol| !symbol.is_register()) else {
            return;
        };
        let is_declared = matches!(mention.usage, Usage::Declaration { .. });
        let body = self.bodies.last_mut().filter(|_| is_in_body);
        match (symbol.declaration(), body) {
            (Declaration::Function(signature), _) if is_declared => {
                self.needed.push(signature.name.clone());
            }
            (Declaration::Function(signature), Some(body)) if lists_callees => {
                body.callees.push(signature.name.clone());
            }
            (Declaration::Variable(variable, declarator), Some(body))
                if is_declared && variable.space == StateSpace::Param =>
            {
                body.parameters.push((variable, declarator));
            }
            (Declaration::Variable(variable, declarator), body) => {
                let id = symbol.id().group();
                if let Some(body) = body {
                    body.variables.push(id);
                }
                if is_declared && symbol.kind() == SymbolKind::Variable {
                    self.declare(id, variable, declarator, is_in_body);
                }
            }
            _ => {}
        }
    }

    fn declare(
        &mut self,
        id: SymbolId,
        declaration: &VariableDeclaration,
        declarator: &'a Declarator,
        is_in_body: bool,
    ) {
        let variable = Variable::new(declaration, declarator);
        if declaration.linkage != Some(Linkage::Extern) {
            self.variables.insert(id, variable);
            self.definitions.push(variable);
            if !is_in_body {
                self.provided.insert(declarator.name.clone());
            }
            return;
        }
        self.variables.entry(id).or_insert(variable);
        // The launch provides an `.extern .shared` array that has no size.
        if declaration.space == StateSpace::Shared && variable.bytes.is_none() {
            self.definitions.push(variable);
        } else {
            self.needed.push(declarator.name.clone());
        }
    }

    fn finish(self, header: &Header, architecture: Architecture) -> Result<ModuleInfo, InfoError> {
        let mut memory = DeclaredMemory::default();
        self.definitions.iter().try_for_each(|&variable| memory.add(variable))?;
        let (mut kernels, mut functions) = (Vec::new(), Vec::new());
        for body in self.bodies {
            let list = if body.signature.is_kernel() { &mut kernels } else { &mut functions };
            list.push(body.describe(&self.variables, header, architecture)?);
        }
        let mut external_symbols = distinct(self.needed);
        external_symbols.retain(|name| !self.provided.contains(name));
        let target = header.targets.iter().flat_map(|target| &target.entries);
        Ok(ModuleInfo {
            version: header.version,
            target: target.copied().collect(),
            address_size: header.address_size.unwrap_or(AddressSize::Bits32).bits(),
            architecture,
            cuda: header.version.first_cuda(),
            gpus: header.architecture().into_iter().flat_map(Architecture::gpus).collect(),
            kernels,
            functions,
            memory,
            external_symbols,
        })
    }
}

impl Body<'_> {
    fn describe(
        self,
        variables: &HashMap<SymbolId, Variable<'_>>,
        header: &Header,
        architecture: Architecture,
    ) -> Result<FunctionInfo, InfoError> {
        let signature = self.signature;
        let listed = signature.parameters.iter().map(|parameter| {
            let (name, storage) = (parameter.name.as_ref(), Storage::of_parameter(parameter));
            ParameterInfo::new(name, storage, parameter.pointee, parameter.span)
        });
        let has_list = header.has_parameter_lists() || !signature.is_kernel();
        let in_body = self.parameters.iter().filter(|_| !has_list).map(|(variable, declarator)| {
            let storage = Storage::of_variable(variable, declarator);
            ParameterInfo::new(Some(&declarator.name), storage, None, declarator.span)
        });
        let mut parameters = listed.chain(in_body).collect::<Result<Vec<_>, _>>()?;
        let parameter_bytes = match signature.is_kernel() {
            true => lay_out(&mut parameters, architecture)?,
            false => 0,
        };
        let mut memory = DeclaredMemory::default();
        let named = distinct(self.variables).into_iter().filter_map(|id| variables.get(&id));
        named.copied().try_for_each(|variable| memory.add(variable))?;
        Ok(FunctionInfo {
            name: signature.name.clone(),
            parameters,
            parameter_bytes,
            launch: LaunchBounds::of(signature),
            memory,
            callees: distinct(self.callees),
            calls_indirectly: self.calls_indirectly,
            code: self.code,
        })
    }
}

/// Keeps the first of equal values.
fn distinct<T: Clone + Eq + std::hash::Hash>(mut values: Vec<T>) -> Vec<T> {
    let mut seen = HashSet::default();
    values.retain(|value| seen.insert(value.clone()));
    values
}
