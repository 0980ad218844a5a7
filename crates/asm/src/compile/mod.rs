//! A program as a wasm module.
//!
//! Cranelift's time grows faster than a function's size, so the code is cut into chunks, each a function that
//! keeps the registers in locals. The exported `run` calls the chunk that holds the program counter, again and
//! again, until one says to stop. Nothing in a module can trap, recurse or loop without spending cycles.

mod code;
mod flow;
mod instruction;
pub mod layout;
mod operands;

use wasm_encoder::{
    BlockType, BranchHints, CodeSection, EntityType, ExportKind, ExportSection, Function, FunctionSection,
    ImportSection, MemorySection, MemoryType, Module, TypeSection, ValType,
};

use self::code::at;
pub use self::flow::computed_targets;
use self::flow::{Chunk, Flow};
use crate::Program;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Play,
    /// Also counts each instruction's runs and errors.
    Profile,
    /// Comes back to the host after every instruction.
    Step,
}

/// Why a chunk, or `run`, came back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// The tick goes on, in another chunk or with another step.
    Continues,
    OutOfCycles,
    Sleeps,
    Halted,
}

impl Pause {
    /// Indexed by their numbers.
    pub const ALL: [Self; 4] = [Self::Continues, Self::OutOfCycles, Self::Sleeps, Self::Halted];
}

/// The one import: `(op, a, b) -> (value, error code)`.
const DEVICE: u32 = 0;
const FIRST_CHUNK: u32 = 1;

pub fn compile(program: &Program, mode: Mode) -> Vec<u8> {
    const DEVICE_TYPE: u32 = 0;
    const CHUNK_TYPE: u32 = 1;
    let chunk_length = if mode == Mode::Step { 16 } else { 512 };
    let flow = Flow::of(program, mode, chunk_length);

    let (mut functions, mut code, mut hints) =
        (FunctionSection::new(), CodeSection::new(), BranchHints::new());
    // The end of the program is a place too.
    let places = program.instructions.len() + 1;
    for start in (0..places).step_by(chunk_length) {
        let chunk = Chunk::emit(program, &flow, mode, start..places.min(start + chunk_length));
        hints.function_hints(FIRST_CHUNK + functions.len(), chunk.hints);
        functions.function(CHUNK_TYPE);
        code.function(&chunk.function);
    }
    let chunks = functions.len();
    functions.function(CHUNK_TYPE);
    code.function(&run(chunks, chunk_length, mode));

    let (mut types, mut imports) = (TypeSection::new(), ImportSection::new());
    types.ty().function([ValType::I32, ValType::F32, ValType::F32], [ValType::F32, ValType::I32]);
    types.ty().function([], [ValType::I32]);
    imports.import("host", "device", EntityType::Function(DEVICE_TYPE));
    let (mut memories, mut exports) = (MemorySection::new(), ExportSection::new());
    let pages = layout::pages(if mode == Mode::Profile { places } else { 0 });
    memories.memory(MemoryType {
        minimum: pages,
        maximum: Some(pages),
        memory64: false,
        shared: false,
        page_size_log2: None,
    });
    exports.export("memory", ExportKind::Memory, 0).export("run", ExportKind::Func, FIRST_CHUNK + chunks);

    let mut module = Module::new();
    module.section(&types).section(&imports).section(&functions).section(&memories).section(&exports);
    module.section(&hints).section(&code);
    module.finish()
}

fn run(chunks: u32, chunk_length: usize, mode: Mode) -> Function {
    const PAUSE: u32 = 0;
    let mut function = Function::new([(1, ValType::I32)]);
    let mut code = function.instructions();
    code.loop_(BlockType::Empty);
    for _ in 0..=chunks {
        code.block(BlockType::Empty);
    }
    code.i32_const(0)
        .i32_load(at(layout::PC))
        .i32_const(chunk_length as i32)
        .i32_div_u()
        .br_table(0..chunks, 0);
    for chunk in 0..chunks {
        code.end().call(FIRST_CHUNK + chunk).local_set(PAUSE).br(chunks - 1 - chunk);
    }
    code.end();
    if mode != Mode::Step {
        code.local_get(PAUSE).i32_const(Pause::Continues as i32).i32_eq().br_if(0);
    }
    code.end().local_get(PAUSE).end();
    function
}
