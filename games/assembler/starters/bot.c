// A bot to build on. It drives toward the middle, sweeps the scanner round, and fires at what it finds.
//
// Ideas: lead the target, weave, steer around the walls and holes in the brief's map, use the radio.
// `botyard rules assembler` has the rules. `make` builds it natively, and `make wasm` as WebAssembly.

#include <math.h>

#include "botyard/botyard.h"

static const Config *rules;
static double cruise; // m/s
static double rest;   // ticks to sleep after a shot, which is most of a reload
static double range;  // of the last thing seen

void start(const Start *info) {
  rules = &info->brief.rules;
  cruise = fmax(param("cruise", 15), rules->min_speed);
  rest = round(param("rest", 44));
}

Action act(const Obs *obs) {
  double middle = rules->arena_size / 2, widest = rules->scan_max_width;
  double to_middle = atan2(middle - obs->y, middle - obs->x) * 180 / M_PI;
  Action action = {.drive = SOME(round(to_middle)), .speed = SOME(cruise)};
  double bearing = obs->scan_direction, width = obs->scan_width;

  if (width == 0 || (width == widest && !obs->scan_distance)) {
    SET(action.scan, {.direction = bearing + width, .width = widest});
    return action;
  }

  // Keep the half of the sector that holds the target, until it is under a degree wide.
  if (obs->scan_distance) range = obs->scan_distance;
  else bearing -= width;
  if (width > 1) {
    SET(action.scan, {.direction = bearing + width / 4, .width = width / 2});
    return action;
  }

  if (range <= rules->max_range) SET(action.fire, {.direction = bearing, .range = fmax(range, rules->min_range)});
  SET(action.scan, {.direction = bearing, .width = 0}); // notes where the next sweep starts
  SET(action.sleep, rest);
  return action;
}
