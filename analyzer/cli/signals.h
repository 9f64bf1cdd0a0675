// What happens when the process is told to stop, or cannot write.
#pragma once
#include <signal.h>

// A closed pipe or a file size limit becomes an ordinary write error. Ctrl-C says so, then ends the process.
void signals_install(void);
// Between these two a request to stop waits, so that a file being replaced leaves no temporary one behind.
sigset_t signals_hold(void);
void signals_release(const sigset_t *before);
