// An artillery bot that builds both as a native program and as a WASI command.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static long milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

int main(int count, char **arguments) {
  long before = milliseconds();
  usleep(20000);
  fprintf(stderr, "%s slept for %ld ms\n", arguments[count - 1], milliseconds() - before);
  printf("bot.c %s; PATH %s\n", fopen("bot.c", "r") ? "opens" : "is not there", getenv("PATH") ? "is set" : "is not");

  char *line = NULL;
  size_t size = 0;
  while (getline(&line, &size, stdin) > 0) {
    int step;
    if (sscanf(line, "{\"type\":\"turn\",\"step\":%d", &step) == 1) {
      int angle = strstr(line, "\"active_bot_id\":\"left\"") ? 60 : 120;
      printf("{\"step\":%d,\"action\":{\"angle\":%d,\"power\":%.3f}}\n", step, angle, 0.28 + step / 200.0);
    } else if (strstr(line, "\"type\":\"start\"")) {
      puts("{\"type\":\"ready\"}");
    }
    fflush(stdout);
  }
  printf("no more input");
}
