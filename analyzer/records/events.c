#include "records/events.h"

#include "base/hash.h"

#include <ctype.h>

// One noisy record must not crowd out the others.
enum { EVENT_LIMIT = 2000, EVENTS_PER_RECORD = 500 };

uint64_t hash_wording(Str text) {
  uint64_t hash = 0;
  bool in_number = false;
  for (size_t i = 0; i < text.length; i++) {
    unsigned char byte = (unsigned char)text.data[i];
    in_number = isdigit(byte) || (in_number && (isxdigit(byte) || byte == 'x' || byte == '.'));
    if (!in_number)
      hash = hash_mix(hash, byte);
  }
  return hash;
}

static uint64_t key_of(const LogEvent *event, const Record *record, Str wording) {
  uint64_t key = hash_mix((uintptr_t)record, event->function ? name_of(event->function) : 0);
  if (event->is_exception || !event->function)
    key = hash_mix(key, hash_wording(wording));
  for (uint32_t i = 0; i < event->frames.count; i++)
    key = hash_mix(hash_mix(key, hash_wording(str_of(event->frames.items[i].path))),
                   event->frames.items[i].line);
  return key;
}

static const char *copy_text(Arena *arena, const char *text) {
  return text ? arena_text(arena, text, strlen(text)) : NULL;
}

static LogEvent *copy_event(Arena *arena, LogEvent event) {
  LogEvent *copy = arena_new(arena, LogEvent);
  *copy = (LogEvent){event.log_line, event.log_cell, .count = 1, .is_exception = event.is_exception,
                     .was_tracing = event.was_tracing};
  copy->message = copy_text(arena, event.message);
  copy->function = copy_text(arena, event.function);
  copy->reason = copy_text(arena, event.reason);
  array_each(record, &event.records)
    array_push_in(arena, &copy->records, *record);
  array_each(frame, &event.frames) {
    array_push_in(arena, &copy->frames,
                  (LogFrame){copy_text(arena, frame->path), frame->line, copy_text(arena, frame->function),
                             copy_text(arena, frame->code)});
  }
  array_each(argument, &event.arguments) {
    array_push_in(arena, &copy->arguments,
                  (ArgumentNote){copy_text(arena, argument->name), copy_text(arena, argument->value)});
  }
  return copy;
}

static bool take_room(Events *events, const Record *record) {
  uint32_t *count = map_get(&events->by_record, (uintptr_t)record);
  if (!count) {
    count = arena_new(&events->arena, uint32_t);
    map_put(&events->by_record, (uintptr_t)record, count);
  }
  if (*count == EVENTS_PER_RECORD || events->list.count == EVENT_LIMIT)
    return false;
  ++*count;
  return true;
}

void events_add(Events *events, const LogEvent *event, Str wording) {
  const Record *record = event->records.count ? event->records.items[0] : NULL;
  uint64_t key = key_of(event, record, wording);
  LogEvent *known = map_get(&events->by_key, key);
  if (known) {
    known->count++;
    if (!known->reason)
      known->reason = copy_text(&events->arena, event->reason);
  } else if (take_room(events, record)) {
    array_push_in(&events->arena, &events->list, copy_event(&events->arena, *event));
    map_put(&events->by_key, key, array_last(&events->list));
  } else {
    events->left_out++;
  }
}

void events_free(Events *events) {
  map_free(&events->by_key);
  map_free(&events->by_record);
  arena_free(&events->arena);
}

bool event_stands_alone(const LogEvent *event) {
  for (uint32_t i = 0; i < event->records.count; i++)
    if (event->count >= event->records.items[i]->min_count)
      return true;
  return event->was_tracing;
}

bool frame_is_in_library(const LogFrame *frame) {
  return strstr(frame->path, "site-packages") || strstr(frame->path, "dist-packages");
}

const LogFrame *event_innermost_frame(const LogEvent *event) {
  for (uint32_t i = event->frames.count; i--;)
    if (!frame_is_in_library(&event->frames.items[i]))
      return &event->frames.items[i];
  return NULL;
}
