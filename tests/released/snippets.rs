//! The Rust snippets of the released README and manual, each as one test.

#[test]
fn readme_1() -> Result<(), ptx_instructions::PtxParseError> {
    mod ldu {
        ptx_instructions::ptx_instruction! {
            ldu{.ss}.type      d, [a];
            ldu{.ss}.vec.type  d, [a];
            .ss   = { .global };
            .vec  = { .v2, .v4 };
            .type = { .b32, .b64, .f32 };
        }
    }
    let load: ldu::LduSsVecType = "ldu.global.v2.f32 {%f1, %f2}, [%rd1+8];".parse()?;
    assert_eq!(
        (load.ss, load.vec, load.type_),
        (Some(ldu::Ss::Global), ldu::Vec::V2, ldu::Type::F32)
    );
    Ok::<(), ptx_instructions::PtxParseError>(())
}

#[test]
fn readme_2() -> Result<(), Box<dyn std::error::Error>> {
    use ptx_instructions::{Instruction, InstructionSet, parse_ptx};

    let module = parse_ptx(std::fs::read("tests/data/corpus/nvcc/basic.sm_75.ptx")?)?;
    assert!(module.check().is_empty());
    for statement in module.instructions() {
        if let Instruction::Ld(load) = &statement.instruction {
            let access = load.view().memory_accesses()[0];
            println!("{:?} bytes from {:?} at {}", access.size, access.space, access.address);
        }
    }
    let canonical: String = module.to_string();
    Ok::<(), Box<dyn std::error::Error>>(())
}

#[test]
fn adding_an_instruction_1() -> Result<(), ptx_instructions::PtxParseError> {
    use ptx_instructions::{Instruction, Module, ptx_instruction_set};

    mod blend {
        ptx_instructions::ptx_instruction! {
            blend{.sat}.type d, a, b;   // comments may stay
            .type = { .f16x2, .f32 };
        }
    }

    ptx_instruction_set! {
        pub enum MySet {
            Blend(blend::BlendForm),
            Builtin(Instruction),
        }
    }

    let text = ".version 9.0 .target sm_120 .entry k() { .reg .f32 x; blend.f32 x, x, x; ret; }";
    let module: Module<MySet> = text.parse()?;
    assert!(module.check().is_empty());
    assert!(module.to_string().contains("blend.f32 x, x, x;"));
    Ok::<(), ptx_instructions::PtxParseError>(())
}

#[test]
fn adding_an_instruction_2() -> Result<(), ptx_instructions::PtxParseError> {
    use ptx_instructions::{Instruction, ptx_instruction_set};

    mod wide_ld {
        ptx_instructions::ptx_instruction! {
            ld{.global}.type d, [a];
            .type = { .b32, .b256 };
        }
    }

    ptx_instruction_set! {
        pub enum MySet {
            Builtin(Instruction),
            WideLd(wide_ld::LdForm),
        }
    }

    assert!(matches!("ld.global.b256 d, [a];".parse()?, MySet::WideLd(_)));
    assert!(matches!("ld.global.b32 d, [a];".parse()?, MySet::Builtin(_)));
    Ok::<(), ptx_instructions::PtxParseError>(())
}

#[test]
fn adding_an_instruction_3() -> Result<(), ptx_instructions::PtxParseError> {
    use ptx_instructions::{Instruction, InstructionSet, UntypedInstruction, ptx_instruction_set};

    ptx_instruction_set! {
        pub enum Tolerant {
            Known(Instruction),
            Unknown(UntypedInstruction),
        }
    }

    let instruction: Tolerant = "warp.jump.b32 %r1, [%rd1+8];".parse()?;
    assert!(!instruction.view().is_known());
    assert_eq!(instruction.to_string(), "warp.jump.b32 %r1, [%rd1+8];");
    Ok::<(), ptx_instructions::PtxParseError>(())
}

