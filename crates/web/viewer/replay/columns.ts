// Puts a section's numbers back into its text, as docs/replays.md describes.

const END_OF_TEXT = 0;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a gap is marked by a byte that JSON cannot hold
const GAP = /\x01(\d+)/g;
const MAX_COLUMNS = 1 << 16;

class Numbers {
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  /** Signed LEB128, in arithmetic because JavaScript's shifts have only 32 bits. */
  next(): number {
    for (let value = 0, weight = 1; ; weight *= 128) {
      const byte = this.bytes[this.at++];
      if (byte === undefined) throw new Error("a number is missing");
      if (byte < 128) return value + weight * (byte < 64 ? byte : byte - 128);
      value += weight * (byte - 128);
    }
  }

  take(length: number): Numbers {
    if (length < 0) throw new Error("a column of numbers is malformed");
    this.at += length;
    return new Numbers(this.bytes.subarray(this.at - length, this.at));
  }
}

/** Each call of the result prints the column's next number. */
function openColumn(tail: Numbers): () => string {
  const [hasPoint, order, unit] = [tail.next(), tail.next(), tail.next()];
  const body = tail.take(tail.next());
  let [difference, value] = [0, 0];
  return () => {
    difference = body.next() + (order > 1 ? difference : 0);
    value = difference + (order > 0 ? value : 0);
    const number = (value * unit) / 1e6;
    return hasPoint && Number.isInteger(number) ? `${number}.0` : `${number}`;
  };
}

export function joinColumns(packed: Uint8Array): string {
  const end = packed.indexOf(END_OF_TEXT);
  if (end < 0) return new TextDecoder().decode(packed);
  const tail = new Numbers(packed.subarray(end + 1));
  const columns: (() => string)[] = [];
  while (!tail.done && columns.length < MAX_COLUMNS) columns.push(openColumn(tail));
  return new TextDecoder().decode(packed.subarray(0, end)).replace(GAP, (_, index) => {
    const column = columns[Number(index)];
    if (!column) throw new Error("a number is missing");
    return column();
  });
}
