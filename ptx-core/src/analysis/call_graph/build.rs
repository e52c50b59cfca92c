//! The one pass over a module that finds its calls.

use foldhash::{HashMap, HashSet};

use super::{CallGraph, CallKind, CallRow, Function};
use crate::instruction::set::InstructionSet;
use crate::instruction::view::InstructionView;
use crate::instruction::view::control::Call;
use crate::lex::name::Name;
use crate::symbols::mentions::{Mention, Mentions, Usage};
use crate::symbols::resolved::ids::StatementId;
use crate::symbols::resolved::resolver::ResolveError;
use crate::symbols::symbol::{Declaration, Symbol, SymbolId, SymbolKind};
use crate::symbols::table::SymbolTable;
use crate::symbols::walk::Node;
use crate::tree::function::{Alias, Signature};
use crate::tree::module::{Item, Module};
use crate::tree::statement::Statement;
use crate::tree::storage::Storage;

pub(super) fn build<I: InstructionSet>(module: &Module<I>) -> Result<CallGraph, ResolveError> {
    let (mut builder, mut mentions) = (Builder::new(), Mentions::without_debug_data());
    let (mut items, mut statements) = (0, 0);
    module.walk_with_symbols(|node, symbols| {
        (items, statements) = match node {
            Node::Item(_) => (items + 1, 0),
            Node::Statement(_) => (items, statements + 1),
        };
        match node {
            Node::Statement(Statement::Instruction(statement)) => {
                let id =
                    StatementId { item: items - 1, index: statements - 1, span: statement.span };
                builder.add_instruction(id, statement.instruction.view(), symbols);
            }
            Node::Item(Item::Alias(alias)) => builder.add_alias(alias),
            Node::Statement(Statement::Alias(alias)) => builder.add_alias(alias),
            _ => mentions.for_each(&node, symbols, &mut |mention| builder.add_mention(&mention)),
        }
        if let Node::Item(Item::Function(function)) = node {
            builder.caller = builder.function(function.name().as_str());
            builder.graph.functions[builder.caller as usize].is_defined = true;
        }
    });
    mentions.finish().map_err(|_| ResolveError::TooManyTargets)?;
    Ok(builder.finish())
}

/// The numbers of a function's results and parameters.
type Arity = (usize, usize);

/// What calls share a list of callees by.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum ListKey {
    Function(u32),
    /// A `.calltargets` list, or a variable whose initial value has addresses of functions.
    Table(SymbolId),
    Arity(Arity),
}

struct Builder<'a> {
    graph: CallGraph,
    lists: HashMap<ListKey, u32>,
    signatures: HashMap<u32, &'a Signature>,
    aliases: HashMap<u32, u32>,
    caller: u32,
    /// The variable or list whose entries the next mentions are.
    table: Option<SymbolId>,
}

impl<'a> Builder<'a> {
    fn new() -> Self {
        let graph =
            CallGraph { functions: Vec::new(), by_name: HashMap::default(), lists: Vec::new() };
        let (lists, signatures, aliases) = Default::default();
        Self { graph, lists, signatures, aliases, caller: 0, table: None }
    }

    /// Returns the index of the function of this name, which it adds if it is new.
    fn function(&mut self, name: &str) -> u32 {
        let CallGraph { functions, by_name, .. } = &mut self.graph;
        *by_name.entry(name.into()).or_insert_with(|| {
            let name = Name::from_lexed(name.as_bytes());
            functions.push(Function {
                name,
                is_defined: false,
                is_address_taken: false,
                calls: Vec::new(),
            });
            functions.len() as u32 - 1
        })
    }

    fn list(&mut self, key: ListKey) -> u32 {
        *self.lists.entry(key).or_insert_with(|| {
            self.graph.lists.push(match key {
                ListKey::Function(only) => vec![only],
                ListKey::Table(_) | ListKey::Arity(_) => Vec::new(),
            });
            self.graph.lists.len() as u32 - 1
        })
    }

    fn add_to_list(&mut self, key: ListKey, function: u32) {
        let list = self.list(key);
        self.graph.lists[list as usize].push(function);
    }

    fn add_alias(&mut self, alias: &Alias) {
        let (alias, aliasee) =
            (self.function(alias.alias.as_str()), self.function(alias.aliasee.as_str()));
        self.aliases.insert(alias, aliasee);
    }

