// A RoboTank bot to build on. It drives to the middle until its radar finds a tank, then closes in and fires.
//
// Ideas: lead a moving target, circle it instead of stopping, try the `scout` or the `heavy`.
// `botyard rules robotank` has the rules. `make` builds it natively, and `make wasm` as WebAssembly.

#include <math.h>

#include "botyard/botyard.h"

static const Specs *specs;
static double stand_off; // how near to the target it drives
static double aim;       // it fires when the gun is within this many degrees

Setup start(const Start *info) {
  stand_off = param("stand_off", 150);
  aim = param("aim", 4);
  specs = &info->brief.standard;
  return (Setup){.model = "standard"};
}

// The same turn, from -180 to 180.
static double short_way(double degrees) { return remainder(degrees, 360); }

// Chain speeds that turn right by `turn` degrees, and drive once the tank faces that way.
static Action steer(double turn, double throttle) {
  double spin = fmax(-1, fmin(1, short_way(turn) / 60));
  double ahead = throttle * (1 - fabs(spin));
  return (Action){.speed = SOME({ahead + spin, ahead - spin})};
}

Action act(const Obs *obs) {
  if (!obs->contactPoints.count) {
    double east = specs->width / 2 - obs->posX, north = specs->height / 2 - obs->posY;
    double bearing = atan2(east, north) * 180 / M_PI; // 0 is north, 90 is east
    Action action = steer(bearing - obs->orientation, 1);
    SET(action.radar, {0, 360});
    return action;
  }

  Contact nearest = obs->contactPoints.items[0];
  double target = round(obs->radarPos + nearest.angle); // from the tank's front, like the gun
  Action action = steer(target, nearest.dist > stand_off ? 1 : 0);
  SET(action.gun, target);
  SET(action.radar, {target - 5, target + 5});
  SET(action.fire, fabs(short_way(target - obs->gunOrient)) < aim);
  return action;
}
