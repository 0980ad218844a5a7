// A laser tank to build on. It roams with its turret spinning, and stops to shoot at what it sees.
//
// Ideas: lead a moving target, turn toward `hit_from`, surge, collect batteries, plan routes on the map.
// `botyard rules laser` has the rules. `make` builds it natively, and `make wasm` as WebAssembly.

#include <math.h>
#include <stdlib.h>

#include "botyard/botyard.h"

#define TILE 32 // metres along the side of a tile
#define DEGREE (M_PI / 180)

static const Brief *arena;
static double cruise;         // metres a tick: slow enough to stop within the distance that is_open looks ahead
static double aim;            // it fires when the turret is within this many degrees
static double goal_x, goal_y; // where to look for the enemy
static double course;         // the heading that the tank is trying to hold

Setup start(const Start *info) {
  arena = &info->brief;
  cruise = param("cruise", 4);
  aim = param("aim", 5);
  return (Setup){0}; // the loadout. Ratings that are left out share the budget: try {.laser = SOME(5)}
}

static double bearing(const Obs *obs, double x, double y) { return round(atan2(y - obs->y, x - obs->x) / DEGREE); }

// The short way round, from -180 to 180 degrees.
static double turn(double from, double to) { return remainder(to - from, 360); }

// Whether a strip wider than the tank is free of obstacles and edges, a little way ahead.
static bool is_open(const Obs *obs, double heading) {
  double east = cos(heading * DEGREE), north = sin(heading * DEGREE);
  for (int ahead = 8; ahead <= 40; ahead += 16) {
    for (int aside = -15; aside <= 15; aside += 30) {
      int column = floor((fmod(obs->x, TILE) + ahead * east - aside * north) / TILE);
      int row = floor((fmod(obs->y, TILE) + ahead * north + aside * east) / TILE);
      if (obs->nearby[(row + 3) * 7 + column + 3] == '#') return false;
    }
  }
  return true;
}

Action act(const Obs *obs) {
  if (obs->tick == 0) { // in a duel, the enemy starts opposite
    goal_x = arena->width - obs->x;
    goal_y = arena->height - obs->y;
  }
  for (size_t i = 0; i < obs->tanks.count; i++) {
    const Sighting *tank = &obs->tanks.items[i];
    if (!tank->enemy) continue;
    double turret = bearing(obs, tank->x, tank->y);
    bool is_ready = obs->charge >= 1 && fabs(turn(obs->turret, turret)) < aim;
    return (Action){.speed = SOME(0), .turret = SOME(turret), .fire = SOME(is_ready ? 1 : 0)};
  }

  if (hypot(goal_x - obs->x, goal_y - obs->y) < 150 || obs->tick % 400 == 399) {
    goal_x = arena->width * rand() / RAND_MAX;
    goal_y = arena->height * rand() / RAND_MAX;
  }
  if (obs->tick % 40 == 0) course = bearing(obs, goal_x, goal_y);
  bool can_go = fabs(turn(obs->heading, course)) < 1 && is_open(obs, course);
  Action action = {.speed = SOME(can_go ? cruise : 0), .turret = SOME(round(obs->turret + 45))};
  if (obs->speed == 0) {
    // It turns only at rest, so that it never swerves into something.
    if (!is_open(obs, course)) course += 30;
    SET(action.heading, course);
  }
  return action;
}
