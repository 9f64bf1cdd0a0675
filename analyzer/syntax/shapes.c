// The only file that runs the Python grammar and sees a TSNode.
#include "syntax/shapes.h"

#include "grammars/scratch.h"

// Enough for nearly any function, and small enough to stay in the processor's cache.
enum { SCRATCH_BYTES = 256 << 10 };

typedef struct {
  const Skeleton *skeleton;
  uint32_t reached; // bytes that were read as valid
  bool is_stuck;
} Attempt;

static const char *read_bytes(void *payload, uint32_t offset, TSPoint point, uint32_t *count) {
  (void)point;
  const Skeleton *skeleton = ((Attempt *)payload)->skeleton;
  offset = MIN_OF(offset, skeleton->bytes.count);
  *count = skeleton->bytes.count - offset;
  return skeleton->bytes.items + offset;
}

// Error recovery can take quadratic time, and we have no use for its result.
static bool should_stop(TSParseState *state) {
  return state->has_error || ((Attempt *)state->payload)->is_stuck;
}

static TSTree *run(TSParser *parser, Attempt *attempt) {
  return ts_parser_parse_with_options(parser, NULL, (TSInput){attempt, read_bytes, TSInputEncodingUTF8},
                                      (TSParseOptions){attempt, should_stop});
}

// A recovered tree often blames a whole definition. Only the parser's log tells where it first got stuck.
static void follow_log(void *payload, TSLogType type, const char *message) {
  Attempt *attempt = payload;
  if (type != TSLogTypeParse || attempt->is_stuck)
    return;
  attempt->is_stuck = str_starts_with(str_of(message), "resume version");
  const char *column = str_starts_with(str_of(message), "process version") ? strstr(message, "col:") : NULL;
  if (column)
    attempt->reached = MAX_OF(attempt->reached, (uint32_t)strtoul(column + strlen("col:"), NULL, 10));
}

static void fail_at_first_error(TSParser *parser, Skeleton *skeleton) {
  Attempt attempt = {skeleton};
  ts_parser_reset(parser);
  ts_parser_set_logger(parser, (TSLogger){&attempt, follow_log});
  ts_tree_delete(run(parser, &attempt));
  uint32_t token = skeleton->origins.items[MIN_OF(attempt.reached, skeleton->origins.count - 1)].first;
  skeleton_fail(skeleton, &skeleton->lexer.tokens.items[token], INVALID_SYNTAX);
}

// While a shape is open, its `size` is the index of the open shape above it.
static ShapeList flatten(const Skeleton *skeleton, TSNode root) {
  ShapeList shapes = {0};
  Token *tokens = skeleton->lexer.tokens.items;
  const TokenRange *origins = skeleton->origins.items;
  TSTreeCursor cursor = ts_tree_cursor_new(root);
  for (uint32_t open = 0;;) {
    TSNode node = ts_tree_cursor_current_node(&cursor);
    TSSymbol symbol = ts_node_symbol(node);
    if (symbol >= sym_module || symbol == sym_identifier || symbol == sym_integer) {
      array_push(&shapes, (Shape){tokens + origins[ts_node_start_byte(node)].first,
                                  tokens + origins[ts_node_end_byte(node) - 1].last, 1, symbol});
      if (symbol >= sym_module && ts_tree_cursor_goto_first_child(&cursor)) {
        array_last(&shapes).size = open;
        open = shapes.count - 1;
        continue;
      }
    }
    while (!ts_tree_cursor_goto_next_sibling(&cursor)) {
      if (shapes.count == 0 || !ts_tree_cursor_goto_parent(&cursor)) {
        ts_tree_cursor_delete(&cursor);
        return shapes;
      }
      uint32_t above = shapes.items[open].size;
      shapes.items[open].size = shapes.count - open;
      open = above;
    }
  }
}

static ShapeList run_grammar(Skeleton *skeleton) {
  _Alignas(max_align_t) char scratch[SCRATCH_BYTES];
  scratch_begin(scratch, sizeof scratch);
  ShapeList shapes = {0};
  TSParser *parser = ts_parser_new();
  ts_parser_set_language(parser, tree_sitter_python());
  TSTree *tree = run(parser, &(Attempt){skeleton});
  if (tree && !ts_node_has_error(ts_tree_root_node(tree)))
    shapes = flatten(skeleton, ts_tree_root_node(tree));
  else
    fail_at_first_error(parser, skeleton);
  ts_tree_delete(tree);
  ts_parser_delete(parser);
  scratch_end();
  return shapes;
}

// Inlined into the interpreter, this would put the scratch memory into frames that nest thousands deep.
__attribute__((noinline)) ShapeList shapes_parse(Skeleton *skeleton) {
  ShapeList shapes = {0};
  if (skeleton->bytes.count == 0)
    skeleton_fail(skeleton, skeleton->lexer.tokens.items, INVALID_SYNTAX);
  if (skeleton->error)
    return shapes;
  // Most imports and constants end here, and are too small to pay for a parser.
  if (str_is((Str){skeleton->bytes.items, skeleton->bytes.count}, PLAIN_LINES)) {
    Token *first = skeleton->lexer.tokens.items + 1, *last = &array_last(&skeleton->lexer.tokens) - 1;
    array_push(&shapes, (Shape){first, last, 2, sym_module});
    array_push(&shapes, (Shape){first, last, 1, sym_pass_statement});
    return shapes;
  }
  return run_grammar(skeleton);
}
