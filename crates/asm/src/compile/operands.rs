//! Reading and writing operands, and recording run-time errors.

use super::code::{ADDRESS, BUDGET, CHECKED, Label, at};
use super::flow::Chunk;
use super::{Mode, layout};
use crate::isa::{
    ADDRESSES, Cell, DATA_VALUES, ERROR_PENALTY, ESP, Error, Instruction, Operand, READ_ONLY, Role,
    STACK_VALUES,
};

/// Adding this leaves no room for a fraction, so the sum's low bits are the whole number. A NaN, an infinity or
/// a huge value gives bits that no range check lets through. It is quicker than a saturating conversion.
const ROUNDER: f32 = (3 << 22) as f32;

/// It is kept as an integer that always points into the stack, which makes pushes and calls cheap.
pub const STACK_POINTER: Operand = Operand::Cell(Cell::Register(ESP));

impl Chunk<'_> {
    pub fn constant(&mut self, value: i32) {
        self.code.op().i32_const(value);
    }

    /// The byte offset of the address that a local holds.
    pub fn bytes_to(&mut self, local: u32) {
        self.code.op().local_get(local).i32_const(2).i32_shl();
    }

    /// Turns a float into an integer, rounding down, and adds `offset`.
    pub fn whole(&mut self, offset: i32) {
        let mut code = self.code.op();
        code.f32_floor().f32_const(ROUNDER.into()).f32_add().i32_reinterpret_f32();
        code.i32_const(offset - ROUNDER.to_bits() as i32).i32_add();
    }

    /// Works out and checks the address of each indexed operand. They share one branch, which is quicker to compile.
    pub fn locate_operands(&mut self, instruction: &Instruction) {
        let mut located = Vec::new();
        for ((operand, role), address) in instruction.roles().zip(ADDRESS..) {
            let Operand::Indexed { base, index } = operand else { continue };
            if role == Role::Address {
                continue;
            }
            if index == Cell::Register(ESP) {
                self.code.op().local_get(ESP).i32_const(base).i32_add();
            } else {
                self.read_cell(index);
                self.whole(base);
            }
            self.code
                .op()
                .local_tee(address)
                .i32_const(if role.writes() { READ_ONLY } else { ADDRESSES })
                .i32_ge_u();
            if !located.is_empty() {
                self.code.op().i32_or();
            }
            located.push(address);
        }
        let Some((&first, rest)) = located.split_first() else { return };
        self.fail_if_with(|chunk| {
            // The number of addresses is a power of two, so this is below it only if each of them is.
            let mut code = chunk.code.op();
            code.i32_const(Error::ReadOnly.code()).i32_const(Error::BadAddress.code()).local_get(first);
            for &address in rest {
                code.local_get(address).i32_or();
            }
            code.i32_const(ADDRESSES).i32_lt_u().select();
        });
    }

    /// Leaves the value of each operand that is read, in order.
    pub fn read_operands(&mut self, instruction: &Instruction) {
        for ((operand, role), address) in instruction.roles().zip(ADDRESS..) {
            match operand {
                _ if role == Role::Write => {}
                Operand::Constant(value) => drop(self.code.op().f32_const(value.into())),
                Operand::Cell(cell) => self.read_cell(cell),
                Operand::Indexed { .. } => {
                    self.bytes_to(address);
                    self.code.op().f32_load(at(0));
                }
            }
        }
    }

    fn read_cell(&mut self, cell: Cell) {
        match cell {
            Cell::Register(ESP) => self.code.op().local_get(ESP).f32_convert_i32_s(),
            Cell::Register(register) => self.code.op().local_get(register),
            Cell::Memory(address) => self.code.op().i32_const(0).f32_load(at(4 * address as usize)),
        };
    }

    pub fn address_of(&mut self, operand: Operand) {
        if let Operand::Indexed { index, .. } = operand {
            self.read_cell(index);
        }
        let mut code = self.code.op();
        match operand {
            Operand::Constant(label) => code.f32_const(label.into()),
            Operand::Cell(Cell::Memory(address)) => code.f32_const((address as f32).into()),
            Operand::Cell(Cell::Register(_)) => unreachable!("a register has no address"),
            Operand::Indexed { base, .. } => code.f32_floor().f32_const((base as f32).into()).f32_add(),
        };
    }

    /// Comes before `write`, with the same value.
    pub fn check_write(&mut self, destination: Operand, value: u32) {
        if destination == STACK_POINTER {
            self.code.op().local_get(value);
            self.whole(0);
            self.code
                .op()
                .local_tee(CHECKED)
                .i32_const(DATA_VALUES)
                .i32_sub()
                .i32_const(STACK_VALUES)
                .i32_gt_u();
            self.fail_if(Error::BadStackPointer);
        }
    }

    /// Copies the local `value` to one of the instruction's operands.
    pub fn write(&mut self, instruction: &Instruction, operand: usize, value: u32) {
        let destination = instruction.operands[operand];
        if let Operand::Indexed { .. } = destination {
            self.bytes_to(ADDRESS + operand as u32);
        }
        let mut code = self.code.op();
        match destination {
            Operand::Cell(Cell::Register(ESP)) => code.local_get(CHECKED).local_set(ESP),
            Operand::Cell(Cell::Register(register)) => code.local_get(value).local_set(register),
            Operand::Cell(Cell::Memory(address)) => {
                code.i32_const(0).local_get(value).f32_store(at(4 * address as usize))
            }
            Operand::Indexed { .. } => code.local_get(value).f32_store(at(0)),
            Operand::Constant(_) => unreachable!("a constant is never a destination"),
        };
    }

    /// Takes a condition, and abandons the instruction if it holds.
    pub fn fail_if(&mut self, error: Error) {
        self.fail_if_with(|chunk| chunk.constant(error.code()));
    }

    pub fn fail_if_with(&mut self, error_code: impl FnOnce(&mut Self)) {
        self.code.open_if_rare();
        self.record(error_code);
        self.code.branch(Label::Skip);
        self.code.close();
    }

    /// It calls nothing, because a call on even a rare path would push the registers out to memory.
    pub fn record(&mut self, error_code: impl FnOnce(&mut Self)) {
        self.constant(0);
        error_code(self);
        let errors = at(layout::ERRORS);
        self.code.op().i32_store8(at(layout::error_mark(self.pc)));
        self.code.op().i32_const(0).i32_const(0).i32_load(errors).i32_const(1).i32_add().i32_store(errors);
        self.code.add(BUDGET, -(ERROR_PENALTY as i32));
        self.count(layout::error_counter(self.pc));
    }

    pub fn count(&mut self, counter: usize) {
        if self.mode == Mode::Profile {
            let counter = at(counter);
            self.code
                .op()
                .i32_const(0)
                .i32_const(0)
                .i64_load(counter)
                .i64_const(1)
                .i64_add()
                .i64_store(counter);
        }
    }
}
