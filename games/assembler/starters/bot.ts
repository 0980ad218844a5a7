// A bot to build on. It drives toward the middle, sweeps the scanner round, and fires at what it finds.
//
// Ideas: lead the target, weave, steer around the walls and holes in the brief's map, use the radio.
// `botyard rules assembler` has the rules, and `npm run build` turns this file into bot.js.

import type { Action, Config, Obs, Start } from "./botyard.js";

const PARAMS = {
  cruise: 15, // m/s
  rest: 44, // ticks to sleep after a shot, which is most of a reload
};

let rules: Config;
let range = 0; // of the last thing seen

export function start(info: Start): void {
  Object.assign(PARAMS, info.params);
  rules = info.brief.rules;
}

export function act(obs: Obs): Action {
  const [middle, widest] = [rules.arena_size / 2, rules.scan_max_width];
  const toMiddle = (Math.atan2(middle - obs.y, middle - obs.x) * 180) / Math.PI;
  const driving = { drive: Math.round(toMiddle), speed: Math.max(PARAMS.cruise, rules.min_speed) };
  const width = obs.scan_width;
  let direction = obs.scan_direction;

  if (width === 0 || (width === widest && !obs.scan_distance)) {
    return { ...driving, scan: { direction: direction + width, width: widest } };
  }

  // Keep the half of the sector that holds the target, until it is under a degree wide.
  if (obs.scan_distance) range = obs.scan_distance;
  else direction -= width;
  if (width > 1) return { ...driving, scan: { direction: direction + width / 4, width: width / 2 } };

  // A scan of width 0 notes where the next sweep starts.
  const fire = range <= rules.max_range ? { direction, range: Math.max(range, rules.min_range) } : null;
  return { ...driving, fire, scan: { direction, width: 0 }, sleep: Math.round(PARAMS.rest) };
}
