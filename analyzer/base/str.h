// A borrowed slice of text, and a growable buffer that owns its text.
#pragma once
#include "base/memory.h"

#include <stdbool.h>
#include <string.h>

typedef struct {
  const char *data; // not NUL-terminated
  size_t length;
} Str;

// For printf: "%.*s", STR_ARG(text)
#define STR_ARG(text) (int)(text).length, (text).data ? (text).data : ""

static inline Str str_of(const char *text) {
  return (Str){text, strlen(text)};
}

static inline bool str_equal(Str a, Str b) {
  return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}

static inline bool str_is(Str text, const char *literal) {
  return str_equal(text, str_of(literal));
}

static inline Str str_slice(Str text, size_t start, size_t end) {
  return (Str){start ? text.data + start : text.data, end - start}; // an empty slice may have no data
}

bool str_starts_with(Str text, const char *prefix);
bool str_ends_with(Str text, const char *suffix);
// The first occurrence of `needle`, or NULL.
const char *str_find(Str text, const char *needle);
// Without ASCII white space at either end.
Str str_trim(Str text);

// `Buffer buffer = {0}` is empty. `data` is NUL-terminated once anything was appended.
typedef struct {
  char *data;
  size_t length, capacity;
} Buffer;

// Makes room for `extra` more bytes and a NUL.
void buffer_reserve(Buffer *buffer, size_t extra);
void buffer_append(Buffer *buffer, Str text);
void buffer_add(Buffer *buffer, const char *text);
void buffer_add_byte(Buffer *buffer, char byte);
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_clear(Buffer *buffer);
// Never holds a NULL pointer; valid until the buffer changes.
Str buffer_str(const Buffer *buffer);
void buffer_free(Buffer *buffer);
