// The least that a host can do: starts a bot, and sends it ready-made lines one by one.
//
// usage: bare_stdio LINES PROGRAM [ARGUMENT…]
// An empty line ends a match. A line that begins with `-` is sent without it, and gets no reply.
// With WARM set, the program is started once and says a line whenever a match is over.

#define _GNU_SOURCE
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static int to_bot, from_bot;

static pid_t start(char **command) {
  int in[2], out[2];
  pid_t bot;
  posix_spawn_file_actions_t streams;
  if (pipe2(in, O_CLOEXEC) || pipe2(out, O_CLOEXEC)) exit(1);
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, in[0], 0);
  posix_spawn_file_actions_adddup2(&streams, out[1], 1);
  if (posix_spawnp(&bot, command[0], &streams, NULL, command, environ)) exit(1);
  posix_spawn_file_actions_destroy(&streams);
  close(in[0]);
  close(out[1]);
  to_bot = in[1];
  from_bot = out[0];
  return bot;
}

static void stop(pid_t bot) {
  close(to_bot);
  waitpid(bot, NULL, 0);
  close(from_bot);
}

static void await_line(void) {
  char reply[4096];
  ssize_t length;
  do {
    if ((length = read(from_bot, reply, sizeof reply)) <= 0) exit(1);
  } while (reply[length - 1] != '\n');
}

int main(int count, char **arguments) {
  FILE *lines = count > 2 ? fopen(arguments[1], "r") : NULL;
  if (!lines) return 2;
  int warm = getenv("WARM") != NULL;
  char *line = NULL;
  size_t size = 0;
  pid_t bot = 0;
  for (ssize_t length; (length = getline(&line, &size, lines)) > 0;) {
    if (length == 1 && warm) {
      await_line();
    } else if (length == 1) {
      stop(bot);
      bot = 0;
    } else {
      if (!bot) bot = start(arguments + 2);
      int silent = line[0] == '-';
      if (write(to_bot, line + silent, length - silent) < 0) return 1;
      if (!silent) await_line();
    }
  }
  if (bot) stop(bot);
}
