#define _GNU_SOURCE // memmem
#include "base/str.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

bool str_starts_with(Str text, const char *prefix) {
  size_t length = strlen(prefix);
  return text.length >= length && str_is((Str){text.data, length}, prefix);
}

bool str_ends_with(Str text, const char *suffix) {
  size_t length = strlen(suffix);
  return length == 0 ||
         (text.length >= length && str_is(str_slice(text, text.length - length, text.length), suffix));
}

const char *str_find(Str text, const char *needle) {
  return text.length ? memmem(text.data, text.length, needle, strlen(needle)) : NULL;
}

Str str_trim(Str text) {
  while (text.length && isspace((unsigned char)text.data[0]))
    text = str_slice(text, 1, text.length);
  while (text.length && isspace((unsigned char)text.data[text.length - 1]))
    text.length--;
  return text;
}

void buffer_reserve(Buffer *buffer, size_t extra) {
  size_t needed = buffer->length + extra + 1;
  if (needed <= buffer->capacity)
    return;
  buffer->capacity = MAX_OF(needed, buffer->capacity * 2 + 64);
  buffer->data = memory_resize(buffer->data, buffer->capacity);
  buffer->data[buffer->length] = '\0';
}

void buffer_append(Buffer *buffer, Str text) {
  buffer_reserve(buffer, text.length);
  if (text.length)
    memcpy(buffer->data + buffer->length, text.data, text.length);
  buffer->length += text.length;
  buffer->data[buffer->length] = '\0';
}

void buffer_add(Buffer *buffer, const char *text) {
  buffer_append(buffer, str_of(text));
}

void buffer_add_byte(Buffer *buffer, char byte) {
  buffer_append(buffer, (Str){&byte, 1});
}

void buffer_format(Buffer *buffer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
  va_end(arguments);
  buffer_reserve(buffer, length);
  va_start(arguments, format);
  vsnprintf(buffer->data + buffer->length, length + 1, format, arguments);
  va_end(arguments);
  buffer->length += length;
}

void buffer_clear(Buffer *buffer) {
  buffer->length = 0;
  if (buffer->data)
    buffer->data[0] = '\0';
}

Str buffer_str(const Buffer *buffer) {
  return (Str){buffer->data ? buffer->data : "", buffer->length};
}

void buffer_free(Buffer *buffer) {
  free(buffer->data);
  *buffer = (Buffer){0};
}
