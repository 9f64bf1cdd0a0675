// The fix that moves the making of a traced function out of a loop.
#include "rules/support/fix.h"

typedef struct {
  const Node *moved;
  bool is_found;
} Search;

static bool is_parameter_of(const Node *function, Name name) {
  const Node *parameter = find_parameter(function, name);
  return parameter && !find_mention(parameter->right, name); // unlike in `def step(rate=rate)`
}

static bool visit_changed(void *context, const Node *node) {
  Search *search = context;
  if (node->kind == NODE_NAME && !is_parameter_of(search->moved, node->name))
    search->is_found |= find_mention(search->moved, node->name) != NULL;
  return !search->is_found;
}

// What the node binds or changes in place, or NULL.
static const Node *changed_by(const Node *node) {
  switch (node->kind) {
  case NODE_FOR:
  case NODE_AUGMENTED:
  case NODE_WALRUS:
  case NODE_FUNCTION:
  case NODE_CLASS:
    return node->left;
  case NODE_WITH_ITEM:
    return node->right;
  case NODE_DELETE:
    return node;
  case NODE_ATTRIBUTE:
    return api_has_word("append extend insert pop remove clear update", node->text) ? node->left : NULL;
  default:
    return NULL;
  }
}

static bool visit_loop(void *context, const Node *node) {
  Search *search = context;
  if (node == search->moved)
    return false;
  const Node *changed = changed_by(node);
  if (changed)
    node_walk(changed, visit_changed, search);
  for (uint32_t i = 0; node->kind == NODE_ASSIGN && i < node->items.count; i++)
    node_walk(node->items.items[i], visit_changed, search);
  // Any import in the loop counts: the statement may need what it binds.
  search->is_found |= (node->kind == NODE_IMPORT || node->kind == NODE_IMPORT_FROM);
  return !search->is_found;
}

static bool depends_on_loop(const Node *moved, const Node *loop) {
  Search search = {moved};
  node_walk(loop, visit_loop, &search);
  // `step = tf.function(step)` wraps what the round before made.
  if (moved->kind == NODE_ASSIGN)
    array_each(target, &moved->items)
      search.is_found |= (*target)->kind != NODE_NAME || find_mention(moved->right, (*target)->name);
  return search.is_found;
}

// Whether the loop writes what a trace has read, as through a helper or another name.
static bool changes_a_capture(const RuleContext *context, const Traced *traced, const Loop *loop) {
  array_each(call, &context->facts->calls) {
    const Trace *trace = (*call)->traced == traced ? (*call)->trace : NULL;
    for (uint32_t i = 0; trace && i < trace->captured.capacity; i++) {
      const Cell *cell = trace->captured.slots[i].value;
      if (cell && !cell->was_written_in_trace && region_round_of(cell->written_in, loop))
        return true;
    }
  }
  return false;
}

// The statement that holds the site, if nothing but loops stands between it and `loop`; else NULL.
static const Node *statement_in(NodeList path, const Node *loop, bool *is_alone) {
  uint32_t at = 0;
  while (at < path.count && path.items[at] != loop)
    at++;
  for (; at + 2 < path.count && path.items[at + 1] == path.items[at]->body; at += 2) {
    const Node *statement = path.items[at + 2];
    *is_alone = path.items[at + 1]->items.count == 1;
    if (statement->kind != NODE_FOR && statement->kind != NODE_WHILE)
      return statement;
  }
  return NULL;
}

static bool only_applies_tracer(const Node *statement, const Node *site) {
  if (statement->kind == NODE_FUNCTION)
    return statement->extra && site->start < statement->start;
  return statement->kind == NODE_ASSIGN && statement->right == site;
}

// `tf.function(f)` as a part of a simple statement, which always works it out.
static bool is_inline_use(NodeList path, const Node *statement) {
  const Node *site = path.items[path.count - 1];
  if (site == statement || site->kind != NODE_CALL || !site->items.count ||
      (site->items.items[0]->kind != NODE_NAME && site->items.items[0]->kind != NODE_ATTRIBUTE))
    return false;
  for (uint32_t i = path.count - 1; path.items[i] != statement; i--) {
    NodeKind kind = path.items[i - 1]->kind;
    if (kind != NODE_CALL && kind != NODE_KEYWORD && kind != NODE_ATTRIBUTE && kind != NODE_ASSIGN &&
        kind != NODE_AUGMENTED)
      return false;
  }
  return true;
}

