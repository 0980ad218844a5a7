//! The part of QuickJS's C interface that the host calls.

use wasmtime::{AsContextMut, Instance, Result, TypedFunc};

use self::layout::{CONTEXT, RUNTIME, SCRATCH, UNDEFINED};
use super::transcode::transcode;
use crate::guest::{self, Context, Stop, load, store};

/// Addresses and values in the booted module, from snapshot.mjs.
pub mod layout {
    include!(concat!(env!("OUT_DIR"), "/realm.wasm.rs"));
}

/// A `JSValue`: a tag in the upper half, and a pointer or a small integer in the lower.
pub type Value = u64;

/// The address of a [`Value`] on the module's heap, which is how its own glue passes them.
pub type Handle = u32;

const EXCEPTION_TAG: u64 = 6;
const STRING_TAGS: [i32; 2] = [-7, -6];
const INBOX_BYTES: usize = 4 << 10;
const EVAL_COMPILE_ONLY: u32 = 1 << 5;

pub fn unwrap(context: &mut Context, handle: Handle) -> Result<Value> {
    load(context, handle).map(u64::from_le_bytes)
}

/// Reading a string as text runs none of the bot's code.
pub fn is_string(value: Value) -> bool {
    STRING_TAGS.contains(&((value >> 32) as i32))
}

macro_rules! functions {
    ($($field:ident: $name:literal $arguments:ty => $result:ty,)*) => {
        pub struct QuickJs {
            $($field: TypedFunc<$arguments, $result>,)*
        }

        impl QuickJs {
            pub fn new(context: &mut Context, instance: Instance) -> Result<Self> {
                context.data_mut().memory = instance.get_memory(context.as_context_mut(), "memory");
                Ok(Self { $($field: instance.get_typed_func(context.as_context_mut(), $name)?,)* })
            }
        }
    };
}

functions! {
    malloc: "malloc" u32 => u32,
    free: "free" u32 => (),
    new_string: "JS_NewStringLen" (u32, u32, u32) => Value,
    read_object: "JS_ReadObject" (u32, u32, u32, u32) => Value,
    to_c_string: "JS_ToCStringLen2" (u32, u32, Value, u32) => u32,
    free_c_string: "JS_FreeCString" (u32, u32) => (),
    free_value: "JS_FreeValue" (u32, Value) => (),
    free_handle: "qjs_free_value" Handle => (),
    call: "JS_Call" (u32, Value, Value, u32, u32) => Value,
    eval: "JS_Eval" (u32, u32, u32, u32, u32) => Value,
    execute_job: "JS_ExecutePendingJob" (u32, u32) => i32,
    take_exception: "JS_GetException" u32 => Value,
    throw_error: "JS_ThrowPlainError" (u32, u32, u32) => Value,
    new_buffer: "JS_NewArrayBufferCopy" (u32, u32, u32) => Value,
    gc_threshold: "JS_GetGCThreshold" u32 => u32,
    set_gc_threshold: "JS_SetGCThreshold" (u32, u32) => (),
    buffer_bytes: "JS_GetArrayBuffer" (u32, u32, Value) => u32,
}

impl QuickJs {
    /// A copy on the module's heap, ending in a zero.
    pub async fn c_string(&self, context: &mut Context<'_>, bytes: &[u8]) -> Result<u32> {
        let length = u32::try_from(bytes.len() + 1).map_err(|_| Stop::Memory)?;
        let address = self.malloc.call_async(&mut *context, length).await?;
        if address == 0 {
            return Err(Stop::Memory.into());
        }
        let (last, text) = guest::bytes(context, address, length)?.split_last_mut().expect("it is not empty");
        text.copy_from_slice(bytes);
        *last = 0;
        Ok(address)
    }

    pub async fn string(&self, context: &mut Context<'_>, bytes: &[u8]) -> Result<Value> {
        let address = self.c_string(context, bytes).await?;
        let value = self.new_string.call_async(&mut *context, (CONTEXT, address, bytes.len() as u32)).await?;
        self.free.call_async(context, address).await?;
        Ok(value)
    }

    /// Room for a usual request, for the life of the instance. Each call into the module switches stacks, so
    /// a `malloc` and a `free` for every request would show.
    pub async fn inbox(&self, context: &mut Context<'_>) -> Result<u32> {
        self.c_string(context, &[0; INBOX_BYTES]).await
    }

    pub async fn parse(&self, context: &mut Context<'_>, json: &[u8], inbox: u32) -> Result<Value> {
        let binary = transcode(json)?;
        let address = if binary.len() <= INBOX_BYTES {
            store(context, inbox, &binary).map(|()| inbox)?
        } else {
            self.c_string(context, &binary).await?
        };
        let value =
            self.read_object.call_async(&mut *context, (CONTEXT, address, binary.len() as u32, 0)).await?;
        if address != inbox {
            self.free.call_async(&mut *context, address).await?;
        }
        self.unless_thrown(context, value).await
    }

