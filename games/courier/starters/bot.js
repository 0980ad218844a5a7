// A courier bot to build on. It visits the bases, takes what fits, and delivers it.
//
// Ideas: pack by destination, follow what others drop, bid higher near water, push.
// `botyard rules courier` has the rules.

/** @import { Action, Obs, Start } from "./botyard.js" */

const PARAMS = {
  bid: 1, // what it pays for each turn
};

// A square is one number. Rows are longer than the board is wide, so no step wraps round.
const ROW = 1024;
const STEPS = Object.entries({ N: ROW, E: 1, S: -ROW, W: -1 });
const index = ([x, y]) => y * ROW + x;

let board; // the tile at (x, y) is board[y - 1][x - 1]
let route = []; // the moves still to make, last first
let search;
const sources = new Set(); // squares that may still have packages for us

/** @type {(info: Start) => void} */
export function start(info) {
  Object.assign(PARAMS, info.params);
  board = info.brief.board;
  board.forEach((row, y) => {
    for (const base of row.matchAll(/@/g)) sources.add(index([base.index + 1, y + 1]));
  });
}

/** @type {(obs: Obs) => Action} */
export function act(obs) {
  const at = index(obs.at);
  const bid = Math.max(Math.min(Math.round(PARAMS.bid), obs.money), 1);
  if (obs.here.some((parcel) => parcel.weight <= obs.capacity)) sources.add(at);
  else sources.delete(at);

  const drop = obs.carrying.filter((parcel) => index(parcel.to) === at).map((parcel) => parcel.id);
  if (drop.length) return { bid, drop };

  const pick = [];
  let room = obs.capacity - obs.load;
  for (const { id, weight } of obs.here) {
    if (weight > room) continue;
    room -= weight;
    pick.push(id);
  }
  if (pick.length) return { bid, pick };

  // Neighbours take turns to give way, or they could knock a package from each other for ever.
  const beside = obs.robots.some((robot) => [1, ROW].includes(Math.abs(index(robot.at) - at)));
  if (beside && (Math.floor(obs.turn / 4) + obs.id) % 3 === 0) return { bid, drop: [] };

  // Plan again at the end of the route, or when a push has taken us off it.
  if (route.at(-1)?.from !== at) {
    const destinations = new Set(obs.carrying.map((parcel) => index(parcel.to)));
    search ??= shortestWalk(at, destinations.size ? destinations : sources);
    const found = search.next().value;
    if (found) [route, search] = [found, undefined];
    // With nothing left to do it spends everything. That retires the robot, which keeps its score.
    if (found?.length === 0) return { bid: Math.max(obs.money, 1), drop: [] };
  }
  return route.at(-1)?.from === at ? { bid, move: route.pop().direction } : { bid, drop: [] };
}

/** On a large board it pauses, and the robot waits, because a turn has only so much fuel. */
function* shortestWalk(origin, goals) {
  const entered = new Uint8Array(ROW * (board.length + 2)); // by which of the steps, counted from 1
  const queue = [origin];
  for (let next = 0; next < queue.length; next++) {
    if (next % 4000 === 3999) yield;
    if (goals.has(queue[next])) {
      const moves = [];
      for (let from = queue[next]; from !== origin; ) {
        const [direction, step] = STEPS[entered[from] - 1];
        from -= step;
        moves.push({ from, direction });
      }
      return moves;
    }
    for (let way = 0; way < 4; way++) {
      const ahead = queue[next] + STEPS[way][1];
      const tile = board[Math.floor(ahead / ROW) - 1]?.[(ahead % ROW) - 1];
      if (entered[ahead] || (tile !== "." && tile !== "@")) continue;
      entered[ahead] = way + 1;
      queue.push(ahead);
    }
  }
  return [];
}
