//! A bot that is a WASI command.

mod size;

use std::io;
use std::path::Path;

use botyard_core::{Fault, FaultKind};
use wasmtime::{ExternType, InstancePre, Result, bail};

use crate::guest::Guest;
use crate::{engine, read_at_most, too_large, wasi};

#[derive(Clone)]
pub struct Command(InstancePre<Guest>);

impl Command {
    pub fn load(file: &Path) -> io::Result<Result<Self, Fault>> {
        let Some(wasm) = read_at_most(file, size::FILE_BYTES)? else {
            return Ok(Err(too_large(format_args!("a module may have {} MiB", size::FILE_BYTES >> 20))));
        };
        Ok(match size::excess(&wasm) {
            Some(excess) => Err(too_large(excess)),
            None => Self::link(&wasm).map_err(|error| {
                Fault::new(FaultKind::Crash, format!("it is not a valid WASI command: {error:#}"))
            }),
        })
    }

    fn link(wasm: &[u8]) -> Result<Self> {
        if !wasm.starts_with(b"\0asm") {
            bail!("the file is not a WebAssembly binary");
        }
        if wasmparser::Parser::is_component(wasm) {
            bail!("it is a component; build it for wasm32-wasip1");
        }
        let module = engine::compile(wasm)?;
        match module.get_export("_start") {
            Some(ExternType::Func(start)) if start.params().len() + start.results().len() == 0 => {}
            _ => bail!("it exports no `_start`; build a program with a `main`, for wasm32-wasip1"),
        }
        Ok(Self(wasi::linker(&module)?.instantiate_pre(&module)?))
    }

    pub async fn run(self, guest: Guest) -> Result<()> {
        let mut store = guest.into_store()?;
        let instance = self.0.instantiate_async(&mut store).await?;
        instance.get_typed_func::<(), ()>(&mut store, "_start")?.call_async(&mut store, ()).await
    }
}
