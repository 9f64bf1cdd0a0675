#include "base/parallel.h"

#include "base/memory.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

enum { STACK_BYTES = 64 << 20, MOST_THREADS = 64 };

typedef struct {
  atomic_size_t next;
  size_t count;
  void (*work)(void *context, size_t index);
  void *context;
} Queue;

static void *drain(void *argument) {
  Queue *queue = argument;
  for (size_t index; (index = atomic_fetch_add(&queue->next, 1)) < queue->count;)
    queue->work(queue->context, index);
  return NULL;
}

void parallel_for(size_t count, unsigned threads, void (*work)(void *context, size_t index), void *context) {
  Queue queue = {.count = count, .work = work, .context = context};
  long processors = threads ? (long)threads : sysconf(_SC_NPROCESSORS_ONLN);
  size_t wanted = MIN_OF(count, (size_t)MIN_OF(MAX_OF(processors, 1), MOST_THREADS));
  memory_expect_threads();
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  pthread_t workers[MOST_THREADS];
  size_t started = 0;
  while (started < wanted && pthread_create(&workers[started], &attributes, drain, &queue) == 0)
    started++;
  pthread_attr_destroy(&attributes);
  if (started == 0)
    drain(&queue);
  while (started)
    pthread_join(workers[--started], NULL);
}
