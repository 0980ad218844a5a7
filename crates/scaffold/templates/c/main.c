// Speaks Botyard's protocol on behalf of `start` and `act`.

#define _POSIX_C_SOURCE 200809L

#include "json.h"

#include "codecs.h"

typedef struct Block {
  struct Block *older;
  max_align_t memory[];
} Block;

static Block *newest;
static Start info;

void *scratch(size_t count, size_t size) {
  if (size && count > (SIZE_MAX - sizeof(Block)) / size) fail("out of memory");
  Block *block = checked(calloc(1, sizeof(Block) + count * size));
  block->older = newest;
  newest = block;
  return block->memory;
}

static void free_since(const Block *kept) {
  while (newest != kept) {
    Block *older = newest->older;
    free(newest);
    newest = older;
  }
}

double param(const char *name, double fallback) {
  for (size_t i = 0; i < info.params.count; i++) {
    if (!strcmp(info.params.items[i].key, name)) return info.params.items[i].value;
  }
  return fallback;
}

// A reply begins with its drawings, so that `draw` can add to it.
void draw(Shape shape) { write_Shape(&shape); }

static void send_reply(void) {
  put("}\n");
  putchar('\n'); // in case the bot has printed half a line
  fwrite(reply.items, 1, reply.count, stdout);
  fflush(stdout);
  reply.count = 0;
}

static void answer_start(void) {
  read_Start(&info);
  srand((unsigned)strtoull(info.seed, NULL, 10));
  put("{\"type\":\"ready\",\"draw\":[");
#if HAS_SETUP
  Setup setup = start(&info);
  put("],\"setup\":");
  write_Setup(&setup);
#else
  (void)write_Setup;
  start(&info);
  put("]");
#endif
  send_reply();
}

/// It is false for the message that ends the match.
static bool answer_turn(void) {
  long long step = 0;
  Obs *obs = NULL;
  for (const char *key; (key = next_key());) {
    if (!strcmp(key, "step")) step = read_integer();
    else if (!strcmp(key, "obs")) read_Obs(obs = scratch(1, sizeof *obs));
    else skip_value();
  }
  if (!obs) return false;
  put("{\"step\":");
  write_integer(step);
  put(",\"draw\":[");
  Action action = act(obs);
  put("],\"action\":");
  write_Action(&action);
  send_reply();
  return true;
}

int main(void) {
  static char *first_line, *line;
  size_t first_size = 0, size = 0;
  if (getline(&first_line, &first_size, stdin) < 0) return 0;
  cursor = first_line;
  answer_start();
  for (const Block *kept = newest; getline(&line, &size, stdin) >= 0; free_since(kept)) {
    cursor = line;
    if (!answer_turn()) break;
  }
  return 0;
}
