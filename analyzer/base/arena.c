#include "base/arena.h"

#include <stdio.h>
#include <string.h>

// Blocks grow with the arena, so that thousands of small arenas stay small.
enum { SMALLEST_BLOCK = 512, LARGEST_BLOCK = 64 * 1024 };

struct ArenaBlock {
  ArenaBlock *previous;
  char bytes[];
};

static void add_block(Arena *arena, size_t needed) {
  size_t size = MAX_OF(needed, MIN_OF(arena->reserved + SMALLEST_BLOCK, (size_t)LARGEST_BLOCK));
  ArenaBlock *block = memory_resize(NULL, sizeof(ArenaBlock) + size);
  block->previous = arena->blocks;
  *arena = (Arena){block, block->bytes, block->bytes + size, arena->reserved + size};
}

static void *take(Arena *arena, size_t size) {
  size = (size + 7) & ~(size_t)7;
  if (!arena->blocks || size > (size_t)(arena->limit - arena->next))
    add_block(arena, size);
  void *memory = arena->next;
  arena->next += size;
  return memory;
}

void *arena_alloc(Arena *arena, size_t size) {
  return memset(take(arena, size), 0, size);
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
  void *copy = take(arena, size);
  return size ? memcpy(copy, data, size) : copy;
}

char *arena_text(Arena *arena, const char *text, size_t length) {
  char *copy = take(arena, length + 1);
  if (length)
    memcpy(copy, text, length);
  copy[length] = '\0';
  return copy;
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
  va_end(again);
  char *text = take(arena, size);
  vsnprintf(text, size, format, arguments);
  return text;
}

char *arena_format(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = arena_vformat(arena, format, arguments);
  va_end(arguments);
  return text;
}

void arena_free(Arena *arena) {
  for (ArenaBlock *block = arena->blocks, *previous; block; block = previous) {
    previous = block->previous;
    free(block);
  }
  *arena = (Arena){0};
}

void arena_adopt(Arena *arena, Arena *other) {
  if (!other->blocks)
    return;
  if (!arena->blocks) {
    *arena = *other;
  } else {
    // The newest block stays first, since allocation goes on in it.
    ArenaBlock *oldest = other->blocks;
    while (oldest->previous)
      oldest = oldest->previous;
    oldest->previous = arena->blocks->previous;
    arena->blocks->previous = other->blocks;
    arena->reserved += other->reserved;
  }
  *other = (Arena){0};
}
