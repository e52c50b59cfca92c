//! The labelled directives that describe indirect calls and branches.

use ptx_grammar::collect::CollectVec;

use super::function::{FunctionDirective, Parameter};
use crate::base::span::Span;
use crate::lex::name::Name;

/// `label: .callprototype (.param .b32 _) _ (.param .b64 _);`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct CallPrototype {
    /// The name by which a `call` refers to it.
    pub label: Name,
    /// The callee's results.
    pub returns: Vec<Parameter>,
    /// The callee's parameters.
    pub parameters: Vec<Parameter>,
    /// `.noreturn`, `.abi_preserve` and `.abi_preserve_control`.
    pub directives: Vec<FunctionDirective>,
    /// From the label to the semicolon.
    pub span: Span,
}

impl CallPrototype {
    /// A prototype with no directives.
    pub fn new(
        label: Name,
        returns: impl IntoIterator<Item = Parameter>,
        parameters: impl IntoIterator<Item = Parameter>,
    ) -> Self {
        Self {
            label,
            returns: returns.into_iter().collect(),
            parameters: parameters.into_iter().collect(),
            directives: Vec::new(),
            span: Span::default(),
        }
    }
}

macro_rules! target_list {
    ($(#[$meta:meta])* $list:ident) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub struct $list {
            /// The name by which an instruction refers to the list.
            pub label: Name,
            /// Where control may go, at least one.
            pub targets: Vec<ListedName>,
            /// From the label to the semicolon.
            pub span: Span,
        }

        impl $list {
            /// The list `targets`, called `label`.
            pub fn new(label: Name, targets: impl IntoIterator<Item = impl Into<ListedName>>) -> Self {
                Self {
                    label,
                    targets: targets.into_iter().map(Into::into).collect_vec(),
                    span: Span::default(),
                }
            }
        }
    };
}

target_list! {
    /// `label: .calltargets up, down;`
    CallTargets
}

target_list! {
    /// `label: .branchtargets even, odd;`
    BranchTargets
}

/// An entry in a list of targets: `done`, or `case<3>` for `case0` to `case2`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ListedName {
    /// The name, or with a count the part before the number.
    pub name: Name,
    /// How many numbered names it stands for.
    pub count: Option<u32>,
}

impl ListedName {
    /// Returns the one name of the entry, or each name of a range such as `case<3>`.
    pub fn names(&self) -> impl Iterator<Item = Name> {
        let plain = self.count.is_none().then(|| self.name.clone());
        let numbered = (0..self.count.unwrap_or(0))
            .map(|number| Name::from_lexed(format!("{}{number}", self.name).as_bytes()));
        plain.into_iter().chain(numbered)
    }
}

impl From<Name> for ListedName {
    fn from(name: Name) -> Self {
        Self { name, count: None }
    }
}

spanned!(CallPrototype, CallTargets, BranchTargets);
