//! The yardstick of bench/sandbox.py: the least that it takes to pass messages to `act` in QuickJS under fuel.
//!
//! `bare_loop SCRIPT MESSAGES` prints the turns answered in a CPU-second. One instance answers them all, and
//! neither its start-up nor the making of the messages is timed.

use std::{env, fs};

use wasmtime::{Config, Engine, Linker, Module, Result, Store, ensure};

const QUICKJS: &[u8] =
    include_bytes!(concat!(env!("OUT_DIR"), "/web/node_modules/quickjs-wasi/quickjs.wasm"));
const HANDLER: &str = r#"
    ; (request) => request.type === "turn" ? { step: request.step, action: act(request.obs) } : {}"#;

fn cpu_seconds() -> Result<f64> {
    let statistics = fs::read_to_string("/proc/thread-self/schedstat")?;
    Ok(statistics.split(' ').next().unwrap_or_default().parse::<f64>()? / 1e9)
}

fn main() -> Result<()> {
    let files: Vec<_> = env::args().skip(1).map(fs::read_to_string).collect::<Result<_, _>>()?;
    let [script, messages] = &files[..] else { wasmtime::bail!("usage: bare_loop SCRIPT MESSAGES") };

    let engine = Engine::new(Config::new().consume_fuel(true).cranelift_nan_canonicalization(true))?;
    let (module, mut linker) = (Module::new(&engine, QUICKJS)?, Linker::new(&engine));
    let store = &mut Store::new(&engine, ());
    store.set_fuel(u64::MAX)?;
    linker.define_unknown_imports_as_default_values(&mut *store, &module)?;
    let instance = linker.instantiate(&mut *store, &module)?;
    let memory = instance.get_memory(&mut *store, "memory").expect("QuickJS exports its memory");
    macro_rules! functions {
        ($($variable:ident = $name:literal $arguments:ty => $result:ty;)*) => {
            $(let $variable = instance.get_typed_func::<$arguments, $result>(&mut *store, $name)?;)*
        };
    }
    functions! {
        initialize = "_initialize" () => ();
        boot = "qjs_init" () => u32;
        get_context = "qjs_get_context_ptr" () => u32;
        malloc = "malloc" u32 => u32;
        eval = "JS_Eval" (u32, u32, u32, u32, u32) => u64;
        parse = "JS_ParseJSON" (u32, u32, u32, u32) => u64;
        call = "JS_Call" (u32, u64, u64, u32, u32) => u64;
        stringify = "JS_JSONStringify" (u32, u64, u64, u64) => u64;
        borrow_text = "JS_ToCStringLen2" (u32, u32, u64, u32) => u32;
        return_text = "JS_FreeCString" (u32, u32) => ();
        release = "JS_FreeValue" (u32, u64) => ();
    }
    initialize.call(&mut *store, ())?;
    boot.call(&mut *store, ())?;
    let context = get_context.call(&mut *store, ())?;
    let name = malloc.call(&mut *store, 1 << 20)?;
    let (scratch, text, undefined) = (name + 8, name + 16, 3 << 32);
    let put = |store: &mut Store<()>, address: u32, bytes: &[u8]| {
        memory.write(&mut *store, address as usize, bytes)?;
        memory.write(store, address as usize + bytes.len(), &[0]).map(|()| bytes.len() as u32)
    };
    put(store, name, b"bot")?;
    let length = put(store, text, format!("{script}{HANDLER}").as_bytes())?;
    let handler = eval.call(&mut *store, (context, text, length, name, 0))?;

    let (began, mut turns) = (cpu_seconds()?, 0);
    for message in messages.lines() {
        let length = put(store, text, message.as_bytes())?;
        let request = parse.call(&mut *store, (context, text, length, name))?;
        put(store, scratch, &request.to_le_bytes())?;
        let reply = call.call(&mut *store, (context, handler, undefined, 1, scratch))?;
        let json = stringify.call(&mut *store, (context, reply, undefined, undefined))?;
        let address = borrow_text.call(&mut *store, (context, 0, json, 0))?;
        turns += u32::from(memory.data(&*store)[address as usize..].starts_with(b"{\"step\""));
        return_text.call(&mut *store, (context, address))?;
        for value in [request, reply, json] {
            release.call(&mut *store, (context, value))?;
        }
    }
    let rate = f64::from(turns) / (cpu_seconds()? - began);
    ensure!(turns as usize == messages.matches("\"type\":\"turn\"").count(), "a turn went unanswered");
    println!("{rate}");
    Ok(())
}
