// Answers every turn with an empty action. It builds as a native bot and as a metered one.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
  static const char turn[] = "{\"type\":\"turn\",\"step\":";
  char *line = NULL;
  size_t size = 0;
  while (getline(&line, &size, stdin) > 0) {
    if (strncmp(line, turn, strlen(turn)) == 0) {
      printf("{\"step\":%d,\"action\":{}}\n", atoi(line + strlen(turn)));
    } else {
      puts("{\"type\":\"ready\"}");
    }
    fflush(stdout);
  }
}
