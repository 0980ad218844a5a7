//! A JavaScript bot: QuickJS as a wasm module, already booted with the code in `realm/`.

mod files;
mod natives;
mod quickjs;
mod transcode;

use std::io::{self, BufRead};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use botyard_core::Fault;
use wasmtime::{AsContextMut, InstancePre, Result};

use self::files::Files;
use self::quickjs::{QuickJs, Value, layout};
use crate::guest::{self, Context, Guest, charge, price};
use crate::mailbox::Stream;
use crate::{engine, wasi};

static REALM: LazyLock<Result<InstancePre<Guest>>> = LazyLock::new(|| {
    let module = engine::compile(include_bytes!(concat!(env!("OUT_DIR"), "/realm.wasm")))?;
    let mut linker = wasi::linker(&module)?;
    natives::define(&mut linker)?;
    linker.instantiate_pre(&module)
});

pub struct Script {
    realm: InstancePre<Guest>,
    files: Files,
}

/// What the host keeps for one running script.
pub struct Realm {
    quickjs: Arc<QuickJs>,
    script: Arc<Script>,
    adapter: &'static str,
    /// The handles of a promise and its reason, and whether a handler has now been found for it.
    rejections: Vec<(u32, u32, u32)>,
    /// The bytes that `expandRuns` may still read and write for nothing.
    free_bytes: u64,
}

fn realm<'a>(context: &'a mut Context) -> &'a mut Realm {
    context.data_mut().realm.as_mut().expect("it is set before any script runs")
}

impl Script {
    pub fn load(entry: &Path, siblings: bool) -> io::Result<Result<Self, Fault>> {
        let files = match Files::read(entry, siblings)? {
            Ok(files) => files,
            Err(fault) => return Ok(Err(fault)),
        };
        let realm = REALM.as_ref().map_err(|error| io::Error::other(format!("{error:#}")))?.clone();
        Ok(Ok(Self { realm, files }))
    }

    pub async fn run(self: Arc<Self>, guest: Guest, adapter: Option<&'static str>) -> Result<()> {
        let mut store = guest.into_store()?;
        let instance = self.realm.instantiate_async(&mut store).await?;
        let context = &mut store.as_context_mut();
        let quickjs = Arc::new(QuickJs::new(context, instance)?);
        context.data_mut().realm = Some(Realm {
            quickjs: quickjs.clone(),
            script: self,
            adapter: adapter.unwrap_or_default(),
            rejections: Vec::new(),
            free_bytes: natives::FREE_BYTES,
        });
        // The generator would stay at zero.
        let random_state = context.data_mut().rng.bits() | 1;
        guest::store(context, layout::RANDOM_STATE, &random_state.to_le_bytes())?;

        let (mut request, inbox) = (Vec::new(), quickjs.inbox(context).await?);
        loop {
            charge(context, price::CALL).await?;
            guest::wait_for_input(context).await?;
            request.clear();
            if context.data().mailbox().input.read_until(b'\n', &mut request)? == 0 {
                return Ok(());
            }
            charge(context, request.len() as u64 * price::BYTE_READ).await?;
            answer(context, &quickjs, &request, inbox).await?;
        }
    }
}

async fn answer(context: &mut Context<'_>, quickjs: &QuickJs, json: &[u8], inbox: u32) -> Result<()> {
    let request = quickjs.parse(context, json, inbox).await?;
    // Only an adapter has a use for the text.
    let json = if realm(context).adapter.is_empty() {
        layout::UNDEFINED
    } else {
        quickjs.string(context, json).await?
    };
    let mut reply = quickjs.call(context, layout::RESUME, &[request, json]).await?;
    quickjs.release(context, request).await?;
    quickjs.release(context, json).await?;
    while reply == layout::UNDEFINED {
        run_jobs(context, quickjs).await?;
        reply = quickjs.call(context, layout::RESUME, &[]).await?;
    }
    write_line(context, quickjs, Stream::Stdout, reply).await?;
    quickjs.release(context, reply).await
}

async fn run_jobs(context: &mut Context<'_>, quickjs: &QuickJs) -> Result<()> {
    loop {
        // A chain of promises may be endless, and each link is a call from the host.
        charge(context, price::CALL).await?;
        let outcome = quickjs.run_job(context).await?;
        for (promise, reason, handled) in std::mem::take(&mut realm(context).rejections) {
            let arguments =
                [quickjs::unwrap(context, promise)?, quickjs::unwrap(context, reason)?, handled.into()];
            quickjs.call(context, layout::TRACK_REJECTION, &arguments).await?;
            quickjs.release_handle(context, promise).await?;
            quickjs.release_handle(context, reason).await?;
        }
        match outcome {
            Ok(true) => {}
            Ok(false) => return Ok(()),
            Err(exception) => {
                quickjs.call(context, layout::REPORT, &[exception]).await?;
                quickjs.release(context, exception).await?;
            }
        }
    }
}

/// An empty reply writes nothing. What is cut from a long line would not have been kept.
async fn write_line(context: &mut Context<'_>, quickjs: &QuickJs, stream: Stream, text: Value) -> Result<()> {
    const MAX_BYTES: u32 = 1 << 20;
    let (address, length) = quickjs.borrow_text(context, text).await?;
    if length > 0 || stream == Stream::Stderr {
        guest::write(context, stream, address, length.min(MAX_BYTES)).await?;
        guest::store(context, layout::SCRATCH, b"\n")?;
        guest::write(context, stream, layout::SCRATCH, 1).await?;
    }
    quickjs.return_text(context, address).await
}
