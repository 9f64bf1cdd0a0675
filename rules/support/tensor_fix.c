// The fix that passes a tensor in place of a Python value. A Python number adapts to whatever it meets and a
// tensor does not, so every use of the parameter must be known, and all must agree on a dtype.
#include "rules/rule.h"

enum { MOST_FOLLOWED_NAMES = 12 };

typedef struct {
  RuleContext *context;
  const Trace *trace;
  const Value *value;
  const char *dtype;  // that a use demands
  const char *reason; // which use that is
  const char *refusal;
  bool needs_float, needs_int;
  bool is_exact; // nothing is computed in another precision than before
  uint32_t followed;
} Uses;

typedef struct {
  Uses *uses;
  const Object *function;
  Name name;
  const Node *after; // the assignment that made the name, if it is no parameter
} Search;

static void follow_name(Uses *uses, const Object *function, Name name, const Node *after);

static const Value *value_at(const Uses *uses, const Node *node) {
  return map_get(&uses->trace->values, (uintptr_t)node);
}

static void refuse(Uses *uses, Site use, const char *how) {
  if (!uses->refusal)
    uses->refusal = text_format(uses->context, "`%s` %s", describe_source(uses->context, use), how);
}

static void demand(Uses *uses, Site use, const char *dtype) {
  if (uses->dtype && strcmp(uses->dtype, dtype) != 0)
    refuse(uses, use, text_format(uses->context, "needs %s, and another use needs %s", dtype, uses->dtype));
  uses->reason = uses->dtype ? uses->reason : describe_source(uses->context, use);
  uses->dtype = dtype;
}

static void meet_tensor(Uses *uses, Site use, const Value *other) {
  const char *dtype =
      other->dtype && value_has(other->dtype, VALUE_CONSTANT) ? api_dtype_named(*other->dtype->text) : NULL;
  if (dtype)
    demand(uses, use, dtype);
  else if (uses->value->kind == KIND_FLOAT || uses->needs_float)
    uses->is_exact = false, uses->needs_float = true; // float32 is nearly always right, but only nearly
  else
    refuse(uses, use, "meets a tensor whose dtype is not known");
}

// True when the result is still a Python number, whose own uses then matter.
static bool check_operator(Uses *uses, Site use, const Node *operand) {
  const Node *node = use.node;
  const Value *other = value_at(uses, node->left == operand ? node->right : node->left);
  if (!other || node->op == OP_AND || node->op == OP_OR || node->op >= OP_IS ||
      uses->value->kind == KIND_STRING) {
    refuse(uses, use, "uses it in a way that a tensor may not allow");
  } else if (other->kind == KIND_TENSOR || other->kind == KIND_UNKNOWN) {
    meet_tensor(uses, use, other);
  } else if (value_is_number(other)) {
    uses->is_exact &= uses->value->kind == KIND_INT && other->kind == KIND_INT && node->op != OP_DIVIDE &&
                      node->op != OP_POWER;
    uses->needs_float |= other->kind == KIND_FLOAT || node->op == OP_DIVIDE;
    return true;
  } else {
    refuse(uses, use,
           other->kind == KIND_STRING ? "puts it in a string"
                                      : "combines it with something that is no tensor");
  }
  return false;
}

static void check_own_call(Uses *uses, Site use, const Value *callee, const Node *argument) {
  uint32_t position = callee->kind == KIND_METHOD;
  callee = position ? callee->object->callable : callee;
  for (uint32_t i = 0; use.node->items.items[i] != argument; i++)
    position += use.node->items.items[i]->kind == NODE_STAR ? UINT16_MAX : 1;
  const Node *function = callee->kind == KIND_FUNCTION ? callee->object->node : NULL;
  for (uint32_t i = 0; function && i < function->items.count; i++) {
    const Node *parameter = function->items.items[i];
    if (argument->kind == NODE_KEYWORD ? parameter->name == argument->name
                                       : i == position && parameter->op <= OP_POSITIONAL) {
      follow_name(uses, callee->object, parameter->name, NULL);
      return;
    }
  }
  refuse(uses, use, "passes it to code that could not be followed");
}

static void meet_other_arguments(Uses *uses, Site use, const Value *callee, const Node *argument) {
  bool has_met = callee->subject && callee->subject->kind == KIND_TENSOR;
  if (has_met)
    meet_tensor(uses, use, callee->subject);
  array_each(item, &use.node->items) {
    const Value *other =
        *item == argument ? NULL : value_at(uses, (*item)->kind == NODE_KEYWORD ? (*item)->left : *item);
    if (other && (other->kind == KIND_TENSOR || other->kind == KIND_UNKNOWN))
      meet_tensor(uses, use, other);
    else if (other && other->kind == KIND_FLOAT)
      uses->needs_float = true;
  }
}

