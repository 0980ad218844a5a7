//! What each instruction means. Every one makes its checks before its first write, so an error has no effect.
//!
//! No instruction shows the bits of a NaN, so their differences between processors cannot reach a match.

use wasm_encoder::{BlockType, ValType};

use super::code::{ADDRESS, CHECKED, LEFT, Label, PC, RESULT, RIGHT, at};
use super::flow::Chunk;
use super::operands::STACK_POINTER;
use super::{DEVICE, Pause, layout};
use crate::isa::{Cell, DATA_VALUES, ESP, Error, Instruction, Op, Operand, READ_ONLY, Role};

impl Chunk<'_> {
    pub fn instruction(&mut self, instruction: &Instruction) {
        self.count(layout::run_counter(self.pc));
        if let Some((error, _)) = instruction.certain_error() {
            return self.record(|chunk| chunk.constant(error.code()));
        }
        let may_fail = may_fail(instruction);
        if may_fail {
            self.code.open(Label::Skip);
        }
        // A jump that is not taken reads nothing.
        if !matches!(instruction.op.spec().operands, [(_, Role::Target)]) {
            self.locate_operands(instruction);
        }
        self.effect(instruction);
        if may_fail {
            self.code.close();
        }
    }

    fn effect(&mut self, instruction: &Instruction) {
        match instruction.op {
            Op::Nop => {}
            Op::Cmp => {
                self.read_operands(instruction);
                self.code.op().local_set(RIGHT).local_set(LEFT);
            }
            Op::Xchg => self.exchange(instruction),
            Op::Push => {
                self.read_operands(instruction);
                self.push();
            }
            Op::Pop => {
                self.peek();
                self.code.op().local_set(RESULT);
                self.check_write(instruction.operands[0], RESULT);
                self.code.add(ESP, 1);
                self.write(instruction, 0, RESULT);
            }
            Op::Jmp | Op::Call => self.go(instruction),
            Op::Je | Op::Jne | Op::Jl | Op::Jle | Op::Jg | Op::Jge => self.go_if(instruction),
            Op::Ret => {
                self.peek();
                self.check_target();
                self.code.add(ESP, 1);
                self.go_to_checked();
            }
            Op::Wait => self.pause(Pause::Sleeps, self.pc + 1),
            Op::Halt => self.pause(Pause::Halted, self.pc),
            Op::Scan => self.scan(instruction),
            Op::Drive | Op::Speed | Op::Fire | Op::Print | Op::Open | Op::Write | Op::Close | Op::Listen => {
                self.device(instruction);
            }
            _ => {
                self.calculate(instruction);
                self.check_write(instruction.operands[0], RESULT);
                self.write(instruction, 0, RESULT);
            }
        }
    }

    /// Puts the destination's new value in `RESULT`.
    fn calculate(&mut self, instruction: &Instruction) {
        let op = instruction.op;
        match op {
            _ if is_device(op) => return self.device(instruction),
            Op::Lea => self.address_of(instruction.operands[1]),
            _ => self.read_operands(instruction),
        }
        if matches!(op, Op::Div | Op::Mod) && !matches!(instruction.operands[1], Operand::Constant(_)) {
            self.code.op().local_tee(RESULT + 1).f32_const(0.0.into()).f32_eq();
            self.fail_if(Error::DivisionByZero);
            self.code.op().local_get(RESULT + 1);
        }
        let (mut code, [a, b]) = (self.code.op(), [RESULT, RESULT + 1]);
        match op {
            Op::Mov | Op::Lea => &mut code,
            Op::Neg => code.f32_neg(),
            Op::Inc => code.f32_const(1.0.into()).f32_add(),
            Op::Dec => code.f32_const(1.0.into()).f32_sub(),
            Op::Abs => code.f32_abs(),
            Op::Add => code.f32_add(),
            Op::Sub => code.f32_sub(),
            Op::Mul => code.f32_mul(),
            Op::Div => code.f32_div(),
            Op::Min => code.f32_min(),
            Op::Max => code.f32_max(),
            Op::Floor => code.f32_floor(),
            Op::Ceil => code.f32_ceil(),
            Op::Sqr => code.local_tee(a).local_get(a).f32_mul(),
            Op::Sqrt => code.f32_sqrt(),
            // Halves go away from zero. Adding a whole 0.5 would carry the float just below it up to 1.
            Op::Round => code
                .local_tee(a)
                .f32_const(0.5f32.next_down().into())
                .local_get(a)
                .f32_copysign()
                .f32_add()
                .f32_trunc(),
            Op::Mod => {
                // An index that goes round an array is nearly always in range, and need not wait for a division.
                code.local_set(b).local_tee(a).f32_const(0.0.into()).f32_gt();
                code.local_get(a).local_get(b).f32_lt().i32_and();
                code.if_(BlockType::Result(ValType::F32)).local_get(a).else_();
                // a - floor(a / b) * b, in doubles. Narrowing may round it up to b, which stands for 0.
                code.local_get(a).f64_promote_f32();
                code.local_get(a).f64_promote_f32().local_get(b).f64_promote_f32().f64_div().f64_floor();
                code.local_get(b).f64_promote_f32().f64_mul().f64_sub().f32_demote_f64().local_tee(a);
                code.f32_const(0.0.into()).local_get(a).local_get(b).f32_ne().select().end()
            }
            _ => unreachable!("{op:?} calculates nothing"),
        }
        .local_set(RESULT);
    }

    fn exchange(&mut self, instruction: &Instruction) {
        self.read_operands(instruction);
        self.code.op().local_set(RESULT).local_set(RESULT + 1);
        (0..2).for_each(|index| self.check_write(instruction.operands[index], RESULT + index as u32));
        (0..2).for_each(|index| self.write(instruction, index, RESULT + index as u32));
    }

    /// The host answers in `RESULT`.
    fn device(&mut self, instruction: &Instruction) {
        self.constant(instruction.op as i32);
        self.read_operands(instruction);
        for _ in instruction.roles().filter(|&(_, role)| role != Role::Write).count()..2 {
            self.code.op().f32_const(0.0.into());
        }
        self.code.op().call(DEVICE).local_set(CHECKED).local_set(RESULT);
        if device_may_fail(instruction.op) {
            self.code.op().local_get(CHECKED);
            self.fail_if_with(|chunk| {
                chunk.code.op().local_get(CHECKED);
            });
        }
    }

    fn scan(&mut self, instruction: &Instruction) {
        self.device(instruction);
        self.constant(0);
        match instruction.operands[0] {
            Operand::Cell(Cell::Register(register)) => {
                self.constant(layout::REGISTERS as i32 + 4 * register as i32)
            }
            Operand::Cell(Cell::Memory(address)) => self.constant(4 * address),
            _ => self.bytes_to(ADDRESS),
        }
        self.code.op().i32_store(at(layout::ANSWER_AT));
        self.pause(Pause::Sleeps, self.pc + 1);
    }

    fn go_if(&mut self, instruction: &Instruction) {
        let mut code = self.code.op();
        code.local_get(LEFT).local_get(RIGHT);
        match instruction.op {
            Op::Je => code.f32_eq(),
            Op::Jne => code.f32_ne(),
            Op::Jl => code.f32_lt(),
            Op::Jle => code.f32_le(),
            Op::Jg => code.f32_gt(),
            _ => code.f32_ge(),
        };
        if let Some(label @ Label::Ahead(_)) = instruction.target().and_then(|target| self.shortcut(target)) {
            return self.code.branch_if(label);
        }
        self.code.open_if();
        self.go(instruction);
        self.code.close();
    }

    fn go(&mut self, instruction: &Instruction) {
        if instruction.target().is_none() {
            self.locate_operands(instruction);
            self.read_operands(instruction);
            self.check_target();
        }
        if instruction.op == Op::Call {
            self.code.op().f32_const(((self.pc + 1) as f32).into());
            self.push();
        }
        match instruction.target() {
            Some(target) if target > self.pc && instruction.op != Op::Call => self.jump(target),
            Some(target) => self.metered_jump(target),
            None => self.go_to_checked(),
        }
    }

    /// Takes a float, and leaves the place that it names in `CHECKED`.
    fn check_target(&mut self) {
        self.whole(0);
        // A place beyond the end becomes the one just beyond it, which is never marked.
        let beyond = self.program.instructions.len() as i32 + 1;
        let mut code = self.code.op();
        code.local_tee(CHECKED).i32_const(beyond).local_get(CHECKED).i32_const(beyond).i32_lt_u().select();
        code.i32_const(1).i32_shl().i32_load8_u(at(layout::target_mark(0))).i32_eqz();
        self.fail_if(Error::BadTarget);
    }

    fn go_to_checked(&mut self) {
        self.code.op().local_get(CHECKED).local_set(PC);
        self.code.branch(Label::Metered);
    }

    /// Takes a float.
    fn push(&mut self) {
        self.code.op().local_set(RESULT).local_get(ESP).i32_const(DATA_VALUES).i32_eq();
        self.fail_if(Error::StackOverflow);
        self.code.add(ESP, -1);
        self.bytes_to(ESP);
        self.code.op().local_get(RESULT).f32_store(at(0));
    }

    fn peek(&mut self) {
        self.code.op().local_get(ESP).i32_const(READ_ONLY).i32_eq();
        self.fail_if(Error::StackUnderflow);
        self.bytes_to(ESP);
        self.code.op().f32_load(at(0));
    }
}

fn is_device(op: Op) -> bool {
    use Op::*;
    device_may_fail(op)
        || matches!(op, Exp | Log | Pow | Sin | Cos | Tan | Asin | Acos | Atan | Atan2 | Rand | Tile | Print)
}

fn device_may_fail(op: Op) -> bool {
    use Op::*;
    matches!(op, Drive | Speed | Fire | Scan | Open | Write | Close | Listen | Count | Read)
}

/// Only these need a block to skip out of, and blocks are what takes time to compile.
fn may_fail(instruction: &Instruction) -> bool {
    let is_risky = |(operand, role): (Operand, Role)| match operand {
        Operand::Indexed { .. } => role != Role::Address,
        Operand::Cell(_) if role == Role::Target => true,
        Operand::Cell(_) if role == Role::Read => matches!(instruction.op, Op::Div | Op::Mod),
        _ => operand == STACK_POINTER && role.writes(),
    };
    matches!(instruction.op, Op::Push | Op::Pop | Op::Call | Op::Ret)
        || device_may_fail(instruction.op)
        || instruction.roles().any(is_risky)
}
