// Functions, lambdas, their parameters, and classes.
#include "syntax/lower.h"

// `kind` is that of a plain name at this place.
static Node *lower_parameter(Lowering *lowering, const Shape *shape, Operator kind) {
  const Shape *name = shape;
  while (name->size > 1 && name->symbol != sym_tuple_pattern)
    name++;
  // Python 2 could unpack a tuple here; such a parameter has no name.
  Node *node = name->symbol == sym_tuple_pattern
                   ? lower_node(lowering, NODE_PARAMETER, name->first, name->last)
                   : lower_name(lowering, name);
  node->kind = NODE_PARAMETER;
  node->op = name->first[-1].kind == TOKEN_UNPACK           ? OP_VARIADIC
             : token_is_operator(name->first - 1, OP_POWER) ? OP_VARIADIC_KEYWORDS
                                                            : (uint8_t)kind;
  for (const Shape *part = shape_next(name); part < shape_next(shape); part = shape_next(part)) {
    *(part->symbol == sym_type ? &node->left : &node->right) = lower_expression(lowering, part);
    node->end = part->symbol == sym_type ? part->last->end : node->end;
  }
  return node;
}

static NodeList lower_parameters(Lowering *lowering, const Shape *list) {
  Operator kind = OP_POSITIONAL;
  shape_each(shape, list)
    kind = shape->symbol == sym_positional_separator ? OP_POSITIONAL_ONLY : kind;
  uint32_t mark = lowering->pending.count;
  lowering->depth++;
  shape_each(shape, list) {
    if (shape->symbol == sym_positional_separator) {
      kind = OP_POSITIONAL;
    } else if (shape->symbol == sym_keyword_separator) {
      kind = OP_KEYWORD_ONLY;
    } else {
      const Node *parameter = lower_parameter(lowering, shape, kind);
      kind = parameter->op == OP_VARIADIC ? OP_KEYWORD_ONLY : kind;
      lower_push(lowering, parameter);
    }
  }
  lowering->depth--;
  return lower_items_since(lowering, mark);
}

static const Node *lower_body(Lowering *lowering, Node *function, const Shape *body) {
  bool outer_yields = lowering->yields;
  lowering->yields = false;
  const Node *node =
      function->kind == NODE_LAMBDA ? lower_expression(lowering, body) : lower_block(lowering, body);
  function->flags |= lowering->yields ? FLAG_GENERATOR : 0;
  lowering->yields = outer_yields;
  return node;
}

Node *lower_lambda(Lowering *lowering, const Shape *shape) {
  Node *node = lower_node(lowering, NODE_LAMBDA, shape->first, shape->last);
  const Shape *result = shape + 1;
  if (result->symbol == sym_lambda_parameters) {
    node->items = lower_parameters(lowering, result);
    result = shape_next(result);
  }
  node->left = lower_body(lowering, node, result);
  return node;
}

static Node *lower_undecorated(Lowering *lowering, const Shape *shape) {
  bool is_class = shape->symbol == sym_class_definition;
  Node *node = lower_node(lowering, is_class ? NODE_CLASS : NODE_FUNCTION, shape->first, shape->last);
  node->flags = shape->first->kind == TOKEN_ASYNC ? FLAG_ASYNC : 0;
  node->left = lower_name(lowering, shape + 1);
  lower_set_name(lowering, node, shape[1].first);
  for (const Shape *part = shape + 2; part < shape_next(shape); part = shape_next(part)) {
    if (part->symbol == sym_parameters)
      node->items = lower_parameters(lowering, part);
    else if (part->symbol == sym_argument_list)
      node->items = lower_expressions(lowering, part + 1, shape_next(part));
    else if (part->symbol == sym_block)
      node->body = lower_body(lowering, node, part);
    else
      node->right = lower_expression(lowering, part);
  }
  return node;
}

Node *lower_definition(Lowering *lowering, const Shape *shape) {
  if (shape->symbol != sym_decorated_definition)
    return lower_undecorated(lowering, shape);
  Node *decorators = lower_node(lowering, NODE_LIST, shape->first, shape->first);
  uint32_t mark = lowering->pending.count;
  const Shape *part = shape + 1;
  for (; part->symbol == sym_decorator; part = shape_next(part)) {
    lower_push(lowering, lower_expression(lowering, part + 1));
    decorators->end = part->last->end;
  }
  decorators->items = lower_items_since(lowering, mark);
  Node *node = lower_undecorated(lowering, part);
  node->extra = decorators;
  return node;
}