static bool fills(const Node *call, const Node *argument, Parameter parameter) {
  return argument->kind == NODE_KEYWORD
             ? api_has_word(parameter.keyword, argument->text)
             : parameter.position && (uint32_t)parameter.position <= call->items.count &&
                   call->items.items[parameter.position - 1] == argument;
}

static void check_call(Uses *uses, Site use, const Node *argument) {
  const Value *callee = value_at(uses, use.node->left);
  if (callee && (callee->kind == KIND_FUNCTION || callee->kind == KIND_METHOD)) {
    check_own_call(uses, use, callee, argument);
    return;
  }
  const Api *api = callee && callee->kind == KIND_API ? callee->api : NULL;
  bool is_operation = api && api->behaviour == DO_COMPUTE && api->returns == KIND_TENSOR;
  bool is_operand = is_operation && argument == use.node->items.items[0] && argument->kind != NODE_KEYWORD;
  if (api && api->behaviour == DO_NOTHING && api->dtype && fills(use.node, argument, api->with))
    demand(uses, (Site){use.module, use.node->left}, api->dtype);
  else if (api && (api->traits & TRAIT_SAME_DTYPE))
    meet_other_arguments(uses, use, callee, argument);
  else if (api && (api->traits & TRAIT_TENSOR_ARGUMENTS))
    uses->needs_int |= api->shape != SHAPE_SAME || !is_operand,
        uses->is_exact &= uses->value->kind != KIND_FLOAT && api->shape == SHAPE_SAME;
  else if (is_operand && (api->shape == SHAPE_SAME || uses->value->kind == KIND_STRING))
    uses->is_exact &= use.node->items.count == 1 || uses->value->kind == KIND_STRING;
  else if (!api || api->behaviour != DO_IS_TENSOR)
    if (!(api && api->behaviour == DO_IS_INSTANCE && uses->context->rule->on_event))
      refuse(uses, use, "needs a Python value, or could not be followed");
}

static void check_index(Uses *uses, Site use) {
  const Value *base = value_at(uses, use.node->left);
  if (base && base->kind == KIND_TENSOR && uses->value->kind == KIND_INT)
    uses->needs_int = true;
  else
    refuse(uses, use,
           base && base->kind == KIND_DICT ? "uses it as a dictionary key"
                                           : "uses it as an index into something that is no tensor");
}

static void check_assignment(Search *search, Site use, const Node *value) {
  const Node *target =
      use.node->kind == NODE_ASSIGN && use.node->items.count == 1 ? use.node->items.items[0] : NULL;
  const Value *old = use.node->kind == NODE_AUGMENTED && use.node->right == value
                         ? value_at(search->uses, use.node->left)
                         : NULL;
  if (old && old->kind == KIND_TENSOR)
    meet_tensor(search->uses, use, old);
  else if (!target || target->kind != NODE_NAME)
    refuse(search->uses, use, "stores it where it could not be followed");
  else if (target->name != search->name)
    follow_name(search->uses, search->function, target->name, use.node);
}

// Climbs from a mention of the name until the value has become part of a tensor operation.
static void check_use(Search *search, Site site) {
  Uses *uses = search->uses;
  NodeList path = ancestors_of(uses->context, site);
  bool is_in_group = false;
  for (uint32_t i = path.count; i-- > 1 && !uses->refusal;) {
    const Node *child = path.items[i], *parent = path.items[i - 1];
    Site use = {site.module, parent};
    if (parent->kind == NODE_KEYWORD || parent->kind == NODE_SLICE ||
        (parent->kind == NODE_UNARY && parent->op == OP_NEGATE))
      continue;
    if (parent->kind == NODE_TUPLE || parent->kind == NODE_LIST) {
      is_in_group = true;
      continue;
    }
    if (parent->kind == NODE_BINARY && !is_in_group && check_operator(uses, use, child))
      continue;
    if (parent->kind == NODE_CALL && child != parent->left)
      check_call(uses, use, child);
    else if (parent->kind == NODE_SUBSCRIPT && child == parent->right)
      check_index(uses, use);
    else if ((parent->kind == NODE_ASSIGN || parent->kind == NODE_AUGMENTED) && !is_in_group &&
             child == parent->right)
      check_assignment(search, use, child);
    else if (parent->kind == NODE_FORMAT)
      refuse(uses, use, "puts it in a string");
    else if (!(parent->kind == NODE_BINARY && !is_in_group) &&
             !(parent->kind == NODE_ASSIGN && child != parent->right))
      refuse(uses, use, "uses it in a way that could not be followed");
    return;
  }
}

