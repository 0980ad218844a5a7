// An artillery bot to build on. It lobs shells, and corrects each one by the last miss.
//
// Ideas: work out the wind, check the terrain before firing, dodge, buy heavy shells.
// `botyard rules artillery` has the rules.

/** @import { Action, Obs, Start } from "./botyard.js" */

const SWEEP = [0.5, 0.5, 0.25, 0.75, 0.1, 0.9]; // places to try in the target window
const PARAMS = {
  elevation: 60, // degrees above the horizon, which is enough for most ridges
  trust: 0.7, // the share of a miss that the next shot corrects
};

let target = 0; // the x that the last shot was meant to hit
let allowance = 0; // metres of extra range, for wind and slope

/** @type {(info: Start) => void} */
export function start(info) {
  Object.assign(PARAMS, info.params);
}

/** @type {(obs: Obs) => Action} */
export function act(obs) {
  const me = obs.tanks.find((tank) => tank.bot_id === obs.active_bot_id);
  const enemy = obs.tanks.find((tank) => tank !== me);
  const forward = me.bot_id === "left" ? 1 : -1;
  const shots = obs.turn_history.filter((turn) => turn.bot_id === me.bot_id);
  const last = shots.at(-1);

  const landed = last?.projectile_path_tail.at(-1);
  if (!last) allowance = 0; // a new round
  if (landed) allowance += PARAMS.trust * (target - landed.x) * forward;

  if (enemy.x !== null) {
    target = enemy.x;
  } else if (last?.hit_bot_id !== enemy.bot_id) {
    const [low, high] = enemy.visibility.target_window_x;
    target = low + (high - low) * SWEEP[shots.length % SWEEP.length];
  }

  // On flat ground with no wind, range = speed² * sin(2 * elevation) / gravity.
  const reach = Math.max(Math.abs(target - me.x) + allowance, 10);
  const speed = Math.sqrt((reach * obs.ruleset.gravity) / Math.sin((2 * PARAMS.elevation * Math.PI) / 180));
  console.log(`aiming at x = ${target.toFixed(1)}, allowing ${allowance.toFixed(1)} m`);
  return {
    angle: forward > 0 ? PARAMS.elevation : 180 - PARAMS.elevation,
    power: Math.min(speed / obs.ruleset.max_power_ms, 1),
    move: me.buried ? forward : 0, // a buried gun hits its own tank
  };
}
