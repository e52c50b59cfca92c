//! Signatures, and the directives of indirect calls and branches.

use crate::lex::buffer::Buffer;
use crate::lex::print::{Commas, Each, When};
use crate::lex::traits::Print;
use crate::tree::flow::{BranchTargets, CallPrototype, CallTargets, ListedName};
use crate::tree::function::FunctionDirectiveKind as Kind;
use crate::tree::function::{
    Alias, Dim3, FunctionDirective, Language, Parameter, Pointee, Prototype, Signature,
};

impl Print for Signature {
    fn print(&self, out: &mut Buffer) {
        let Self { linkage, kind, attribute, returns, name, parameters, directives, .. } = self;
        put!(out: Each("", linkage, " "), kind, " ", Each(".attribute(", attribute, ") "));
        put!(out: When(!returns.is_empty(), "(", &Commas(returns), ") "), name, "(");
        if let [others @ .., last] = &parameters[..] {
            put!(out: Each("\n\t", others, ","), "\n\t", last, "\n");
        }
        put!(out: ")", Each("\n", directives, ""));
    }
}

print_structs! {
    Prototype { signature } => signature, ";";
    Parameter { is_hidden, space, alignment, vector, type_, pointee, pointee_alignment, name, array } =>
        if *is_hidden { ".hidden " } else { "" },
        space, Each(" .align ", alignment, ""), Each(" ", vector, ""), " ", type_,
        Each(" ", pointee, ""), Each(" .align ", pointee_alignment, ""),
        " ", name.as_ref().map_or("_", |name| name.as_str()), Each("", array, "");
    Dim3 { x, y, z } => x, ", ", y, ", ", z;
    Alias { alias, aliasee } => ".alias ", alias, ", ", aliasee, ";";
    CallPrototype { label, returns, parameters, directives } =>
        label, ": .callprototype ", When(!returns.is_empty(), "(", &Commas(returns), ") "),
        "_ (", Commas(parameters), ")", Each(" ", directives, ""), ";";
    CallTargets { label, targets } => label, ": .calltargets ", Commas(targets), ";";
    BranchTargets { label, targets } => label, ": .branchtargets ", Commas(targets), ";";
    ListedName { name, count } => name, Each("<", count, ">");
}

print_cases! {
    Pointee {
        Self::Generic => ".ptr";
        Self::Space(space) => ".ptr ", space;
        Self::Opaque(type_) => ".ptr ", type_;
        Self::ConstBank(bank) => ".ptr .const[", u32::from(*bank), "]";
    }
    Language {
        Self::Name(name) => name;
        Self::Code(code) => code;
    }
}

impl Print for FunctionDirective {
    fn print(&self, out: &mut Buffer) {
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
            Kind::Language(languages) => put!(out: keyword, " ", Commas(languages)),
            Kind::Pragma(pragma) => pragma.print(out),
        }
    }
}

syntax_node! {
    Alias, BranchTargets, CallPrototype, CallTargets, Dim3, FunctionDirective, Language, ListedName,
    Parameter, Prototype, Signature,
}
