//! What QuickJS imports, and the functions that `realm/host.d.ts` declares.

use botyard_core::text;
use serde::Deserialize;
use wasmtime::{Linker, Result};

use super::quickjs::{self, Handle, QuickJs, Value, layout};
use super::{realm, write_line};
use crate::guest::{self, Context, Guest, MEMORY_BYTES, Stop, Unmetered, charge, price};
use crate::mailbox::Stream;
use crate::wasi;

/// Far more than a game's maps come to. It bounds the host's time if a bot finds a way to ask again and again.
pub const FREE_BYTES: u64 = 64 << 20;
/// The host calls back into QuickJS several times for each.
const NATIVE_PRICE: u64 = 2000;
const PARSED_BYTE_PRICE: u64 = 30;
const ADAPTER: &str = "botyard:adapter";
const MAX_NAME_BYTES: usize = 1024;

pub fn define(linker: &mut Linker<Guest>) -> Result<()> {
    wasi::define! { linker, "env", context:
        host_call(name: u32, length: u32, _this: Handle, count: u32, handles: u32) -> Handle {
            call(context, (name, length), count, handles).await
        }
        host_module_normalize(from: u32, specifier: u32) -> u32 {
            let (from, specifier) = (name_at(context, from)?, name_at(context, specifier)?);
            let (quickjs, script) = (realm(context).quickjs.clone(), realm(context).script.clone());
            let file = if specifier == ADAPTER { Ok(ADAPTER) } else { script.files.resolve(&from, &specifier) };
            c_string_or_throw(context, &quickjs, file).await
        }
        host_module_load(file: u32, length: u32) -> u32 {
            let file = name_at(context, file)?;
            let (quickjs, script) = (realm(context).quickjs.clone(), realm(context).script.clone());
            let source = if file == ADAPTER { Ok(realm(context).adapter.into()) } else { script.files.module(&file) };
            guest::store(context, length, &source.as_ref().map_or(0, |source| source.len() as u32).to_le_bytes())?;
            c_string_or_throw(context, &quickjs, source.as_deref().map_err(Clone::clone)).await
        }
        host_promise_rejection(promise: Handle, reason: Handle, handled: u32) -> () {
            realm(context).rejections.push((promise, reason, handled));
            Ok(())
        }
        host_get_timezone_offset(_high: u32, _low: u32) -> u32 { Ok(0) }
        host_interrupt() -> u32 { Ok(0) }
    }
    Ok(())
}

fn name_at(context: &mut Context, address: u32) -> Result<String> {
    let rest = guest::memory_and_guest(context)?.0.get(address as usize..).ok_or(Stop::Address)?;
    let name = Vec::from_iter(rest.iter().copied().take(MAX_NAME_BYTES).take_while(|&byte| byte != 0));
    Ok(String::from_utf8_lossy(&name).into_owned())
}

async fn c_string_or_throw(
    context: &mut Context<'_>,
    quickjs: &QuickJs,
    text: Result<&str, String>,
) -> Result<u32> {
    charge(context, NATIVE_PRICE + text.as_ref().map_or(0, |text| text.len() as u64) * price::BYTE_READ)
        .await?;
    match text {
        Ok(text) => quickjs.c_string(context, text.as_bytes()).await,
        Err(problem) => quickjs.throw(context, &problem).await.map(|_| 0),
    }
}

async fn string_or_throw(
    context: &mut Context<'_>,
    quickjs: &QuickJs,
    text: Result<&str, String>,
) -> Result<Value> {
    match text {
        Ok(text) => quickjs.string(context, text.as_bytes()).await,
        Err(problem) => quickjs.throw(context, &problem).await,
    }
}

