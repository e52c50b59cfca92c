//! Graphs as text and as DOT, and the figures in a module's description.

use ptx_instructions::parse_ptx;
use ptx_instructions::render::{Detail, GraphRenderer};

use crate::{analysed, kernel};

const NESTED: &str = "\
.version 8.0
.target sm_80
.file 1 \"/src/sum.cu\"
.entry sum()
{
    .reg .pred p;
    .reg .b32 i, j;
    .loc 1 3 1
    mov.b32 i, 0;
outer:
    mov.b32 j, 0;
inner:
    .loc 1 5 1
    add.u32 j, j, 1;
    setp.lt.u32 p, j, i;
    @p bra inner;
    add.u32 i, i, 1;
    @!p bra outer;
    ret;
    trap;
}
";

#[test]
fn text_and_picture_show_instructions_loops_and_lines() {
    let code = analysed(NESTED);
    let (renderer, graphs) =
        (GraphRenderer::new(&code.module).with_text(NESTED), [code.graph.clone()]);
    insta::assert_snapshot!("text", renderer.text(&graphs));
    insta::assert_snapshot!("dot", renderer.dot(&graphs));
}

#[test]
fn the_name_of_a_source_file_stays_text() {
    let code = analysed(&NESTED.replace("sum.cu", r"<b>&\302\233[2J\342\200\256\303\251"));
    let (renderer, graphs) = (
        GraphRenderer::new(&code.module).with_names(|_| "f<\\N, \"\n>".into()),
        [code.graph.clone()],
    );
    assert!(renderer.text(&graphs).to_string().contains("// <b>&\\u{9b}[2J\\u{202e}é:3\n"));
    let dot = renderer.dot(&graphs).to_string();
    assert!(dot.contains(r"// &lt;b&gt;&amp;\\u{9b}[2J\\u{202e}é:3<br"), "{dot}");
    assert!(dot.contains(r"kernel f&lt;\\N, &quot;\\n&gt;<br"), "{dot}");
}

#[test]
fn a_large_function_is_drawn_compact() {
    let picture = |loads: usize, detail| {
        let body = "ld.global.u32 a, [m];".repeat(loads) + "not.b32 a, a; bar.sync 0;";
        let code = analysed(&kernel(&body));
        GraphRenderer::new(&code.module)
            .dot_with(std::slice::from_ref(&code.graph), detail)
            .to_string()
    };
    for (loads, detail, is_compact) in [
        (98, Detail::BySize, false),
        (99, Detail::BySize, true),
        (99, Detail::Full, false),
        (2, Detail::Compact, true),
    ] {
        let dot = picture(loads, detail);
        let counts = dot.contains(&format!("{loads} ld.global<br")) && dot.contains("1 bar");
        assert_eq!((counts, dot.contains("not.b32")), (is_compact, !is_compact), "{dot}");
    }
}

#[test]
fn a_compact_picture_folds_a_row_of_bounds_checks() {
    let checks =
        String::from_iter((0..3).map(|it| format!("@p bra L{it}; st.global.u32 [m], a; L{it}:")));
    let code = analysed(&kernel(&format!("{checks} bar.sync 0; @p bra L; bar.sync 0; L: ret;")));
    let (renderer, graphs) = (GraphRenderer::new(&code.module), [code.graph.clone()]);
    let dot = renderer.dot_with(&graphs, Detail::Compact).to_string();
    assert!(dot.contains("bb0-bb7 (4 skips)") && dot.contains("3 st.global"), "{dot}");
    assert_eq!(
        Vec::from_iter(dot.lines().filter_map(|line| Some(line.split_once(" -> ")?.0))),
        ["f0_bb0", "f0_bb8"]
    );
}

#[test]
fn both_can_show_divergent_branches() {
    let code = analysed(&kernel(
        "mov.u32 a, %ctaid.x; setp.eq.u32 p, a, 0; @p ret; mov.u32 a, %tid.x; setp.eq.u32 p, a, 0; @p ret; ret;",
    ));
    let (renderer, graphs) = (GraphRenderer::new(&code.module), [code.graph.clone()]);
    assert!(!renderer.text(&graphs).to_string().contains("diverge"));
    let renderer = renderer.with_divergence(Default::default());
    for shown in [renderer.text(&graphs).to_string(), renderer.dot(&graphs).to_string()] {
        let (first, second) = shown.split_once("%tid").unwrap();
        assert!(first.contains("uniform in the block") && shown.contains("may diverge"), "{shown}");
        assert!(!second.contains("uniform"), "{shown}");
    }
}

#[test]
fn both_say_when_they_assume() {
    let code = analysed(&kernel("bra missing;"));
    let (renderer, graphs) = (GraphRenderer::new(&code.module), [code.graph.clone()]);
    for shown in [renderer.text(&graphs).to_string(), renderer.dot(&graphs).to_string()] {
        assert!(
            shown.contains("assumes the worst of 1 instruction") && shown.contains("perhaps"),
            "{shown}"
        );
    }
}

#[test]
fn info_has_figures_about_the_code() {
    let info = parse_ptx(NESTED).unwrap().info().unwrap();
    let expected = serde_json::json!({
        "instructions": 9,
        "mix": { "add": 2, "bra": 2, "mov": 2, "ret": 1, "setp": 1, "trap": 1 },
        "blocks": 6,
        "loops": 2,
        "loop_depth": 2,
        "peak_virtual_registers": 3,
        "assumed_instructions": 0,
    });
    assert_eq!(serde_json::to_value(&info.kernels[0].code).unwrap(), expected);
}
