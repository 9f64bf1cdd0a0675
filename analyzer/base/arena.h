// A bump allocator: everything in it is released at once. `Arena arena = {0}` is ready to use.
#pragma once
#include "base/memory.h"

#include <stdarg.h>

typedef struct ArenaBlock ArenaBlock;

typedef struct {
  ArenaBlock *blocks;
  char *next, *limit;
  size_t reserved; // bytes taken from the system
} Arena;

// Zeroed and aligned to 8 bytes.
void *arena_alloc(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *data, size_t size);
// A NUL-terminated copy of `length` bytes.
char *arena_text(Arena *arena, const char *text, size_t length);
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
char *arena_vformat(Arena *arena, const char *format, va_list arguments);
// Moves all of `other`'s memory into `arena`, and leaves `other` empty.
void arena_adopt(Arena *arena, Arena *other);
// Leaves the arena empty and usable.
void arena_free(Arena *arena);

#define arena_new(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define arena_array(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (count)))
