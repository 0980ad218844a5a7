// A laser tank to build on. It roams with its turret spinning, and stops to shoot at what it sees.
//
// Ideas: lead a moving target, turn toward `hit_from`, surge, collect batteries, plan routes on the map.
// `botyard rules laser` has the rules, and `npm run build` turns this file into bot.js.

import type { Action, Brief, Obs, Setup, Start } from "./botyard.js";

type Place = { x: number; y: number };

const TILE = 32; // metres along the side of a tile
const DEGREE = Math.PI / 180;
const PARAMS = {
  cruise: 4, // metres a tick: slow enough to stop within the distance that isOpen looks ahead
  aim: 5, // it fires when the turret is within this many degrees
};

let arena: Brief;
let goal: Place | undefined; // where to look for the enemy
let course: number | undefined; // the heading that the tank is trying to hold

export function start(info: Start): Setup {
  Object.assign(PARAMS, info.params);
  arena = info.brief;
  return {}; // the loadout. Ratings that are left out share the budget: try { laser: 5 }
}

export function act(obs: Obs): Action {
  const enemy = obs.tanks.find((tank) => tank.enemy);
  if (enemy) {
    const turret = bearing(obs, enemy);
    const isReady = obs.charge >= 1 && Math.abs(turn(obs.turret, turret)) < PARAMS.aim;
    return { speed: 0, turret, fire: isReady ? 1 : 0 };
  }

  goal ??= { x: arena.width - obs.x, y: arena.height - obs.y }; // in a duel, the enemy starts opposite
  if (Math.hypot(goal.x - obs.x, goal.y - obs.y) < 150 || obs.tick % 400 === 399) {
    goal = { x: Math.random() * arena.width, y: Math.random() * arena.height };
  }
  if (course === undefined || obs.tick % 40 === 0) course = bearing(obs, goal);
  const canGo = Math.abs(turn(obs.heading, course)) < 1 && isOpen(obs, course);
  const action: Action = { speed: canGo ? PARAMS.cruise : 0, turret: Math.round(obs.turret + 45) };
  if (obs.speed === 0) {
    // It turns only at rest, so that it never swerves into something.
    if (!isOpen(obs, course)) course += 30;
    action.heading = course;
  }
  return action;
}

function bearing(from: Place, to: Place): number {
  return Math.round(Math.atan2(to.y - from.y, to.x - from.x) / DEGREE);
}

/** The short way round, from -180 to 180 degrees. */
function turn(from: number, to: number): number {
  return to - from - 360 * Math.round((to - from) / 360);
}

/** Whether a strip wider than the tank is free of obstacles and edges, a little way ahead. */
function isOpen(obs: Obs, heading: number): boolean {
  const [cos, sin] = [Math.cos(heading * DEGREE), Math.sin(heading * DEGREE)];
  const isFree = (ahead: number, aside: number) => {
    const column = Math.floor(((obs.x % TILE) + ahead * cos - aside * sin) / TILE);
    const row = Math.floor(((obs.y % TILE) + ahead * sin + aside * cos) / TILE);
    return obs.nearby[(row + 3) * 7 + column + 3] === ".";
  };
  return [8, 24, 40].every((ahead) => isFree(ahead, -15) && isFree(ahead, 15));
}
