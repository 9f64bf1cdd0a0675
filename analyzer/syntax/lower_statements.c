// Statements and blocks, and the entry point of lowering.
#include "syntax/lower.h"

static Node *node_for(Lowering *lowering, NodeKind kind, const Shape *shape) {
  Node *node =
      lower_node(lowering, kind, shape->first - (shape->first[-1].kind == TOKEN_UNPACK), shape->last);
  node->flags = shape->first->kind == TOKEN_ASYNC ? FLAG_ASYNC : 0;
  return node;
}

// A node whose `left` and `right` are the shape's children, where it has them.
static Node *lower_operands(Lowering *lowering, NodeKind kind, const Shape *shape) {
  Node *node = node_for(lowering, kind, shape);
  node->left = lower_expression(lowering, shape_child(shape, 0));
  node->right = lower_expression(lowering, shape_child(shape, 1));
  return node;
}

// The grammar nests `a = b = c` to the right.
static Node *lower_assignment(Lowering *lowering, const Shape *shape) {
  Node *node = node_for(lowering, NODE_ASSIGN, shape);
  uint32_t mark = lowering->pending.count;
  const Shape *rest = shape;
  while (rest < shape_next(shape) && rest->symbol == sym_assignment) {
    lower_push(lowering, lower_expression(lowering, rest + 1));
    rest = shape_next(rest + 1);
    if (rest->symbol == sym_type) {
      node->extra = lower_expression(lowering, rest);
      rest = shape_next(rest);
    }
  }
  node->items = lower_items_since(lowering, mark);
  node->right = rest < shape_next(shape) ? lower_expression(lowering, rest) : NULL;
  return node;
}

static Node *lower_expression_statement(Lowering *lowering, const Shape *shape) {
  const Shape *inner = shape + 1;
  if (inner->symbol == sym_assignment)
    return lower_assignment(lowering, inner);
  if (inner->symbol != sym_augmented_assignment)
    return lower_maybe_tuple(lowering, inner, shape_next(shape));
  Node *node = lower_operands(lowering, NODE_AUGMENTED, inner);
  node->op = inner[1].last[1].detail;
  return node;
}

static Node *lower_print(Lowering *lowering, const Shape *shape) {
  Node *node = node_for(lowering, NODE_CALL, shape);
  node->left = lower_atom(lowering, shape->first, shape->first);
  node->items = lower_expressions(lowering, shape + 1, shape_next(shape));
  return node;
}

// `del`, `global` and `nonlocal`.
static Node *lower_listing(Lowering *lowering, NodeKind kind, const Shape *shape) {
  Node *node = node_for(lowering, kind, shape);
  const Shape *list = shape[1].symbol == sym_expression_list ? shape + 1 : shape;
  uint32_t mark = lowering->pending.count;
  shape_each(item, list)
    lower_push(lowering, kind == NODE_DELETE ? lower_expression(lowering, item) : lower_name(lowering, item));
  node->items = lower_items_since(lowering, mark);
  return node;
}

static Node *lower_if(Lowering *lowering, const Shape *shape) {
  Node *first = node_for(lowering, NODE_IF, shape), *node = first;
  uint32_t depth = lowering->depth;
  node->left = lower_expression(lowering, shape + 1);
  const Shape *body = shape_child(shape, 1);
  node->body = lower_block(lowering, body);
  for (const Shape *clause = shape_next(body); clause < shape_next(shape); clause = shape_next(clause)) {
    if (clause->symbol == sym_else_clause) {
      node->otherwise = lower_block(lowering, clause + 1);
    } else if (lower_descend(lowering, clause->first, 2)) {
      Node *block = lower_node(lowering, NODE_BLOCK, clause->first, shape->last);
      node->otherwise = block;
      node = lower_node(lowering, NODE_IF, clause->first, shape->last);
      lower_push(lowering, node);
      block->items = lower_items_since(lowering, lowering->pending.count - 1);
      node->left = lower_expression(lowering, clause + 1);
      node->body = lower_block(lowering, shape_child(clause, 1));
    }
  }
  lowering->depth = depth;
  return first;
}

static Node *lower_loop(Lowering *lowering, NodeKind kind, const Shape *shape) {
  Node *node = node_for(lowering, kind, shape);
  shape_each(part, shape) {
    if (part->symbol == sym_block)
      node->body = lower_block(lowering, part);
    else if (part->symbol == sym_else_clause)
      node->otherwise = lower_block(lowering, part + 1);
    else
      *(node->left ? &node->right : &node->left) = lower_expression(lowering, part);
  }
  return node;
}

static bool follows_as(const Shape *shape) {
  return shape->first[-1].kind == TOKEN_AS;
}

static Node *lower_handler(Lowering *lowering, const Shape *shape) {
  Node *node = node_for(lowering, NODE_HANDLER, shape);
  const Shape *part = shape + 1;
  while (part->symbol != sym_block && !follows_as(part))
    part = shape_next(part);
  if (part > shape + 1)
    node->left = lower_maybe_tuple(lowering, shape + 1, part);
  if (part->symbol != sym_block) {
    node->right = lower_name(lowering, part);
    part = shape_next(part);
  }
  node->body = part->symbol == sym_block ? lower_block(lowering, part) : lower_fail(lowering, part->first);
  return node;
}