#[test]
fn adding_an_instruction_4() -> Result<(), ptx_core::PtxParseError> {
    ptx_macros::ptx_instruction! { ret; }
    ptx_macros::ptx_instruction_set! {
        enum Tiny { Ret(RetForm) }
    }

    let module: ptx_core::Module<Tiny> =
        ".version 8.0 .target sm_80 .entry k() { ret; }".parse()?;
    assert_eq!(module.instructions().count(), 1);
    Ok::<(), ptx_core::PtxParseError>(())
}

#[test]
fn checking_1() {
    use ptx_instructions::{Code, Instruction, MessageFormat, Module, Renderer};

    let text = ".version 8.0\n.target sm_80\n.global .f32 one = 1;\n";
    let checked = Module::<Instruction>::parse_and_check(text);
    assert!(!checked.is_valid());
    assert_eq!(checked.diagnostics[0].code, Code::InvalidInitializer);

    let shown = Renderer::new(MessageFormat::Short).render("k.ptx", text, &checked.diagnostics);
    assert_eq!(
        shown,
        "k.ptx:3:20: error: an integer cannot initialise the type `.f32`; write `1.0`\n"
    );
}

#[test]
fn checking_2() -> Result<(), ptx_instructions::PtxParseError> {
    use ptx_instructions::{Version, parse_ptx};

    let module =
        parse_ptx(".version 9.0 .target sm_120 .global .b128 a; .entry k .explicitcluster { }")?;
    let needs = module.requirements();
    assert_eq!(needs.version(), Version::new(8, 3));
    assert_eq!(needs.newest_feature().unwrap().feature, "`.b128`");
    assert_eq!(needs.targets().next(), Some("sm_90".parse()?));
    assert_eq!(needs.obstacle("sm_80".parse()?).unwrap().feature, "`.explicitcluster`");
    Ok::<(), ptx_instructions::PtxParseError>(())
}

#[test]
fn guide_1() -> Result<(), Box<dyn std::error::Error>> {
    use ptx_instructions::{Instruction, parse_ptx};

    let module = parse_ptx(".version 8.0 .target sm_80 .global .u32 n = 1 << 4; // sixteen")?;
    assert!(module.to_string().ends_with(".global .u32 n = 16;\n"));

    let load: Instruction = "ld.f32.global %f1,[%rd1];".parse()?;
    assert_eq!(load.to_string(), "ld.global.f32 %f1, [%rd1];");

    let error = parse_ptx(".version 8.0\n.target sm_80\n.global n;").unwrap_err();
    assert_eq!((error.line(), error.column()), (3, 9));
    Ok::<(), Box<dyn std::error::Error>>(())
}

#[test]
fn guide_2() -> Result<(), Box<dyn std::error::Error>> {
    use ptx_instructions::isa::ld;
    use ptx_instructions::{Instruction, InstructionSet};

    let mut instruction: Instruction = "ld.global.f32 %f1, [%rd1+8];".parse()?;
    assert!(matches!(instruction, Instruction::Ld(_)));

    if let Some(load) = instruction.as_form_mut::<ld::Ld>() {
        assert_eq!((load.ss, load.type_), (Some(ld::Ss::Global), ld::Type::F32));
        load.cop = Some(ld::Cop::Cg);
    }
    assert_eq!(instruction.to_string(), "ld.global.cg.f32 %f1, [%rd1+8];");
    Ok::<(), Box<dyn std::error::Error>>(())
}

#[test]
fn guide_3() -> Result<(), Box<dyn std::error::Error>> {
    use ptx_instructions::{Direction, Flow, Instruction, InstructionSet, MemorySpace};

    let mut atomic: Instruction = "atom.global.add.u64 %rd1, [%rd2], 1;".parse()?;
    let view = atomic.view();
    assert_eq!((view.mnemonic(), view.flow()), ("atom", Flow::Next));
    assert_eq!(view.operand("d").unwrap().to_string(), "%rd1");

    let access = view.memory_accesses()[0];
    assert_eq!((access.direction, access.space), (Direction::Modify, MemorySpace::Global));
    assert_eq!(access.size, Some(8));

    atomic.replace_modifier(".global", ".shared")?;
    assert_eq!(atomic.to_string(), "atom.shared.add.u64 %rd1, [%rd2], 1;");
    Ok::<(), Box<dyn std::error::Error>>(())
}

