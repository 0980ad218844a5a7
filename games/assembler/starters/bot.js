// A bot to build on. It drives toward the middle, sweeps the scanner round, and fires at what it finds.
//
// Ideas: lead the target, weave, steer around the walls and holes in the brief's map, use the radio.
// `botyard rules assembler` has the rules.

/** @import { Action, Config, Obs, Start } from "./botyard.js" */

const PARAMS = {
  cruise: 15, // m/s
  rest: 44, // ticks to sleep after a shot, which is most of a reload
};

/** @type {Config} */
let rules;
let range = 0; // of the last thing seen

/** @type {(info: Start) => void} */
export function start(info) {
  Object.assign(PARAMS, info.params);
  rules = info.brief.rules;
}

/** @type {(obs: Obs) => Action} */
export function act(obs) {
  const [middle, widest] = [rules.arena_size / 2, rules.scan_max_width];
  const toMiddle = (Math.atan2(middle - obs.y, middle - obs.x) * 180) / Math.PI;
  const driving = { drive: Math.round(toMiddle), speed: Math.max(PARAMS.cruise, rules.min_speed) };
  const width = obs.scan_width;
  let bearing = obs.scan_direction;

  if (width === 0 || (width === widest && !obs.scan_distance)) {
    return { ...driving, scan: { direction: bearing + width, width: widest } };
  }

  // Keep the half of the sector that holds the target, until it is under a degree wide.
  if (obs.scan_distance) range = obs.scan_distance;
  else bearing -= width;
  if (width > 1) return { ...driving, scan: { direction: bearing + width / 4, width: width / 2 } };

  // A scan of width 0 notes where the next sweep starts.
  /** @type {Action} */
  const action = { ...driving, scan: { direction: bearing, width: 0 }, sleep: Math.round(PARAMS.rest) };
  if (range <= rules.max_range) action.fire = { direction: bearing, range: Math.max(range, rules.min_range) };
  return action;
}
