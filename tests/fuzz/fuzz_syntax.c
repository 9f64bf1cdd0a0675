// Any text through the outline, the parser and lowering. A tree must have the children that tree.h promises.
#include "syntax/outline.h"

static void require(bool condition) {
  if (!condition)
    abort();
}

#define KINDS(kind) ((uint64_t)1 << NODE_##kind)

static const uint64_t with_both = KINDS(SUBSCRIPT) | KINDS(BINARY) | KINDS(CONDITIONAL) | KINDS(WALRUS) |
                                  KINDS(PAIR) | KINDS(CLAUSE) | KINDS(AUGMENTED) | KINDS(FOR);
static const uint64_t with_left =
    KINDS(ATTRIBUTE) | KINDS(CALL) | KINDS(KEYWORD) | KINDS(STAR) | KINDS(DOUBLE_STAR) | KINDS(UNARY) |
    KINDS(COMPREHENSION) | KINDS(LAMBDA) | KINDS(AWAIT) | KINDS(YIELD_FROM) | KINDS(ASSERT) | KINDS(IF) |
    KINDS(WHILE) | KINDS(WITH_ITEM) | KINDS(MATCH) | KINDS(FUNCTION) | KINDS(CLASS);
static const uint64_t with_body = KINDS(IF) | KINDS(FOR) | KINDS(WHILE) | KINDS(TRY) | KINDS(HANDLER) |
                                  KINDS(WITH) | KINDS(CASE) | KINDS(FUNCTION) | KINDS(CLASS);
static const uint64_t with_items = KINDS(COMPARISONS) | KINDS(COMPREHENSION) | KINDS(ASSIGN) | KINDS(WITH) |
                                   KINDS(IMPORT) | KINDS(IMPORT_FROM);

static bool check_node(void *context, const Node *node) {
  const Unit *unit = context;
  uint64_t kind = (uint64_t)1 << node->kind;
  require(unit->start <= node->start && node->start <= node->end && node->end <= unit->end);
  require(node->left || !(kind & (with_left | with_both)));
  require(node->right || !(kind & with_both));
  require((node->body && node->body->kind == NODE_BLOCK) || !(kind & with_body));
  require(node->items.count || !(kind & with_items));
  require(node->op || !(kind & (KINDS(BINARY) | KINDS(UNARY) | KINDS(AUGMENTED))));
  for (uint32_t i = 0; i < node->items.count; i++)
    require(node->items.items[i]);
  return true;
}

static void check_units(const Outline *outline, const UnitList *units, const Unit *parent) {
  uint32_t previous_end = parent ? parent->start : 0;
  array_each(unit, units) {
    require(unit->parent == parent && unit->index < outline->unit_count);
    require(previous_end <= unit->start && unit->start < unit->end &&
            unit->end <= outline->source->text.length);
    previous_end = unit->end;
    const ParsedUnit *parsed = outline_parse(outline, unit);
    require(!parsed->node != !parsed->error && parsed->error_offset <= outline->source->text.length);
    node_walk(parsed->node, check_node, unit);
    check_units(outline, &unit->members, unit);
  }
}

static void check(Source *source) {
  Outline *outline = outline_new(source);
  check_units(outline, &outline->units, NULL);
  outline_delete(outline);
  source_delete(source);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Str text = {(const char *)data, size};
  CellText cells[] = {{1, str_slice(text, 0, size / 2)}, {2, str_slice(text, size / 2, size)}};
  check(size % 4 ? source_from_text("/a.py", text) : source_from_cells("/a.ipynb", cells, COUNT_OF(cells)));
  return 0;
}
