//! Joining modules into one.

mod debug;
mod error;
mod header;
mod metadata;
mod private;
mod public;
mod symbol;

pub use error::{LinkDiagnostic, LinkError};

use crate::edit::strip::{forget_missing_call_sites, remove_debug_option, retain_statements};
use crate::instruction::set::InstructionSet;
use crate::tree::function::FunctionDirectiveKind;
use crate::tree::module::{Item, Module};
use crate::tree::statement::{Block, Pragma, Statement};
use crate::tree::text::StringLiteral;
use error::Errors;

impl<I: InstructionSet> Module<I> {
    /// Joins `modules` into one, in their order.
    ///
    /// - An `.extern` name is resolved to its definition: a `.visible` one, else the largest
    ///   `.common` one, else the first `.weak` one. A name with no definition stays `.extern`.
    /// - A private name that another module has too is renamed, in all but the first module. A
    ///   kernel counts as visible, since the host finds it by its name.
    /// - The result has the newest version, and the lowest target that has the features of each
    ///   module's target.
    /// - `.file` is renumbered and `.debug_str` is merged, so line information stays. Other DWARF
    ///   data describes one module as a whole. It is dropped, with the target's `debug` option.
    ///
    /// # Errors
    ///
    /// A symbol that is defined twice or declared in two ways, headers that cannot be merged, and
    /// code that the merged header does not allow. There must be at least one module.
    ///
    /// ```
    /// use ptx_core::{Module, UntypedInstruction};
    ///
    /// let caller = ".version 7.0 .target sm_80 .extern .func f(); .entry k { call f; }";
    /// let callee = ".version 8.0 .target sm_50 .visible .func f() { ret; }";
    /// let linked = Module::<UntypedInstruction>::link([caller.parse()?, callee.parse()?])?;
    /// assert!(linked.to_string().starts_with(".version 8.0\n.target sm_80\n"));
    /// assert!(!linked.to_string().contains(".extern"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn link(modules: impl IntoIterator<Item = Self>) -> Result<Self, LinkError> {
        let mut modules: Vec<_> = modules.into_iter().collect();
        let mut errors = Errors::default();
        for module in &mut modules {
            debug::drop_dwarf(module);
            remove_debug_option(module);
        }
        let header = header::merge(&mut modules, &mut errors)?;
        modules.iter_mut().for_each(lift_prototypes);
        let metadata = metadata::merge(&mut modules, &mut errors);
        private::rename_clashes(&mut modules, &mut errors);
        let resolutions = public::resolve(&modules, &mut errors);
        errors.finish()?;

        if !modules.iter().all(|module| module.items.iter().any(forbids_unrolling)) {
            modules.iter_mut().for_each(confine_nounroll);
        }
        let debug_items = debug::merge(&mut modules);
        let mut linked = Self::new(header);
        // The section must precede the instructions that refer to it.
        linked.items.extend(metadata.map(Item::Metadata));
        linked.items.extend(public::join(modules, resolutions));
        linked.items.extend(debug_items);
        forget_missing_call_sites(&mut linked);
        Ok(linked)
    }
}

/// Moves prototypes and aliases out of bodies. They hold for the rest of the module, even if the
/// body is a weak definition that loses.
fn lift_prototypes<I>(module: &mut Module<I>) {
    for mut item in std::mem::take(&mut module.items) {
        let mut aliases = Vec::new();
        if let Item::Function(function) = &mut item {
            retain_statements(&mut function.body, &mut |statement| {
                match statement {
                    Statement::Prototype(prototype) => module.push((**prototype).clone()),
                    Statement::Alias(alias) => aliases.push(Item::Alias((**alias).clone())),
                    _ => return true,
                }
                false
            });
        }
        module.items.push(item);
        module.items.append(&mut aliases);
    }
}

fn forbids_unrolling<I>(item: &Item<I>) -> bool {
    matches!(item, Item::Pragma(pragma) if pragma.strings.iter().any(is_nounroll))
}

fn is_nounroll(hint: &StringLiteral) -> bool {
    hint.as_str() == "nounroll"
}

/// Moves a `nounroll` at the top level into the functions, so that it spares other modules' loops.
fn confine_nounroll<I>(module: &mut Module<I>) {
    let mut nounroll = None;
    module.items.retain_mut(|item| {
        let Item::Pragma(pragma) = item else { return true };
        nounroll =
            pragma.strings.extract_if(.., |hint| is_nounroll(hint)).last().or(nounroll.take());
        !pragma.strings.is_empty()
    });
    let Some(pragma) = nounroll.map(Pragma::new) else { return };
    for function in module.functions_mut() {
        match function.is_kernel() {
            true => {
                let directive = FunctionDirectiveKind::Pragma(pragma.clone());
                function.signature.directives.push(directive.into());
            }
            // A `.func` takes no pragma as a directive, but every loop starts at a label.
            false => follow_labels(&mut function.body, &pragma),
        }
    }
}

fn follow_labels<I>(block: &mut Block<I>, pragma: &Pragma) {
    for mut statement in std::mem::take(&mut block.statements) {
        if let Statement::Block(inner) = &mut statement {
            follow_labels(inner, pragma);
        }
        let is_label = matches!(statement, Statement::Label(_));
        block.statements.push(statement);
        block.statements.extend(is_label.then(|| Statement::Pragma(pragma.clone())));
    }
}
