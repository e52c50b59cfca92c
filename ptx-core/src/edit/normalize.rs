//! A normal form, in which two builds of the same code are the same text.

use foldhash::{HashMap, HashSet};
use ptx_grammar::collect::CollectVec;

use super::error::EditError;
use super::naming::{generated, is_plain_register, register_prefix, stem};
use super::respell;
use super::strip::retain_statements;
use crate::base::limits::MAX_LISTED_BYTES;
use crate::instruction::set::InstructionSet;
use crate::lex::name::Name;
use crate::parallel;
use crate::symbols::by_symbol::BySymbol;
use crate::symbols::mentions::{Mention, Mentions, TooManyTargets, Usage};
use crate::symbols::shared_walk::ItemVisitor;
use crate::symbols::symbol::{Declaration, Symbol, SymbolId, SymbolKind};
use crate::symbols::table::SymbolTable;
use crate::symbols::walk::Node;
use crate::tree::function::{Function, Parameter, Prototype, Signature};
use crate::tree::module::{Item, Module};
use crate::tree::statement::Statement;
use crate::tree::variable::{VariableDeclaration, VectorSize};
use crate::vocabulary::types::{ScalarType, StateSpace};

impl<I: InstructionSet> Module<I> {
    /// Returns the module without debug data, and with registers and labels numbered by first use.
    ///
    /// Each function then declares its registers at its start, one range for each type. Registers
    /// and labels that nothing uses are dropped. Every other name stays. So two modules that differ
    /// only in those names and in debug data have equal normal forms, which print as the same text.
    ///
    /// # Errors
    ///
    /// Only for a module past [`MAX_LISTED_BYTES`].
    ///
    /// ```
    /// use ptx_core::{Module, UntypedInstruction};
    ///
    /// let normal = |body: &str| {
    ///     let text = format!(".version 8.0 .target sm_80 .entry k {{ {body} }}");
    ///     text.parse::<Module<UntypedInstruction>>().unwrap().normalize().unwrap()
    /// };
    /// assert_eq!(
    ///     normal(".reg .b32 x, idle; again: .loc 1 2 3 neg.s32 x, x; bra again;"),
    ///     normal(".reg .b32 %r<1>; $L0: neg.s32 %r0, %r0; bra $L0;"),
    /// );
    /// ```
    pub fn normalize(mut self) -> Result<Self, EditError> {
        self.strip_debug();
        let mut numberings = self.map_items(|| Numberer {
            mentions: Mentions::without_debug_data(),
            counted_bytes: 0,
            locals: Locals::default(),
        });
        if numberings.iter().map(|it| it.listed_bytes).sum::<usize>() > MAX_LISTED_BYTES {
            return Err(TooManyTargets.into());
        }
        let prefixes =
            Prefixes(numberings.iter_mut().flat_map(|it| it.kept_stems.drain()).collect());
        parallel::map(
            self.items.iter_mut().zip(numberings),
            |(_, numbering)| numbering.mentions.len() / 3,
            |(item, numbering)| numbering.apply(item, &prefixes),
        );
        Ok(self)
    }
}

/// Names that are counted together.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Class {
    Register(ScalarType, Option<VectorSize>),
    /// A parameter or result in `.reg`.
    Parameter,
    Label,
}

/// The new names of one item, but for their prefixes, which depend on the whole module.
#[derive(Default)]
struct Numbering {
    /// How many names of each class there are, with the classes in the order first used.
    counts: Vec<(Class, u32)>,
    /// For each symbol that is renamed, its class's position in `counts`, and its number if it is used.
    numbers: Vec<(usize, Option<u32>)>,
    /// For each mention of such a symbol, the number of mentions before it, and the position in `numbers`.
    mentions: Vec<(u32, u32)>,
    /// The names that stay, without their final digits. No new name may have such a prefix.
    kept_stems: HashSet<String>,
    listed_bytes: usize,
}

impl Numbering {
    fn apply<I: InstructionSet>(self, item: &mut Item<I>, prefixes: &Prefixes) {
        let starts = self.counts.iter().map(|&(class, _)| prefixes.of(class)).collect_vec();
        let mut text = Vec::new();
        let names = self
            .numbers
            .iter()
            .map(|&(class, number)| {
                text.clear();
                text.extend(starts[class].as_bytes());
                // An unused label gets the bare prefix, which marks it for removal.
                number
                    .inspect(|&number| text.extend(itoa::Buffer::new().format(number).as_bytes()));
                Name::from_lexed(&text)
            })
            .collect_vec();
        let changes = self.mentions.iter();
        let changes = changes.map(|&(at, symbol)| (at as usize, names[symbol as usize].clone()));
        respell::apply(changes, std::slice::from_mut(item));
        match item {
            Item::Function(function) => redeclare(function, &self.counts, prefixes),
            Item::Prototype(Prototype { signature, .. }) => {
                prefixes.number_parameters(&mut signature.returns, &mut signature.parameters);
            }
            _ => {}
        }
    }
}

/// Makes the [`Numbering`] of each item.
struct Numberer<'a> {
    mentions: Mentions<'a>,
    /// The listed bytes of the earlier items.
    counted_bytes: usize,
    locals: Locals,
}

impl<'a, I: InstructionSet> ItemVisitor<'a, I> for Numberer<'a> {
    type Output = Numbering;

    fn visit(&mut self, node: Node<'a, I>, _: usize, symbols: &SymbolTable<'a>) {
        let is_in_body = symbols.depth() > 0;
        self.mentions.for_each(&node, symbols, &mut |it| self.locals.meet(&it, is_in_body));
    }

    fn finish_item(&mut self) -> Numbering {
        let before = std::mem::replace(&mut self.counted_bytes, self.mentions.listed_bytes());
        let Locals { numbering, .. } = std::mem::take(&mut self.locals);
        Numbering { listed_bytes: self.counted_bytes - before, ..numbering }
    }
}

