// Expressions: each kind is sent to the file that knows it.
#include "semantic/run.h"

static const Value *evaluate_sequence(Run *run, const Node *node, Kind kind) {
  Array(const Value *) values = {0};
  const Items *before = NULL;
  array_each(item, &node->items) {
    if ((*item)->kind != NODE_STAR) {
      const Value *value = evaluate(run, *item);
      array_push_in(run->arena, &values, value);
      continue;
    }
    const Items *listed = items_listed(run, values.items, NULL, values.count);
    listed = before ? items_concatenate(run, before, listed) : listed;
    before = items_concatenate(run, listed, items_from(run, iterable_of(run, evaluate(run, (*item)->left))));
    values.items = NULL;
    values.count = values.capacity = 0;
  }
  run->at.site = run_site(run, node);
  const Items *items = items_listed(run, values.items, NULL, values.count);
  return sequence_new(run, kind, before ? items_concatenate(run, before, items) : items);
}

typedef struct {
  Array(const Value *) keys, values;
  Map positions; // by the id of the key
} Entries;

// As in `{**batch, "x": padded}`, a key that comes again replaces its value.
static void add_entry(Run *run, Entries *entries, const Value *key, const Value *value) {
  const uint32_t *position = map_get(&entries->positions, key->id);
  if (position && *position < entries->values.count) {
    entries->values.items[*position] = value;
    return;
  }
  map_put(&entries->positions, key->id, arena_copy(run->arena, &entries->keys.count, sizeof *position));
  array_push_in(run->arena, &entries->keys, key);
  array_push_in(run->arena, &entries->values, value);
}

static const Value *evaluate_dict(Run *run, const Node *node) {
  Entries entries = {.positions.arena = run->arena};
  bool is_open = false;
  array_each(item, &node->items) {
    const Value *first = evaluate(run, (*item)->left);
    if ((*item)->kind == NODE_PAIR) {
      add_entry(run, &entries, first, evaluate(run, (*item)->right));
      continue;
    }
    const Items *more = items_of(run, first);
    is_open |= !more || more->element;
    for (uint32_t i = 0; more && more->keys && i < more->count; i++)
      add_entry(run, &entries, more->keys[i], more->items[i]);
  }
  run->at.site = run_site(run, node);
  const Value **keys = entries.keys.items ? entries.keys.items : arena_new(run->arena, const Value *);
  const Value *dict =
      sequence_new(run, KIND_DICT, items_listed(run, entries.values.items, keys, entries.values.count));
  if (is_open)
    container_forget(run, dict);
  return dict;
}

static const Value *evaluate_format(Run *run, const Node *node) {
  const Value *text = value_string(run, str_of(""));
  array_each(part, &node->items) {
    const Value *value = evaluate(run, *part);
    run->at.site = run_site(run, node);
    note_pin(run, value);
    text = value->kind == KIND_STRING ? arithmetic(run, OP_ADD, text, value)
                                      : arithmetic(run, OP_MODULO, text, value);
  }
  return text;
}

static const Value *evaluate_binary(Run *run, const Node *node) {
  if (node->op == OP_AND || node->op == OP_OR)
    return evaluate_logical(run, node);
  const Value *left = evaluate(run, node->left), *right = evaluate(run, node->right);
  run->at.site = run_site(run, node);
  return node->op >= OP_EQUAL ? compare(run, node->op, left, right) : arithmetic(run, node->op, left, right);
}

static const Value *evaluate_comparisons(Run *run, const Node *node) {
  const Value *result = NULL, *left = evaluate(run, node->items.items[0]->left);
  array_each(link, &node->items) {
    const Value *right = evaluate(run, (*link)->right), *holds = compare(run, (*link)->op, left, right);
    Truth truth = truth_of(run, holds);
    if (truth == NO)
      return holds;
    if (!result || truth == MAYBE)
      result = result && truth_of(run, result) == MAYBE ? join_conditions(run, true, result, holds) : holds;
    left = right;
  }
  return result;
}

static const Value *evaluate_yield(Run *run, const Node *node) {
  const Value *value = node->left ? evaluate(run, node->left) : value_none(run),
              *yielded = run->at.frame->yielded;
  run->at.site = run_site(run, node);
  for (const Region *region = run->at.region; region && region != run->at.frame->region;
       region = region->parent)
    run->at.frame->yields_under_except |= region->kind == REGION_CATCH && region->site.node->items.count;
  if (yielded && value->kind >= KIND_INSTANCE && value->object->birth.time > yielded->object->birth.time) {
    // No list keeps what a generator made for this round, so whoever walks it gets a new object each time.
    Value *fresh = value_copy(run, value);
    fresh->variation = value->object->birth.region->running;
    value = fresh;
  }
  if (yielded && node->kind == NODE_YIELD)
    container_append(run, yielded, value_step(run, value_thin(run, value), STEP_SOURCE, run->at.site));
  else if (yielded)
    container_extend(run, yielded, value);
  return value_opaque(run);
}

static const Value *evaluate_optional(Run *run, const Node *node) {
  return node ? evaluate(run, node) : NULL;
}

static const Value *evaluate_slice(Run *run, const Node *node) {
  const Value *start = evaluate_optional(run, node->left), *stop = evaluate_optional(run, node->right);
  return slice_new(run, start, stop, evaluate_optional(run, node->extra));
}

