// What a call asks of an argument that is about to become a tensor.
#include "rules/support/fix.h"

static const char *const not_followed = "needs a Python value, or could not be followed";

// Counted from 0; -1 for a keyword argument, or after a starred one.
static int position_of(Use use) {
  const NodeList *items = &use.site.node->items;
  for (uint32_t i = 0; i < items->count && items->items[i]->kind != NODE_STAR; i++)
    if (items->items[i] == use.child && use.child->kind != NODE_KEYWORD)
      return (int)i;
  return -1;
}

static bool fills(Use use, Parameter parameter) {
  if (use.child->kind == NODE_KEYWORD)
    return parameter.keyword && api_has_word(parameter.keyword, use.child->text);
  return parameter.position && position_of(use) == parameter.position - 1;
}

static const Node *receiving_parameter(Use use, const Node *function, int bound) {
  int position = position_of(use);
  for (uint32_t i = 0; i < function->items.count; i++) {
    const Node *parameter = function->items.items[i];
    if (use.child->kind == NODE_KEYWORD && parameter->name == use.child->name)
      return parameter;
    if (position >= 0 && (int)i == position + bound && parameter->op <= OP_POSITIONAL)
      return parameter;
  }
  return NULL;
}

static void check_own_call(Uses *uses, Use use, const Value *callee) {
  bool is_method = callee->kind == KIND_METHOD;
  const Value *function = is_method ? callee->object->callable : callee;
  const Node *parameter = function->kind == KIND_FUNCTION && !use.is_listed
                              ? receiving_parameter(use, function->object->node, is_method)
                              : NULL;
  if (parameter)
    uses_follow(uses, function->object, parameter->name);
  else
    uses_refuse(uses, use.site, "passes it to code that could not be followed");
}

// An operation that converts the value by itself gives its result this dtype, and must go on doing so.
static void keep_own_dtype(Uses *uses, Use use, bool is_float) {
  uses_demand(uses, use.site, is_float ? "float32" : "int32");
}

static void check_shared_dtype(Uses *uses, Use use, const Value *callee) {
  bool has_tensor = callee->subject && callee->subject->kind == KIND_TENSOR;
  bool is_float = uses_is_float(uses, use.operand);
  if (has_tensor)
    uses_meet_tensor(uses, use, callee->subject);
  array_each(item, &use.site.node->items) {
    const Value *other = traced_value(uses->trace, (*item)->kind == NODE_KEYWORD ? (*item)->left : *item);
    if (*item == use.child || !other)
      continue;
    is_float |= other->kind == KIND_FLOAT;
    if (other->kind == KIND_TENSOR || other->kind == KIND_UNKNOWN) {
      uses_meet_tensor(uses, use, other);
      has_tensor = true;
    }
  }
  if (!has_tensor)
    keep_own_dtype(uses, use, is_float);
}

static bool is_axis(Use use, const Api *api) {
  bool takes_tensor = (api->shape == SHAPE_REDUCED && api->with.position == 2) ||
                      api->shape == SHAPE_REDUCED_FIRST || api->shape == SHAPE_JOINED ||
                      api->shape == SHAPE_EXPANDED;
  return takes_tensor && fills(use, api->with);
}

// Options are fixed when the operation is made, so they take no tensor.
static bool is_option(Use use) {
  return use.child->kind == NODE_KEYWORD &&
         api_has_word("name seed dtype sorted batch_dims summarize sep end method", use.child->text);
}

// The function that the fix itself writes raises on a symbolic tensor.
static bool makes_constant(const Uses *uses, Use use, const Api *api) {
  Str function = str_of(uses->trace->traced->tracer->tensor_function), spelled = use.site.node->left->text;
  return api_has_word(api->names, function) &&
         (hash_text(spelled) == hash_text(function) || !api_has_word(api->names, spelled));
}

static void check_sole_operand(Uses *uses, Use use, const Api *api) {
  if (api->traits & TRAIT_TENSOR_ARGUMENTS)
    return; // a cast takes any dtype
  if (use.site.node->items.count > 1 || makes_constant(uses, use, api))
    uses_refuse(uses, use.site, not_followed);
  else
    keep_own_dtype(uses, use, uses_is_float(uses, use.operand));
}

static void check_operation(Uses *uses, Use use, const Value *callee) {
  const Api *api = callee->api;
  bool computes = api->behaviour == DO_COMPUTE && api->returns == KIND_TENSOR;
  bool is_operand = computes && position_of(use) == 0;
  bool takes_tensors = api->traits & TRAIT_TENSOR_ARGUMENTS;
  uses->choice.is_computed_with |= api->behaviour != DO_NOTHING && api->behaviour != DO_PASS;
  if (uses->value->kind == KIND_STRING) {
    if (!is_operand || makes_constant(uses, use, api))
      uses_refuse(uses, use.site, not_followed);
  } else if (api->behaviour == DO_NOTHING && api->dtype && fills(use, api->with)) {
    uses_demand(uses, (Site){use.site.module, use.site.node->left}, api->dtype);
  } else if (api->behaviour == DO_NOTHING && takes_tensors) {
    if (uses->value->kind != KIND_INT || uses_is_float(uses, use.operand))
      uses_doubt(uses, use.site, "would print it in another way");
  } else if (api->traits & TRAIT_SAME_DTYPE) {
    check_shared_dtype(uses, use, callee);
  } else if (is_operand && api->shape == SHAPE_SAME) {
    check_sole_operand(uses, use, api);
  } else if (takes_tensors || (computes && is_axis(use, api))) {
    uses_set_size(uses, use.site);
  } else {
    uses_refuse(uses, use.site, not_followed);
  }
}

// A test of the type gives another answer afterwards, which is wanted only where the old one raises.
static void check_type_test(Uses *uses, Use use) {
  bool is_guard_rule = uses->context->rule->on_event != NULL;
  if (!is_guard_rule)
    uses_refuse(uses, use.site, "would give another answer for a tensor");
}

void uses_check_call(Uses *uses, Use use) {
  const Value *callee = traced_value(uses->trace, use.site.node->left);
  const Api *api = callee && callee->kind == KIND_API ? callee->api : NULL;
  if (callee && (callee->kind == KIND_FUNCTION || callee->kind == KIND_METHOD))
    check_own_call(uses, use, callee);
  else if (!api || is_option(use))
    uses_refuse(uses, use.site, not_followed);
  else if (api->behaviour == DO_IS_TENSOR || api->behaviour == DO_IS_INSTANCE)
    check_type_test(uses, use);
  else
    check_operation(uses, use, callee);
}
