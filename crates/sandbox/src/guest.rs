//! The running bot's side of the mailbox: its fuel, clock, randomness and memory.

use std::future;
use std::sync::{Arc, Mutex, MutexGuard};
use std::task::Poll;

use botyard_core::Rng;
use botyard_runner::Terms;
use wasmtime::{AsContextMut, Caller, Extern, Memory, ResourceLimiter, Result, Store, StoreContextMut};

use crate::engine::ENGINE;
use crate::js::Realm;
use crate::mailbox::{Mailbox, Pause, Stream};

pub const MEMORY_BYTES: usize = 128 << 20;
const TABLE_ELEMENTS: usize = 100_000;
/// The store never runs dry. It yields after each budget instead, so that the bot can carry on later.
const ENDLESS_FUEL: u64 = 1 << 62;
/// For a game that states no rate of its own.
const FUEL_PER_MICROSECOND: u64 = 1000;

/// What the host's own work costs a bot. docs/sandbox.md lists it.
pub mod price {
    pub const CALL: u64 = 200;
    pub const BYTE_READ: u64 = 1;
    pub const BYTE_WRITTEN: u64 = 4;
    pub const LINE_WRITTEN: u64 = 500;
}

/// How a bot's life ends, besides a trap.
#[derive(Debug, thiserror::Error)]
pub enum Stop {
    #[error("it exited with status {0}")]
    Exit(u32),
    #[error("it asked for more than its {} MiB of memory", MEMORY_BYTES >> 20)]
    Memory,
    #[error("it asked for a table of more than {TABLE_ELEMENTS} elements")]
    Table,
    #[error("it gave the host an address outside its memory")]
    Address,
    #[error("it broke the built-in objects that run it: {0}")]
    Realm(String),
}

pub type Context<'a> = StoreContextMut<'a, Guest>;

pub struct Guest {
    mailbox: Arc<Mutex<Mailbox>>,
    /// What calls to the host have cost, on top of the instructions that wasmtime counts.
    fees: u64,
    clock: Clock,
    pub rng: Rng,
    pub memory: Option<Memory>,
    /// Only JavaScript has one.
    pub realm: Option<Realm>,
}

/// Simulated time. It jumps to each step's time, and runs on with the fuel that the bot burns.
struct Clock {
    set_to: u64,
    set_at_fuel: u64,
    fuel_per_microsecond: u64,
}

impl Guest {
    pub fn new(mailbox: Arc<Mutex<Mailbox>>, terms: &Terms) -> Self {
        let rate = Some(terms.limits.work_per_microsecond).filter(|&rate| rate > 0);
        Self {
            mailbox,
            fees: 0,
            clock: Clock {
                set_to: 0,
                set_at_fuel: 0,
                fuel_per_microsecond: rate.unwrap_or(FUEL_PER_MICROSECOND),
            },
            rng: terms.seed.stream("sandbox", 0),
            memory: None,
            realm: None,
        }
    }

    pub fn into_store(self) -> Result<Store<Self>> {
        let mut store = Store::new(&ENGINE, self);
        store.limiter(|guest| guest);
        store.set_fuel(ENDLESS_FUEL)?;
        rearm(&mut store.as_context_mut())?;
        Ok(store)
    }

    pub fn mailbox(&self) -> MutexGuard<'_, Mailbox> {
        self.mailbox.lock().expect("neither side panics")
    }
}

/// The context of a call to the host, which may come before instantiation has finished.
pub fn enter<'a>(caller: &'a mut Caller<'_, Guest>) -> Context<'a> {
    if caller.data().memory.is_none() {
        caller.data_mut().memory = caller.get_export("memory").and_then(Extern::into_memory);
    }
    caller.as_context_mut()
}

fn used(context: &Context) -> Result<u64> {
    Ok((ENDLESS_FUEL - context.get_fuel()?).saturating_add(context.data().fees))
}

/// Makes wasmtime yield one budget from now.
fn rearm(context: &mut Context) -> Result<()> {
    let budget = context.data().mailbox().meter.budget;
    context.fuel_async_yield_interval(Some(budget.max(1)))
}

async fn pause(context: &mut Context<'_>, why: Pause) -> Result<()> {
    context.data().mailbox().pause = Some(why);
    let mut resumed = false;
    future::poll_fn(|_| if std::mem::replace(&mut resumed, true) { Poll::Ready(()) } else { Poll::Pending })
        .await;
    if why == Pause::OutputIsFull { Ok(()) } else { rearm(context) }
}

