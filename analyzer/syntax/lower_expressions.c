// Expressions, and the targets that look like them. An operator is the token next to its operand.
#include "syntax/lower.h"

static Node *node_for(Lowering *lowering, NodeKind kind, const Shape *shape) {
  return lower_node(lowering, kind, shape->first, shape->last);
}

// A node whose `left`, and `right` if there is one, are the shape's children.
static Node *lower_operands(Lowering *lowering, NodeKind kind, const Shape *shape) {
  Node *node = node_for(lowering, kind, shape);
  node->left = lower_expression(lowering, shape_child(shape, 0));
  node->right = lower_expression(lowering, shape_child(shape, 1));
  return node;
}

NodeList lower_expressions(Lowering *lowering, const Shape *first, const Shape *end) {
  uint32_t mark = lowering->pending.count;
  for (const Shape *shape = first; shape < end; shape = shape_next(shape))
    lower_push(lowering, lower_expression(lowering, shape));
  return lower_items_since(lowering, mark);
}

static Node *lower_collection(Lowering *lowering, NodeKind kind, const Shape *shape) {
  Node *node = node_for(lowering, kind, shape);
  node->items = lower_expressions(lowering, shape + 1, shape_next(shape));
  return node;
}

Node *lower_maybe_tuple(Lowering *lowering, const Shape *first, const Shape *end) {
  const Shape *last = first;
  while (shape_next(last) < end)
    last = shape_next(last);
  bool has_comma = last->last[1].kind == TOKEN_COMMA;
  bool is_starred_index = first->first[-1].kind == TOKEN_UNPACK && last->last[1].kind == TOKEN_CLOSE_BRACKET;
  if (first == last && !has_comma && !is_starred_index)
    return lower_expression(lowering, first);
  Node *tuple = lower_node(lowering, NODE_TUPLE, first->first, last->last + has_comma);
  tuple->items = lower_expressions(lowering, first, end);
  tuple->start = MIN_OF(tuple->start, tuple->items.items[0]->start);
  return tuple;
}

static Operator binary_operator(const Token *token) {
  switch (token->kind) {
  case TOKEN_AND:
    return OP_AND;
  case TOKEN_OR:
    return OP_OR;
  case TOKEN_IN:
    return OP_IN;
  case TOKEN_NOT:
    return OP_NOT_IN;
  case TOKEN_IS:
    return token[1].kind == TOKEN_NOT ? OP_IS_NOT : OP_IS;
  default:
    return token->detail;
  }
}

static Node *lower_binary(Lowering *lowering, const Shape *shape) {
  Node *node = lower_operands(lowering, NODE_BINARY, shape);
  node->op = (uint8_t)binary_operator(shape[1].last + 1);
  return node;
}

static Node *lower_comparison(Lowering *lowering, const Shape *shape) {
  if (!shape_child(shape, 2))
    return lower_binary(lowering, shape);
  uint32_t mark = lowering->pending.count;
  const Shape *left = shape + 1;
  const Node *operand = lower_expression(lowering, left);
  for (const Shape *right = shape_next(left); right < shape_next(shape);
       left = right, right = shape_next(right)) {
    Node *step = lower_node(lowering, NODE_BINARY, left->first, right->last);
    step->op = (uint8_t)binary_operator(left->last + 1);
    step->left = operand;
    step->right = operand = lower_expression(lowering, right);
    lower_push(lowering, step);
  }
  Node *node = node_for(lowering, NODE_COMPARISONS, shape);
  node->items = lower_items_since(lowering, mark);
  return node;
}

// Unlike the `~` that stands for it, `await` binds tighter than `**`.
static Node *lower_await(Lowering *lowering, const Shape *shape) {
  const Shape *operand = shape + 1;
  if (operand->symbol != sym_binary_operator)
    return lower_operands(lowering, NODE_AWAIT, shape);
  Node *power = lower_expression(lowering, operand);
  Node *await = lower_node(lowering, NODE_AWAIT, shape->first, operand[1].last);
  await->left = power->left;
  power->left = await;
  power->start = await->start;
  return power;
}

