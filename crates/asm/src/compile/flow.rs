//! Jumps, in a language that has only blocks and loops.
//!
//! A chunk is a loop around a jump table, which reaches every place where a tick can resume. A forward jump
//! leaves a block, and an inner loop is a wasm loop; any other jump goes round through the table. A tick ends
//! only at a backward or computed jump, a call, a return or a sleep, so that chunks and modes never show.

use std::collections::BTreeSet;
use std::ops::Range;

use super::code::{BUDGET, Code, LEFT, Label, PAUSE, PC, RETIRED, RIGHT};
use super::{Mode, Pause};
use crate::Program;
use crate::isa::{Cell, ESP, Op, Operand};

/// Where a return, or a jump through a register or a variable, may land.
pub fn computed_targets(program: &Program) -> impl Iterator<Item = usize> {
    let calls = program.instructions.iter().zip(1..).filter(|(instruction, _)| instruction.op == Op::Call);
    calls.map(|(_, after)| after).chain(program.taken_labels.iter().copied())
}

/// How each place in the code is reached.
pub struct Flow {
    /// Whether the jump table needs it.
    is_entry: Vec<bool>,
    /// The first instruction that jumps forward to it.
    first_source: Vec<Option<usize>>,
}

impl Flow {
    pub fn of(program: &Program, mode: Mode, chunk_length: usize) -> Self {
        let places = program.instructions.len() + 1;
        let mut is_entry = Vec::from_iter((0..places).map(|pc| mode == Mode::Step || pc % chunk_length == 0));
        let mut first_source = vec![None; places];
        computed_targets(program).for_each(|pc| is_entry[pc] = true);
        for (pc, instruction) in program.instructions.iter().enumerate() {
            is_entry[pc + 1] |= matches!(instruction.op, Op::Wait | Op::Scan);
            if let Some(target) = instruction.target() {
                is_entry[target] |=
                    target <= pc || instruction.op == Op::Call || target / chunk_length != pc / chunk_length;
                if target > pc {
                    first_source[target].get_or_insert(pc);
                }
            }
        }
        Self { is_entry, first_source }
    }

    fn is_landed_on(&self, pc: usize) -> bool {
        self.is_entry[pc] || self.first_source[pc].is_some()
    }

    /// The end of the longest loop that starts at `head` and is entered nowhere else.
    fn loop_end(&self, program: &Program, head: usize) -> Option<usize> {
        let is_inside =
            |pc: usize| !self.is_entry[pc] && self.first_source[pc].is_none_or(|source| source >= head);
        let body = (head..program.instructions.len()).take_while(|&pc| pc == head || is_inside(pc));
        body.filter(|&pc| program.instructions[pc].target() == Some(head)).last().map(|last| last + 1)
    }
}

pub struct Chunk<'a> {
    pub program: &'a Program,
    pub mode: Mode,
    pub code: Code,
    /// The instruction at hand.
    pub pc: usize,
    flow: &'a Flow,
    /// Cycles and instructions since the last branch, which are charged together.
    unpaid: (u32, u32),
}

impl<'a> Chunk<'a> {
    pub fn emit(program: &'a Program, flow: &'a Flow, mode: Mode, places: Range<usize>) -> Code {
        let mut chunk = Self { program, mode, code: Code::new(), pc: places.start, flow, unpaid: (0, 0) };
        let state = chunk.state_used(places.clone());
        state.iter().for_each(|&local| chunk.code.restore(local));
        [Label::Exit, Label::Dispatch, Label::Metered].into_iter().for_each(|label| chunk.code.open(label));
        chunk.body(places);
        let code = &mut chunk.code;
        code.close();
        code.op().local_get(BUDGET).i32_const(0).i32_gt_s();
        code.hint(true);
        code.branch_if(if mode == Mode::Step { Label::Exit } else { Label::Dispatch });
        code.set(PAUSE, Pause::OutOfCycles as i32);
        code.close();
        code.close();
        state.iter().for_each(|&local| code.save(local));
        code.op().local_get(PAUSE).end();
        chunk.code
    }

