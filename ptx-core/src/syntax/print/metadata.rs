//! `.metadata_section`.

use super::{print_around, put};
use crate::lex::traits::Print;
use crate::tree::metadata::{MetadataNode, MetadataSection, MetadataValue};

impl Print for MetadataSection {
    fn print(&self, out: &mut String) {
        out.push_str(".metadata_section\n{\n");
        print_around(".metadata_domain ", self.domain.as_ref(), "\n", out);
        for node in &self.nodes {
            put!(out: node, "\n");
        }
        out.push('}');
    }
}

impl Print for MetadataNode {
    fn print(&self, out: &mut String) {
        put!(out: ".metadata ", self.index, " { ", self.name);
        for value in &self.values {
            put!(out: ", ", value);
        }
        out.push_str(" }");
    }
}

impl Print for MetadataValue {
    fn print(&self, out: &mut String) {
        match self {
            Self::Text(text) => text.print(out),
            Self::Index(index) => put!(out: ".metadata_index ", index),
        }
    }
}
