// What docs/replays.md describes, as the page receives it.

import { decompress } from "fzstd";
import { joinColumns } from "./columns.ts";
import type { Item, SceneEvent, Sketch } from "./scene.ts";

export interface PackedReplay {
  header: Header;
  blocks: Section[];
  notes?: Section[];
}

export interface Section {
  index: number;
  data: string;
}

/** A host's feed gives no seed, and the result only at the end. */
export interface Header {
  game: string;
  title: string;
  seed?: string;
  backdrop?: Item[];
  seats: { name: string; team: number }[];
  openings?: { seat: number; fault?: string; corrections?: string[] }[];
  result?: Result;
  marks?: Mark[];
}

export interface Result {
  steps: number;
  ended: "decided" | "limit" | "stopped";
  bots: BotResult[];
}

export interface BotResult {
  name: string;
  rank: number | null;
  score: number | null;
  corrections?: number;
  faults?: Record<string, number>;
}

export interface Mark {
  step: number;
  kind: "hit" | "destroyed" | "fault" | "correction";
  seat: number;
}

export interface StoredBlock {
  keyframe?: Item[];
  steps?: StoredStep[];
}

export interface StoredStep {
  inputs?: Input[];
  corrections?: { seat: number; cause: string }[];
  beats?: { seconds: number; events?: SceneEvent[]; set?: Item[]; remove?: number[] }[];
}

export interface Input {
  seat: number;
  action?: unknown;
  fault?: string;
  work?: number;
}

export interface NotesPage {
  step: number;
  log?: string[];
  draw?: Sketch[];
  fault?: { kind: string; detail: string };
  trace?: Trace;
}

export interface Trace {
  file: string;
  line: number;
  source: string;
  values: [name: string, value: string][];
}

export function expand<T>(section: Section, what: string): T {
  try {
    const text = atob(section.data);
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
    return JSON.parse(joinColumns(decompress(bytes)));
  } catch (cause) {
    throw new Error(`${what} cannot be read: ${cause instanceof Error ? cause.message : cause}`);
  }
}