#[test]
fn guide_4() -> Result<(), Box<dyn std::error::Error>> {
    use ptx_instructions::visit::Visit;
    use ptx_instructions::{Instruction, Label, Node, Statement, parse_ptx};

    let module = parse_ptx(
        ".version 8.0 .target sm_80 .global .u32 total;
     .entry k { .reg .pred %p; .reg .u32 %r<2>; start: { @%p atom.add.u32 %r0, [total], %r1; } }",
    )?;
    assert_eq!(module.instructions().count(), 1);

    module.walk_with_symbols(|node, symbols| {
        if let Node::Statement(Statement::Instruction(statement)) = node {
            assert_eq!(statement.registers_read(symbols), ["%p", "%r1"]);
            assert_eq!(statement.registers_written(symbols), ["%r0"]);
        }
    });

    struct Labels<'a>(Vec<&'a str>);

    impl<'a> Visit<'a, Instruction> for Labels<'a> {
        fn visit_label(&mut self, label: &'a Label) {
            self.0.push(label.name.as_str());
        }
    }

    let mut labels = Labels(Vec::new());
    labels.visit_module(&module);
    assert_eq!(labels.0, ["start"]);
    Ok::<(), Box<dyn std::error::Error>>(())
}

#[test]
fn guide_5() -> Result<(), Box<dyn std::error::Error>> {
    use ptx_instructions::{Code, MessageFormat, Module, Renderer};

    let text = ".version 8.0 .target sm_80\n.entry k { mov.u32 %r1, 0; }";
    let checked = <Module>::parse_and_check(text);
    assert_eq!(checked.diagnostics[0].code, Code::UndeclaredName);

    let report =
        Renderer::new(MessageFormat::Short).render("k.ptx", text.as_bytes(), &checked.diagnostics);
    assert!(report.starts_with("k.ptx:2:20: error:"));
    Ok::<(), Box<dyn std::error::Error>>(())
}

#[test]
fn guide_6() -> Result<(), Box<dyn std::error::Error>> {
    use ptx_instructions::isa::{ret, st};
    use ptx_instructions::*;

    let flag = Name::new("flag")?;
    let mut kernel = Function::new(Signature::kernel(Name::new("raise")?, []));
    kernel.push(st::St::new(st::Type::U32, &flag, 1).with_ss(st::Ss::Global));
    kernel.push(ret::Ret::new());

    let mut module: Module = Module::new(Header::new(Version::new(8, 0), "sm_80".parse()?));
    module.push(VariableDeclaration::new(StateSpace::Global, ScalarType::U32, flag));
    module.push(kernel);
    assert!(module.check().is_empty());
    assert!(Name::new("x; exit").is_err());
    Ok::<(), Box<dyn std::error::Error>>(())
}

