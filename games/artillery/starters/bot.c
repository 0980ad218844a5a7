// An artillery bot to build on. It lobs shells, and corrects each one by the last miss.
//
// Ideas: work out the wind, check the terrain before firing, dodge, buy heavy shells.
// `botyard rules artillery` has the rules. `make` builds it natively, and `make wasm` as WebAssembly.

#include <math.h>
#include <stdio.h>

#include "botyard/botyard.h"

static const double SWEEP[6] = {0.5, 0.5, 0.25, 0.75, 0.1, 0.9}; // places to try in the target window

static double elevation; // degrees above the horizon
static double trust;      // the share of a miss that the next shot corrects
static double target;    // the x that the last shot was meant to hit
static double allowance; // metres of extra range, for wind and slope

void start(const Start *info) {
  elevation = param("elevation", 60);
  trust = param("trust", 0.7);
}

Action act(const Obs *obs) {
  bool is_left = obs->active_bot_id == BOT_ID_LEFT;
  const TankView *me = &obs->tanks[!is_left], *enemy = &obs->tanks[is_left];
  double forward = is_left ? 1 : -1;

  // The tanks alternate, so our last turn is the last but one.
  size_t shots = obs->turn_history.count / 2;
  const Entry *last = shots ? &obs->turn_history.items[obs->turn_history.count - 2] : NULL;
  if (!last) {
    allowance = 0; // a new round
  } else if (last->projectile_path_tail.count) {
    double landed = last->projectile_path_tail.items[last->projectile_path_tail.count - 1].x;
    allowance += trust * (target - landed) * forward;
  }

  bool has_hit = last && last->hit_bot_id.present && last->hit_bot_id.value == enemy->bot_id;
  if (enemy->x.present) {
    target = enemy->x.value;
  } else if (!has_hit) {
    const double *window = enemy->visibility.value.target_window_x;
    target = window[0] + (window[1] - window[0]) * SWEEP[shots % 6];
  }

  // On flat ground with no wind, range = speed² * sin(2 * elevation) / gravity.
  double reach = fmax(fabs(target - me->x.value) + allowance, 10);
  double speed = sqrt(reach * obs->ruleset.gravity / sin(2 * elevation * M_PI / 180));
  printf("aiming at x = %.1f, allowing %+.1f m\n", target, allowance);
  return (Action){
      .angle = SOME(is_left ? elevation : 180 - elevation),
      .power = SOME(fmin(speed / obs->ruleset.max_power_ms, 1)),
      .move = SOME(me->buried ? forward : 0), // a buried gun hits its own tank
  };
}
