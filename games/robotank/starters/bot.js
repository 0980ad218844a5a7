// A RoboTank bot to build on. It drives to the middle until its radar finds a tank, then closes in and fires.
//
// Ideas: lead a moving target, circle it instead of stopping, try the `scout` or the `heavy`.
// `botyard rules robotank` has the rules.

/** @import { Action, Obs, Setup, Start } from "./botyard.js" */

const MODEL = "standard";
const PARAMS = {
  stand_off: 150, // how near to the target it drives
  aim: 4, // it fires when the gun is within this many degrees
};

let specs;

/** @type {(info: Start) => Setup} */
export function start(info) {
  Object.assign(PARAMS, info.params);
  specs = info.brief[MODEL];
  return { model: MODEL };
}

// The same turn, from -180 to 180.
function shortWay(degrees) {
  return degrees - 360 * Math.round(degrees / 360);
}

/**
 * Chain speeds that turn right by `turn` degrees, and drive once the tank faces that way.
 * @returns {[number, number]}
 */
function steer(turn, throttle) {
  const spin = Math.max(-1, Math.min(1, shortWay(turn) / 60));
  const ahead = throttle * (1 - Math.abs(spin));
  return [ahead + spin, ahead - spin];
}

/** @type {(obs: Obs) => Action} */
export function act(obs) {
  const [nearest] = obs.contactPoints;
  if (!nearest) {
    const [east, north] = [specs.width / 2 - obs.posX, specs.height / 2 - obs.posY];
    const bearing = (Math.atan2(east, north) * 180) / Math.PI; // 0 is north, 90 is east
    return { speed: steer(bearing - obs.orientation, 1), radar: [0, 360] };
  }

  const target = Math.round(obs.radarPos + nearest.angle); // from the tank's front, like the gun
  return {
    speed: steer(target, nearest.dist > PARAMS.stand_off ? 1 : 0),
    gun: target,
    radar: [target - 5, target + 5],
    fire: Math.abs(shortWay(target - obs.gunOrient)) < PARAMS.aim,
  };
}