    /// The address and length of a value as UTF-8, until [`Self::return_text`].
    pub async fn borrow_text(&self, context: &mut Context<'_>, value: Value) -> Result<(u32, u32)> {
        let address = self.to_c_string.call_async(&mut *context, (CONTEXT, SCRATCH, value, 0)).await?;
        Ok((address, if address == 0 { 0 } else { u32::from_le_bytes(load(context, SCRATCH)?) }))
    }

    pub async fn return_text(&self, context: &mut Context<'_>, address: u32) -> Result<()> {
        self.free_c_string.call_async(context, (CONTEXT, address)).await
    }

    pub async fn text(&self, context: &mut Context<'_>, value: Value) -> Result<String> {
        let (address, length) = self.borrow_text(context, value).await?;
        let text = String::from_utf8_lossy(guest::bytes(context, address, length)?).into_owned();
        self.return_text(context, address).await?;
        Ok(text)
    }

    pub async fn release(&self, context: &mut Context<'_>, value: Value) -> Result<()> {
        if value == UNDEFINED { Ok(()) } else { self.free_value.call_async(context, (CONTEXT, value)).await }
    }

    pub async fn release_handle(&self, context: &mut Context<'_>, handle: Handle) -> Result<()> {
        self.free_handle.call_async(context, handle).await
    }

    /// The null handle stands for an exception.
    pub async fn wrap(&self, context: &mut Context<'_>, value: Value) -> Result<Handle> {
        if value >> 32 == EXCEPTION_TAG { Ok(0) } else { self.c_string(context, &value.to_le_bytes()).await }
    }

    /// Calls one of the realm's functions. They throw only if the bot has broken what they stand on.
    pub async fn call(
        &self,
        context: &mut Context<'_>,
        function: Value,
        arguments: &[Value],
    ) -> Result<Value> {
        for (index, argument) in (0..).zip(arguments) {
            store(context, SCRATCH + 8 * index, &argument.to_le_bytes())?;
        }
        let call = (CONTEXT, function, UNDEFINED, arguments.len() as u32, SCRATCH);
        let result = self.call.call_async(&mut *context, call).await?;
        self.unless_thrown(context, result).await
    }

    async fn unless_thrown(&self, context: &mut Context<'_>, result: Value) -> Result<Value> {
        if result >> 32 == EXCEPTION_TAG {
            let exception = self.take_exception.call_async(&mut *context, CONTEXT).await?;
            return Err(Stop::Realm(self.text(context, exception).await?).into());
        }
        Ok(result)
    }

    pub async fn evaluate(
        &self,
        context: &mut Context<'_>,
        code: Value,
        file: Value,
        run: bool,
    ) -> Result<Value> {
        let (code, length) = self.borrow_text(context, code).await?;
        let (file, _) = self.borrow_text(context, file).await?;
        let flags = if run { 0 } else { EVAL_COMPILE_ONLY };
        let result = self.eval.call_async(&mut *context, (CONTEXT, code, length, file, flags)).await?;
        self.return_text(context, code).await?;
        self.return_text(context, file).await?;
        if run || result >> 32 == EXCEPTION_TAG {
            return Ok(result);
        }
        self.release(context, result).await.map(|()| UNDEFINED)
    }

    /// Whether there was a promise job to run, or what it threw.
    pub async fn run_job(&self, context: &mut Context<'_>) -> Result<Result<bool, Value>> {
        Ok(match self.execute_job.call_async(&mut *context, (RUNTIME, SCRATCH)).await? {
            ..0 => Err(self.take_exception.call_async(context, CONTEXT).await?),
            jobs => Ok(jobs > 0),
        })
    }

    pub async fn throw(&self, context: &mut Context<'_>, message: &str) -> Result<Value> {
        let format = self.c_string(context, message.replace('%', "%%").as_bytes()).await?;
        let exception = self.throw_error.call_async(&mut *context, (CONTEXT, format, 0)).await?;
        self.free.call_async(context, format).await?;
        Ok(exception)
    }

    /// An `ArrayBuffer` of zeros, and the address of its bytes. It brings the next garbage collection no nearer.
    pub async fn buffer(&self, context: &mut Context<'_>, length: u32) -> Result<(Value, u32)> {
        let threshold = self.gc_threshold.call_async(&mut *context, RUNTIME).await?;
        self.set_gc_threshold.call_async(&mut *context, (RUNTIME, threshold.saturating_add(length))).await?;
        let buffer = self.new_buffer.call_async(&mut *context, (CONTEXT, 0, length)).await?;
        if buffer >> 32 == EXCEPTION_TAG {
            return Err(Stop::Memory.into());
        }
        Ok((buffer, self.buffer_bytes.call_async(context, (CONTEXT, SCRATCH, buffer)).await?))
    }
}
