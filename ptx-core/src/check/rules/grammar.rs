//! What the grammar forbids, in trees that did not come straight from the parser.
//!
//! Fields can contradict each other in many ways, such as a kernel with results. The parser knows
//! them all, so each node is printed and parsed again.

use foldhash::HashSet;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits::{MAX_DIAGNOSTICS, MAX_NESTING};
use crate::base::span::Spanned;
use crate::base::suggest::quoted;
use crate::check::context::Context;
use crate::instruction::set::InstructionSet;
use crate::instruction::view::parts::InstructionView;
use crate::lex::traits::{Print, PtxParser, parse_whole};
use crate::symbols::walk::Node;
use crate::tree::module::{Item, Module};
use crate::tree::statement::Statement;

pub(in crate::check) fn check_node<I: InstructionSet>(context: &Context<'_>, node: &Node<'_, I>) {
    match *node {
        Node::Item(Item::Function(function)) => check_spelling(context, &function.signature),
        Node::Item(item) => check_spelling(context, item),
        Node::Statement(Statement::Instruction(_) | Statement::Label(_) | Statement::Loc(_)) => {}
        Node::Statement(Statement::Block(block)) => {
            // The body is the first scope, and no level of nesting.
            if context.symbols.depth() == MAX_NESTING + 2 {
                let message = format!("blocks are nested deeper than the limit of {MAX_NESTING}");
                context.error(Code::Limit, block.span, message);
            }
        }
        Node::Statement(statement) => check_spelling(context, statement),
    }
}

pub(in crate::check) fn check_spelling<T: Print + PtxParser + Spanned>(
    context: &Context<'_>,
    node: &T,
) {
    let text = node.printed();
    if let Err(error) = parse_whole::<T>(&text) {
        let line = text.lines().nth(error.line() - 1).unwrap_or_default().trim();
        let message = format!("in {}: {}", quoted(line), error.message());
        let mut diagnostic = Diagnostic::error(error.code(), node.span(), message);
        diagnostic.help = error.help().map(Into::into);
        context.report(diagnostic);
    }
}

/// The warning for an instruction that no form takes.
pub(in crate::check) fn unmatched(view: InstructionView<'_>) -> Diagnostic {
    let message = format!("no form matches this {}, so it is not checked", quoted(view.mnemonic()));
    Diagnostic::warning(Code::UnknownOpcode, view.span(), message)
}

/// Warns of the first instruction with each mnemonic that an `Isa` has kept although no form takes it.
pub(in crate::check) fn kept_instructions<I: InstructionSet>(
    module: &Module<I>,
) -> Vec<Diagnostic> {
    if !I::scope().keeps_unknown() {
        return Vec::new();
    }
    let mut seen = HashSet::default();
    let views = module.instructions().map(|statement| statement.instruction.view());
    let first = views.filter(|view| !view.is_known() && seen.insert(view.mnemonic()));
    let help = "it is kept as written, and analyses assume the worst of it";
    first.take(MAX_DIAGNOSTICS + 1).map(|view| unmatched(view).with_help(help)).collect()
}
