/** What src/js/natives.rs provides. A bot cannot reach it. */
declare const host: {
  log(text: string): void;
  /** Moves the bot's clock on. */
  sleep(milliseconds: string): void;
  /** The name of the bot's file that `specifier` means when it is written in the file `from`. */
  resolve(from: string, specifier: string): string;
  source(file: string): string;
  /** Runs a script. With a third argument it only parses it. */
  evaluate(code: string, file: string, only?: "parse"): unknown;
  /** Expands the run-length rows that a JSON pointer names in `json` to 32-bit integers, free of charge. */
  expandRuns(json: string, pointer: string): ArrayBuffer;
};

declare const performance: { now(): number };
