// Fixes at the place where a tracer is applied: opening its shapes, and moving it out of a loop.
#include "rules/rule.h"

Fix *fix_new(RuleContext *context, Finding *finding, const Module *module, const char *title, bool is_safe) {
  Fix *fix = arena_new(context->arena, Fix);
  *fix = (Fix){title, is_safe, module->source};
  finding->fix = fix;
  return fix;
}

static bool is_top_level(const Module *module, Name name) {
  array_each(unit, &module->outline->units)
    if (unit->kind == UNIT_STATEMENT && unit_binds(unit, name))
      return true;
  return false;
}

const char *module_prefix(RuleContext *context, const Module *module, const Traced *traced,
                          const char *member) {
  const char *framework = traced->tracer->framework, *found = NULL;
  array_each(import, &module->outline->imports) {
    bool is_framework =
        str_is(import->module, framework) ||
        (str_starts_with(import->module, framework) &&
         (str_ends_with(import->module, ".compat.v1") || str_ends_with(import->module, ".compat.v2")));
    if (import->dots || !is_framework || !is_top_level(module, import->local))
      continue;
    if (!import->member.length) {
      // The spelling of an alias is the word before the end of its import, whose hash is `local`.
      const char *at = import->module.data + import->module.length;
      at += strspn(at, " \t\\\n");
      at += strncmp(at, "as", 2) == 0 ? 2 + strspn(at + 2, " \t\\\n") : 0;
      Str alias = {at, strcspn(at, " \t\n,;#")};
      return text_format(context, "%.*s.",
                         STR_ARG(hash_text(alias) == import->local ? alias : str_of(framework)));
    }
    found = str_is(import->member, member) && import->local == name_of(member) ? "" : found;
  }
  return found;
}

// With an open axis, `x.shape[0]` is None inside the trace, and Python code that needs the number raises.
static bool reads_static_shapes(const Trace *trace) {
  for (uint32_t i = 0; i < trace->values.capacity; i++) {
    const Value *value = trace->values.slots[i].value;
    const Node *node =
        (const Node *)(uintptr_t)trace->values.slots[i].key; // NOLINT(performance-no-int-to-ptr)
    if (value && ((node->kind == NODE_ATTRIBUTE && api_has_word("shape get_shape unstack", node->text)) ||
                  (node->kind == NODE_NAME && str_is(node->text, "len"))))
      return true;
  }
  return false;
}

static const char *spec_for(RuleContext *context, const char *prefix, const Value *value) {
  if (!value_is_array(value) || value_has(value, VALUE_RAGGED | VALUE_VARIABLE | VALUE_OPTIONAL) ||
      !value->shape || value->shape->rest || !value->dtype || !value_has(value->dtype, VALUE_CONSTANT))
    return NULL;
  const char *sizes = "";
  array_each(size, value->shape) {
    int64_t number;
    // A constant first axis is often a batch size, which the last batch falls short of.
    bool is_fixed = value_is_int(*size, &number) && (size != value->shape->items || number == 1);
    sizes = text_format(context, "%s%s%s", sizes, *sizes ? ", " : "",
                        is_fixed ? text_format(context, "%lld", (long long)number) : "None");
  }
  return text_format(context, "%sTensorSpec([%s], %s%.*s)", prefix, sizes, prefix,
                     STR_ARG(*value->dtype->text));
}