/// Comes before whatever the host does for a bot, so that nothing is done on credit.
pub async fn charge(context: &mut Context<'_>, fee: u64) -> Result<()> {
    context.data_mut().fees += fee;
    let used = used(context)?;
    let is_over = |context: &Context| {
        let meter = &mut context.data().mailbox().meter;
        meter.used = used;
        used > meter.limit
    };
    while is_over(context) {
        pause(context, Pause::OutOfFuel).await?;
    }
    Ok(())
}

/// Work that is not counted, from here until [`Unmetered::end`]. None of the bot's own code may run in it.
pub struct Unmetered(u64);

impl Unmetered {
    pub fn begin(context: &mut Context) -> Result<Self> {
        context.fuel_async_yield_interval(None)?;
        context.get_fuel().map(Self)
    }

    pub fn end(self, context: &mut Context) -> Result<()> {
        context.set_fuel(self.0)?;
        rearm(context)
    }
}

/// Returns once there is input, or never will be.
pub async fn wait_for_input(context: &mut Context<'_>) -> Result<()> {
    let is_ready = |mailbox: &Mailbox| !mailbox.input.is_empty() || mailbox.input_closed;
    while !is_ready(&context.data().mailbox()) {
        pause(context, Pause::WantsInput).await?;
    }
    let mut mailbox = context.data().mailbox();
    let (step_time, meter) = (mailbox.step_nanoseconds, &mut mailbox.meter);
    let has_caught_up = std::mem::take(&mut meter.is_late);
    if has_caught_up {
        meter.limit = meter.used + meter.budget;
    }
    drop(mailbox);
    if has_caught_up {
        rearm(context)?;
    }
    sleep_until(context, step_time)
}

pub async fn write(context: &mut Context<'_>, stream: Stream, address: u32, length: u32) -> Result<()> {
    let lines = memchr::memchr_iter(b'\n', bytes(context, address, length)?).count() as u64;
    charge(context, u64::from(length) * price::BYTE_WRITTEN + lines * price::LINE_WRITTEN).await?;
    let (memory, guest) = memory_and_guest(context)?;
    let is_full = {
        let output = &mut guest.mailbox().output;
        output.write(stream, span(memory, address, length)?);
        output.is_full()
    };
    if is_full { pause(context, Pause::OutputIsFull).await } else { Ok(()) }
}

/// In nanoseconds since the match began.
pub fn now(context: &Context) -> Result<u64> {
    let clock = &context.data().clock;
    let worked = (used(context)? - clock.set_at_fuel).saturating_mul(1000) / clock.fuel_per_microsecond;
    Ok(clock.set_to.saturating_add(worked))
}

pub fn sleep_until(context: &mut Context, time: u64) -> Result<()> {
    let (time, fuel) = (time.max(now(context)?), used(context)?);
    let clock = &mut context.data_mut().clock;
    (clock.set_to, clock.set_at_fuel) = (time, fuel);
    Ok(())
}

pub fn memory_and_guest<'a>(context: &'a mut Context) -> Result<(&'a mut [u8], &'a mut Guest)> {
    Ok(context.data().memory.ok_or(Stop::Address)?.data_and_store_mut(context.as_context_mut()))
}

pub fn span(memory: &mut [u8], address: u32, length: u32) -> Result<&mut [u8]> {
    let from_address = memory.get_mut(address as usize..);
    Ok(from_address.and_then(|rest| rest.get_mut(..length as usize)).ok_or(Stop::Address)?)
}

pub fn bytes<'a>(context: &'a mut Context, address: u32, length: u32) -> Result<&'a mut [u8]> {
    span(memory_and_guest(context)?.0, address, length)
}

pub fn load<const N: usize>(context: &mut Context, address: u32) -> Result<[u8; N]> {
    Ok(bytes(context, address, N as u32)?.try_into().expect("it has the length asked for"))
}

pub fn store(context: &mut Context, address: u32, value: &[u8]) -> Result<()> {
    bytes(context, address, value.len() as u32)?.copy_from_slice(value);
    Ok(())
}

impl ResourceLimiter for Guest {
    fn memory_growing(&mut self, _: usize, desired: usize, declared: Option<usize>) -> Result<bool> {
        if desired > MEMORY_BYTES {
            return Err(Stop::Memory.into());
        }
        Ok(declared.is_none_or(|declared| desired <= declared))
    }

    /// The machine is short of memory. A bot that saw this would play differently elsewhere.
    fn memory_grow_failed(&mut self, error: wasmtime::Error) -> Result<()> {
        Err(error)
    }

    fn table_growing(&mut self, _: usize, desired: usize, _: Option<usize>) -> Result<bool> {
        if desired > TABLE_ELEMENTS { Err(Stop::Table.into()) } else { Ok(true) }
    }
}
