//! Signatures, and the directives of indirect calls and branches.

use super::variable::print_bank;
use super::{print_around, put};
use crate::lex::traits::{Print, print_list};
use crate::tree::flow::{BranchTargets, CallPrototype, CallTargets, ListedName};
use crate::tree::function::FunctionDirectiveKind as Kind;
use crate::tree::function::{
    Alias, Dim3, FunctionDirective, Language, Parameter, Pointee, Prototype, Signature,
};

/// Prints the results and the space after them, if there are any.
fn print_returns(returns: &[Parameter], out: &mut String) {
    if !returns.is_empty() {
        out.push('(');
        print_list(returns, out);
        out.push_str(") ");
    }
}

impl Print for Signature {
    fn print(&self, out: &mut String) {
        print_around("", self.linkage.as_ref(), " ", out);
        put!(out: self.kind, " ");
        print_around(".attribute(", self.attribute.as_ref(), ") ", out);
        print_returns(&self.returns, out);
        put!(out: self.name, "(");
        let mut separator = "\n\t";
        for parameter in &self.parameters {
            put!(out: separator, parameter);
            separator = ",\n\t";
        }
        out.push_str(if self.parameters.is_empty() { ")" } else { "\n)" });
        for directive in &self.directives {
            put!(out: "\n", directive);
        }
    }
}

impl Print for Prototype {
    fn print(&self, out: &mut String) {
        put!(out: self.signature, ";");
    }
}

impl Print for Parameter {
    fn print(&self, out: &mut String) {
        if self.is_hidden {
            out.push_str(".hidden ");
        }
        self.space.print(out);
        print_around(" .align ", self.alignment.as_ref(), "", out);
        print_around(" ", self.vector.as_ref(), "", out);
        put!(out: " ", self.type_);
        match self.pointee {
            None => {}
            Some(Pointee::Generic) => out.push_str(" .ptr"),
            Some(Pointee::Space(space)) => put!(out: " .ptr ", space),
            Some(Pointee::Opaque(type_)) => put!(out: " .ptr ", type_),
            Some(Pointee::ConstBank(bank)) => {
                out.push_str(" .ptr .const");
                print_bank(Some(bank), out);
            }
        }
        print_around(" .align ", self.pointee_alignment.as_ref(), "", out);
        put!(out: " ", self.name.as_ref().map_or("_", |name| name.as_str()));
        print_around("", self.array.as_ref(), "", out);
    }
}

impl Print for FunctionDirective {
    fn print(&self, out: &mut String) {
        let keyword = self.kind.keyword();
        match &self.kind {
            Kind::ExplicitCluster | Kind::BlocksAreClusters | Kind::NoReturn => keyword.print(out),
            Kind::MaxNReg(count)
            | Kind::LocalMaxNReg(count)
            | Kind::MinNCtaPerSm(count)
            | Kind::MaxNCtaPerSm(count)
            | Kind::MinPerCtaMemory(count)
            | Kind::MaxClusterRank(count)
            | Kind::AbiPreserve(count)
            | Kind::AbiPreserveControl(count) => put!(out: keyword, " ", count),
            Kind::MaxNTid(shape) | Kind::ReqNTid(shape) | Kind::ReqNCtaPerCluster(shape) => {
                put!(out: keyword, " ", shape);
            }
            Kind::Language(languages) => {
                put!(out: keyword, " ");
                print_list(languages, out);
            }
            Kind::Pragma(pragma) => pragma.print(out),
        }
    }
}

impl Print for Dim3 {
    fn print(&self, out: &mut String) {
        print_list(&[self.x, self.y, self.z], out);
    }
}

impl Print for Language {
    fn print(&self, out: &mut String) {
        match self {
            Self::Name(name) => name.print(out),
            Self::Code(code) => code.print(out),
        }
    }
}

impl Print for Alias {
    fn print(&self, out: &mut String) {
        put!(out: ".alias ", self.alias, ", ", self.aliasee, ";");
    }
}

impl Print for CallPrototype {
    fn print(&self, out: &mut String) {
        put!(out: self.label, ": .callprototype ");
        print_returns(&self.returns, out);
        out.push_str("_ (");
        print_list(&self.parameters, out);
        out.push(')');
        for directive in &self.directives {
            put!(out: " ", directive);
        }
        out.push(';');
    }
}

impl Print for CallTargets {
    fn print(&self, out: &mut String) {
        put!(out: self.label, ": .calltargets ");
        print_list(&self.targets, out);
        out.push(';');
    }
}

impl Print for BranchTargets {
    fn print(&self, out: &mut String) {
        put!(out: self.label, ": .branchtargets ");
        print_list(&self.targets, out);
        out.push(';');
    }
}

impl Print for ListedName {
    fn print(&self, out: &mut String) {
        self.name.print(out);
        print_around("<", self.count.as_ref(), ">", out);
    }
}
