#include "cli/signals.h"

#include <string.h>
#include <unistd.h>

// Dying by the signal, rather than with an exit code, lets a shell stop the loop or script that ran us.
static void on_interrupt(int number) {
  const char *message = isatty(STDERR_FILENO) ? "\r\033[Kinterrupted\n" : "interrupted\n";
  ssize_t written = write(STDERR_FILENO, message, strlen(message));
  (void)written;
  signal(number, SIG_DFL);
  raise(number);
}

void signals_install(void) {
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  if (signal(SIGINT, on_interrupt) == SIG_IGN) // a background job stays deaf to it
    signal(SIGINT, SIG_IGN);
}

sigset_t signals_hold(void) {
  sigset_t stops, before;
  sigemptyset(&stops);
  sigaddset(&stops, SIGINT);
  sigaddset(&stops, SIGTERM);
  sigaddset(&stops, SIGHUP);
  pthread_sigmask(SIG_BLOCK, &stops, &before);
  return before;
}

void signals_release(const sigset_t *before) {
  pthread_sigmask(SIG_SETMASK, before, NULL);
}
