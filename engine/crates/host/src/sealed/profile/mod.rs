//! Adds counters to a module, so that a run says what each of the author's lines cost. They are
//! globals, so the module's memory, and so its work, is just as it was.

mod function;
mod lines;

pub use lines::Line;

use anyhow::Context;
use function::Counters;
use lines::Lines;
use std::collections::{BTreeMap, HashMap};
use wasm_encoder::{
    CodeSection, ConstExpr, Encode, ExportKind, GlobalType, RawSection, SectionId, ValType,
};
use wasmparser::{BinaryReader, Parser, Payload};

/// What one more on a counter costs each line. `None` is work that no line of the author's asked for.
type Charges = Vec<(Option<Line>, u64)>;

pub struct Profiled {
    pub module: Vec<u8>,
    charges: Vec<Charges>,
}

pub(super) fn counter_name(index: usize) -> String {
    format!("counter {index}")
}

impl Profiled {
    /// `module` has line tables, and `files` are the author's.
    pub fn new(module: &[u8], files: &[&str]) -> anyhow::Result<Self> {
        let payloads = Parser::new(0).parse_all(module).collect::<Result<Vec<_>, _>>()?;
        let (mut custom, mut types, mut functions) = (HashMap::new(), Vec::new(), Vec::new());
        let (mut globals, mut code_start, mut bodies) = (0, 0, Vec::new());
        for payload in &payloads {
            match payload {
                Payload::CustomSection(section) => {
                    custom.extend([(section.name(), section.data())])
                }
                Payload::TypeSection(all) => {
                    types = all.clone().into_iter_err_on_gc_types().collect::<Result<_, _>>()?
                }
                Payload::FunctionSection(all) => {
                    functions = all.clone().into_iter().collect::<Result<_, _>>()?
                }
                Payload::GlobalSection(all) => globals = all.count(),
                Payload::CodeSectionStart { range, .. } => code_start = range.start,
                Payload::CodeSectionEntry(body) => bodies.push(body),
                _ => {}
            }
        }
        let (lines, mut code) = (Lines::new(&custom, files)?, CodeSection::new());
        let mut counters = Counters::new(globals);
        for (body, kind) in bodies.into_iter().zip(functions) {
            let kind: &wasmparser::FuncType =
                types.get(kind as usize).context("a function has no type")?;
            let origin = |offset| lines.origin(offset - code_start);
            code.function(&counters.add_to(body, kind.params().len() as u32, origin)?);
        }
        let mut profiled = wasm_encoder::Module::new();
        for (id, range) in payloads.iter().filter_map(Payload::as_section) {
            let extended = |add: &dyn Fn(usize, &mut Vec<u8>)| {
                extend(&module[range.clone()], counters.charges.len(), add)
            };
            let data = match id {
                _ if id == SectionId::Custom as u8 => continue,
                _ if id == SectionId::Code as u8 => {
                    profiled.section(&code);
                    continue;
                }
                _ if id == SectionId::Global as u8 => extended(&|_, out| {
                    GlobalType { val_type: ValType::I64, mutable: true, shared: false }.encode(out);
                    ConstExpr::i64_const(0).encode(out);
                })?,
                _ if id == SectionId::Export as u8 => extended(&|index, out| {
                    counter_name(index).encode(out);
                    ExportKind::Global.encode(out);
                    (globals + index as u32).encode(out);
                })?,
                _ => module[range].to_vec(),
            };
            profiled.section(&RawSection { id, data: &data });
        }
        Ok(Self { module: profiled.finish(), charges: counters.charges })
    }

    /// Adds the work that was done between two readings of the counters.
    pub fn add_work(&self, before: &[u64], after: &[u64], costs: &mut BTreeMap<Option<Line>, u64>) {
        for ((before, after), charges) in before.iter().zip(after).zip(&self.charges) {
            for &(line, cost) in charges.iter().filter(|_| after != before) {
                *costs.entry(line).or_default() += after.wrapping_sub(*before) * cost;
            }
        }
    }
}

/// A section that is a list, with `more` items after its own.
fn extend(
    section: &[u8],
    more: usize,
    add: &dyn Fn(usize, &mut Vec<u8>),
) -> anyhow::Result<Vec<u8>> {
    let (mut reader, mut out) = (BinaryReader::new(section, 0), Vec::new());
    (reader.read_var_u32()? + more as u32).encode(&mut out);
    out.extend(&section[reader.current_position()..]);
    (0..more).for_each(|index| add(index, &mut out));
    Ok(out)
}
