let turns = 0;
export function act() {
  console.log("é");
  if (turns++) throw new Error("jammed");
  return { angle: 60, power: 7, draw: [{ kind: "circle", x: 1, y: 2, radius: 3 }] };
}
