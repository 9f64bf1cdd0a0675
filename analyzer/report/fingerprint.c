#include "report/fingerprint.h"

#include "base/map.h"
#include "base/path.h"
#include "report/comments.h"

#include <ctype.h>
#include <inttypes.h>

enum { LONGEST_TEXT = 120 };

static void add_normalised(Buffer *text, Str code) {
  for (size_t at = 0; at < code.length && text->length <= LONGEST_TEXT; at++) {
    char byte = code.data[at];
    if (isspace((unsigned char)byte) || byte == '\\')
      continue;
    if (byte && strchr(")]}", byte) && str_ends_with(buffer_str(text), ","))
      text->length--; // formatters add and remove trailing commas
    buffer_add_byte(text, byte == '"' ? '\'' : byte);
  }
}

static const char *normalised_text(Span span, Arena *arena) {
  Str code = str_slice(span.source->text, span.start, span.end);
  Buffer text = {0};
  for (size_t at = 0; at < code.length;) {
    size_t comment = comment_find(code, at);
    add_normalised(&text, str_slice(code, at, comment));
    at = line_end_from(code, comment);
  }
  size_t length = MIN_OF(text.length, (size_t)LONGEST_TEXT);
  while (length && (text.data[length] & 0xc0) == 0x80)
    length--;
  const char *copy = arena_text(arena, buffer_str(&text).data, length);
  buffer_free(&text);
  return copy;
}

// FNV-1a, written out because base/hash.h is free to change.
uint64_t fingerprint_hash(const Fingerprint *fingerprint) {
  const char *fields[] = {fingerprint->path,     fingerprint->code,      fingerprint->scope,
                          fingerprint->function, fingerprint->parameter, fingerprint->text};
  const uint64_t prime = 0x100000001b3U;
  uint64_t hash = 0xcbf29ce484222325U;
  for (size_t i = 0; i < COUNT_OF(fields); i++)
    for (size_t at = 0, length = strlen(fields[i]); at <= length; at++)
      hash = (hash ^ (unsigned char)fields[i][at]) * prime;
  return (hash ^ fingerprint->occurrence) * prime;
}

const char *fingerprint_text(const Fingerprint *fingerprint, Arena *arena) {
  return arena_format(arena, "%016" PRIx64, fingerprint_hash(fingerprint));
}

static const char *or_empty(const char *text) {
  return text ? text : "";
}

Fingerprint *fingerprints_of(const Report *report, const char *base, Arena *arena) {
  Fingerprint *fingerprints = arena_array(arena, Fingerprint, report->findings.count + 1),
              *next = fingerprints;
  Map latest = {.arena = arena};
  array_each(finding, &report->findings) {
    *next = (Fingerprint){path_relative(arena, base, finding->span.source->path),
                          finding->code,
                          or_empty(finding->scope),
                          or_empty(finding->function),
                          or_empty(finding->parameter),
                          normalised_text(finding->span, arena)};
    uint64_t key = fingerprint_hash(next);
    const Fingerprint *earlier = map_get(&latest, key);
    next->occurrence = earlier ? earlier->occurrence + 1 : 0;
    map_put(&latest, key, next++);
  }
  return fingerprints;
}
