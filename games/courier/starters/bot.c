// A courier bot to build on. It visits the bases, takes what fits, and delivers it.
//
// Ideas: pack by destination, follow what others drop, bid higher near water, push.
// `botyard rules courier` has the rules. `make` builds it natively, and `make wasm` as WebAssembly.

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "botyard/botyard.h"

// A square is one number. The board has a border that is not land, so no step leaves it.
static int row_length, squares;
static bool *land;
static bool *sources;    // squares that may still have packages for us
static double usual_bid; // what it pays for each turn

typedef struct { int from; Direction direction; } Move;
static Move *route; // the moves still to make, last first
static int moves;

static int square_at(const Square at) { return at[1] * row_length + at[0]; }

void start(const Start *info) {
  const Board *board = &info->brief.board;
  usual_bid = round(param("bid", 1));
  row_length = strlen(board->items[0]) + 2;
  squares = row_length * (board->count + 2);
  land = scratch(squares, sizeof *land);
  sources = scratch(squares, sizeof *sources);
  route = scratch(squares, sizeof *route);
  for (size_t y = 1; y <= board->count; y++) {
    for (int x = 1; x < row_length - 1; x++) {
      char tile = board->items[y - 1][x - 1];
      land[y * row_length + x] = tile == '.' || tile == '@';
      sources[y * row_length + x] = tile == '@';
    }
  }
}

// Makes the route a shortest walk to any of the goals.
static void plan(int origin, const bool *goals) {
  int steps[] = {[DIRECTION_N] = row_length, [DIRECTION_E] = 1, [DIRECTION_S] = -row_length, [DIRECTION_W] = -1};
  Move *entered = scratch(squares, sizeof *entered);
  int *queue = scratch(squares + 1, sizeof *queue), *next = queue, *end = queue;
  for (*end++ = origin; next < end && !goals[*next]; next++) {
    for (int direction = 0; direction < 4; direction++) {
      int ahead = *next + steps[direction];
      if (!land[ahead] || entered[ahead].from) continue;
      entered[ahead] = (Move){*next, direction};
      *end++ = ahead;
    }
  }
  moves = 0;
  for (int at = next < end ? *next : origin; at != origin; at = entered[at].from) route[moves++] = entered[at];
}

Action act(const Obs *obs) {
  int at = square_at(obs->at);
  long long bid = fmax(fmin(usual_bid, obs->money), 1), room = obs->capacity - obs->load;
  long long *ids = scratch(obs->carrying.count + obs->here.count, sizeof *ids);
  size_t count = 0;

  for (size_t i = 0; i < obs->carrying.count; i++) {
    const Package *package = &obs->carrying.items[i];
    if (square_at(package->to) == at) ids[count++] = package->id;
  }
  if (count) return (Action){.bid = SOME(bid), .drop = SOME({ids, count})};

  sources[at] = false;
  for (size_t i = 0; i < obs->here.count; i++) {
    const Package *package = &obs->here.items[i];
    sources[at] |= package->weight <= obs->capacity;
    if (package->weight > room) continue;
    room -= package->weight;
    ids[count++] = package->id;
  }
  if (count) return (Action){.bid = SOME(bid), .pick = SOME({ids, count})};

  // Neighbours take turns to give way, or they could knock a package from each other for ever.
  for (size_t i = 0; i < obs->robots.count && (obs->turn / 4 + obs->id) % 3 == 0; i++) {
    int gap = abs(square_at(obs->robots.items[i].at) - at);
    if (gap == 1 || gap == row_length) return (Action){.bid = SOME(bid), .drop = SOME({NULL, 0})};
  }

  // Plan again at the end of the route, or when a push has taken us off it.
  if (!moves || route[moves - 1].from != at) {
    bool *destinations = scratch(squares, sizeof *destinations);
    for (size_t i = 0; i < obs->carrying.count; i++) destinations[square_at(obs->carrying.items[i].to)] = true;
    plan(at, obs->carrying.count ? destinations : sources);
  }
  if (moves) return (Action){.bid = SOME(bid), .move = SOME(route[--moves].direction)};
  // With nothing left to do it spends everything. That retires the robot, which keeps its score.
  return (Action){.bid = SOME(obs->money ? obs->money : 1), .drop = SOME({NULL, 0})};
}
