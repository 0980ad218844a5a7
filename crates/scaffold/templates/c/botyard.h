// What a bot defines, and what it may call. types.h has the game's messages.

#pragma once

#include <stdbool.h>
#include <stddef.h>

/// A field that may be `null` or left out.
#define OPTIONAL(type) struct { bool present; __typeof__(type) value; }
#define LIST(type) struct { __typeof__(type) *items; size_t count; }
#define MAP(type) LIST(struct { const char *key; __typeof__(type) value; })

/// Fills an optional field in an initialiser: `(Action){.speed = SOME(4)}`.
#define SOME(...) {true, __VA_ARGS__}
/// The same, as a statement: `SET(action.speed, 4);`.
#define SET(field, ...) ((field) = (__typeof__(field))SOME(__VA_ARGS__))

#include "types.h"

/// Called once. `info` lasts for the whole match, and `rand` has been seeded from it.
#if HAS_SETUP
Setup start(const Start *info);
#else
void start(const Start *info);
#endif

/// Called each turn. `obs` lasts until the next. What the action points to must outlive the call, so take it from
/// `scratch` or make it static. Whatever it prints goes to the bot's log.
Action act(const Obs *obs);

/// The number given as `BOT@name=…` or by `botyard tune`, or else `fallback`.
double param(const char *name, double fallback);

/// Zeroed memory, which is freed when the next turn begins. What `start` takes is never freed.
void *scratch(size_t count, size_t size);

/// Shows a mark in this seat's view of this step.
void draw(Shape shape);
