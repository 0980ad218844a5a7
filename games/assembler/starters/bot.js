// A bot to build on. It drives toward the middle, sweeps the scanner round, and fires at what it finds.
//
// Ideas: lead the target, weave, steer around the walls and holes in the brief's map, use the radio.
// `botyard rules assembler` has the rules.

/** @import { Action, Obs, Start } from "./botyard.js" */

const MIDDLE = 512;
const GUN_RANGE = 700;
const WIDEST = 20;
const PARAMS = {
  cruise: 15, // m/s
  rest: 44, // ticks to sleep after a shot, which is most of a reload
};

let range = 0; // of the last thing seen

/** @type {(info: Start) => void} */
export function start(info) {
  Object.assign(PARAMS, info.params);
}

/** @type {(obs: Obs) => Action} */
export function act(obs) {
  const toMiddle = (Math.atan2(MIDDLE - obs.y, MIDDLE - obs.x) * 180) / Math.PI;
  const driving = { drive: Math.round(toMiddle), speed: PARAMS.cruise };
  const width = obs.scan_width;
  let bearing = obs.scan_direction;

  if (width === 0 || (width === WIDEST && !obs.scan_distance)) {
    return { ...driving, scan: { direction: bearing + width, width: WIDEST } };
  }

  // Keep the half of the sector that holds the target, until it is under a degree wide.
  if (obs.scan_distance) range = obs.scan_distance;
  else bearing -= width;
  if (width > 1) return { ...driving, scan: { direction: bearing + width / 4, width: width / 2 } };

  // A scan of width 0 notes where the next sweep starts.
  /** @type {Action} */
  const action = { ...driving, scan: { direction: bearing, width: 0 }, sleep: Math.round(PARAMS.rest) };
  if (range <= GUN_RANGE) action.fire = { direction: bearing, range };
  return action;
}
