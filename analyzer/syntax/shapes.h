// tree-sitter's reading of a skeleton, as a flat array in pre-order. Punctuation and keywords are left out.
#pragma once
#include "syntax/skeleton.h"

#include <python_symbols.h>

typedef struct {
  Token *first, *last;
  uint32_t size;   // itself and everything below it
  uint16_t symbol; // the grammar's, such as sym_call
} Shape;

typedef Array(Shape) ShapeList;

// The first shape is the module. On a syntax error the skeleton is failed.
ShapeList shapes_parse(Skeleton *skeleton);

// The sibling after `shape`, or the end of their parent.
static inline const Shape *shape_next(const Shape *shape) {
  return shape + shape->size;
}

// NULL past the last.
static inline const Shape *shape_child(const Shape *shape, uint32_t index) {
  const Shape *child = shape + 1;
  for (; index && child < shape_next(shape); index--)
    child = shape_next(child);
  return child < shape_next(shape) ? child : NULL;
}

#define shape_each(child, shape)                                                                             \
  for (const Shape *child = (shape) + 1, *child##_end = shape_next(shape); child < child##_end;              \
       child = shape_next(child))