async fn call(
    context: &mut Context<'_>,
    (name, length): (u32, u32),
    count: u32,
    handles: u32,
) -> Result<Handle> {
    charge(context, NATIVE_PRICE).await?;
    let name = guest::bytes(context, name, length.min(16))?.to_vec();
    let mut arguments = Vec::new();
    for index in 0..count.min(3) {
        let handle = u32::from_le_bytes(guest::load(context, handles.saturating_add(4 * index))?);
        arguments.push(quickjs::unwrap(context, handle)?);
    }
    let (quickjs, script) = (realm(context).quickjs.clone(), realm(context).script.clone());
    let result = match (&name[..], &arguments[..]) {
        _ if !arguments.iter().copied().all(quickjs::is_string) => {
            quickjs.throw(context, "expected text").await?
        }
        (b"log", &[text]) => {
            write_line(context, &quickjs, Stream::Stderr, text).await.map(|()| layout::UNDEFINED)?
        }
        (b"sleep", &[milliseconds]) => {
            let milliseconds: f64 = quickjs.text(context, milliseconds).await?.parse().unwrap_or(0.0);
            let until = guest::now(context)?.saturating_add((milliseconds * 1e6).ceil() as u64);
            guest::sleep_until(context, until).map(|()| layout::UNDEFINED)?
        }
        (b"resolve", &[from, specifier]) => {
            let (from, specifier) =
                (quickjs.text(context, from).await?, quickjs.text(context, specifier).await?);
            let file = script.files.resolve(&from, &text::shorten(&specifier, MAX_NAME_BYTES));
            string_or_throw(context, &quickjs, file).await?
        }
        (b"source", &[file]) => {
            let file = quickjs.text(context, file).await?;
            string_or_throw(context, &quickjs, script.files.source(&file)).await?
        }
        (b"evaluate", &[code, file, ref only @ ..]) => {
            quickjs.evaluate(context, code, file, only.is_empty()).await?
        }
        (b"expandRuns", &[json, pointer]) => expand_runs(context, &quickjs, json, pointer).await?,
        _ => quickjs.throw(context, "there is no such function").await?,
    };
    quickjs.wrap(context, result).await
}

/// It reads the request's own text, because walking the bot's objects could run the bot's code for nothing.
async fn expand_runs(
    context: &mut Context<'_>,
    quickjs: &QuickJs,
    json: Value,
    pointer: Value,
) -> Result<Value> {
    let unmetered = Unmetered::begin(context)?;
    let (json, pointer) = (quickjs.text(context, json).await?, quickjs.text(context, pointer).await?);
    let runs = runs_at(&json, &pointer);
    let bytes: u64 = runs.iter().flatten().map(|&(count, _)| 4 * u64::from(count)).sum();
    let buffer = match runs {
        _ if bytes > MEMORY_BYTES as u64 => return Err(Stop::Memory.into()),
        Some(runs) => {
            let (buffer, address) = quickjs.buffer(context, bytes as u32).await?;
            let (mut cells, _) = guest::bytes(context, address, bytes as u32)?.as_chunks_mut();
            for (count, value) in runs {
                cells
                    .split_off_mut(..count as usize)
                    .expect("the runs were counted")
                    .fill(value.to_le_bytes());
            }
            Some(buffer)
        }
        None => None,
    };
    unmetered.end(context)?;
    let (cost, free) =
        (bytes + (json.len() + pointer.len()) as u64 * PARSED_BYTE_PRICE, &mut realm(context).free_bytes);
    let fee = cost.saturating_sub(*free);
    *free = free.saturating_sub(cost);
    charge(context, fee).await?;
    match buffer {
        Some(buffer) => Ok(buffer),
        None => quickjs.throw(context, "the request has no run-length rows there").await,
    }
}

/// Each row is `[count, value, count, value, …]`.
fn runs_at(json: &str, pointer: &str) -> Option<Vec<(u32, i32)>> {
    const MAX_JSON_BYTES: usize = 8 << 20;
    let request: serde_json::Value =
        serde_json::from_str(json.get(..json.len().min(MAX_JSON_BYTES))?).ok()?;
    let rows = Vec::<Vec<i32>>::deserialize(request.pointer(pointer)?).ok()?;
    let runs = rows.iter().flat_map(|row| row.as_chunks().0);
    runs.map(|&[count, value]| Some((u32::try_from(count).ok()?, value))).collect()
}
