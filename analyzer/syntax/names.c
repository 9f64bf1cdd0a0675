// Targets are marked first, in the `detail` of their name tokens; one pass over the statement then records
// every name. A line's set of token kinds lets most lines skip straight to that pass.
#include "syntax/names.h"

#include "syntax/imports.h"

static void bind(NameCollector *collector, const Token *name) {
  if (collector->binds_here)
    array_push(&collector->binds, name->name);
}

static void mention(NameCollector *collector, Mention new) {
  uint32_t *recent = &collector->recent[(new.name + 3 * new.owner + new.flags) % COUNT_OF(collector->recent)];
  if (*recent >= collector->first_mention && *recent < collector->mentions.count) {
    const Mention *old = &collector->mentions.items[*recent];
    if (old->name == new.name && old->owner == new.owner && old->flags == new.flags)
      return;
  }
  *recent = collector->mentions.count;
  array_push(&collector->mentions, new);
}

static bool is_keyword_argument(const Token *name) {
  return name[1].kind == TOKEN_EQUALS && name->depth &&
         token_in(name - 1, TOKENS(OPEN_PAREN) | TOKENS(COMMA));
}

static void mention_all(NameCollector *collector, const Token *first, const Token *end, uint8_t flags) {
  for (const Token *token = first; token < end; token++) {
    if (token->kind != TOKEN_NAME || is_keyword_argument(token) ||
        token_in(token - 1, TOKENS(DEF) | TOKENS(CLASS)))
      continue;
    Mention new = {(uint32_t)token->name, 0, flags | token->detail};
    new.flags |= token[1].kind == TOKEN_OPEN_PAREN ? MENTION_CALLED : 0;
    if (token[-1].kind == TOKEN_DOT) {
      new.flags |= MENTION_ATTRIBUTE;
      new.owner = (uint32_t)token[-2].name;
    }
    mention(collector, new);
  }
}

// Goes through a list of targets up to `end` or a token of `stop` at its own depth, and returns that token.
static Token *mark_targets(NameCollector *collector, Token *token, const Token *end, TokenSet stop) {
  for (uint32_t depth = token->depth; token < end; token++) {
    if (token->depth < depth || (token->depth == depth && token_in(token, stop)))
      break;
    if (token_in(token, TOKENS_OPENING) && token_in(token - 1, TOKENS_ENDING_OPERAND)) {
      token = token_find(token, TOKENS_CLOSING, token->depth); // a subscript or a call
    } else if (token->kind == TOKEN_NAME && !token_in(token + 1, TOKENS(DOT) | TOKENS_OPENING)) {
      if (token[-1].kind == TOKEN_DOT)
        token->detail = MENTION_STORED;
      else
        bind(collector, token);
    }
  }
  return token;
}

// Targets that a keyword or `:=` points out, anywhere in a line.
static void mark_inner_targets(NameCollector *collector, Token *first, const Token *end) {
  for (Token *token = first; token < end; token++) {
    if (token->kind == TOKEN_WALRUS && token[-1].kind == TOKEN_NAME)
      bind(collector, token - 1);
    else if (token->kind == TOKEN_AS)
      token = mark_targets(collector, token + 1, end, TOKENS(COMMA) | TOKENS(COLON)) - 1;
    else if (token->kind == TOKEN_DEL || (token->kind == TOKEN_FOR && token->depth == 0))
      token = mark_targets(collector, token + 1, end, TOKENS(IN)) - 1;
  }
}

static void mark_assigned(NameCollector *collector, Token *first, const Token *end) {
  const TokenSet stop =
      TOKENS(EQUALS) | TOKENS(AUGMENTED) | TOKENS(COLON) | TOKENS(LAMBDA) | TOKENS(SEMICOLON);
  for (Token *sign; (sign = token_find(first, stop, 0)) < end && sign->kind != TOKEN_LAMBDA;
       first = sign + 1) {
    mark_targets(collector, first, sign, 0);
    if (sign->kind != TOKEN_EQUALS)
      break;
  }
}

