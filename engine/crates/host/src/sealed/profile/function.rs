//! The counters in one function.
//!
//! Each straight run of the author's instructions counts how often it is entered. A library's
//! work goes into one shared counter, which each of the author's calls empties into its own.

use super::Charges;
use super::lines::{Line, Origin};
use crate::sealed::prices::prices;
use addr2line::gimli;
use std::collections::BTreeMap;
use wasm_encoder::{Function, ValType};
use wasmparser::{FunctionBody, Operator};

pub struct Counters {
    /// The index of the first among the globals. It is the libraries' shared one.
    shared: u32,
    pub charges: Vec<Charges>,
}

struct Instruction<'a> {
    operator: Operator<'a>,
    bytes: &'a [u8],
    line: Option<Line>,
}

impl Counters {
    pub fn new(globals: u32) -> Self {
        Self { shared: globals, charges: vec![vec![(None, 1)]] }
    }

    fn counter(&mut self, charges: Charges) -> u32 {
        self.charges.push(charges);
        self.shared + self.charges.len() as u32 - 1
    }

    pub fn add_to(
        &mut self,
        body: &FunctionBody,
        parameters: u32,
        origin: impl Fn(usize) -> gimli::Result<Origin>,
    ) -> anyhow::Result<Function> {
        let mut locals: Vec<(u32, ValType)> = Vec::new();
        for group in body.get_locals_reader()? {
            let (count, kind) = group?;
            locals.push((count, value_type(kind)?));
        }
        let length = parameters + locals.iter().map(|(count, _)| count).sum::<u32>();
        let (saved, prices) = (length + 1, prices());
        locals.extend([(1, ValType::I32), (1, ValType::I64)]);
        let mut out = Function::new(locals);
        let all = instructions(body, origin)?;
        let mut entry = Some(1);
        for run in all.split_inclusive(|it| ends_a_run(&it.operator)) {
            let mut costs = BTreeMap::from_iter(entry.take().map(|cost| (run[0].line, cost)));
            for Instruction { operator, line, .. } in run {
                *costs.entry(*line).or_default() += prices.cost(operator) as u64;
            }
            costs.retain(|_, cost| *cost > 0);
            if let Some(cost) = costs.remove(&None) {
                out.instructions().i64_const(cost as i64);
                add_into(self.shared, &mut out);
            }
            if !costs.is_empty() {
                out.instructions().i64_const(1);
                add_into(self.counter(costs.into_iter().collect()), &mut out);
            }
            for Instruction { operator, bytes, line } in run {
                let is_call =
                    matches!(operator, Operator::Call { .. } | Operator::CallIndirect { .. });
                let is_own_call = is_call && line.is_some();
                if let Some(price) = price_by_size(operator, &prices) {
                    out.instructions().local_tee(length).local_get(length).i64_extend_i32_u();
                    out.instructions().i64_const(price.into()).i64_mul();
                    add_into(
                        line.map_or(self.shared, |_| self.counter(vec![(*line, 1)])),
                        &mut out,
                    );
                } else if is_own_call {
                    out.instructions().global_get(self.shared).local_set(saved);
                }
                out.raw(bytes.iter().copied());
                if is_own_call {
                    out.instructions().global_get(self.shared).local_get(saved).i64_sub();
                    add_into(self.counter(vec![(*line, 1)]), &mut out);
                    out.instructions().local_get(saved).global_set(self.shared);
                }
            }
        }
        Ok(out)
    }
}

/// Adds the number on top of the stack.
fn add_into(counter: u32, out: &mut Function) {
    out.instructions().global_get(counter).i64_add().global_set(counter);
}

fn value_type(kind: wasmparser::ValType) -> anyhow::Result<ValType> {
    Ok(match kind {
        wasmparser::ValType::I32 => ValType::I32,
        wasmparser::ValType::I64 => ValType::I64,
        wasmparser::ValType::F32 => ValType::F32,
        wasmparser::ValType::F64 => ValType::F64,
        other => anyhow::bail!("a sealed module cannot have a {other}"),
    })
}

fn instructions<'a>(
    body: &FunctionBody<'a>,
    origin: impl Fn(usize) -> gimli::Result<Origin>,
) -> anyhow::Result<Vec<Instruction<'a>>> {
    let (mut reader, start) = (body.get_operators_reader()?, body.range().start);
    let (mut all, mut latest) = (Vec::new(), None);

    while !reader.eof() {
        let (operator, offset) = reader.read_with_offset()?;
        let line = match origin(offset)? {
            Origin::Author(line) => Some(*latest.insert(line)),
            Origin::Somewhere => latest,
            Origin::Library => None,
        };
        let bytes = &body.as_bytes()[offset - start..reader.original_position() - start];
        all.push(Instruction { operator, bytes, line });
    }
    Ok(all)
}

fn ends_a_run(operator: &Operator) -> bool {
    use Operator::*;
    matches!(
        operator,
        Loop { .. }
            | If { .. }
            | Else
            | End
            | Br { .. }
            | BrIf { .. }
            | BrTable { .. }
            | Return
            | Unreachable
    )
}

/// For each byte or element, of an instruction whose last operand is how many.
fn price_by_size(operator: &Operator, prices: &wasmtime::OperatorCost) -> Option<u8> {
    let sized = &prices.variable;
    Some(match operator {
        Operator::MemoryCopy { .. } => sized.memory_copy_per_byte,
        Operator::MemoryFill { .. } => sized.memory_fill_per_byte,
        Operator::MemoryInit { .. } => sized.memory_init_per_byte,
        Operator::TableCopy { .. } => sized.table_copy_per_element,
        Operator::TableInit { .. } => sized.table_init_per_element,
        _ => return None,
    })
}
