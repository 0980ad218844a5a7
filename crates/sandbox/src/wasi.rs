//! As much of WASI preview 1 as a bot needs: three streams, a simulated clock and its own randomness.

use std::io::Read;

use wasmtime::{Caller, ExternType, Linker, Module, Result, Val, ValType};

use crate::engine::ENGINE;
use crate::guest::{self, Context, Guest, Stop, charge, load, price, store};
use crate::mailbox::Stream;

const WASI: &str = "wasi_snapshot_preview1";
const STDIN: u32 = 0;
/// A longer write is cut short, and the C library comes back with the rest.
const MAX_WRITE_BYTES: u32 = 64 << 10;
const MAX_VECTORS: u32 = 1024;
const PROGRAM_NAME: &[u8] = b"bot\0";

type Errno = u32;
const SUCCESS: Errno = 0;
const BAD_DESCRIPTOR: Errno = 8;
const INVALID: Errno = 28;
const NOT_IMPLEMENTED: Errno = 52;
const NOT_SEEKABLE: Errno = 70;

/// Defines imports. Each pays for being called, and may pause.
macro_rules! define {
    ($linker:ident, $module:expr, $context:ident: $($name:ident($($argument:ident: $type:ty),*) -> $result:ty $body:block)*) => {$(
        $linker.func_wrap_async(
            $module,
            stringify!($name),
            |mut caller: wasmtime::Caller<'_, $crate::guest::Guest>, ($($argument,)*): ($($type,)*)| {
                Box::new(async move {
                    let $context = &mut $crate::guest::enter(&mut caller);
                    $crate::guest::charge($context, $crate::guest::price::CALL).await?;
                    let result: wasmtime::Result<$result> = $body;
                    result
                })
            },
        )?;
    )*};
}
pub(crate) use define;

/// Whatever else the module imports from WASI fails when it is called, because libraries import more than they use.
pub fn linker(module: &Module) -> Result<Linker<Guest>> {
    let mut linker = Linker::new(&ENGINE);
    linker.allow_shadowing(true);
    for import in module.imports().filter(|import| import.module() == WASI) {
        if let ExternType::Func(signature) = import.ty()
            && matches!(signature.results().collect::<Vec<_>>()[..], [ValType::I32])
        {
            linker.func_new_async(
                WASI,
                import.name(),
                signature,
                |mut caller: Caller<Guest>, arguments, results| {
                    results[0] = Val::I32(NOT_IMPLEMENTED as i32);
                    let fee = price::CALL * (1 + arguments.len() as u64);
                    Box::new(async move { charge(&mut guest::enter(&mut caller), fee).await })
                },
            )?;
        }
    }
    define! { linker, WASI, context:
        fd_read(fd: u32, vectors: u32, count: u32, out: u32) -> Errno {
            if fd == STDIN { read(context, vectors, count, out).await } else { Ok(BAD_DESCRIPTOR) }
        }
        fd_write(fd: u32, vectors: u32, count: u32, out: u32) -> Errno {
            match fd {
                1 => write(context, Stream::Stdout, vectors, count, out).await,
                2 => write(context, Stream::Stderr, vectors, count, out).await,
                _ => Ok(BAD_DESCRIPTOR),
            }
        }
        fd_fdstat_get(fd: u32, out: u32) -> Errno {
            // Of no known type, like a pipe, with the rights to read, write and poll.
            let status = [0, 0, 1 << 1 | 1 << 6 | 1 << 27, 0, 0, 0].map(u32::to_le_bytes);
            if fd > 2 { Ok(BAD_DESCRIPTOR) } else { put(context, out, status.as_flattened()) }
        }
        fd_seek(fd: u32, _offset: i64, _whence: u32, _out: u32) -> Errno {
            Ok(if fd > 2 { BAD_DESCRIPTOR } else { NOT_SEEKABLE })
        }
        fd_close(fd: u32) -> Errno { Ok(if fd > 2 { BAD_DESCRIPTOR } else { SUCCESS }) }
        // This is how a program learns that it has no folders.
        fd_prestat_get(_fd: u32, _out: u32) -> Errno { Ok(BAD_DESCRIPTOR) }
        args_sizes_get(count: u32, size: u32) -> Errno { put_sizes(context, count, size, &[PROGRAM_NAME]) }
        args_get(pointers: u32, text: u32) -> Errno {
            store(context, text, PROGRAM_NAME)?;
            put(context, pointers, &text.to_le_bytes())
        }
        environ_sizes_get(count: u32, size: u32) -> Errno { put_sizes(context, count, size, &[]) }
        environ_get(_pointers: u32, _text: u32) -> Errno { Ok(SUCCESS) }
        clock_res_get(_clock: u32, out: u32) -> Errno { put(context, out, &1u64.to_le_bytes()) }
        clock_time_get(_clock: u32, _precision: u64, out: u32) -> Errno {
            let now = guest::now(context)?;
            put(context, out, &now.to_le_bytes())
        }
        poll_oneoff(subscriptions: u32, events: u32, count: u32, out: u32) -> Errno {
            poll(context, subscriptions, events, count, out).await
        }
        random_get(address: u32, length: u32) -> Errno { random(context, address, length).await }
        sched_yield() -> Errno { Ok(SUCCESS) }
        proc_exit(status: u32) -> () { Err(Stop::Exit(status).into()) }
    }
    Ok(linker)
}

