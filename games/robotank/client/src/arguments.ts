// What the two commands share.

import { existsSync } from "node:fs";
import { resolve } from "node:path";

export function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

/** The full path of the robot that the first argument names. */
export function robotFile(usage: string): string {
  const file = process.argv[2] ?? refuse(`usage: ${usage}`);
  return existsSync(file) ? resolve(file) : refuse(`there is no file ${resolve(file)}`);
}
