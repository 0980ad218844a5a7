// The least that a lockstep host could do: write a ready-made frame to each robot, and read its reply.
// Takes the number of robots, and a file of frames that are each preceded by their length in two bytes.

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(int count, char **arguments) {
  int robots[16], seats = count == 3 ? atoi(arguments[1]) : 0, on = 1;
  FILE *frames = seats > 0 && seats <= 16 ? fopen(arguments[2], "rb") : NULL;
  struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
  socklen_t size = sizeof address;
  int door = socket(AF_INET, SOCK_STREAM, 0);
  if (!frames || bind(door, (struct sockaddr *)&address, size) || listen(door, seats)) return 1;
  getsockname(door, (struct sockaddr *)&address, &size);
  fprintf(stderr, "listening on 127.0.0.1:%d\n", ntohs(address.sin_port));
  for (int seat = 0; seat < seats; seat++) {
    robots[seat] = accept(door, NULL, NULL);
    setsockopt(robots[seat], IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  }

  static char buffer[1 << 16];
  for (;;) {
    for (int seat = 0; seat < seats; seat++) {
      unsigned short length;
      if (!fread(&length, sizeof length, 1, frames)) return 0;
      if (!fread(buffer, length, 1, frames) || write(robots[seat], buffer, length) != length) return 1;
    }
    for (int seat = 0; seat < seats; seat++) {
      if (read(robots[seat], buffer, sizeof buffer) <= 0) return 1;
    }
  }
}
