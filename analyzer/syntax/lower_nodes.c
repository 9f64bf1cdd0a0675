// The small constructors that the rest of lowering is written in.
#include "syntax/lower.h"

// Everything that reads a tree recurses over it. CPython's own compiler gives up at about this depth too.
enum { MOST_DEPTH = 3000 };

Node *lower_node(Lowering *lowering, NodeKind kind, const Token *first, const Token *last) {
  Node *node = arena_new(lowering->arena, Node);
  node->kind = (uint8_t)kind;
  node->start = first->start;
  node->end = last->end;
  return node;
}

Node *lower_fail(Lowering *lowering, const Token *token) {
  skeleton_fail(lowering->skeleton, token, INVALID_SYNTAX);
  return lower_node(lowering, NODE_PASS, token, token);
}

bool lower_descend(Lowering *lowering, const Token *token, uint32_t levels) {
  lowering->depth += levels;
  if (lowering->depth > MOST_DEPTH)
    skeleton_fail(lowering->skeleton, token,
                  "this expression or `elif` chain is nested more than 3,000 deep");
  return !lowering->skeleton->error;
}

void lower_push(Lowering *lowering, const Node *item) {
  array_push(&lowering->pending, item);
}

NodeList lower_items_since(Lowering *lowering, uint32_t mark) {
  uint32_t count = lowering->pending.count - mark;
  lowering->pending.count = mark;
  if (count == 0)
    return (NodeList){0};
  return (NodeList){arena_copy(lowering->arena, lowering->pending.items + mark, count * sizeof(Node *)),
                    count};
}

Node *lower_set_name(Lowering *lowering, Node *node, const Token *name) {
  node->name = name->name;
  node->text = token_dotted_text(lowering->arena, lowering->text, name, name);
  return node;
}

Node *lower_name(Lowering *lowering, const Shape *shape) {
  if (shape->first != shape->last || shape->first->kind != TOKEN_NAME)
    return lower_fail(lowering, shape->first);
  return lower_atom(lowering, shape->first, shape->first);
}