static bool visit_name(void *context, const Node *node) {
  Search *search = context;
  if (node->kind != NODE_NAME || node->name != search->name ||
      (search->after && node->start < search->after->end))
    return !search->uses->refusal;
  // After `x = tf.cast(x, ...)`, the name holds a tensor either way.
  const Value *value = value_at(search->uses, node);
  if (!value || value->kind != KIND_TENSOR)
    check_use(search, (Site){search->function->scope->module, node});
  return true;
}

static void follow_name(Uses *uses, const Object *function, Name name, const Node *after) {
  const Node *node = function->node;
  if (++uses->followed > MOST_FOLLOWED_NAMES)
    refuse(uses, (Site){function->scope->module, node}, "passes it on too often to follow");
  else
    node_walk(node->kind == NODE_LAMBDA ? node->left : node->body, visit_name,
              &(Search){uses, function, name, after});
}

static const char *chosen_dtype(Uses *uses, Site site) {
  bool is_float = uses->dtype ? strstr(uses->dtype, "float") != NULL
                              : uses->needs_float || uses->value->kind == KIND_FLOAT;
  if (uses->value->kind == KIND_STRING)
    return NULL;
  if (is_float ? uses->needs_int : uses->needs_float || uses->value->kind == KIND_FLOAT)
    refuse(uses, site, "is used both as an integer and as a float");
  if (is_float && value_has(uses->value, VALUE_CLOCK))
    refuse(uses, site, "is a time, of which a float32 keeps only seven digits");
  const char *dtype = uses->dtype ? uses->dtype : is_float ? "float32" : "int32";
  return strcmp(dtype, uses->value->kind == KIND_FLOAT ? "float32" : "int32") == 0 && !uses->dtype &&
                 uses->value->kind == KIND_INT
             ? NULL
             : dtype;
}

static bool is_plain_argument(RuleContext *context, Site site) {
  NodeList path = ancestors_of(context, site);
  NodeKind parent = path.count >= 2 ? path.items[path.count - 2]->kind : NODE_BLOCK;
  return (parent == NODE_CALL || parent == NODE_KEYWORD || parent == NODE_TUPLE || parent == NODE_LIST) &&
         site.node->kind != NODE_WALRUS;
}

void suggest_tensor(RuleContext *context, Finding *finding, const TracedCall *call,
                    const KeyedArgument *argument) {
  const Traced *traced = call->traced;
  Site site = argument->argument.site;
  const Value *value = argument->argument.value;
  if (!traced->tracer->tensor_function)
    return;
  if (!value_is_scalar(value) || value_has(value, VALUE_OPTIONAL) || !argument->parameter ||
      traced->has_wrappers || !call->trace || !is_plain_argument(context, site)) {
    finding->no_fix = "the value does not go straight from this argument to a parameter";
    return;
  }
  Uses uses = {context, call->trace, value, .is_exact = true};
  follow_name(&uses, traced->code, argument->parameter->name, NULL);
  const char *dtype = chosen_dtype(&uses, site),
             *prefix = module_prefix(context, site.module, traced, traced->tracer->tensor_function);
  if (uses.refusal || !prefix) {
    finding->no_fix = uses.refusal ? uses.refusal : "this file does not import the framework";
    return;
  }
  const char *opening = text_format(context, "%s%s(", prefix, traced->tracer->tensor_function);
  const char *closing = !dtype    ? ")"
                        : *prefix ? text_format(context, ", %s%s)", prefix, dtype)
                                  : text_format(context, ", \"%s\")", dtype);
  const char *title = text_format(context, "pass `%s%s%s`", opening, describe_source(context, site), closing);
  finding->advice = uses.reason ? text_format(context, "%s, the dtype that `%s` needs for `%.*s`", title,
                                              uses.reason, STR_ARG(argument->name))
                                : title;
  Fix *fix = fix_new(context, finding, site.module, title, uses.is_exact);
  array_push_in(context->arena, &fix->edits, (Edit){site.node->start, site.node->start, opening});
  array_push_in(context->arena, &fix->edits, (Edit){site.node->end, site.node->end, closing});
}
