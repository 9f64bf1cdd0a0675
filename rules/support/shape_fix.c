// The fix that opens the shapes of a traced function, at the place where the tracer is applied.
#include "rules/support/fix.h"

static const char *spec_for(RuleContext *context, const char *prefix, const Value *value) {
  if (!value_is_array(value) || value_has(value, VALUE_RAGGED | VALUE_VARIABLE | VALUE_OPTIONAL) ||
      !value->shape || value->shape->rest || !known_dtype(value))
    return NULL;
  const char *sizes = "";
  array_each(size, value->shape) {
    int64_t number;
    // A constant first axis is often a batch size, which the last batch falls short of.
    bool is_fixed = value_is_int(*size, &number) && (size != value->shape->items || number == 1);
    sizes = text_format(context, "%s%s%s", sizes, *sizes ? ", " : "",
                        is_fixed ? text_format(context, "%lld", (long long)number) : "None");
  }
  return text_format(context, "%sTensorSpec([%s], %s%s)", prefix, sizes, prefix, known_dtype(value));
}

static const char *signature_for(RuleContext *context, const TracedCall *call) {
  const Traced *traced = call->traced;
  const char *prefix = prefix_at(context, traced->site, traced, "TensorSpec");
  const char *specs = "";
  if (!prefix || !*prefix || !traced->code || traced->has_wrappers || call->is_open ||
      call->arguments.count + call->bound != traced->code->node->items.count)
    return NULL;
  array_each(other, &context->facts->calls)
    if ((*other)->traced->site.node == traced->site.node && (*other)->site.node != call->site.node)
      return NULL; // another caller may pass something else
  array_each(argument, &call->arguments) {
    const char *spec =
        argument->argument.keyword.length ? NULL : spec_for(context, prefix, argument->argument.value);
    if (!spec)
      return NULL;
    specs = text_format(context, "%s%s%s", specs, *specs ? ", " : "", spec);
  }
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
  // A signature rejects other callers' arguments, and only in a script are all callers in sight.
  bool is_script = !context->entry.unit && traced->site.module == context->entry.module;
  bool is_safe = (!signature || is_script) && !draws_random_numbers(call->trace);
  const char *title = text_format(context, "add `%s`", option);
  finding->advice = text_format(context, "%s, or pad to a fixed size", title);
  add_option(context, fix_new(context, finding, traced->site.module, title, is_safe), traced->site, option);
}