static const char *signature_for(RuleContext *context, const TracedCall *call) {
  const Traced *traced = call->traced;
  const char *prefix = module_prefix(context, traced->site.module, traced, "TensorSpec"), *specs = "";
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

// An edit inside the last argument's own parentheses would change its meaning, so the option goes last of
// all.
static Edit option_edit(RuleContext *context, Site site, const char *option) {
  const Node *node = site.node;
  if (node->kind != NODE_CALL)
    return (Edit){node->end, node->end, text_format(context, "(%s)", option)};
  const char *text = site.module->source->text.data;
  uint32_t close = node->end - 1,
           last = node->items.count ? node->items.items[node->items.count - 1]->end : close;
  bool has_comma = !node->items.count, in_comment = false;
  for (uint32_t at = last; at < close; at++) {
    in_comment = text[at] == '#' || (in_comment && text[at] != '\n');
    has_comma |= text[at] == ',' && !in_comment;
  }
  return (Edit){close, close, text_format(context, "%s%s", has_comma ? "" : ", ", option)};
}

void suggest_open_shapes(RuleContext *context, Finding *finding, const TracedCall *call) {
  const Traced *traced = call->traced;
  const Node *node = traced->site.node, *callee = node && node->kind == NODE_CALL ? node->left : node;
  if (!traced->tracer->tensor_function || !call->trace)
    return;
  bool is_restored =
      call->self && call->self->kind == KIND_INSTANCE && (call->self->object->flags & OBJECT_RESTORED);
  if (!callee || !str_is(callee->text, "function") || (node->kind == NODE_CALL && !has_plain_options(node)) ||
      is_restored) {
    finding->no_fix = "the tracer's options are not written where this function is defined";
    return;
  }
  if (reads_static_shapes(call->trace)) {
    finding->no_fix = "the body reads a static shape, which would be None; use `tf.shape` there first";
    return;
  }
  const char *signature = signature_for(context, call),
             *option = signature ? signature : "reduce_retracing=True";
  // A signature rejects other callers' arguments, and a script is the only place where all callers are in
  // sight.
  bool is_safe = !signature || (!context->entry.unit && traced->site.module == context->entry.module);
  finding->advice = text_format(context, "add `%s`, or pad to a fixed size", option);
  Edit edit = option_edit(context, traced->site, option);
  Fix *fix =
      fix_new(context, finding, traced->site.module, text_format(context, "add `%s`", option), is_safe);
  array_push_in(context->arena, &fix->edits, edit);
}

typedef struct {
  const Node *moved;
  Name name;
  bool is_found;
} NameSearch;

static bool find_name(void *context, const Node *node) {
  NameSearch *search = context;
  search->is_found |= node->kind == NODE_NAME && node->name == search->name;
  return !search->is_found;
}

static bool is_parameter_of(const Node *function, Name name) {
  for (uint32_t i = 0; function->kind == NODE_FUNCTION && i < function->items.count; i++)
    if (function->items.items[i]->name == name)
      return true;
  return false;
}

static bool find_in_moved(void *context, const Node *node) {
  NameSearch *search = context;
  NameSearch inner = {NULL, node->name};
  if (node->kind == NODE_NAME && !is_parameter_of(search->moved, node->name))
    node_walk(search->moved, find_name, &inner);
  search->is_found |= inner.is_found;
  return !search->is_found;
}

// Looks at every name that the loop binds or changes in place.
static bool find_change(void *context, const Node *node) {
  NameSearch *search = context;
  if (node == search->moved)
    return false;
  const Node *target = node->kind == NODE_FOR || node->kind == NODE_AUGMENTED || node->kind == NODE_WALRUS ||
                               node->kind == NODE_FUNCTION || node->kind == NODE_CLASS
                           ? node->left
                       : node->kind == NODE_WITH_ITEM ? node->right
                                                      : NULL;
  if (target)
    node_walk(target, find_in_moved, search);
  for (uint32_t i = 0; node->kind == NODE_ASSIGN && i < node->items.count; i++)
    node_walk(node->items.items[i], find_in_moved, search);
  return !search->is_found;
}

static const char *dedented(RuleContext *context, Str lines, size_t by) {
  char *text = arena_alloc(context->arena, lines.length + 2), *end = text;
  for (const char *line = lines.data, *stop = lines.data + lines.length; line < stop;) {
    size_t length = MIN_OF(strcspn(line, "\n") + 1, (size_t)(stop - line)), indent = strspn(line, " \t");
    if (indent < by && line[indent] != '\n')
      return NULL;
    size_t skipped = MIN_OF(indent, by);
    memcpy(end, line + skipped, length - skipped);
    end += length - skipped;
    line += length;
  }
  return end > text && end[-1] == '\n' ? text : NULL;
}

static uint32_t line_start(const char *text, uint32_t offset) {
  while (offset && text[offset - 1] != '\n')
    offset--;
  return offset;
}

void suggest_hoisting(RuleContext *context, Finding *finding, const Traced *traced, const Loop *loop) {
  NodeList path = ancestors_of(context, traced->site);
  uint32_t at = 0;
  while (at + 2 < path.count && path.items[at] != loop->site.node)
    at++;
  const Node *moved =
      at + 2 < path.count && path.items[at + 1] == loop->site.node->body ? path.items[at + 2] : NULL;
  bool is_binding = moved && ((moved->kind == NODE_FUNCTION && moved->extra) ||
                              (moved->kind == NODE_ASSIGN && moved->right == traced->site.node));
  if (!is_binding || path.items[at + 1]->items.count < 2) {
    finding->no_fix = "it is not a statement of its own directly inside the loop";
    return;
  }
  NameSearch search = {moved};
  node_walk(loop->site.node, find_change, &search);
  const char *text = traced->site.module->source->text.data;
  uint32_t first = moved->kind == NODE_FUNCTION ? moved->extra->items.items[0]->start - 1 : moved->start;
  uint32_t start = line_start(text, first), top = line_start(text, loop->site.node->start),
           end = moved->end + (uint32_t)strcspn(text + moved->end, "\n");
  bool is_alone = strspn(text + start, " \t") == first - start &&
                  strchr("#\n", text[moved->end + strspn(text + moved->end, " \t")]) && text[end];
  Str lines = {text + start, end + 1 - start};
  const char *hoisted = is_alone && first - start > loop->site.node->start - top
                            ? dedented(context, lines, (first - start) - (loop->site.node->start - top))
                            : NULL;
  if (search.is_found || !hoisted) {
    finding->no_fix =
        search.is_found ? "it uses a name that the loop changes" : "its lines cannot be moved as they are";
    return;
  }
  // Something that it captures may still be changed through another name, and would then go stale.
  Fix *fix = fix_new(context, finding, traced->site.module, "move it above the loop", false);
  array_push_in(context->arena, &fix->edits, (Edit){top, top, hoisted});
  array_push_in(context->arena, &fix->edits, (Edit){start, end + 1, ""});
}
