// Ends this process when its standard input, a pipe that the parent holds open, closes. A thread
// of its own watches, since a grammar may keep the main one for ever.

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

static void *watch_input(void *unused) {
  // The parent writes nothing, so the only event is the end.
  struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
  while (poll(&input, 1, -1) < 0 && (errno == EINTR || errno == EAGAIN)) continue;
  kill(getpid(), SIGKILL);
  return NULL;
}

static bool start_watchdog(void) {
  pthread_t thread;
  return pthread_create(&thread, NULL, watch_input, NULL) == 0 && pthread_detach(thread) == 0;
}
