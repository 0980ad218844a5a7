//! Compiled programs, and their instances in wasmtime.

use std::sync::{Arc, LazyLock};

use wasmtime::{Caller, Config, Engine, InstancePre, Linker, Memory, Module, Store, TypedFunc};

use crate::compile::{Pause, compile, layout};
use crate::devices::Devices;
use crate::isa::{READ_ONLY, SPECS};
use crate::{Mode, Program, builtins};

/// A program as machine code. Clones share it.
#[derive(Clone)]
pub struct Executable {
    pub(crate) program: Arc<Program>,
    instances: InstancePre<Host>,
}

struct Host {
    devices: Devices,
    /// `None` only while the instance is being made.
    memory: Option<Memory>,
}

static LINKER: LazyLock<Linker<Host>> = LazyLock::new(|| {
    let mut config = Config::new();
    // A memory takes no more address space than its size, so that a process can hold thousands.
    config.memory_reservation(0).memory_reservation_for_growth(0).memory_guard_size(0);
    config.guard_before_linear_memory(false).memory_init_cow(false);
    config.wasm_branch_hinting(true).generate_address_map(false).native_unwind_info(false);
    // A pool of threads would not survive a fork, and Python's trainers fork.
    config.parallel_compilation(false);
    let mut linker = Linker::new(&Engine::new(&config).expect("the settings are valid"));
    linker.func_wrap("host", "device", device).expect("the name is free");
    linker
});

fn device(mut caller: Caller<Host>, op: u32, a: f32, b: f32) -> (f32, i32) {
    let op = SPECS[op as usize].op;
    let result = caller.data_mut().devices.carry_out(op, a, b);
    if let Some(memory) = caller.data().memory.filter(|_| Devices::is_felt(op)) {
        let (bytes, host) = memory.data_and_store_mut(&mut caller);
        Bytes(bytes).set_values(READ_ONLY, &builtins::sensors(&host.devices.view));
    }
    result.map_or_else(|error| (0.0, error.code()), |value| (value, 0))
}

impl Executable {
    pub fn new(program: impl Into<Arc<Program>>, mode: Mode) -> Self {
        let program = program.into();
        let module =
            Module::new(LINKER.engine(), compile(&program, mode)).expect("the compiler's wasm is valid");
        Self { program, instances: LINKER.instantiate_pre(&module).expect("its import is defined") }
    }
}

pub struct Machine {
    store: Store<Host>,
    memory: Memory,
    run: TypedFunc<(), u32>,
}

impl Machine {
    /// Its memory is all zeros.
    pub fn new(executable: &Executable, devices: Devices) -> Self {
        let mut store = Store::new(LINKER.engine(), Host { devices, memory: None });
        let instance = executable.instances.instantiate(&mut store).expect("there is memory for a CPU");
        let memory = instance.get_memory(&mut store, "memory").expect("the memory is exported");
        let run = instance.get_typed_func(&mut store, "run").expect("`run` is exported");
        store.data_mut().memory = Some(memory);
        Self { store, memory, run }
    }

    #[inline]
    pub fn run(&mut self) -> Pause {
        Pause::ALL[self.run.call(&mut self.store, ()).expect("compiled programs never trap") as usize]
    }

    #[inline]
    pub fn parts(&mut self) -> (Bytes<&mut [u8]>, &mut Devices) {
        let (bytes, host) = self.memory.data_and_store_mut(&mut self.store);
        (Bytes(bytes), &mut host.devices)
    }

    pub fn bytes(&self) -> Bytes<&[u8]> {
        Bytes(self.memory.data(&self.store))
    }

    pub fn devices(&self) -> &Devices {
        &self.store.data().devices
    }
}

/// A machine's memory, with the offsets of [`layout`].
pub struct Bytes<T>(pub T);

impl<T: AsRef<[u8]>> Bytes<T> {
    #[inline]
    fn array<const N: usize>(&self, offset: usize) -> [u8; N] {
        *self.0.as_ref()[offset..].first_chunk().expect("the offset is inside the memory")
    }

    #[inline]
    pub fn int(&self, offset: usize) -> i32 {
        i32::from_le_bytes(self.array(offset))
    }

    pub fn float(&self, offset: usize) -> f32 {
        f32::from_le_bytes(self.array(offset))
    }

    pub fn counter(&self, offset: usize) -> u64 {
        u64::from_le_bytes(self.array(offset))
    }

    pub fn pc(&self) -> usize {
        self.int(layout::PC) as usize
    }
}

impl Bytes<&mut [u8]> {
    #[inline]
    pub fn set_int(&mut self, offset: usize, value: i32) {
        self.0[offset..offset + 4].copy_from_slice(&value.to_le_bytes());
    }

    #[inline]
    pub fn replace_int(&mut self, offset: usize, value: i32) -> i32 {
        let old = self.int(offset);
        self.set_int(offset, value);
        old
    }

    #[inline]
    pub fn set_floats(&mut self, offset: usize, values: &[f32]) {
        let (slots, _) = self.0[offset..offset + 4 * values.len()].as_chunks_mut();
        slots.iter_mut().zip(values).for_each(|(slot, value)| *slot = value.to_le_bytes());
    }

    /// At one of the program's own addresses.
    #[inline]
    pub fn set_values(&mut self, address: i32, values: &[f32]) {
        self.set_floats(4 * address as usize, values);
    }
}
