// A Gems bot to build on. It goes for the nearest gem. `botyard rules gems` has the rules.

#include <math.h>

#include "botyard/botyard.h"

void start(const Start *info) { (void)info; }

Action act(const Obs *obs) {
  double dx = INFINITY, dy = INFINITY;
  for (size_t i = 0; i < obs->gems.count; i++) {
    double east = obs->gems.items[i].x - obs->me.at.x, north = obs->gems.items[i].y - obs->me.at.y;
    if (hypot(east, north) < hypot(dx, dy)) dx = east, dy = north;
  }
  double share = obs->speed / fmax(obs->speed, hypot(dx, dy));
  return (Action){.dx = dx * share, .dy = dy * share};
}
