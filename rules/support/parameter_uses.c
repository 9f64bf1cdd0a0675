// Whether a tensor can stand in for a Python value. A Python number adapts to whatever it meets and a tensor
// does not, so every use of the parameter must be known, and all must agree on a dtype.
#include "rules/support/fix.h"

#include <math.h>

enum { MOST_FOLLOWED_NAMES = 12, MOST_BOUND_STEPS = 64 };
#define MOST_ROUNDS 0x1p32 // of a loop that traces in each

static const char *const not_allowed = "uses it in a way that a tensor may not allow";

typedef struct {
  Uses *uses;
  const Object *function;
  Name name;
} Search;

void uses_refuse(Uses *uses, Site site, const char *how) {
  if (!uses->choice.refusal)
    uses->choice.refusal = say_of(uses->context, site, how);
}

void uses_doubt(Uses *uses, Site site, const char *why) {
  if (!uses->choice.doubt)
    uses->choice.doubt = say_of(uses->context, site, why);
}

void uses_demand(Uses *uses, Site site, const char *dtype) {
  TensorChoice *choice = &uses->choice;
  if (!strstr(dtype, "int") && !strstr(dtype, "float")) {
    uses_refuse(uses, site, text_format(uses->context, "meets a %s tensor", dtype));
  } else if (!choice->dtype) {
    choice->dtype = dtype;
    choice->reason = describe_source(uses->context, site);
  } else if (strcmp(choice->dtype, dtype) != 0) {
    uses_refuse(uses, site,
                text_format(uses->context, "needs %s, and another use needs %s", dtype, choice->dtype));
  }
}

bool uses_is_float(const Uses *uses, const Node *operand) {
  const Value *value = traced_value(uses->trace, operand);
  return uses->value->kind == KIND_FLOAT || (value && value->kind == KIND_FLOAT);
}

void uses_meet_tensor(Uses *uses, Use use, const Value *tensor) {
  const char *dtype = known_dtype(tensor);
  if (dtype) {
    uses_demand(uses, use.site, dtype);
  } else if (uses_is_float(uses, use.operand)) {
    uses->needs_float = true;
    uses_doubt(uses, use.site, "meets a tensor whose dtype is not known, and is taken for float32");
  } else {
    uses_refuse(uses, use.site, "meets a tensor whose dtype is not known");
  }
}

void uses_set_size(Uses *uses, Site site) {
  uses->needs_int = true;
  uses->sets_size = true;
  uses_doubt(uses, site, "would lose its static shape");
}

static bool is_comparison(const Node *node) {
  return node->kind == NODE_BINARY && node->op >= OP_EQUAL && node->op <= OP_GREATER_EQUAL;
}

static const Value *other_operand(const Uses *uses, Use use) {
  const Node *node = use.site.node;
  return traced_value(uses->trace, node->left == use.child ? node->right : node->left);
}

static void doubt_arithmetic(Uses *uses, Site site) {
  uses_doubt(uses, site, "would be worked out in a tensor's precision and range, and not in Python's");
}

static void check_arithmetic(Uses *uses, Site site, const Value *other) {
  Operator op = site.node->op;
  if (!is_comparison(site.node))
    doubt_arithmetic(uses, site);
  uses->needs_float |= other->kind == KIND_FLOAT || op == OP_DIVIDE;
  uses->needs_int |= op >= OP_BIT_AND && op <= OP_BIT_XOR;
}

static void check_tensor_operator(Uses *uses, Use use, const Value *tensor) {
  uses_meet_tensor(uses, use, tensor);
  uses->choice.is_computed_with = true;
}

// True when the result was a Python value too, whose own uses then matter.
static bool check_operator(Uses *uses, Use use) {
  Operator op = use.site.node->op;
  const Value *other = other_operand(uses, use);
  if (other && other->kind == KIND_NONE && (op == OP_IS || op == OP_IS_NOT))
    return false;
  if (!other || use.is_listed || !value_is_number(uses->value) || op == OP_AND || op == OP_OR ||
      op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT || op >= OP_IS) {
    uses_refuse(uses, use.site, not_allowed);
  } else if (other->kind == KIND_TENSOR || other->kind == KIND_UNKNOWN) {
    check_tensor_operator(uses, use, other);
  } else if (value_is_number(other)) {
    check_arithmetic(uses, use.site, other);
    return true;
  } else if (other->kind == KIND_STRING) {
    uses_refuse(uses, use.site, "puts it in a string");
  } else {
    uses_refuse(uses, use.site, "combines it with something that is no tensor");
  }
  return false;
}

