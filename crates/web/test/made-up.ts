// Replays that no game would produce on demand.

import type { Header, NotesPage, PackedReplay, Section, StoredStep } from "../viewer/replay/format.ts";
import { SavedReplay } from "../viewer/replay/saved.ts";
import { changeScene, type Item, type ItemOf } from "../viewer/replay/scene.ts";

export const STAGE: Item = { id: 0, kind: "stage", width: 200, height: 100, view: "side" };

export function tank(seat: number, changes: Partial<ItemOf<"sprite">> = {}): ItemOf<"sprite"> {
  const pose = { x: 50, y: 10, size: 6, heading: 0, turret: 45 };
  return { id: seat + 1, kind: "sprite", sprite: "side_tank", seat, ...pose, ...changes };
}

/** Node 20 cannot compress with zstd, but the format also allows blocks that are stored as they are. */
export function section(index: number, content: unknown): Section {
  const bytes = Buffer.from(JSON.stringify(content));
  const [magic, noFlags, windowOf128KiB, blockBytes] = [[0x28, 0xb5, 0x2f, 0xfd], 0, 0x38, 1 << 17];
  const parts = [Buffer.from([...magic, noFlags, windowOf128KiB])];
  for (let start = 0; start < bytes.length; start += blockBytes) {
    const block = bytes.subarray(start, start + blockBytes);
    const head = Buffer.alloc(3);
    head.writeUIntLE((block.length << 3) | Number(start + blockBytes >= bytes.length), 0, 3);
    parts.push(head, block);
  }
  return { index, data: Buffer.concat(parts).toString("base64") };
}

export interface Recipe {
  scene?: Item[];
  steps: StoredStep[];
  blockSteps?: number;
  notes?: NotesPage[][];
  header?: Partial<Header>;
}

export function pack({ scene = [STAGE], steps, blockSteps = 4, notes = [], header }: Recipe): PackedReplay {
  const blocks: Section[] = [];
  let keyframe = scene;
  for (let first = 0; first < Math.max(1, steps.length); first += blockSteps) {
    const block = steps.slice(first, first + blockSteps);
    blocks.push(section(first, { keyframe, steps: block }));
    for (const { set, remove } of block.flatMap(({ beats = [] }) => beats)) {
      keyframe = [...changeScene(keyframe, set, remove)];
    }
  }
  const seats = ["left", "right"].map((name, team) => ({ name, team }));
  const result = { steps: steps.length, ended: "decided" as const, bots: [] };
  return {
    header: { game: "test", title: "Test", seed: "1", seats, result, ...header },
    blocks,
    notes: notes.map((pages, seat) => section(seat, pages)),
  };
}

export const replayOf = (recipe: Recipe) => new SavedReplay(pack(recipe));

/** Steps of one second each, in which the tank of seat 0 drives from x = 0 by one unit a step. */
export const drive = (steps: number): Recipe => ({
  scene: [STAGE, tank(0, { x: 0 })],
  steps: Array.from({ length: steps }, (_, step) => ({
    beats: [{ seconds: 1, set: [tank(0, { x: step + 1 })] }],
  })),
});