static void collect_import(NameCollector *collector, Token *keyword) {
  ImportReader reader = import_reader_start(keyword);
  Import import = {.dots = reader.dots};
  if (reader.module_first)
    import.module =
        token_dotted_text(collector->arena, collector->text, reader.module_first, reader.module_last);
  for (ImportedName name; import_reader_next(&reader, &name);) {
    Str spelled = token_dotted_text(collector->arena, collector->text, name.first, name.last);
    *(reader.is_from ? &import.member : &import.module) = spelled;
    const Token *local = name.alias ? name.alias : name.first;
    import.local = local->name;
    array_push(&collector->imports, import);
    if (local->name)
      bind(collector, local);
    else
      collector->unit_flags |= UNIT_STAR_IMPORT;
  }
}

// Without the blocks around it, a `case` clause cannot be told from `case[i]: int`. Either reading is safe.
static bool starts_case(const NameCollector *collector, const Line *line) {
  return line->kinds & TOKENS(COLON) && token_is_word(collector->text, line->first, "case") &&
         !token_in(line->first + 1, TOKENS(DOT) | TOKENS(COLON) | TOKENS(EQUALS) | TOKENS(COMMA));
}

// Returns the first token after the header, which is the line's first if it has none.
static Token *collect_header(NameCollector *collector, const Line *line) {
  Token *first = line->first + (line->first->kind == TOKEN_ASYNC);
  bool is_case = starts_case(collector, line);
  if (!is_case && !token_in(first, TOKENS_STARTING_HEADER))
    return line->first;
  Token *end = token_header_end(first);
  for (Token *token = first + 1; is_case && token < end && token->kind != TOKEN_IF; token++)
    if (token_is_capture(collector->text, token))
      bind(collector, token);
  if (line->kinds & (TOKENS(FOR) | TOKENS(AS) | TOKENS(WALRUS)))
    mark_inner_targets(collector, first, end);
  mention_all(collector, first, end, 0);
  if (token_in(first, TOKENS(DEF) | TOKENS(CLASS))) {
    if (first[1].kind == TOKEN_NAME)
      bind(collector, first + 1);
    collector->binds_here = false;
  }
  return end + 1;
}

bool names_collect(NameCollector *collector, const Line *line) {
  collector->unit_flags |= line->kinds & (TOKENS(FOR) | TOKENS(WHILE)) ? UNIT_LOOPS : 0;
  uint8_t flags = token_is_operator(line->first, OP_MATMUL) ? MENTION_DECORATOR : 0;
  Token *first = collect_header(collector, line);
  bool only_imports = first == line->first;
  for (Token *end; first < line->newline; first = end + 1) {
    end = line->kinds & TOKENS(SEMICOLON) ? token_find(first, TOKENS(SEMICOLON), 0) : line->newline;
    if (token_in(first, TOKENS(IMPORT) | TOKENS(FROM))) {
      collect_import(collector, first);
      continue;
    }
    only_imports = false;
    if (token_starts_type_alias(collector->text, first))
      bind(collector, first + 1);
    else if (line->kinds & (TOKENS(EQUALS) | TOKENS(AUGMENTED) | TOKENS(COLON)))
      mark_assigned(collector, first, end);
    if (line->kinds & (TOKENS(DEL) | TOKENS(WALRUS)))
      mark_inner_targets(collector, first, end);
    mention_all(collector, first, end, flags);
  }
  return only_imports;
}

static int compare_names(const void *a, const void *b) {
  return (*(const Name *)a > *(const Name *)b) - (*(const Name *)a < *(const Name *)b);
}

// Sorts the names and returns how many differ.
static uint32_t drop_repeats(Name *names, uint32_t count) {
  qsort(names, count, sizeof(Name), compare_names);
  uint32_t kept = 1;
  for (uint32_t i = 1; i < count; i++)
    if (names[i] != names[kept - 1])
      names[kept++] = names[i];
  return kept;
}

void names_finish_unit(NameCollector *collector, Unit *unit) {
  uint32_t binds = collector->binds.count - collector->first_bind;
  if (binds > 1)
    binds = drop_repeats(collector->binds.items + collector->first_bind, binds);
  unit->binds.count = unit->binds.capacity = binds;
  unit->mentions.count = unit->mentions.capacity = collector->mentions.count - collector->first_mention;
  unit->flags |= collector->unit_flags;
  collector->binds.count = collector->first_bind += binds;
  collector->first_mention = collector->mentions.count;
  collector->unit_flags = 0;
}

void names_free(NameCollector *collector) {
  array_free(&collector->binds);
  array_free(&collector->mentions);
  array_free(&collector->imports);
}
