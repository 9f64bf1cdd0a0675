// From shapes and their tokens to our tree. After an error every function still returns a node, so that
// callers need no checks; the whole tree is then dropped.
#pragma once
#include "syntax/shapes.h"

Node *lower_unit(Arena *arena, Skeleton *skeleton, const Shape *module, const Unit *unit);

// The rest is shared by the lower_*.c files.

typedef struct {
  Arena *arena;
  Skeleton *skeleton;
  const char *text;
  uint32_t depth;              // of the node being made
  bool yields;                 // the function being lowered does
  Array(const Node *) pending; // the items of every list that is still open
} Lowering;

// lower_nodes.c
Node *lower_node(Lowering *lowering, NodeKind kind, const Token *first, const Token *last);
Node *lower_fail(Lowering *lowering, const Token *token);
// Adds `levels` to the depth, which the caller takes back. Returns false past the limit or after an error.
bool lower_descend(Lowering *lowering, const Token *token, uint32_t levels);
void lower_push(Lowering *lowering, const Node *item);
// Closes the list whose first item was pushed when `pending.count` was `mark`.
NodeList lower_items_since(Lowering *lowering, uint32_t mark);
// Gives `node` the identifier's name and text.
Node *lower_set_name(Lowering *lowering, Node *node, const Token *name);
// A shape that must be a single identifier.
Node *lower_name(Lowering *lowering, const Shape *shape);

// lower_literals.c
// A name or a constant; only a string has several tokens.
Node *lower_atom(Lowering *lowering, const Token *first, const Token *last);
Node *lower_format(Lowering *lowering, const Shape *string);

// lower_plain.c
Node *lower_plain_operand(Lowering *lowering, const Token *first, const Token *last);
void lower_push_plain_statements(Lowering *lowering, Token *first, const Token *last);

// lower_expressions.c
// NULL for NULL.
Node *lower_expression(Lowering *lowering, const Shape *shape);
// Each shape from `first` up to `end`.
NodeList lower_expressions(Lowering *lowering, const Shape *first, const Shape *end);
// The same as one expression: a tuple if there are several, or a comma or a star makes it one.
Node *lower_maybe_tuple(Lowering *lowering, const Shape *first, const Shape *end);

// lower_definitions.c
Node *lower_lambda(Lowering *lowering, const Shape *shape);
// A function or a class, with or without decorators.
Node *lower_definition(Lowering *lowering, const Shape *shape);

// lower_statements.c
Node *lower_block(Lowering *lowering, const Shape *block);

// lower_match.c
Node *lower_match(Lowering *lowering, const Shape *shape);
