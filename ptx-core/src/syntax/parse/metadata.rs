//! `.metadata_section`.

use crate::base::error::Parsed;
use crate::lex::stream::PtxTokenStream;
use crate::lex::traits::PtxParser;
use crate::tree::metadata::{MetadataNode, MetadataSection, MetadataValue};
use crate::tree::text::StringLiteral;

impl PtxParser for MetadataSection {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let start = stream.position();
        stream.expect_word(".metadata_section")?;
        stream.expect(b'{')?;
        let domain = stream.eat_word(".metadata_domain").then(|| stream.plain_integer("a domain"));
        let (domain, mut nodes) = (domain.transpose()?, Vec::new());
        while !stream.eat(b'}') {
            nodes.push(MetadataNode::parse(stream)?);
        }
        Ok(Self { domain, nodes, span: stream.span_from(start) })
    }
}

impl PtxParser for MetadataNode {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        let start = stream.position();
        stream.expect_word(".metadata")?;
        let index = stream.plain_integer("the number of a node")?;
        stream.expect(b'{')?;
        let name = StringLiteral::parse(stream)?;
        stream.expect(b',')?;
        let values = stream.comma_list(MetadataValue::parse)?;
        stream.close_list(b'}')?;
        Ok(Self { index, name, values, span: stream.span_from(start) })
    }
}

impl PtxParser for MetadataValue {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Parsed<Self> {
        match stream.eat_word(".metadata_index") {
            true => stream.plain_integer("the number of a node").map(Self::Index),
            false => StringLiteral::parse(stream).map(Self::Text),
        }
    }
}