static void check_index(Uses *uses, Use use) {
  const Value *base = traced_value(uses->trace, use.site.node->left);
  uses->choice.is_computed_with = true;
  if (base && base->kind == KIND_DICT)
    uses_refuse(uses, use.site, "uses it as a dictionary key");
  else if (!base || base->kind != KIND_TENSOR || uses->value->kind != KIND_INT)
    uses_refuse(uses, use.site, "uses it as an index into something that is no tensor");
  else if (use.child == use.operand)
    uses->needs_int = true;
  else
    uses_set_size(uses, use.site);
}

static void check_assignment(Search *search, Use use) {
  const Node *node = use.site.node;
  const Value *old = node->kind == NODE_AUGMENTED ? traced_value(search->uses->trace, node->left) : NULL;
  const Node *target = node->kind == NODE_ASSIGN && node->items.count == 1 ? node->items.items[0] : NULL;
  if (old && old->kind == KIND_TENSOR && !use.is_listed)
    check_tensor_operator(search->uses, use, old);
  else if (!target || target->kind != NODE_NAME || use.is_listed)
    uses_refuse(search->uses, use.site, "stores it where it could not be followed");
  else if (target->name != search->name)
    uses_follow(search->uses, search->function, target->name);
}

static void check_control_flow(Uses *uses, Site control, bool is_convertible) {
  uses_doubt(uses, control, "would steer graph control flow");
  if (!uses->trace->traced->converts_control_flow)
    uses_refuse(uses, control, "steers Python control flow, and AutoGraph is off");
  else if (!is_convertible)
    uses_refuse(uses, control, "steers code that may not work as graph control flow");
}

static bool is_range_of_loop(const Uses *uses, Use use, const Node *outer) {
  const Node *node = use.site.node;
  if (!outer || outer->kind != NODE_FOR || outer->right != node || node->kind != NODE_CALL || use.is_listed)
    return false;
  const Value *callee = traced_value(uses->trace, node->left);
  return callee && callee->kind == KIND_API && callee->api && callee->api->behaviour == DO_RANGE;
}

// The place where the value stops being a Python value. `outer` holds the use's site.
static void check_final_use(Search *search, Use use, const Node *outer) {
  Uses *uses = search->uses;
  const Node *node = use.site.node;
  bool is_stored = node->kind == NODE_ASSIGN || node->kind == NODE_AUGMENTED;
  if (node->kind == NODE_IF && !use.is_listed && value_is_number(uses->value)) {
    check_control_flow(uses, (Site){use.site.module, use.child}, can_branch_in_graph(uses->trace, node));
  } else if (is_comparison(use.operand)) {
    uses_refuse(uses, use.site, "uses a comparison of it as a Python value");
  } else if (is_range_of_loop(uses, use, outer)) {
    uses->needs_int = true;
    check_control_flow(uses, use.site, can_loop_in_graph(uses->trace, search->function->node, outer));
  } else if (node->kind == NODE_CALL && use.child != node->left) {
    uses_check_call(uses, use);
  } else if (node->kind == NODE_SUBSCRIPT && use.child == node->right) {
    check_index(uses, use);
  } else if (is_stored && use.child == node->right) {
    check_assignment(search, use);
  } else if (node->kind == NODE_FORMAT) {
    uses_refuse(uses, use.site, "puts it in a string");
  } else if (node->kind != NODE_ASSIGN) {
    uses_refuse(uses, use.site, "uses it in a way that could not be followed");
  }
}

// Climbs from a mention of the name, through the Python arithmetic on it.
static void check_mention(Search *search, Site mention) {
  NodeList path = ancestors_of(search->uses->context, mention);
  Use use = {.operand = mention.node};
  for (uint32_t i = path.count; i-- > 1;) {
    const Node *parent = path.items[i - 1];
    use.site = (Site){mention.module, parent};
    use.child = path.items[i];
    if (parent->kind == NODE_TUPLE || parent->kind == NODE_LIST) {
      use.is_listed = true;
    } else if (parent->kind == NODE_BINARY && !is_comparison(use.operand)) {
      if (!check_operator(search->uses, use))
        return;
      use.operand = parent;
    } else if (parent->kind == NODE_UNARY && parent->op == OP_NEGATE) {
      doubt_arithmetic(search->uses, use.site);
      use.operand = parent;
    } else if (parent->kind != NODE_KEYWORD && parent->kind != NODE_SLICE) {
      check_final_use(search, use, i >= 2 ? path.items[i - 2] : NULL);
      return;
    }
  }
}