// By spelling, not by row: the library is often one that we cannot resolve, as in `xp.zeros_like(x)`.
static bool reads_only_layout(const Node *callee) {
  return callee->kind == NODE_ATTRIBUTE
             ? api_has_word("shape ndim result_type zeros_like ones_like empty_like full_like", callee->text)
             : callee->kind == NODE_NAME &&
                   api_has_word("len type isinstance hasattr callable", callee->text);
}

// `x` of `np.asarray(x)`, which has its layout.
static const Node *before_conversion(const Node *node) {
  bool converts = node->kind == NODE_CALL && node->items.count == 1 && node->left->kind == NODE_ATTRIBUTE &&
                  api_has_word("array asarray convert_to_tensor", node->left->text);
  return converts ? node->items.items[0] : node;
}

// `x.shape`, `len(x)`, `np.zeros_like(x)` and `x is None` bake nothing of the data in `x` into a trace.
static const Node *layout_operand(const Node *node) {
  if (node->kind == NODE_ATTRIBUTE)
    return api_has_word("shape ndim dtype", node->text) ? before_conversion(node->left) : NULL;
  if (node->kind == NODE_CALL)
    return node->items.count && reads_only_layout(node->left) ? node->items.items[0] : NULL;
  bool tests_none = node->kind == NODE_BINARY && (node->op == OP_IS || node->op == OP_IS_NOT) &&
                    node->right->kind == NODE_NONE;
  return tests_none ? node->left : NULL;
}

static const Value *evaluate_postfix(Run *run, const Node *node) {
  const Value *base = evaluate(run, node->left);
  if (node->kind == NODE_CALL) {
    Arguments arguments = evaluate_arguments(run, node);
    run->at.site = arguments.site;
    return call(run, base, &arguments);
  }
  const Value *index = node->kind == NODE_SUBSCRIPT ? evaluate(run, node->right) : NULL;
  run->at.site = run_site(run, node);
  return index ? subscript(run, base, index) : attribute(run, base, node->name, node->text);
}

static const Value *evaluate_unary(Run *run, const Node *node) {
  const Value *operand = evaluate(run, node->left);
  run->at.site = run_site(run, node);
  return node->op == OP_NOT ? negate(run, operand) : unary(run, node->op, operand);
}

static const Value *dispatch(Run *run, const Node *node) {
  switch (node->kind) {
  case NODE_NAME:
    return name_lookup(run, node);
  case NODE_INT:
    return value_int(run, node->number);
  case NODE_FLOAT:
    return value_number(run, KIND_FLOAT, node->number);
  case NODE_BOOL:
    return value_number(run, KIND_BOOL, node->number);
  case NODE_STRING:
    return value_string(run, node->text);
  case NODE_NONE:
    return value_none(run);
  case NODE_ELLIPSIS:
    return value_new(run, KIND_SLICE);
  case NODE_FORMAT:
    return evaluate_format(run, node);
  case NODE_ATTRIBUTE:
  case NODE_SUBSCRIPT:
  case NODE_CALL:
    return evaluate_postfix(run, node);
  case NODE_SLICE:
    return evaluate_slice(run, node);
  case NODE_UNARY:
    return evaluate_unary(run, node);
  case NODE_BINARY:
    return evaluate_binary(run, node);
  case NODE_COMPARISONS:
    return evaluate_comparisons(run, node);
  case NODE_CONDITIONAL:
    return evaluate_conditional(run, node);
  case NODE_TUPLE:
    return evaluate_sequence(run, node, KIND_TUPLE);
  case NODE_LIST:
    return evaluate_sequence(run, node, KIND_LIST);
  case NODE_SET:
    return evaluate_sequence(run, node, KIND_SET);
  case NODE_DICT:
    return evaluate_dict(run, node);
  case NODE_COMPREHENSION:
    return evaluate_comprehension(run, node);
  case NODE_LAMBDA:
    return define_function(run, node, NULL);
  case NODE_AWAIT:
    return evaluate(run, node->left);
  case NODE_YIELD:
  case NODE_YIELD_FROM:
    return evaluate_yield(run, node);
  case NODE_WALRUS: {
    const Value *value = evaluate(run, node->right);
    assign(run, node->left, value);
    return value;
  }
  default:
    return value_new(run, KIND_UNKNOWN);
  }
}

static const Value *dispatch_in_trace(Run *run, const Node *node) {
  Trace *trace = run->at.trace;
  const Node *operand = layout_operand(node), *awaited = trace->layout_operand;
  bool read_layout = trace->reads_layout;
  trace->reads_layout |= node == awaited;
  trace->layout_operand = operand && node_is_plain_place(operand) ? operand : awaited;
  const Value *value = dispatch(run, node);
  trace->reads_layout = read_layout;
  trace->layout_operand = awaited;
  return value;
}

const Value *evaluate(Run *run, const Node *node) {
  run->at.site = run_site(run, node);
  if (!run_step(run))
    return value_new(run, KIND_UNKNOWN);
  run->nesting++;
  const Value *value = run->at.trace ? dispatch_in_trace(run, node) : dispatch(run, node);
  run->nesting--;
  if (run->at.trace && run->at.trace->notes_values)
    map_put(&run->at.trace->values, (uintptr_t)node, value);
  return value;
}