/// The symbols of the current item.
#[derive(Default)]
struct Locals {
    numbering: Numbering,
    /// The class of each declarator, or nothing if it keeps its name.
    classes: HashMap<SymbolId, Option<Class>>,
    /// The position of each renamed symbol in the numbering.
    positions: BySymbol<u32>,
    mentions: u32,
}

impl Locals {
    #[inline]
    fn meet(&mut self, mention: &Mention<'_, '_>, is_in_body: bool) {
        self.mentions += 1;
        let Some(symbol) = mention.symbol else { return self.keep(mention.name) };
        let is_declaration = matches!(mention.usage, Usage::Declaration);
        if is_declaration {
            // Old PTX has registers outside any function, and those stay.
            let class = || class_of(symbol).filter(|_| is_in_body);
            match self.classes.entry(symbol.id().group()).or_insert_with(class) {
                None => return self.keep(mention.name),
                // These declarations are replaced as a whole.
                Some(Class::Register(..)) => return,
                Some(_) => {}
            }
        }
        let Some(position) = self.position_of(symbol) else { return };
        let Numbering { counts, numbers, mentions, .. } = &mut self.numbering;
        let (class, number) = &mut numbers[position as usize];
        // A label that nothing uses is dropped, so it waits for a use.
        if number.is_none() && !(is_declaration && symbol.kind() == SymbolKind::Label) {
            *number = Some(counts[*class].1);
            counts[*class].1 += 1;
        }
        mentions.push((self.mentions - 1, position));
    }

    /// Returns a symbol's position in the numbering, unless it keeps its name.
    #[inline]
    fn position_of(&mut self, symbol: Symbol<'_>) -> Option<u32> {
        let position = self.positions.slot(symbol.id());
        if position.is_none() {
            let class = match symbol.kind() {
                SymbolKind::Label => Class::Label,
                _ => (*self.classes.get(&symbol.id().group())?)?,
            };
            let Numbering { counts, numbers, .. } = &mut self.numbering;
            let class = counts.iter().position(|&(known, _)| known == class).unwrap_or_else(|| {
                counts.push((class, 0));
                counts.len() - 1
            });
            *position = Some(numbers.len() as u32);
            numbers.push((class, None));
        }
        *position
    }

    fn keep(&mut self, name: &str) {
        let kept = &mut self.numbering.kept_stems;
        if name.starts_with(['%', '$']) && !kept.contains(stem(name)) {
            kept.insert(stem(name).to_owned());
        }
    }
}

/// Returns the class of a symbol that is local to a function, or nothing if it keeps its name.
fn class_of(symbol: Symbol<'_>) -> Option<Class> {
    match symbol.declaration() {
        Declaration::Variable(variable, declarator) => is_plain_register(variable, declarator)
            .then_some(Class::Register(variable.type_, variable.vector)),
        Declaration::Parameter(_) => symbol.is_register().then_some(Class::Parameter),
        Declaration::Label(_)
        | Declaration::CallPrototype(_)
        | Declaration::CallTargets(_)
        | Declaration::BranchTargets(_) => Some(Class::Label),
        Declaration::Function(_) | Declaration::SpecialRegister(_) => None,
    }
}

/// What the names of each class start with. It holds the stems of the names that stay.
struct Prefixes(HashSet<String>);

impl Prefixes {
    fn of(&self, class: Class) -> Name {
        let mut prefix = match class {
            Class::Register(type_, vector) => register_prefix(type_, vector),
            Class::Parameter => "%arg".to_owned(),
            Class::Label => "$L".to_owned(),
        };
        while self.0.contains(&prefix) {
            prefix.push('_');
        }
        generated(&prefix)
    }

    /// Names the `.reg` parameters of a prototype, which no symbol table holds.
    fn number_parameters(&self, returns: &mut [Parameter], inputs: &mut [Parameter]) {
        let registers =
            returns.iter_mut().chain(inputs).filter(|each| each.space == StateSpace::Reg);
        for (number, name) in registers.filter_map(|each| each.name.as_mut()).enumerate() {
            *name = generated(&format!("{}{number}", self.of(Class::Parameter)));
        }
    }
}

/// Replaces the old declarations of registers by one range for each class, and drops unused labels.
fn redeclare<I>(function: &mut Function<I>, counts: &[(Class, u32)], prefixes: &Prefixes) {
    let unused_label = prefixes.of(Class::Label);
    retain_statements(&mut function.body, &mut |statement| {
        match statement {
            Statement::Label(label) => return label.name != unused_label,
            Statement::Variable(variable) => {
                let mut declarators = std::mem::take(&mut variable.declarators);
                declarators.retain(|declarator| !is_plain_register(variable, declarator));
                variable.declarators = declarators;
                return !variable.declarators.is_empty();
            }
            Statement::Prototype(prototype) => {
                let Signature { returns, parameters, .. } = &mut prototype.signature;
                prefixes.number_parameters(returns, parameters);
            }
            Statement::CallPrototype(prototype) => {
                prefixes.number_parameters(&mut prototype.returns, &mut prototype.parameters);
            }
            _ => {}
        }
        true
    });
    let declarations = counts.iter().filter_map(|&(class, count)| {
        let Class::Register(type_, vector) = class else { return None };
        let range = VariableDeclaration::registers(type_, prefixes.of(class), count);
        Some(Statement::Variable(Box::new(VariableDeclaration { vector, ..range })))
    });
    // A type may need the architecture that a `.target` at the start of the body selects.
    let statements = &mut function.body.statements;
    let start = statements.iter().take_while(|each| matches!(each, Statement::Target(_))).count();
    statements.splice(start..start, declarations);
}