    fn state_used(&self, places: Range<usize>) -> BTreeSet<u32> {
        let mut locals = BTreeSet::from([PC, BUDGET, RETIRED]);
        for instruction in places.filter_map(|pc| self.program.instructions.get(pc)) {
            for operand in &instruction.operands {
                if let Operand::Cell(Cell::Register(register))
                | Operand::Indexed { index: Cell::Register(register), .. } = *operand
                {
                    locals.insert(register);
                }
            }
            match instruction.op {
                Op::Push | Op::Pop | Op::Call | Op::Ret => locals.extend([ESP]),
                Op::Cmp | Op::Je | Op::Jne | Op::Jl | Op::Jle | Op::Jg | Op::Jge => {
                    locals.extend([LEFT, RIGHT])
                }
                _ => {}
            }
        }
        locals
    }

    fn body(&mut self, places: Range<usize>) {
        // Each piece is an inner loop or a single instruction.
        let (mut pieces, mut pc) = (Vec::new(), places.start);
        while pc < places.end {
            let may_loop = self.flow.is_entry[pc] && self.mode != Mode::Step;
            let loop_end = may_loop.then(|| self.flow.loop_end(self.program, pc)).flatten();
            pieces.push((pc, loop_end));
            pc = loop_end.unwrap_or(pc + 1);
        }
        self.open_blocks(pieces.iter().map(|&(start, _)| start));
        let code = &mut self.code;
        let exit = code.depth(Label::Exit).expect("the block is open");
        let entry = |pc: usize| self.flow.is_entry[pc].then(|| code.depth(Label::Ahead(pc))).flatten();
        let table = Vec::from_iter(places.clone().map(|pc| entry(pc).unwrap_or(exit)));
        code.op().local_get(PC).i32_const(places.start as i32).i32_sub().br_table(table, exit);
        for (start, loop_end) in pieces {
            self.land(start);
            match loop_end {
                Some(end) => self.inner_loop(start..end),
                None => self.place(start),
            }
        }
        self.settle();
        self.jump(places.end);
    }

    fn inner_loop(&mut self, body: Range<usize>) {
        self.code.open(Label::Loop(body.start));
        self.open_blocks(body.start + 1..body.end);
        self.place(body.start);
        for pc in body.start + 1..body.end {
            self.land(pc);
            self.place(pc);
        }
        self.code.close();
    }

    fn open_blocks(&mut self, places: impl DoubleEndedIterator<Item = usize>) {
        for pc in places.rev().filter(|&pc| self.flow.is_landed_on(pc)) {
            self.code.open(Label::Ahead(pc));
        }
    }

    fn land(&mut self, pc: usize) {
        if self.flow.is_landed_on(pc) {
            self.settle();
            self.code.close();
        }
    }

    fn place(&mut self, pc: usize) {
        self.pc = pc;
        let Some(instruction) = self.program.instructions.get(pc) else {
            self.settle();
            return self.pause(Pause::Halted, pc);
        };
        self.unpaid = (self.unpaid.0 + instruction.op.spec().cycles, self.unpaid.1 + 1);
        if instruction.op.steers() || self.mode == Mode::Step {
            self.settle();
        }
        self.instruction(instruction);
        if self.mode == Mode::Step {
            self.jump(pc + 1);
        }
    }

    fn settle(&mut self) {
        if let (cycles, instructions @ 1..) = std::mem::take(&mut self.unpaid) {
            self.code.add(BUDGET, -(cycles as i32));
            self.code.add(RETIRED, instructions as i32);
        }
    }

    /// The block or loop that leads straight to `target`, if there is one.
    pub fn shortcut(&self, target: usize) -> Option<Label> {
        let label = if target > self.pc { Label::Ahead(target) } else { Label::Loop(target) };
        (self.mode != Mode::Step && self.code.depth(label).is_some()).then_some(label)
    }

    /// A forward jump, at which the tick cannot end.
    pub fn jump(&mut self, target: usize) {
        match self.shortcut(target) {
            Some(label) => self.code.branch(label),
            None => {
                self.code.set(PC, target as i32);
                self.code.branch(Label::Exit);
            }
        }
    }

    pub fn metered_jump(&mut self, target: usize) {
        if let Some(label) = self.shortcut(target) {
            self.code.op().local_get(BUDGET).i32_const(0).i32_gt_s();
            self.code.hint(true);
            self.code.branch_if(label);
        }
        self.code.set(PC, target as i32);
        self.code.branch(Label::Metered);
    }

    pub fn pause(&mut self, pause: Pause, resume_at: usize) {
        self.code.set(PAUSE, pause as i32);
        self.code.set(PC, resume_at as i32);
        self.code.branch(Label::Exit);
    }
}