static bool visit_name(void *context, const Node *node) {
  Search *search = context;
  if (node->kind == NODE_NAME && node->name == search->name) {
    // After `x = tf.cast(x, ...)`, the name holds a tensor either way.
    const Value *value = traced_value(search->uses->trace, node);
    if (!value || value->kind != KIND_TENSOR)
      check_mention(search, (Site){search->function->scope->module, node});
  }
  // The message of an exception is no result.
  return node->kind != NODE_RAISE && !search->uses->choice.refusal;
}

void uses_follow(Uses *uses, const Object *function, Name name) {
  const Node *node = function->node;
  if (++uses->followed > MOST_FOLLOWED_NAMES)
    uses_refuse(uses, (Site){function->scope->module, node}, "passes it on too often to follow");
  else
    node_walk(node->kind == NODE_LAMBDA ? node->left : node->body, visit_name,
              &(Search){uses, function, name});
}

static uint32_t count_loops(const Value *value) {
  return value->variation ? value->variation->count : 0;
}

// A bound on the magnitude of a sum or product of constants and loop counters; infinite for anything else.
static double bound_of(const Value *value, int *steps) {
  const Value *a = value->from[0], *b = value->from[1];
  if (value_has(value, VALUE_CONSTANT))
    return fabs(value->number);
  if (--*steps < 0 || value_has(value, VALUE_OUTCOME))
    return INFINITY;
  if (!a)
    return value->variation && value->id == value->variation->items[0].loop->id ? MOST_ROUNDS : INFINITY;
  // Ids follow the arithmetic.
  if (b && (value->id == a->id + b->id || value->id == a->id - b->id))
    return bound_of(a, steps) + bound_of(b, steps);
  if (b && value->id == a->id * b->id)
    return bound_of(a, steps) * bound_of(b, steps);
  // A copy that has gained a loop stands for all the rounds of something like `n *= 9`.
  return !b && value->id == a->id && count_loops(value) <= count_loops(a) ? bound_of(a, steps) : INFINITY;
}

static bool fits_a_double(const Value *integer) {
  int steps = MOST_BOUND_STEPS;
  return bound_of(integer, &steps) < 0x1p53;
}

// A trace and an eager call convert a number by different routes, of which one may round twice.
static void check_conversion(Uses *uses, Site argument) {
  const char *dtype = uses->choice.dtype;
  if (dtype && !api_has_word("float32 float64 int32 int64", str_of(dtype)))
    uses_doubt(uses, argument, text_format(uses->context, "may be converted to %s differently", dtype));
  else if (dtype && strcmp(dtype, "float32") == 0 && uses->value->kind == KIND_INT &&
           !fits_a_double(uses->value))
    uses_doubt(uses, argument, "may pass 2**53, where it is converted to float32 differently");
}

static void settle_dtype(Uses *uses, Site argument) {
  TensorChoice *choice = &uses->choice;
  bool needs_float = uses->needs_float || uses->value->kind == KIND_FLOAT;
  bool is_float = choice->dtype ? strstr(choice->dtype, "float") != NULL : needs_float;
  if (is_float ? uses->needs_int : needs_float)
    uses_refuse(uses, argument, "is used both as an integer and as a float");
  if (is_float && value_has(uses->value, VALUE_CLOCK))
    uses_refuse(uses, argument, "is a time, of which a float32 keeps only seven digits");
  if (uses->value->kind == KIND_TUPLE && (choice->dtype || !uses->needs_int))
    uses_refuse(uses, argument, "is a tuple, and is not used only as sizes or offsets");
  if (is_float && !choice->dtype)
    choice->dtype = "float32";
}

TensorChoice choose_tensor(RuleContext *context, const TracedCall *call, const KeyedArgument *argument) {
  Site site = argument->argument.site;
  Uses uses = {context, call->trace, argument->argument.value};
  uses_follow(&uses, call->traced->code, argument->parameter->name);
  settle_dtype(&uses, site);
  check_conversion(&uses, site);
  if (uses.sets_size && reads_static_shapes(call->trace))
    uses_refuse(&uses, site, "sets a size, and the body reads a static shape, which would be None");
  return uses.choice;
}