static Node *lower_unary(Lowering *lowering, const Shape *shape) {
  const Token *sign = shape->first;
  if (sign->kind == TOKEN_AWAIT)
    return lower_await(lowering, shape);
  Node *node = lower_operands(lowering, NODE_UNARY, shape);
  node->op = sign->kind == TOKEN_NOT       ? OP_NOT
             : sign->detail == OP_SUBTRACT ? OP_NEGATE
             : sign->detail == OP_ADD      ? OP_PLUS
                                           : OP_INVERT;
  return node;
}

static Node *lower_conditional(Lowering *lowering, const Shape *shape) {
  Node *node = lower_operands(lowering, NODE_CONDITIONAL, shape);
  node->extra = node->right;
  node->right = lower_expression(lowering, shape_child(shape, 2));
  return node;
}

static Node *lower_attribute(Lowering *lowering, const Shape *shape) {
  Node *node = lower_name(lowering, shape_child(shape, 1));
  node->kind = NODE_ATTRIBUTE;
  node->start = shape->first->start;
  node->left = lower_expression(lowering, shape + 1);
  return node;
}

static Node *lower_subscript(Lowering *lowering, const Shape *shape) {
  Node *node = node_for(lowering, NODE_SUBSCRIPT, shape);
  node->left = lower_expression(lowering, shape + 1);
  node->right = lower_maybe_tuple(lowering, shape_child(shape, 1), shape_next(shape));
  return node;
}

static Node *lower_slice(Lowering *lowering, const Shape *shape) {
  Node *node = node_for(lowering, NODE_SLICE, shape);
  const Node **parts[] = {&node->left, &node->right, &node->extra};
  size_t colons = 0;
  const Token *token = shape->first;
  shape_each(bound, shape) {
    for (; token < bound->first; token++)
      colons += token->kind == TOKEN_COLON;
    *parts[MIN_OF(colons, 2)] = lower_expression(lowering, bound);
    token = bound->last + 1;
  }
  return node;
}

static Node *lower_call(Lowering *lowering, const Shape *shape) {
  Node *node = node_for(lowering, NODE_CALL, shape);
  node->left = lower_expression(lowering, shape + 1);
  const Shape *arguments = shape_child(shape, 1);
  bool is_generator = arguments->symbol == sym_generator_expression;
  node->items = lower_expressions(lowering, is_generator ? arguments : arguments + 1, shape_next(arguments));
  return node;
}

static Node *lower_keyword(Lowering *lowering, const Shape *shape) {
  Node *node = lower_name(lowering, shape + 1);
  node->kind = NODE_KEYWORD;
  node->end = shape->last->end;
  node->left = lower_expression(lowering, shape_child(shape, 1));
  return node;
}

// Returns the shape after the clause's conditions.
static const Shape *push_clause(Lowering *lowering, const Shape *clause, const Shape *end) {
  Node *node = node_for(lowering, NODE_CLAUSE, clause);
  node->flags = clause->first->kind == TOKEN_ASYNC ? FLAG_ASYNC : 0;
  node->left = lower_expression(lowering, clause + 1);
  node->right = lower_maybe_tuple(lowering, shape_child(clause, 1), shape_next(clause));
  uint32_t mark = lowering->pending.count;
  const Shape *next = shape_next(clause);
  for (; next < end && next->symbol == sym_if_clause; next = shape_next(next)) {
    lower_push(lowering, lower_expression(lowering, next + 1));
    node->end = next->last->end;
  }
  node->items = lower_items_since(lowering, mark);
  lower_push(lowering, node);
  return next;
}

static Node *lower_comprehension(Lowering *lowering, Operator op, const Shape *shape) {
  Node *node = node_for(lowering, NODE_COMPREHENSION, shape);
  node->op = (uint8_t)op;
  node->left = lower_expression(lowering, shape + 1);
  uint32_t mark = lowering->pending.count;
  for (const Shape *clause = shape_next(shape + 1); clause < shape_next(shape);)
    clause = push_clause(lowering, clause, shape_next(shape));
  node->items = lower_items_since(lowering, mark);
  return node;
}

static Node *lower_yield(Lowering *lowering, const Shape *shape) {
  lowering->yields = true;
  return lower_operands(lowering, shape->first[1].kind == TOKEN_FROM ? NODE_YIELD_FROM : NODE_YIELD, shape);
}

