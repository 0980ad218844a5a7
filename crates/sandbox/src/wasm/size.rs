//! Bounds on a module, which bound the time and memory that compiling it takes. docs/sandbox.md states them.

use wasmparser::{FunctionBody, Operator, Parser, Payload, Result};

pub const FILE_BYTES: usize = 16 << 20;
const CODE_BYTES: usize = 4 << 20;
const FUNCTION_BYTES: usize = 256 << 10;
const SECTION_ENTRIES: u32 = 20_000;
/// A compiler tracks each variable through each block, so its work grows with their product.
const VARIABLES_BY_BLOCKS: u64 = 50_000_000;

/// The first bound that the module exceeds. One that cannot be read is left for wasmtime to explain.
pub fn excess(wasm: &[u8]) -> Option<String> {
    measure(wasm).ok().flatten()
}

fn measure(wasm: &[u8]) -> Result<Option<String>> {
    let (mut code_bytes, mut variables_by_blocks) = (0, 0);
    for payload in Parser::new(0).parse_all(wasm) {
        let payload = payload?;
        let entries = match &payload {
            Payload::TypeSection(section) => section.count(),
            Payload::ImportSection(section) => section.count(),
            Payload::FunctionSection(section) => section.count(),
            Payload::GlobalSection(section) => section.count(),
            Payload::ExportSection(section) => section.count(),
            Payload::ElementSection(section) => section.count(),
            Payload::DataSection(section) => section.count(),
            _ => 0,
        };
        if entries > SECTION_ENTRIES {
            return Ok(Some(format!(
                "a module may have {SECTION_ENTRIES} functions, or entries in any section"
            )));
        }
        if !matches!(payload, Payload::DataSection(_) | Payload::CustomSection(_)) {
            code_bytes += payload.as_section().map_or(0, |(_, range)| range.len());
        }
        if code_bytes > CODE_BYTES {
            return Ok(Some(format!("a module may have {} MiB of code", CODE_BYTES >> 20)));
        }
        if let Payload::CodeSectionEntry(body) = payload {
            if body.range().len() > FUNCTION_BYTES {
                return Ok(Some(format!("a function may have {} KiB", FUNCTION_BYTES >> 10)));
            }
            variables_by_blocks += variables(&body)? * blocks(&body)?;
            if variables_by_blocks > VARIABLES_BY_BLOCKS {
                return Ok(Some(
                    "its functions have too many variables and branches; build it with -O2".into(),
                ));
            }
        }
    }
    Ok(None)
}

fn variables(body: &FunctionBody) -> Result<u64> {
    let counts = body.get_locals_reader()?.into_iter().map(|group| Ok(u64::from(group?.0)));
    Ok(counts.sum::<Result<u64>>()?.min(VARIABLES_BY_BLOCKS + 1))
}

fn blocks(body: &FunctionBody) -> Result<u64> {
    let begun = |operator| match operator {
        Operator::Block { .. } | Operator::Loop { .. } | Operator::If { .. } | Operator::BrIf { .. } => 1,
        Operator::BrTable { targets } => u64::from(targets.len()),
        _ => 0,
    };
    Ok(1 + body
        .get_operators_reader()?
        .into_iter()
        .map(|operator| operator.map(begun))
        .sum::<Result<u64>>()?)
}