fn put(context: &mut Context, address: u32, value: &[u8]) -> Result<Errno> {
    store(context, address, value).map(|()| SUCCESS)
}

fn put_sizes(context: &mut Context, count: u32, size: u32, strings: &[&[u8]]) -> Result<Errno> {
    store(context, count, &(strings.len() as u32).to_le_bytes())?;
    put(context, size, &(strings.concat().len() as u32).to_le_bytes())
}

fn offset(address: u32, bytes: u32) -> Result<u32> {
    Ok(address.checked_add(bytes).ok_or(Stop::Address)?)
}

/// An address and a length.
fn vector(context: &mut Context, vectors: u32, index: u32) -> Result<(u32, u32)> {
    let both = u64::from_le_bytes(load(context, offset(vectors, 8 * index)?)?);
    Ok((both as u32, (both >> 32) as u32))
}

async fn read(context: &mut Context<'_>, vectors: u32, count: u32, out: u32) -> Result<Errno> {
    if count > MAX_VECTORS {
        return Ok(INVALID);
    }
    guest::wait_for_input(context).await?;
    let mut total = 0;
    for index in 0..count {
        let (address, length) = vector(context, vectors, index)?;
        let (memory, guest) = guest::memory_and_guest(context)?;
        let input = &mut guest.mailbox().input;
        input.make_contiguous();
        total += input.read(guest::span(memory, address, length)?)? as u32;
    }
    charge(context, u64::from(total + 8 * count) * price::BYTE_READ).await?;
    put(context, out, &total.to_le_bytes())
}

async fn write(
    context: &mut Context<'_>,
    stream: Stream,
    vectors: u32,
    count: u32,
    out: u32,
) -> Result<Errno> {
    if count > MAX_VECTORS {
        return Ok(INVALID);
    }
    charge(context, u64::from(8 * count) * price::BYTE_WRITTEN).await?;
    let mut total = 0;
    for index in 0..count {
        let (address, length) = vector(context, vectors, index)?;
        let length = length.min(MAX_WRITE_BYTES - total);
        if length > 0 {
            guest::write(context, stream, address, length).await?;
            total += length;
        }
    }
    put(context, out, &total.to_le_bytes())
}

async fn random(context: &mut Context<'_>, address: u32, length: u32) -> Result<Errno> {
    guest::bytes(context, address, length)?;
    charge(context, u64::from(length) * price::BYTE_WRITTEN).await?;
    let (memory, guest) = guest::memory_and_guest(context)?;
    for chunk in guest::span(memory, address, length)?.chunks_mut(8) {
        chunk.copy_from_slice(&guest.rng.bits().to_le_bytes()[..chunk.len()]);
    }
    Ok(SUCCESS)
}

/// A stream is always ready, because reading is how a bot ends its turn. Otherwise the clock skips ahead.
async fn poll(
    context: &mut Context<'_>,
    subscriptions: u32,
    events: u32,
    count: u32,
    out: u32,
) -> Result<Errno> {
    const CLOCK: u8 = 0;
    if !(1..=MAX_VECTORS).contains(&count) {
        return Ok(INVALID);
    }
    charge(context, u64::from(count) * price::CALL).await?;
    let now = guest::now(context)?;
    let mut waits = Vec::new();
    for index in 0..count {
        let subscription: [u8; 48] = load(context, offset(subscriptions, 48 * index)?)?;
        let (words, _) = subscription.as_chunks();
        let (tag, kind, timeout, is_absolute) = (words[0], words[1][0], words[3], words[5][0] & 1 == 1);
        let due = match u64::from_le_bytes(timeout) {
            _ if kind != CLOCK => now,
            time if is_absolute => time.max(now),
            delay => now.saturating_add(delay),
        };
        waits.push((due, tag, kind));
    }
    let soonest = waits.iter().map(|&(due, ..)| due).min().unwrap_or(now);
    guest::sleep_until(context, soonest)?;
    waits.retain(|&(due, ..)| due == soonest);
    for (index, &(_, tag, kind)) in (0..).zip(&waits) {
        let event = [tag, [0, 0, kind, 0, 0, 0, 0, 0], 1u64.to_le_bytes(), [0; 8]];
        store(context, offset(events, 32 * index)?, event.as_flattened())?;
    }
    put(context, out, &(waits.len() as u32).to_le_bytes())
}
