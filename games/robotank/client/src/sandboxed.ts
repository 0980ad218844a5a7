// Plays a robot as a `.js` bot, through the JSON protocol.

import type { RoboBase } from "./robobase.ts";
import type { Model, ModelName, Orders, Part, Points, Specs, Status } from "./types.ts";

interface Brief extends Record<ModelName, Specs> {
  custom: { budget: number; none: Specs; full: Specs };
}

interface Bot {
  start(info: { brief: Brief }): { model: string; points?: Points };
  act(status: Status): Orders;
}

const FULL_POINTS = 10;
const FIGURES: Record<Part, (keyof Specs)[]> = {
  armor: ["hitPoints"],
  engine: ["speed", "turnRate", "acceleration"],
  cannon: ["damage"],
  radar: ["radarRange", "radarRate"],
};

/** The brief comes before the choice of model, so this works out what the wire's `specs` would say. */
function specsOf(model: Model, brief: Brief): Specs {
  if (typeof model === "string") return brief[model] ?? brief.standard;
  const { budget, none, full } = brief.custom;
  const specs = { ...none };
  let spent = 0;
  for (const [part, points = 0] of Object.entries(model) as [Part, number?][]) {
    spent += points;
    if (points > FULL_POINTS || spent > budget) return brief.standard;
    for (const figure of FIGURES[part])
      specs[figure] += ((full[figure] - none[figure]) * points) / FULL_POINTS;
  }
  return specs;
}

export function asBot(robot: RoboBase): Bot {
  return {
    start({ brief }) {
      const { model } = robot;
      robot.begin(specsOf(model, brief));
      return typeof model === "string" ? { model } : { model: "custom", points: model };
    },
    act: (status) => robot.tick(status),
  };
}
