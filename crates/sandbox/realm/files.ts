// The three ways in which a file is loaded: as a script, as an ES module and by `require`.

import type { Fields, Task } from "./protocol.ts";
import { awaited } from "./timers.ts";

interface Module {
  exports: unknown;
}

const required = new Map<string, Module>();

function requireFrom(from: string) {
  return (specifier: unknown): unknown => {
    const file = host.resolve(from, String(specifier));
    const known = required.get(file);
    if (known) return known.exports;
    const [source, module] = [host.source(file), { exports: {} }];
    required.set(file, module);
    if (file.endsWith(".json")) {
      module.exports = JSON.parse(source);
    } else {
      const run = host.evaluate(`(function (exports, require, module) {${source}\n})`, file);
      (run as (...values: unknown[]) => void).call(module.exports, module.exports, requireFrom(file), module);
    }
    return module.exports;
  };
}

const entryModule: Module = { exports: {} };

export const fileGlobals = {
  module: entryModule,
  exports: entryModule.exports,
  require: requireFrom(""),
  importScripts(...specifiers: unknown[]): void {
    for (const specifier of specifiers) {
      const file = host.resolve("", `./${specifier}`);
      host.evaluate(host.source(file), file);
    }
  },
};

/** A script's top-level `const` is no property of `globalThis`, so only its name can reach it. */
declare const act: unknown;
declare const start: unknown;
declare const end: unknown;

/** Runs the bot's entry, and gives the functions that it exports or declares. */
export function* load(file: string): Task<Fields> {
  const source = host.source(file);
  let namespace: Fields = {};
  try {
    host.evaluate(source, file);
  } catch (error) {
    const mayBeModule = error instanceof SyntaxError && /\b(import|export|await)\b/.test(source);
    if (!mayBeModule || parsesAsScript(source, file)) throw error;
    const specifier = `./${file}`;
    namespace = yield* awaited(import(specifier), file);
  }
  const main = namespace.default ?? entryModule.exports;
  const declared: Fields = {
    act: typeof act === "function" ? act : main,
    start: typeof start === "function" && start,
    end: typeof end === "function" && end,
  };
  const find = (name: string) => {
    const owner = [namespace, main as Fields, declared].find((place) => typeof place?.[name] === "function");
    return (owner?.[name] as CallableFunction | undefined)?.bind(owner);
  };
  return { act: find("act"), start: find("start"), end: find("end") };
}

function parsesAsScript(source: string, file: string): boolean {
  try {
    host.evaluate(source, file, "parse");
    return true;
  } catch {
    return false;
  }
}
