// The fix that moves the making of a traced function out of a loop.
#include "rules/support/fix.h"

typedef struct {
  const Node *moved;
  bool is_found;
} Search;

static bool is_parameter_of(const Node *function, Name name) {
  for (uint32_t i = 0; function->kind == NODE_FUNCTION && i < function->items.count; i++)
    if (function->items.items[i]->name == name)
      return !find_mention(function->items.items[i]->right, name); // as in `def step(rate=rate)`
  return false;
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

// The definition or assignment, directly inside the loop, that applies the tracer; or NULL.
static const Node *movable_statement(RuleContext *context, const Traced *traced, const Node *loop) {
  NodeList path = ancestors_of(context, traced->site);
  for (uint32_t i = 0; i + 2 < path.count; i++) {
    if (path.items[i] != loop || path.items[i + 1] != loop->body || loop->body->items.count < 2)
      continue;
    const Node *statement = path.items[i + 2];
    if (statement->kind == NODE_FUNCTION)
      return statement->extra && traced->site.node->start < statement->start ? statement : NULL;
    return statement->kind == NODE_ASSIGN && statement->right == traced->site.node ? statement : NULL;
  }
  return NULL;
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

// The whole lines of the statement; empty when it shares one of them.
static Str own_lines(const char *text, const Node *statement) {
  uint32_t first =
      statement->kind == NODE_FUNCTION ? statement->extra->items.items[0]->start - 1 : statement->start;
  const char *start = text + line_start(text, first);
  const char *after = text + statement->end + strspn(text + statement->end, " \t");
  const char *end = after + strcspn(after, "\n");
  bool is_alone = start + strspn(start, " \t") == text + first && *end && (*after == '#' || after == end);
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

void suggest_hoisting(RuleContext *context, Finding *finding, const Traced *traced, const Loop *loop) {
  const Node *header = loop->site.node;
  const Node *moved = movable_statement(context, traced, header);
  if (!moved || depends_on_loop(moved, header)) {
    finding->no_fix = moved ? "it uses a name that the loop changes"
                            : "it is not a statement of its own directly inside the loop";
    return;
  }
  const char *text = traced->site.module->source->text.data;
  uint32_t top = line_start(text, header->start);
  Str lines = own_lines(text, moved);
  const char *hoisted = hoisted_text(context, moved, lines, header->start - top);
  if (!hoisted) {
    finding->no_fix = "its lines cannot be moved as they are";
    return;
  }
  // Something that it captures may still be changed through another name, and would then go stale.
  finding->advice = "move it above the loop, so that it is made once";
  Fix *fix = fix_new(context, finding, traced->site.module, "move it above the loop", false);
  uint32_t start = (uint32_t)(lines.data - text);
  fix_insert(context, fix, top, hoisted);
  array_push_in(context->arena, &fix->edits, (Edit){start, start + (uint32_t)lines.length, ""});
}
