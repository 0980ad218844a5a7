//! A wasm function under construction, whose blocks have names.

use wasm_encoder::{BlockType, BranchHint, Function, InstructionSink, MemArg, ValType};

use super::layout;
use crate::isa::ESP;

// Locals. The registers come first, by their numbers.
pub const LEFT: u32 = 8;
pub const RIGHT: u32 = 9;
/// Two floats, for the results of the instruction at hand.
pub const RESULT: u32 = 10;
pub const PC: u32 = 12;
pub const BUDGET: u32 = 13;
pub const RETIRED: u32 = 14;
pub const PAUSE: u32 = 15;
/// An integer that the instruction at hand has checked, such as a new `esp`.
pub const CHECKED: u32 = 16;
/// Three integers: the address of each indexed operand.
pub const ADDRESS: u32 = 17;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    /// Leaves the chunk.
    Exit,
    /// Goes to the instruction that `PC` names.
    Dispatch,
    /// Ends the tick if its cycles are spent, and otherwise dispatches.
    Metered,
    /// Goes forward to an instruction.
    Ahead(usize),
    /// Goes back to the head of an inner loop.
    Loop(usize),
    /// Abandons the instruction at hand.
    Skip,
    Unnamed,
}

pub struct Code {
    pub function: Function,
    pub hints: Vec<BranchHint>,
    labels: Vec<Label>,
}

pub fn at(offset: usize) -> MemArg {
    MemArg { offset: offset as u64, align: 0, memory_index: 0 }
}

/// Where a local that outlives the chunk is kept, and whether it is a float.
fn home(local: u32) -> (MemArg, bool) {
    match local {
        PC => (at(layout::PC), false),
        BUDGET => (at(layout::BUDGET), false),
        RETIRED => (at(layout::RETIRED), false),
        LEFT | RIGHT => (at(layout::COMPARED + 4 * (local - LEFT) as usize), true),
        register => (at(layout::REGISTERS + 4 * register as usize), register != ESP),
    }
}

impl Code {
    pub fn new() -> Self {
        let locals = [(7, ValType::F32), (1, ValType::I32), (4, ValType::F32), (8, ValType::I32)];
        Self { function: Function::new(locals), hints: Vec::new(), labels: Vec::new() }
    }

    pub fn op(&mut self) -> InstructionSink<'_> {
        self.function.instructions()
    }

    pub fn restore(&mut self, local: u32) {
        match home(local) {
            (home, true) => self.op().i32_const(0).f32_load(home).local_set(local),
            (home, false) => self.op().i32_const(0).i32_load(home).local_set(local),
        };
    }

    pub fn save(&mut self, local: u32) {
        match home(local) {
            (home, true) => self.op().i32_const(0).local_get(local).f32_store(home),
            (home, false) => self.op().i32_const(0).local_get(local).i32_store(home),
        };
    }

    pub fn set(&mut self, local: u32, value: i32) {
        self.op().i32_const(value).local_set(local);
    }

    pub fn add(&mut self, local: u32, amount: i32) {
        self.op().local_get(local).i32_const(amount).i32_add().local_set(local);
    }

    pub fn open(&mut self, label: Label) {
        match label {
            Label::Dispatch | Label::Loop(_) => self.op().loop_(BlockType::Empty),
            _ => self.op().block(BlockType::Empty),
        };
        self.labels.push(label);
    }

    pub fn open_if(&mut self) {
        self.op().if_(BlockType::Empty);
        self.labels.push(Label::Unnamed);
    }

    /// Its body is laid out away from the usual path.
    pub fn open_if_rare(&mut self) {
        self.hint(false);
        self.open_if();
    }

    /// Says whether the branch that comes next is usually taken.
    pub fn hint(&mut self, is_likely: bool) {
        let branch_func_offset = self.function.byte_len() as u32;
        self.hints.push(BranchHint { branch_func_offset, branch_hint_value: is_likely.into() });
    }

    pub fn close(&mut self) {
        self.op().end();
        self.labels.pop();
    }

    pub fn depth(&self, label: Label) -> Option<u32> {
        self.labels.iter().rev().position(|&open| open == label).map(|depth| depth as u32)
    }

    pub fn branch(&mut self, label: Label) {
        let depth = self.depth(label).expect("the block is open");
        self.op().br(depth);
    }

    pub fn branch_if(&mut self, label: Label) {
        let depth = self.depth(label).expect("the block is open");
        self.op().br_if(depth);
    }
}
