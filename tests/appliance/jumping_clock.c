/* Preloaded, this moves the wall clock by as many seconds as the link $CLOCK_JUMP points at. */

#define _GNU_SOURCE
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

int clock_gettime(clockid_t clock, struct timespec *now) {
  char seconds[32] = "";
  int status = syscall(SYS_clock_gettime, clock, now);
  if (clock == CLOCK_REALTIME && readlink(getenv("CLOCK_JUMP"), seconds, sizeof seconds - 1) > 0)
    now->tv_sec += atol(seconds);
  return status;
}
