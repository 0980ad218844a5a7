//! The one wasmtime engine. It is made when the first metered bot is loaded.

use std::hash::{Hash, Hasher};
use std::sync::LazyLock;

use wasmtime::{Config, Engine, Module};

use crate::cache::Cache;

/// QuickJS has a smaller limit of its own, which is exact. This one varies with the compiled code.
const WASM_STACK_BYTES: usize = 8 << 20;
const HOST_STACK_BYTES: usize = 1 << 20;

pub static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let mut config = Config::new();
    // The default prices already charge for each byte that a bulk memory instruction touches.
    config
        .consume_fuel(true)
        .cranelift_nan_canonicalization(true)
        .wasm_relaxed_simd(false)
        .wasm_multi_memory(false)
        .wasm_memory64(false)
        .max_wasm_stack(WASM_STACK_BYTES)
        .async_stack_size(WASM_STACK_BYTES + HOST_STACK_BYTES)
        // A pool of threads would not survive a fork, and Python's trainers fork.
        .parallel_compilation(false)
        .native_unwind_info(botyard_system::NEEDS_UNWIND_INFO)
        .generate_address_map(false);
    Engine::new(&config).expect("the settings are valid")
});

pub fn compile(wasm: &[u8]) -> wasmtime::Result<Module> {
    let mut key = Key::default();
    ENGINE.precompile_compatibility_hash().hash(&mut key);
    let key = key.0.update(wasm).finalize();
    let cache = Cache::of_user();
    let cached = cache.as_ref().and_then(|cache| cache.get(&key));
    #[allow(unsafe_code)]
    // SAFETY: the checksum shows that these are the bytes that `serialize` gave, and the folder is the user's own.
    if let Some(module) = cached.and_then(|code| unsafe { Module::deserialize(&ENGINE, code) }.ok()) {
        return Ok(module);
    }
    let module = Module::new(&ENGINE, wasm)?;
    if let (Some(cache), Ok(code)) = (cache, module.serialize()) {
        // A cache that cannot be written costs only time.
        let _ = cache.put(&key, &code);
    }
    Ok(module)
}

#[derive(Default)]
struct Key(blake3::Hasher);

impl Hasher for Key {
    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn finish(&self) -> u64 {
        u64::from_le_bytes(*self.0.finalize().as_bytes().first_chunk().expect("a hash has 32 bytes"))
    }
}
