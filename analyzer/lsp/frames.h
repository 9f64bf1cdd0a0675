// The base protocol: `Content-Length: N`, a blank line, then N bytes of JSON. Bytes go in as they arrive, in
// pieces of any size, and messages come out. After damage, reading goes on at the next `Content-Length:`.
#pragma once
#include "base/str.h"

#include <jansson.h>
#include <stdint.h>

enum { FRAME_HEADER_LIMIT = 8 << 10, FRAME_BODY_LIMIT = 64 << 20 };

// `FrameReader reader = {0}` is ready to use.
typedef struct {
  Buffer bytes;
  size_t consumed;
  uint64_t discarding; // what is still to come of an oversized body
  bool is_lost;        // the damage is reported, and the next header not yet found
} FrameReader;

typedef enum { FRAME_INCOMPLETE, FRAME_MESSAGE, FRAME_MALFORMED, FRAME_OVERSIZED } FrameKind;

typedef struct {
  FrameKind kind;
  json_t *message; // of FRAME_MESSAGE; the caller's to release
  char error[224]; // of FRAME_MALFORMED and FRAME_OVERSIZED
} Frame;

void frames_feed(FrameReader *reader, Str bytes);
Frame frames_next(FrameReader *reader);
void frames_free(FrameReader *reader);

void frame_encode(const json_t *message, Buffer *out);
