#include "syntax/parse.h"

#include "syntax/lower.h"

typedef struct {
  ParsedUnit parsed;
  Arena arena; // holds this too
} OwnedUnit;

const ParsedUnit *parse_unit(const char *text, const Unit *unit) {
  Skeleton skeleton = skeleton_build(text, unit);
  ShapeList shapes = shapes_parse(&skeleton);
  Arena arena = {0};
  OwnedUnit *owned = arena_new(&arena, OwnedUnit);
  const Node *node = skeleton.error ? NULL : lower_unit(&arena, &skeleton, shapes.items, unit);
  owned->parsed = (ParsedUnit){skeleton.error ? NULL : node, skeleton.error, skeleton.error_offset};
  owned->arena = arena;
  array_free(&shapes);
  skeleton_free(&skeleton);
  return &owned->parsed;
}

void parsed_unit_delete(const ParsedUnit *parsed) {
  if (!parsed)
    return;
  Arena arena = ((const OwnedUnit *)parsed)->arena;
  arena_free(&arena);
}
