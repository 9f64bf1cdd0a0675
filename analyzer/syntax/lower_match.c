// `match`. The tree keeps little of a pattern, so it is read straight from its tokens.
#include "syntax/lower.h"
#include "syntax/plain.h"

static bool is_one_atom(Token *first, const Token *last) {
  if (first->kind == TOKEN_NAME)
    return first < last && token_dotted_end(first) == last && plain_operand_end(first) > last;
  while (first < last && first->kind == TOKEN_STRING)
    first++;
  return first == last && token_in(last, TOKENS_CONSTANT) &&
         (last[-1].kind != TOKEN_STRING || last->kind == TOKEN_STRING);
}

static const Node *lower_value(Lowering *lowering, Token *first, const Token *last) {
  if (is_one_atom(first, last))
    return lower_plain_operand(lowering, first, last);
  if (!token_is_operator(first, OP_SUBTRACT) || first + 1 != last || last->kind != TOKEN_NUMBER)
    return NULL;
  Node *negative = lower_node(lowering, NODE_UNARY, first, last);
  negative->op = OP_NEGATE;
  negative->left = lower_atom(lowering, last, last);
  return negative;
}

// Only a bare name matches everything, also as the last alternative, in parentheses or before `as`.
static bool is_irrefutable(const Token *first, const Token *last) {
  while (last - first >= 2 && (last->kind == TOKEN_CLOSE_PAREN || last[-1].kind == TOKEN_AS))
    last -= last->kind == TOKEN_CLOSE_PAREN ? 1 : 2;
  if (last->kind != TOKEN_NAME || last[-1].kind == TOKEN_DOT)
    return false;
  // Every bracket around that name must be a plain group, and no comma may make it a sequence.
  uint32_t depth = last->depth;
  for (const Token *token = last - 1; token >= first; token--) {
    if (token->depth == depth && token->kind == TOKEN_COMMA)
      return false;
    if (token->depth < depth && token > first && token[-1].kind == TOKEN_NAME)
      return false;
    depth = MIN_OF(depth, token->depth);
  }
  return true;
}

static void lower_pattern(Lowering *lowering, Node *node, const Shape *pattern) {
  Token *first = pattern->first, *last = pattern->last;
  uint32_t mark = lowering->pending.count;
  for (const Token *token = first; token <= last; token++)
    if (token_is_capture(lowering->text, token))
      lower_push(lowering, lower_atom(lowering, token, token));
  node->items = lower_items_since(lowering, mark);
  node->flags = is_irrefutable(first, last) ? FLAG_IRREFUTABLE : 0;
  for (; last - first >= 2 && first->kind == TOKEN_OPEN_PAREN && last->kind == TOKEN_CLOSE_PAREN; first++)
    last--;
  node->left = lower_value(lowering, first, last);
}

static Node *lower_case(Lowering *lowering, const Shape *shape) {
  Node *node = lower_node(lowering, NODE_CASE, shape->first, shape->last);
  shape_each(part, shape) {
    if (part->symbol == sym_case_pattern)
      lower_pattern(lowering, node, part);
    else if (part->symbol == sym_if_clause)
      node->extra = lower_expression(lowering, part + 1);
    else
      node->body = lower_block(lowering, part);
  }
  return node;
}

Node *lower_match(Lowering *lowering, const Shape *shape) {
  Node *node = lower_node(lowering, NODE_MATCH, shape->first, shape->last);
  const Shape *cases = shape + 1;
  while (cases->symbol != sym_block)
    cases = shape_next(cases);
  node->left = lower_maybe_tuple(lowering, shape + 1, cases);
  uint32_t mark = lowering->pending.count;
  shape_each(clause, cases)
    lower_push(lowering, lower_case(lowering, clause));
  node->items = lower_items_since(lowering, mark);
  return node;
}