static Node *lower_try(Lowering *lowering, const Shape *shape) {
  Node *node = node_for(lowering, NODE_TRY, shape);
  uint32_t mark = lowering->pending.count;
  shape_each(part, shape) {
    if (part->symbol == sym_block)
      node->body = lower_block(lowering, part);
    else if (part->symbol == sym_except_clause)
      lower_push(lowering, lower_handler(lowering, part));
    else
      *(part->symbol == sym_else_clause ? &node->otherwise : &node->extra) = lower_block(lowering, part + 1);
  }
  node->items = lower_items_since(lowering, mark);
  if (!node->items.count && !node->extra)
    skeleton_fail(lowering->skeleton, shape->last, "expected `except` or `finally`");
  return node;
}

// Parentheses that hold a comma and a `*` or `:=` cannot be a list of items, so Python reads a tuple.
static bool is_one_tuple(const Shape *clause) {
  Token *first = clause->first;
  return first->kind == TOKEN_OPEN_PAREN && token_find(first, TOKENS_CLOSING, 0) == clause->last &&
         token_find(first, TOKENS(COMMA), 1) < clause->last &&
         token_find(first, TOKENS(UNPACK) | TOKENS(WALRUS), 1) < clause->last;
}

static void join_into_tuple(Lowering *lowering, Node *with, const Shape *clause) {
  Node *item = node_for(lowering, NODE_WITH_ITEM, clause), *tuple = node_for(lowering, NODE_TUPLE, clause);
  item->left = tuple;
  tuple->items = with->items;
  array_each(element, &tuple->items)
    *element = (*element)->left;
  lower_push(lowering, item);
  with->items = lower_items_since(lowering, lowering->pending.count - 1);
}

// Parentheses around all the items may have been read as a tuple.
static Node *lower_with(Lowering *lowering, const Shape *shape) {
  Node *node = node_for(lowering, NODE_WITH, shape), *item = NULL;
  const Shape *clause = shape + 1, *only = shape_child(clause, 1) ? NULL : clause + 2;
  bool is_tuple = only && only->symbol == sym_tuple && only->size > 1 && only->first == clause->first &&
                  only->last == clause->last;
  const Shape *list = is_tuple ? only : clause;
  uint32_t mark = lowering->pending.count;
  shape_each(part, list) {
    const Node *value = lower_expression(lowering, is_tuple ? part : part + 1);
    if (item && follows_as(part)) {
      item->right = value;
      item->end = part->last->end;
    } else {
      item = node_for(lowering, NODE_WITH_ITEM, part);
      item->left = value;
      item->start = MIN_OF(item->start, value->start);
      lower_push(lowering, item);
    }
  }
  node->items = lower_items_since(lowering, mark);
  if (is_one_tuple(clause))
    join_into_tuple(lowering, node, clause);
  node->body = lower_block(lowering, shape_next(clause));
  return node;
}

static Node *lower_statement(Lowering *lowering, const Shape *shape) {
  switch (shape->symbol) {
  case sym_expression_statement:
    return lower_expression_statement(lowering, shape);
  case sym_print_statement:
    return lower_print(lowering, shape);
  case sym_return_statement:
    return lower_operands(lowering, NODE_RETURN, shape);
  case sym_raise_statement:
    return lower_operands(lowering, NODE_RAISE, shape);
  case sym_assert_statement:
    return lower_operands(lowering, NODE_ASSERT, shape);
  case sym_delete_statement:
    return lower_listing(lowering, NODE_DELETE, shape);
  case sym_global_statement:
    return lower_listing(lowering, NODE_GLOBAL, shape);
  case sym_nonlocal_statement:
    return lower_listing(lowering, NODE_NONLOCAL, shape);
  case sym_break_statement:
    return node_for(lowering, NODE_BREAK, shape);
  case sym_continue_statement:
    return node_for(lowering, NODE_CONTINUE, shape);
  case sym_if_statement:
    return lower_if(lowering, shape);
  case sym_for_statement:
    return lower_loop(lowering, NODE_FOR, shape);
  case sym_while_statement:
    return lower_loop(lowering, NODE_WHILE, shape);
  case sym_try_statement:
    return lower_try(lowering, shape);
  case sym_with_statement:
    return lower_with(lowering, shape);
  case sym_match_statement:
    return lower_match(lowering, shape);
  case sym_function_definition:
  case sym_class_definition:
  case sym_decorated_definition:
    return lower_definition(lowering, shape);
  default:
    return lower_fail(lowering, shape->first);
  }
}

Node *lower_block(Lowering *lowering, const Shape *block) {
  Node *node =
      lower_node(lowering, NODE_BLOCK, block->first - (block->first[-1].kind == TOKEN_UNPACK), block->last);
  uint32_t mark = lowering->pending.count;
  lower_descend(lowering, block->first, 2);
  shape_each(statement, block) {
    if (statement->symbol == sym_pass_statement)
      lower_push_plain_statements(lowering, statement->first, statement->last);
    else if (!lowering->skeleton->error)
      lower_push(lowering, lower_statement(lowering, statement));
  }
  lowering->depth -= 2;
  node->items = lower_items_since(lowering, mark);
  return node;
}

Node *lower_unit(Arena *arena, Skeleton *skeleton, const Shape *module, const Unit *unit) {
  Lowering lowering = {arena, skeleton, skeleton->lexer.text};
  Node *node =
      unit->kind == UNIT_STATEMENT ? lower_block(&lowering, module) : lower_statement(&lowering, module + 1);
  if (unit->kind != UNIT_STATEMENT && node->kind != (unit->kind == UNIT_CLASS ? NODE_CLASS : NODE_FUNCTION))
    lower_fail(&lowering, module->first);
  node->end = unit->end;
  array_free(&lowering.pending);
  return node;
}