static const char *dedented(RuleContext *context, Str lines, size_t by) {
  char *text = arena_alloc(context->arena, lines.length + 2), *end = text;
  for (const char *line = lines.data, *stop = lines.data + lines.length; line < stop;) {
    size_t length = MIN_OF(strcspn(line, "\n") + 1, (size_t)(stop - line));
    size_t indent = strspn(line, " \t");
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

// As the user wrote it, since a notebook's magics may read as comments. The last line of a string may too.
static bool is_comment(Str line, size_t indent) {
  return line.length > indent && strspn(line.data, " \t") == indent && line.data[indent] == '#' &&
         !str_find(line, "\"\"\"") && !str_find(line, "'''");
}

// The start of the comments that stand directly above the line at `line`, as deep as it is and in its cell.
static uint32_t comments_above(const Source *source, uint32_t line) {
  size_t indent = strspn(source->text.data + line, " \t");
  for (uint32_t above; source_position(source, line).line > 1 &&
                       is_comment(source_line_at(source, line - 1, &above), indent);)
    line = above;
  return line;
}

// The whole lines of the statement, with its comments; empty when it shares one of them.
static Str own_lines(const Source *source, const Node *statement) {
  const char *text = source->text.data;
  uint32_t first =
      statement->kind == NODE_FUNCTION ? statement->extra->items.items[0]->start - 1 : statement->start;
  const char *start = text + line_start(text, first);
  const char *after = text + statement->end + strspn(text + statement->end, " \t");
  const char *end = after + strcspn(after, "\n");
  bool is_alone = start + strspn(start, " \t") == text + first && *end && (*after == '#' || after == end);
  start = text + comments_above(source, (uint32_t)(start - text));
  return (Str){start, is_alone ? (size_t)(end + 1 - start) : 0};
}

// Dedenting would change a string that spans lines. For a docstring that does no harm.
static bool visit_string(void *context, const Node *node) {
  Search *search = context;
  const Node *body = search->moved->body;
  if (node->kind == NODE_STRING && !(body && node == body->items.items[0]))
    search->is_found |= node->text.length && memchr(node->text.data, '\n', node->text.length);
  return !search->is_found;
}

// The statement's lines at the depth of the loop itself, or NULL.
static const char *hoisted_text(RuleContext *context, const Node *moved, Str lines, size_t loop_indent) {
  Search search = {moved};
  node_walk(moved, visit_string, &search);
  size_t indent = strspn(lines.data, " \t");
  if (search.is_found || !lines.length || indent <= loop_indent)
    return NULL;
  return dedented(context, lines, indent - loop_indent);
}

// `text` goes above the loop, and the edit `left` mends the place that it came from.
static void add_move(RuleContext *context, Finding *finding, Site loop, const char *text, Edit left) {
  const Source *source = loop.module->source;
  uint32_t top = comments_above(source, line_start(source->text.data, loop.node->start));
  finding->advice = "move it above the loop, so that it is made once";
  Fix *fix = fix_new(context, finding, loop.module, "move it above the loop",
                     "its Python code would run only once, and keep what it read then");
  fix_insert(context, fix, top, text);
  array_push_in(context->arena, &fix->edits, left);
}

// False when a notebook's magic stands among the lines, which the analysis reads as something else.
static bool is_as_written(const Source *source, uint32_t start, Str lines) {
  return memcmp(source_line_at(source, start, NULL).data, lines.data, lines.length) == 0;
}

// These two return why it cannot be moved, or NULL.
static const char *move_statement(RuleContext *context, Finding *finding, Site loop, const Node *statement) {
  const char *text = loop.module->source->text.data;
  Str lines = own_lines(loop.module->source, statement);
  const char *hoisted =
      hoisted_text(context, statement, lines, loop.node->start - line_start(text, loop.node->start));
  uint32_t start = (uint32_t)(lines.data - text);
  if (!hoisted || !is_as_written(loop.module->source, start, lines))
    return "its lines cannot be moved as they are";
  add_move(context, finding, loop, hoisted, (Edit){start, start + (uint32_t)lines.length, ""});
  return NULL;
}

static const char *move_expression(RuleContext *context, Finding *finding, Site loop, const Node *call) {
  Str text = loop.module->source->text, code = str_slice(text, call->start, call->end);
  Str indent = str_slice(text, line_start(text.data, loop.node->start), loop.node->start);
  const char *name = text_format(context, "traced_%.*s", STR_ARG(call->items.items[0]->text));
  if (str_find(text, name))
    return text_format(context, "it needs a name, and `%s` is taken", name);
  add_move(context, finding, loop,
           text_format(context, "%.*s%s = %.*s\n", STR_ARG(indent), name, STR_ARG(code)),
           (Edit){call->start, call->end, name});
  return NULL;
}

static const char *move(RuleContext *context, Finding *finding, const Traced *traced, const Loop *loop) {
  NodeList path = ancestors_of(context, traced->site);
  bool is_alone = false;
  const Node *statement = statement_in(path, loop->site.node, &is_alone);
  bool is_whole = statement && only_applies_tracer(statement, traced->site.node);
  if (!statement || (is_whole ? is_alone : !is_inline_use(path, statement)))
    return "it is not a statement of its own directly inside the loop";
  if (depends_on_loop(is_whole ? statement : traced->site.node, loop->site.node) ||
      changes_a_capture(context, traced, loop))
    return "it uses a name that the loop changes";
  return is_whole ? move_statement(context, finding, loop->site, statement)
                  : move_expression(context, finding, loop->site, traced->site.node);
}

void suggest_hoisting(RuleContext *context, Finding *finding, const Traced *traced, const Loop *loop) {
  if (!traced->tracer->tensor_function)
    return;
  const char *objection = move(context, finding, traced, loop);
  if (objection)
    finding->no_fix = objection;
}
