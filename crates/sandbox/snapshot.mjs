// Writes quickjs.wasm again with the memory that it has after booting and running `realm/`, so that no bot waits
// for either. The addresses that the host needs go beside it, as Rust.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const [output] = process.argv.slice(2);
const NATIVES = ["log", "sleep", "resolve", "source", "evaluate", "expandRuns"];
// A bot may declare its own `Map` or `performance`, so the realm holds on to the real ones.
const BUILT_INS = `Array, ArrayBuffer, DataView, Date, Error, Int32Array, JSON, Map, Math, Number, Object,
  RangeError, RegExp, Set, String, Symbol, SyntaxError, TypeError, performance`;
const STACK_BYTES = 512 << 10;
// A collection writes to every object, which would give each bot its own copy of the snapshot.
const FIRST_COLLECTION_BYTES = 2 << 20;
const PAGE_BYTES = 64 << 10;

const original = readFileSync("node_modules/quickjs-wasi/quickjs.wasm");
const compiled = new WebAssembly.Module(original);
const imports = {};
for (const { module, name } of WebAssembly.Module.imports(compiled)) {
  imports[module] ??= {};
  imports[module][name] = () => assert.fail(`the realm called ${name} while booting`);
}
imports.wasi_snapshot_preview1.clock_time_get = (_clock, _precision, answer) => {
  memory().writeBigUInt64LE(0n, answer);
  return 0;
};
// The C library's stack canary must be the same in every build.
imports.wasi_snapshot_preview1.random_get = (address, length) => {
  memory().fill(0xa5, address, address + length);
  return 0;
};
const quickjs = new WebAssembly.Instance(compiled, imports).exports;
const memory = () => Buffer.from(quickjs.memory.buffer);

function text(string) {
  const length = Buffer.byteLength(string);
  const address = quickjs.malloc(length + 1);
  memory().write(`${string}\0`, address);
  return [address, length];
}

function checked(handle) {
  if (!quickjs.qjs_is_exception(handle)) return handle;
  const message = quickjs.qjs_get_string(quickjs.qjs_get_exception());
  assert.fail(memory().toString("utf8", message, memory().indexOf(0, message)));
}

function evaluate(source) {
  const [code, length] = text(source);
  const result = checked(quickjs.qjs_eval(code, length, text("botyard:realm")[0], 0));
  quickjs.free(code);
  return result;
}

/** The host seeds `Math.random` for each bot. Its state is the word of the context that a call scrambles. */
function findRandomState(context) {
  const addresses = Array.from({ length: 64 }, (_, index) => context + 8 * index);
  const before = Buffer.from(memory());
  evaluate("Math.random()");
  const differs = (address) => before.readUInt32LE(address) !== memory().readUInt32LE(address);
  const scrambled = addresses.filter((address) => differs(address) && differs(address + 4));
  assert.equal(scrambled.length, 1, "Math.random's state was not found");
  return scrambled[0];
}

/** Gives the constants that the host needs. */
function boot() {
  quickjs._initialize();
  const stackTop = quickjs.__stack_pointer.value;
  assert.equal(quickjs.qjs_init(), 0);
  quickjs.qjs_set_max_stack_size(STACK_BYTES);
  quickjs.qjs_set_promise_rejection_handler(1);
  quickjs.qjs_set_module_loader(1);

  const host = quickjs.qjs_new_object();
  for (const name of NATIVES) {
    quickjs.qjs_set_prop_string(host, text(name)[0], quickjs.qjs_new_host_function(...text(name), 0));
  }
  const bundle = buildSync({
    entryPoints: ["realm/main.ts"],
    bundle: true,
    globalName: "realm",
    write: false,
  });
  const source = `(function (host) {
    "use strict"; const { ${BUILT_INS} } = globalThis; ${bundle.outputFiles[0].text}; return realm;
  })`;
  const install = evaluate(source);
  const scratch = quickjs.malloc(32);
  memory().writeUInt32LE(host, scratch);
  const realm = checked(quickjs.qjs_call(install, quickjs.qjs_get_undefined(), 1, scratch));
  quickjs.qjs_run_gc();
  quickjs.qjs_set_gc_threshold(FIRST_COLLECTION_BYTES);

  const value = (handle) => memory().readBigUInt64LE(handle);
  const exported = (name) => value(checked(quickjs.qjs_get_prop_string(realm, text(name)[0])));
  const [RUNTIME, CONTEXT] = [quickjs.qjs_get_runtime_ptr(), quickjs.qjs_get_context_ptr()];
  const addresses = { RUNTIME, CONTEXT, RANDOM_STATE: findRandomState(CONTEXT), SCRATCH: scratch };
  const values = {
    UNDEFINED: value(quickjs.qjs_get_undefined()),
    RESUME: exported("resume"),
    TRACK_REJECTION: exported("trackRejection"),
    REPORT: exported("report"),
  };
  return { stackTop, constants: { u32: addresses, u64: values } };
}

/** LEB128, padded to five bytes so that it reads alike as signed and as unsigned. */
const number = (value) =>
  [0, 7, 14, 21, 28].map((shift) => ((value >> shift) & 127) | (shift < 28 ? 128 : 0));

function* sections(module) {
  for (let at = 8; at < module.length; ) {
    const id = module[at++];
    let length = 0;
    for (let shift = 0, more = true; more; shift += 7) {
      more = module[at] > 127;
      length |= (module[at++] & 127) << shift;
    }
    yield [id, module.subarray(at, at + length)];
    at += length;
  }
}

/** The stack lies below everything else, and is empty between calls. */
function withPresentMemory(stackTop) {
  const [MEMORY, DATA, DATA_COUNT, I32_CONST, END] = [5, 11, 12, 0x41, 0x0b];
  const image = memory().subarray(stackTop, memory().findLastIndex(Boolean) + 1);
  const segment = [0, I32_CONST, ...number(stackTop), END, ...number(image.length)];
  const replaced = {
    [MEMORY]: Buffer.from([1, 0, ...number(memory().length / PAGE_BYTES)]),
    [DATA_COUNT]: Buffer.from([1]),
    [DATA]: Buffer.concat([Buffer.from([1, ...segment]), image]),
  };
  const parts = [...sections(original)].flatMap(([id, content]) => {
    const kept = replaced[id] ?? content;
    return [Buffer.from([id, ...number(kept.length)]), kept];
  });
  return Buffer.concat([original.subarray(0, 8), ...parts]);
}

const { stackTop, constants } = boot();
writeFileSync(output, withPresentMemory(stackTop));
const declarations = Object.entries(constants).flatMap(([type, named]) =>
  Object.entries(named).map(([name, value]) => `pub const ${name}: ${type} = ${value};\n`),
);
writeFileSync(`${output}.rs`, declarations.join(""));
