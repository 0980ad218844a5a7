// A courier bot to build on. It visits the bases, takes what fits, and delivers it.
//
// Ideas: pack by destination, follow what others drop, bid higher near water, push.
// `botyard rules courier` has the rules.

const STEPS = [
  ["N", 0, 1],
  ["E", 1, 0],
  ["S", 0, -1],
  ["W", -1, 0],
];

let board = []; // the tile at (x, y) is board[y - 1][x - 1]
let route = []; // the moves still to make, last first, each with the square that it starts from
const sources = new Set(); // squares that may still have packages for us

const key = ([x, y]) => x * 1024 + y;

export function start(info) {
  board = info.brief.board;
  board.forEach((row, y) => {
    for (const base of row.matchAll(/@/g)) sources.add(key([base.index + 1, y + 1]));
  });
}

export function act(obs) {
  const at = key(obs.at);
  if (obs.here.some((item) => item.weight <= obs.capacity)) sources.add(at);
  else sources.delete(at);

  const arrived = obs.carrying.filter((item) => key(item.to) === at);
  if (arrived.length) return { bid: 1, drop: arrived.map((item) => item.id) };

  let room = obs.capacity - obs.load;
  const wanted = [];
  for (const item of obs.here) {
    if (item.weight <= room) {
      room -= item.weight;
      wanted.push(item.id);
    }
  }
  if (wanted.length) return { bid: 1, pick: wanted };

  // Plan again at the end of the route, or when a push has taken us off it.
  if (route.at(-1)?.from !== at) {
    route = shortestWalk(obs.at, obs.carrying.length ? new Set(obs.carrying.map((item) => key(item.to))) : sources);
  }
  if (route.length) return { bid: 1, move: route.pop().direction };
  // Nothing is left to do. Spending everything retires the robot, which keeps its score.
  return { bid: Math.max(obs.money, 1), drop: [] };
}

function shortestWalk(origin, goals) {
  const entered = new Map([[key(origin), null]]);
  const queue = [origin];
  for (const [x, y] of queue) {
    const from = key([x, y]);
    if (goals.has(from)) {
      const moves = [];
      for (let move = entered.get(from); move; move = entered.get(move.from)) moves.push(move);
      return moves;
    }
    for (const [direction, east, north] of STEPS) {
      const ahead = [x + east, y + north];
      const tile = board[ahead[1] - 1]?.[ahead[0] - 1];
      if ((tile === "." || tile === "@") && !entered.has(key(ahead))) {
        entered.set(key(ahead), { from, direction });
        queue.push(ahead);
      }
    }
  }
  return [];
}
