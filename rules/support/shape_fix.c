// The fix that opens the shapes of a traced function, at the place where the tracer is applied.
#include "rules/support/fix.h"

static bool has_spec(const KeyedArgument *argument) {
  const Value *value = argument->argument.value;
  return !argument->argument.keyword.length && value_is_array(value) && value->shape && !value->shape->rest &&
         !value_has(value, VALUE_RAGGED | VALUE_VARIABLE | VALUE_OPTIONAL) && known_dtype(value);
}

// Whether one signature can describe the arguments of both calls.
static bool are_alike(const TracedCall *call, const TracedCall *other) {
  if (other->is_open || other->arguments.count != call->arguments.count)
    return false;
  for (uint32_t i = 0; i < call->arguments.count; i++) {
    const KeyedArgument *mine = &call->arguments.items[i], *theirs = &other->arguments.items[i];
    const Value *a = mine->argument.value, *b = theirs->argument.value;
    if (!has_spec(mine) || !has_spec(theirs) || a->shape->count != b->shape->count ||
        strcmp(known_dtype(a), known_dtype(b)) != 0)
      return false;
  }
  return true;
}

static bool shares_function(const TracedCall *call, const TracedCall *other) {
  return other->traced->site.node == call->traced->site.node;
}

// The size that every call has on that axis of that argument, or None.
static const char *size_for(RuleContext *context, const TracedCall *call, uint32_t argument, uint32_t axis) {
  int64_t size, other_size;
  // A constant first axis is often a batch size, which the last batch falls short of.
  if (!value_is_int(call->arguments.items[argument].argument.value->shape->items[axis], &size) ||
      (!axis && size != 1))
    return "None";
  array_each(other, &context->facts->calls)
    if (shares_function(call, *other) &&
        (!value_is_int((*other)->arguments.items[argument].argument.value->shape->items[axis], &other_size) ||
         other_size != size))
      return "None";
  return text_format(context, "%lld", (long long)size);
}

static const char *spec_for(RuleContext *context, const char *prefix, const TracedCall *call,
                            uint32_t argument) {
  const Value *value = call->arguments.items[argument].argument.value;
  const char *sizes = "";
  for (uint32_t axis = 0; axis < value->shape->count; axis++)
    sizes = text_format(context, "%s%s%s", sizes, axis ? ", " : "", size_for(context, call, argument, axis));
  return text_format(context, "%sTensorSpec([%s], %s%s)", prefix, sizes, prefix, known_dtype(value));
}

// One that every call in sight fits, or NULL.
static const char *signature_for(RuleContext *context, const TracedCall *call) {
  const Traced *traced = call->traced;
  const char *prefix = prefix_at(context, traced->site, traced, "TensorSpec");
  if (!prefix || !*prefix || !traced->code || traced->has_wrappers ||
      call->arguments.count + call->bound != traced->code->node->items.count)
    return NULL;
  array_each(other, &context->facts->calls)
    if (shares_function(call, *other) && !are_alike(call, *other))
      return NULL;
  const char *specs = "";
  for (uint32_t i = 0; i < call->arguments.count; i++)
    specs = text_format(context, "%s%s%s", specs, i ? ", " : "", spec_for(context, prefix, call, i));
  return text_format(context, "input_signature=[%s]", specs);
}

static bool has_plain_options(const Node *call) {
  array_each(item, &call->items)
    if ((*item)->kind == NODE_STAR || (*item)->kind == NODE_DOUBLE_STAR ||
        ((*item)->kind == NODE_KEYWORD &&
         api_has_word("input_signature reduce_retracing experimental_relax_shapes", (*item)->text)))
      return false;
  return true;
}

// What must stand between the call's last argument and another one.
static const char *separator_in(const char *text, const Node *call) {
  if (!call->items.count)
    return "";
  bool in_comment = false;
  for (uint32_t at = call->items.items[call->items.count - 1]->end; at < call->end; at++) {
    in_comment = text[at] == '#' || (in_comment && text[at] != '\n');
    if (text[at] == ',' && !in_comment)
      return at + 2 == call->end ? " " : "";
  }
  return ", ";
}

// The last argument may have parentheses of its own, so the option goes right before the call's.
static void add_option(RuleContext *context, Fix *fix, Site site, const char *option) {
  if (site.node->kind != NODE_CALL) {
    fix_insert(context, fix, site.node->end, text_format(context, "(%s)", option));
    return;
  }
  const char *separator = separator_in(site.module->source->text.data, site.node);
  fix_insert(context, fix, site.node->end - 1, text_format(context, "%s%s", separator, option));
}

static bool can_take_option(const TracedCall *call) {
  const Node *node = call->traced->site.node;
  if (!node ||
      (call->self && call->self->kind == KIND_INSTANCE && (call->self->object->flags & OBJECT_RESTORED)))
    return false;
  if (node->kind == NODE_CALL)
    return str_is(node->left->text, "function") && has_plain_options(node);
  return str_is(node->text, "function");
}

static const char *objection_to_opening(const TracedCall *call) {
  if (!can_take_option(call))
    return "the tracer's options are not written where this function is defined";
  if (call->is_export)
    return "each concrete function is asked for with shapes of its own";
  if (reads_static_shapes(call->trace))
    return "the body reads a static shape, which would be None; use `tf.shape` there first";
  return NULL;
}

void suggest_open_shapes(RuleContext *context, Finding *finding, const TracedCall *call) {
  const Traced *traced = call->traced;
  if (!traced->tracer->tensor_function || !call->trace)
    return;
  finding->no_fix = objection_to_opening(call);
  if (finding->no_fix)
    return;
  const char *signature = signature_for(context, call);
  const char *option = signature ? signature : "reduce_retracing=True";
  const char *title = text_format(context, "add `%s`", option);
  finding->advice = text_format(context, "%s, or pad to a fixed size", title);
  Fix *fix = fix_new(context, finding, traced->site.module, title, doubt_about_shapes(context, call));
  add_option(context, fix, traced->site, option);
}