    /// Takes in a name of a declaration, of an initial value or of a list.
    fn add_mention(&mut self, mention: &Mention<'_, 'a>) {
        let Some(symbol) = mention.symbol else { return };
        let is_declared = matches!(mention.usage, Usage::Declaration { .. });
        match symbol.declaration() {
            Declaration::Function(signature) => {
                let function = self.function(mention.name);
                self.signatures.insert(function, signature);
                if let Some(table) = self.table.filter(|_| !is_declared) {
                    self.add_to_list(ListKey::Table(table), function);
                }
                self.graph.functions[function as usize].is_address_taken |=
                    matches!(mention.usage, Usage::Initializer);
            }
            _ if is_declared => self.table = Some(symbol.id()),
            _ => {}
        }
    }

    fn add_instruction(
        &mut self,
        id: StatementId,
        view: InstructionView<'_>,
        symbols: &SymbolTable<'_>,
    ) {
        let call = view.call();
        if let Some(call) = call {
            let (kind, key) = self.target_of(call, symbols);
            self.add_call(id, kind, key);
        }
        let callee = call.and_then(|call| call.callee.as_name());
        for value in view.values() {
            value.for_each_name(&mut |name| {
                let is_callee = callee.is_some_and(|callee| std::ptr::eq(callee, name));
                if let Some(symbol) = symbols.resolve(name).filter(|_| !is_callee) {
                    self.add_operand(id, view, symbol);
                }
            });
        }
    }

    fn target_of(&mut self, call: Call<'_>, symbols: &SymbolTable<'_>) -> (CallKind, ListKey) {
        let is_function = |name: &&Name| {
            symbols
                .resolve(name)
                .is_none_or(|symbol| matches!(symbol.declaration(), Declaration::Function(_)))
        };
        if let Some(name) = call.callee.as_name().filter(is_function) {
            return (CallKind::Direct, ListKey::Function(self.function(name.as_str())));
        }
        let table = call.prototype.and_then(|operand| symbols.resolve(operand.as_name()?));
        match table
            .map(|table| ListKey::Table(table.id()))
            .filter(|key| self.lists.contains_key(key))
        {
            Some(key) => (CallKind::Listed, key),
            None => {
                (CallKind::Prototype, ListKey::Arity((call.results.len(), call.arguments.len())))
            }
        }
    }

    /// Takes in a name of an instruction that is not the callee of a call.
    fn add_operand(&mut self, id: StatementId, view: InstructionView<'_>, symbol: Symbol<'_>) {
        let key = match symbol.declaration() {
            Declaration::Function(signature) => {
                let function = self.function(signature.name.as_str());
                self.graph.functions[function as usize].is_address_taken = true;
                ListKey::Function(function)
            }
            Declaration::CallPrototype(prototype) => {
                ListKey::Arity((prototype.returns.len(), prototype.parameters.len()))
            }
            _ if symbol.is_register() => return,
            _ if self.lists.contains_key(&ListKey::Table(symbol.id())) => {
                ListKey::Table(symbol.id())
            }
            _ => return,
        };
        if !view.is_described() && symbol.kind() != SymbolKind::Kernel {
            self.add_call(id, CallKind::Assumed, key);
        }
    }

    fn add_call(&mut self, statement: StatementId, kind: CallKind, key: ListKey) {
        let list = self.list(key);
        self.graph.functions[self.caller as usize].calls.push(CallRow { statement, kind, list });
    }

    fn finish(mut self) -> CallGraph {
        for (&alias, &aliasee) in &self.aliases {
            let is_taken = self.graph.functions[alias as usize].is_address_taken;
            self.graph.functions[aliasee as usize].is_address_taken |= is_taken;
        }
        for function in 0..self.graph.functions.len() as u32 {
            let is_taken = self.graph.functions[function as usize].is_address_taken;
            let signature = self.signatures.get(&function).filter(|it| is_taken && !it.is_kernel());
            let Some(&Signature { returns, parameters, .. }) = signature else { continue };
            // A call may leave out a last parameter that is an array of no stated size.
            let is_variadic =
                parameters.last().is_some_and(|last| Storage::of_parameter(last).is_unsized());
            for count in parameters.len() - usize::from(is_variadic)..=parameters.len() {
                self.add_to_list(ListKey::Arity((returns.len(), count)), function);
            }
        }
        for list in &mut self.graph.lists {
            let mut seen = HashSet::default();
            list.retain_mut(|callee| {
                *callee = self.aliases.get(callee).copied().unwrap_or(*callee);
                seen.insert(*callee)
            });
        }
        self.graph
    }
}
