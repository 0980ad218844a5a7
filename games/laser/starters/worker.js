// A laser tank to build on, as a Web Worker. It roams with its turret spinning, and stops to shoot at what it sees.
//
// Ideas: lead a moving target, turn toward `hit_from`, surge, collect batteries, plan routes on the map.
// `botyard rules laser` has the rules.

const CRUISE = 4; // metres a tick: slow enough to stop within the distance that isOpen looks ahead
const DEGREE = Math.PI / 180;

let arena; // the start message
let map; // the first update_map, kept up to date
let goal; // where to look for the enemy
let course; // the heading that the tank is trying to hold

self.onmessage = ({ data }) => {
  if (data.type === "start") {
    arena = data;
    postMessage({ type: "configure" }); // Ratings that are left out share the budget: try `laser: 5`.
  } else if (data.type === "update_map") {
    if (map) patchMap(data);
    else map = { width: data.width, cells: data.cells };
  } else if (data.type === "update_viewable_data") {
    postMessage({ type: "desired_action", ...decide(data) });
  }
};

function patchMap({ x, y, width, height, cells }) {
  for (let row = 0; row < height; row++) {
    map.cells.set(cells.subarray(row * width, (row + 1) * width), (y + row) * map.width + x);
  }
}

const bearing = (from, to) => Math.round(Math.atan2(to.y - from.y, to.x - from.x) / DEGREE);

/** The short way round, from -180 to 180 degrees. */
const turn = (from, to) => ((((to - from) % 360) + 540) % 360) - 180;

/** Whether a strip wider than the tank is free of obstacles and edges, a little way ahead. */
function isOpen(me, heading) {
  const [cos, sin] = [Math.cos(heading * DEGREE), Math.sin(heading * DEGREE)];
  const isFree = (ahead, aside) => {
    const x = Math.round(me.x + ahead * cos - aside * sin);
    const y = Math.round(me.y + ahead * sin + aside * cos);
    return x >= 0 && x < arena.width && y >= 0 && y < arena.height && map.cells[y * map.width + x] === 0;
  };
  return [8, 24, 40].every((ahead) => isFree(ahead, -15) && isFree(ahead, 15));
}

function decide(me) {
  const enemy = me.tanks.find((tank) => tank.enemy);
  if (enemy) {
    const turret = bearing(me, enemy);
    const isReady = me.charge >= 1 && Math.abs(turn(me.turret, turret)) < 5;
    return { speed: 0, turret, fire: isReady ? 1 : 0 };
  }

  goal ??= { x: arena.width - me.x, y: arena.height - me.y }; // in a duel, the enemy starts opposite
  if (Math.hypot(goal.x - me.x, goal.y - me.y) < 150 || me.tick % 400 === 399) {
    goal = { x: (me.tick * 389) % arena.width, y: (me.tick * 631) % arena.height };
  }
  if (course === undefined || me.tick % 40 === 0) course = bearing(me, goal);
  const isFacing = Math.abs(turn(me.heading, course)) < 1;
  const action = { speed: isFacing && isOpen(me, course) ? CRUISE : 0, turret: Math.round(me.turret + 45) };
  if (me.speed === 0) {
    // It turns only at rest, so that it never swerves into something.
    if (!isOpen(me, course)) course += 30;
    action.heading = course;
  }
  return action;
}
