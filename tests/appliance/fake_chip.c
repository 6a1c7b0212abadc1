/* Preloaded, this makes the real gpiod and gpiozero believe in a Raspberry Pi 4.

   Everything lives in the folder $FAKE_CHIP, where fake_chip.py plays the outside world:
     gpiochipN  holds that chip's label, or "denied"
     board      what the device tree calls the board
     levels     one byte a line
     edges-N    a FIFO that carries line N's gpio_v2_line_event records
     holder-N   names a driver that holds line N
   A claimed line locks its FIFO, so that other processes find it busy. */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/gpio.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { LINES = 58, MOST_FDS = 4096 };
static int line_of_fd[MOST_FDS];
static __u64 flags_of_line[LINES];

static int open_own(int flags, const char *format, ...) {
  char name[64], path[PATH_MAX];
  va_list rest;
  va_start(rest, format);
  vsnprintf(name, sizeof name, format, rest);
  va_end(rest);
  snprintf(path, sizeof path, "%s/%s", getenv("FAKE_CHIP"), name);
  return syscall(SYS_openat, AT_FDCWD, path, flags | O_CLOEXEC, 0);
}

static int fail(int cause) {
  errno = cause;
  return -1;
}

int open(const char *path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  int mode = va_arg(rest, int);
  va_end(rest);
  if (!strcmp(path, "/proc/device-tree/compatible")) return open_own(0, "board");
  if (strncmp(path, "/dev/gpiochip", 13)) return syscall(SYS_openat, AT_FDCWD, path, flags, mode);
  char label[8] = "";
  int chip = open_own(O_RDONLY, "%s", path + strlen("/dev/"));
  if (chip < 0 || pread(chip, label, 7, 0) < 0 || strcmp(label, "denied")) return chip;
  close(chip);
  return fail(EACCES);
}
int open64(const char *path, int flags, ...) __attribute__((alias("open")));

/* gpiod wants a character device that sysfs lists under the GPIO bus. /dev/null plays that part,
   under each of the names that the C library has had for stat. */
static int look(const char *path, struct stat *found, int flags) {
  if (!strncmp(path, "/dev/gpiochip", 13)) path = "/dev/null";
  return syscall(SYS_newfstatat, AT_FDCWD, path, found, flags);
}
int stat(const char *path, struct stat *found) { return look(path, found, 0); }
int lstat(const char *path, struct stat *found) { return look(path, found, AT_SYMLINK_NOFOLLOW); }
int __xstat(int version, const char *path, struct stat *found) { return stat(path, found); }
int __lxstat(int version, const char *path, struct stat *found) { return lstat(path, found); }

char *realpath(const char *path, char *resolved) {
  if (!strcmp(path, "/sys/dev/char/1:3/subsystem")) return strdup("/sys/bus/gpio");
  char *(*real)(const char *, char *) = dlsym(RTLD_NEXT, "realpath");
  return real(path, resolved);
}

static int level(int line, char *value, int writing) {
  int levels = open_own(O_RDWR, "levels");
  int moved = writing ? pwrite(levels, value, 1, line) : pread(levels, value, 1, line);
  close(levels);
  return moved == 1 ? 0 : -1;
}

static int is_held(int line, char *by) {
  int holder = open_own(O_RDONLY, "holder-%d", line);
  if (holder >= 0) {
    int named = read(holder, by, GPIO_MAX_NAME_SIZE - 1) > 0;
    close(holder);
    return named;
  }
  int edges = open_own(O_RDWR, "edges-%d", line);
  int busy = flock(edges, LOCK_SH | LOCK_NB) != 0;
  close(edges);
  if (busy) strcpy(by, "table-companion");
  return busy;
}

static int claim(struct gpio_v2_line_request *request) {
  int line = request->offsets[0];
  char holder[GPIO_MAX_NAME_SIZE] = "", value = 0;
  if (is_held(line, holder) && strcmp(holder, "table-companion")) return fail(EBUSY);
  request->fd = open_own(O_RDWR | O_NONBLOCK, "edges-%d", line);
  /* A child that this process is just starting may still share the previous claim's lock. */
  for (int tries = 0; flock(request->fd, LOCK_EX | LOCK_NB); tries++) {
    if (tries == 1000) return close(request->fd), fail(EBUSY);
    usleep(1000);
  }
  line_of_fd[request->fd] = line;
  flags_of_line[line] = request->config.flags;
  if (!(request->config.flags & GPIO_V2_LINE_FLAG_OUTPUT)) return 0;
  if (request->config.num_attrs) value = request->config.attrs[0].attr.values & 1;
  return level(line, &value, 1);
}

int ioctl(int fd, unsigned long request, ...) {
  va_list rest;
  va_start(rest, request);
  void *argument = va_arg(rest, void *);
  va_end(rest);
  struct gpiochip_info *chip = argument;
  struct gpio_v2_line_info *line = argument;
  struct gpio_v2_line_values *values = argument;
  char value;
  switch ((unsigned)request) {
  case GPIO_GET_CHIPINFO_IOCTL:
    *chip = (struct gpiochip_info){.name = "gpiochip", .lines = LINES};
    return pread(fd, chip->label, sizeof chip->label - 1, 0) > 0 ? 0 : -1;
  case GPIO_V2_GET_LINEINFO_IOCTL:
    line->flags = flags_of_line[line->offset];
    if (is_held(line->offset, line->consumer)) line->flags |= GPIO_V2_LINE_FLAG_USED;
    return 0;
  case GPIO_V2_GET_LINE_IOCTL:
    return claim(argument);
  case GPIO_V2_LINE_SET_CONFIG_IOCTL:
    return 0;
  case GPIO_V2_LINE_GET_VALUES_IOCTL:
    if (level(line_of_fd[fd], &value, 0)) return -1;
    values->bits = value;
    return 0;
  case GPIO_V2_LINE_SET_VALUES_IOCTL:
    value = values->bits & 1;
    return level(line_of_fd[fd], &value, 1);
  }
  return syscall(SYS_ioctl, fd, request, argument);
}