// As a target, the grammar reads `(x)` as a tuple.
static bool is_only_parenthesized(const Shape *tuple) {
  return tuple->size > 1 && tuple[1].last + 1 == tuple->last;
}

static Node *lower_bare(Lowering *lowering, const Shape *shape) {
  switch (shape->symbol) {
  case sym_identifier:
  case sym_integer:
    return lower_plain_operand(lowering, shape->first, shape->last);
  case sym_string:
    return lower_format(lowering, shape);
  case sym_attribute:
    return lower_attribute(lowering, shape);
  case sym_subscript:
    return lower_subscript(lowering, shape);
  case sym_slice:
    return lower_slice(lowering, shape);
  case sym_call:
    return lower_call(lowering, shape);
  case sym_keyword_argument:
    return lower_keyword(lowering, shape);
  case sym_dictionary_splat:
    return lower_operands(lowering, NODE_DOUBLE_STAR, shape);
  case sym_unary_operator:
  case sym_not_operator:
    return lower_unary(lowering, shape);
  case sym_binary_operator:
  case sym_boolean_operator:
    return lower_binary(lowering, shape);
  case sym_comparison_operator:
    return lower_comparison(lowering, shape);
  case sym_conditional_expression:
    return lower_conditional(lowering, shape);
  case sym_type:
  case sym_parenthesized_expression:
    return lower_expression(lowering, shape + 1);
  case sym_tuple:
  case sym_tuple_pattern:
    return is_only_parenthesized(shape) ? lower_expression(lowering, shape + 1)
                                        : lower_collection(lowering, NODE_TUPLE, shape);
  case sym_list:
  case sym_list_pattern:
    return lower_collection(lowering, NODE_LIST, shape);
  case sym_set:
    return lower_collection(lowering, NODE_SET, shape);
  case sym_dictionary:
    return lower_collection(lowering, NODE_DICT, shape);
  case sym_pair:
    return lower_operands(lowering, NODE_PAIR, shape);
  case sym_list_comprehension:
    return lower_comprehension(lowering, OP_LIST, shape);
  case sym_set_comprehension:
    return lower_comprehension(lowering, OP_SET, shape);
  case sym_dictionary_comprehension:
    return lower_comprehension(lowering, OP_DICT, shape);
  case sym_generator_expression:
    return lower_comprehension(lowering, OP_GENERATOR, shape);
  case sym_lambda:
    return lower_lambda(lowering, shape);
  case sym_yield:
    return lower_yield(lowering, shape);
  default:
    return lower_fail(lowering, shape->first);
  }
}

// The skeleton leaves out `*` and `name :=`. Either belongs to the largest expression that starts after it,
// short of a tuple. That one is met first, and hides the prefix from the smaller ones.
static Node *lower_prefixed(Lowering *lowering, const Shape *shape) {
  Token *prefix = shape->first - 1;
  TokenKind kind = prefix->kind;
  if (kind != TOKEN_UNPACK && kind != TOKEN_WALRUS)
    return lower_bare(lowering, shape);
  prefix->kind = TOKEN_OPERATOR;
  const Node *operand = lower_expression(lowering, shape);
  prefix->kind = (uint8_t)kind;
  if (kind == TOKEN_UNPACK) {
    Node *star = lower_node(lowering, NODE_STAR, prefix, shape->last);
    star->left = operand;
    return star;
  }
  Node *walrus = lower_node(lowering, NODE_WALRUS, prefix - 1, shape->last);
  walrus->left = lower_atom(lowering, prefix - 1, prefix - 1);
  walrus->right = operand;
  return walrus;
}

Node *lower_expression(Lowering *lowering, const Shape *shape) {
  if (!shape)
    return NULL;
  Node *node;
  if (!lower_descend(lowering, shape->first, 1))
    node = lower_fail(lowering, shape->first);
  else if (shape->symbol == sym_expression_list || shape->symbol == sym_pattern_list)
    node = lower_maybe_tuple(lowering, shape + 1, shape_next(shape));
  else
    node = lower_prefixed(lowering, shape);
  lowering->depth--;
  return node;
}
