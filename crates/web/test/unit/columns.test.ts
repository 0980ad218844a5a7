import assert from "node:assert/strict";
import { test } from "node:test";
import { joinColumns } from "../../viewer/replay/columns.ts";

const join = (bytes: string) => joinColumns(Buffer.from(bytes, "latin1"));
/** Second differences of quarters. */
const STEADY = "\x01\x02\x90\xa1\x0f\x08\x7b\x0a\0\0\0\0\0\0";

test("each gap takes the next number of its column", () => {
  assert.equal(join(`${"\x010 ".repeat(8)}\0${STEADY}`), "-1.25 0.0 1.25 2.5 3.75 5.0 6.25 7.5 ");
  const wholeDifferences = "\0\x01\xc0\x84\x3d\x03\xac\x02\x7f";
  const millionths = "\x01\0\x01\x08\x01\xff\xff\xe8\x83\xb1\xde\x16";
  assert.equal(
    join(`\x010 \x011 \x010 \x011\0${wholeDifferences}${millionths}`),
    "300 0.000001 299 99999999.999999",
  );
});

test("a gap with no number is an error", () => {
  assert.throws(() => join(`\x011\0${STEADY}`), /a number is missing/);
  assert.throws(() => join(`${"\x010 ".repeat(9)}\0${STEADY}`), /a number is missing/);
});
