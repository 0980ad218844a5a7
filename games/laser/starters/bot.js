// A laser tank to build on. It roams with its turret spinning, and stops to shoot at what it sees.
//
// Ideas: lead a moving target, turn toward `hit_from`, surge, collect batteries, plan routes on the map.
// `botyard rules laser` has the rules.

const TILE = 32; // metres along the side of a tile
const CRUISE = 4; // metres a tick: slow enough to stop within the distance that isOpen looks ahead
const DEGREE = Math.PI / 180;

let course; // the heading that the tank is trying to hold

export function start() {
  return { engine: 3, laser: 3, shield: 3, sensor: 3 };
}

export function act(obs) {
  const enemy = obs.tanks.find((tank) => tank.enemy);
  if (enemy) {
    const bearing = Math.atan2(enemy.y - obs.y, enemy.x - obs.x) / DEGREE;
    const isReady = obs.charge >= 1 && Math.abs(turn(obs.turret, bearing)) < 5;
    return { speed: 0, turret: Math.round(bearing), fire: isReady ? 1 : 0 };
  }

  course ??= obs.heading; // a tank starts facing the middle
  if (obs.speed === 0 && !isOpen(obs, course)) course = Math.floor(Math.random() * 360);
  const canGo = Math.abs(turn(obs.heading, course)) < 1 && isOpen(obs, course);
  return { heading: course, speed: canGo ? CRUISE : 0, turret: Math.round(obs.turret + 45) };
}

/** The short way round, from -180 to 180 degrees. */
function turn(from, to) {
  return ((((to - from) % 360) + 540) % 360) - 180;
}

/** Whether a strip wider than the tank is free of obstacles and edges, a little way ahead. */
function isOpen(obs, heading) {
  const [cos, sin] = [Math.cos(heading * DEGREE), Math.sin(heading * DEGREE)];
  const isFree = (ahead, aside) => {
    const column = Math.floor(((obs.x % TILE) + ahead * cos - aside * sin) / TILE);
    const row = Math.floor(((obs.y % TILE) + ahead * sin + aside * cos) / TILE);
    return obs.nearby[(row + 3) * 7 + column + 3] === ".";
  };
  return [8, 24, 40].every((ahead) => isFree(ahead, -15) && isFree(ahead, 15));
}