#[test]
fn guide_7() -> Result<(), Box<dyn std::error::Error>> {
    use ptx_instructions::{Document, Flow, InstructionSet, ScalarType};

    let document: Document = Document::parse(
        "\
.version 8.0
.target sm_80
.address_size 64
.entry k()
{
  .reg .pred %p;
done:
  @%p ret; // early
}",
    )?;
    let kernel = document.module().function("k").unwrap();

    let mut editor = document.edit();
    editor.add_parameter(kernel, ".param .u64 exits".parse()?)?;
    let counter = editor.fresh_register(kernel, ScalarType::U64)?;
    editor.insert_at_start(kernel, format!("ld.param.u64 {counter}, [exits];"))?;
    for statement in kernel.instructions() {
        if statement.instruction.view().flow() == Flow::Return {
            editor.insert_guarded_before(statement, format!("red.add.u32 [{counter}], 1;"))?;
        }
    }
    let edited = editor.finish()?;
    let renamed = edited.rename(|old| (old.name == "%p").then(|| "%early".parse().unwrap()))?;

    assert!(str::from_utf8(renamed.as_bytes())?.ends_with(
        "\
.entry k(.param .u64 exits)
{
  .reg .u64 %fresh0_0;
  ld.param.u64 %fresh0_0, [exits];
  .reg .pred %early;
done:
  @%early red.add.u32 [%fresh0_0], 1;
  @%early ret; // early
}"
    ));
    Ok::<(), Box<dyn std::error::Error>>(())
}

#[test]
fn guide_8() -> Result<(), Box<dyn std::error::Error>> {
    let module = ptx_instructions::parse_ptx(
    ".version 8.0 .target sm_80
     .entry k(.param .u32 n, .param .align 64 .b8 map[128]) .maxntid 256 { .shared .f32 tile[64]; }",
)?;
    let kernel = &module.info()?.kernels[0];
    assert_eq!((kernel.parameters[1].offset, kernel.parameter_bytes), (Some(32), 160));
    assert_eq!((kernel.launch.max_threads.unwrap().x, kernel.memory.shared), (256, 256));

    let on_hopper = &module.info_for("sm_90".parse()?)?.kernels[0];
    assert_eq!(on_hopper.parameters[1].offset, Some(48));
    Ok::<(), Box<dyn std::error::Error>>(())
}

#[test]
fn guide_9() -> Result<(), Box<dyn std::error::Error>> {
    let library = ptx_instructions::parse_ptx(
        ".version 8.0 .target sm_80
     .func helper() { ret; }
     .entry first() { call helper; }
     .entry second() { ret; }",
    )?;
    let first = library.extract("first")?;
    assert_eq!(
        Vec::from_iter(first.functions().map(|function| function.name())),
        ["helper", "first"]
    );
    Ok::<(), Box<dyn std::error::Error>>(())
}

#[test]
fn json_1() -> Result<(), Box<dyn std::error::Error>> {
    use ptx_instructions::{Module, parse_ptx};

    let module = parse_ptx(".version 8.0 .target sm_80 .global .s64 big = -9007199254740993;")?;
    let json = module.to_json();
    assert!(json.contains(r#""initializer":"-9007199254740993""#));
    assert_eq!(Module::from_json(&json)?, module);
    Ok::<(), Box<dyn std::error::Error>>(())
}

#[test]
fn limits_1() {
    use ptx_instructions::{Code, limits::MAX_NESTING, parse_ptx};

    let blocks = "{".repeat(MAX_NESTING + 1);
    let error = parse_ptx(format!(".version 8.0 .target sm_80 .entry k {{\n{blocks}")).unwrap_err();
    assert_eq!((error.code(), error.line(), error.column()), (Code::Limit, 2, 257));
}

#[test]
fn notation_1() -> Result<(), ptx_instructions::PtxParseError> {
    mod ldu {
        ptx_instructions::ptx_instruction! {
            ldu{.ss}.type      d, [a];
            ldu{.ss}.vec.type  d, [a];
            .ss   = { .global };
            .vec  = { .v2, .v4 };
            .type = { .b32, .b64, .f32 };

            where {
                since ptx 2.0;
                forbid .v4 & .b64;
                d: .vec of .type or wider;
                load a;
            }
        }
    }

    let load: ldu::LduSsVecType = "ldu.f32.v2.global {%f1, %f2}, [%rd1+8];".parse()?;
    assert_eq!(load.vec, ldu::Vec::V2);
    assert_eq!(load.to_string(), "ldu.global.v2.f32 {%f1, %f2}, [%rd1+8];");
    Ok::<(), ptx_instructions::PtxParseError>(())
}
