// A unit is a logical line with every deeper line below it, and the decorators and clauses at its own depth.
#include "syntax/outline.h"

#include "syntax/names.h"
#include "syntax/parse.h"

#include <stdatomic.h>

// Python allows 100. A class below this depth is one statement, with no members.
enum { MOST_CLASS_NESTING = 100 };
// A unit costs far more memory than its shortest text. After this many, the rest of each block is one unit.
enum { MOST_UNITS = 1 << 17 };

typedef struct {
  Outline *outline;
  Lexer lexer;
  Line line; // the next to be dealt with
  bool has_line;
  NameCollector names;
  Arena scratch;
  UnitList open; // the finished units of the file and of each class that is still being read
} Builder;

static void next_line(Builder *builder) {
  builder->lexer.tokens.count = 1;
  builder->has_line = lexer_next_line(&builder->lexer, &builder->line);
}

// Returns whether the line only imports.
static bool take_line(Builder *builder, Unit *unit, bool binds_here) {
  builder->names.binds_here = binds_here;
  bool only_imports = names_collect(&builder->names, &builder->line);
  unit->end = builder->line.newline->start;
  next_line(builder);
  return only_imports;
}

static const Token *keyword_of(const Line *line) {
  return line->first + (line->first->kind == TOKEN_ASYNC);
}

static bool defines(const Line *line) {
  return token_in(keyword_of(line), TOKENS(DEF) | TOKENS(CLASS));
}

static bool decorates(const Line *line) {
  return token_is_operator(line->first, OP_MATMUL);
}

// Returns whether a definition follows them.
static bool take_decorators(Builder *builder, Unit *unit, uint32_t indent) {
  for (; builder->has_line && builder->line.indent == indent; take_line(builder, unit, true))
    if (!decorates(&builder->line))
      return defines(&builder->line);
  return false;
}

static void read_statement(Builder *builder, Unit *unit, uint32_t indent) {
  const Line *line = &builder->line;
  bool has_clauses = token_in(keyword_of(line), TOKENS_STARTING_HEADER) && !defines(line);
  if (unit->kind == UNIT_STATEMENT && (has_clauses || line->newline[-1].kind == TOKEN_COLON))
    unit->flags |= UNIT_COMPOUND;
  uint32_t definition_indent = defines(line) ? indent : UINT32_MAX;
  bool only_imports = take_line(builder, unit, true);
  while (builder->has_line &&
         (line->indent > indent ||
          (has_clauses && line->indent == indent && token_in(line->first, TOKENS_CONTINUING_COMPOUND)))) {
    bool binds_here = line->indent <= definition_indent;
    if (binds_here)
      definition_indent = defines(line) ? line->indent : UINT32_MAX;
    take_line(builder, unit, binds_here);
    only_imports = false;
  }
  unit->flags |= only_imports ? UNIT_IMPORT : 0;
  names_finish_unit(&builder->names, unit);
}

static void read_rest_of_block(Builder *builder, Unit *unit, uint32_t indent) {
  unit->flags = UNIT_COMPOUND;
  while (builder->has_line && builder->line.indent >= indent)
    take_line(builder, unit, true);
  names_finish_unit(&builder->names, unit);
}

// Takes the open units from `first` on.
static UnitList close_units(Builder *builder, uint32_t first) {
  uint32_t count = builder->open.count - first;
  builder->open.count = first;
  if (count == 0)
    return (UnitList){0};
  return (UnitList){arena_copy(&builder->scratch, builder->open.items + first, count * sizeof(Unit)), count,
                    count};
}

static uint32_t read_unit(Builder *builder, uint32_t nesting);

static void read_class(Builder *builder, Unit *unit, uint32_t indent, uint32_t nesting) {
  Line *line = &builder->line, header = *line;
  header.newline = token_header_end(line->first);
  builder->names.binds_here = true;
  names_collect(&builder->names, &header);
  names_finish_unit(&builder->names, unit);
  unit->end = header.newline->end;
  if (header.newline + 1 < line->newline) {
    line->first = header.newline + 1;
    line->indent++;
  } else {
    next_line(builder);
  }
  uint32_t first = builder->open.count;
  while (builder->has_line && line->indent > indent)
    unit->end = read_unit(builder, nesting + 1);
  unit->members = close_units(builder, first);
  array_each(member, &unit->members)
    unit->flags |= member->flags & UNIT_LOOPS;
}

static void read_definition_or_statement(Builder *builder, Unit *unit, uint32_t nesting) {
  const Line *line = &builder->line;
  uint32_t indent = line->indent;
  unit->flags = decorates(line) ? UNIT_DECORATED : 0;
  if (take_decorators(builder, unit, indent) && keyword_of(line)[1].kind == TOKEN_NAME &&
      nesting < MOST_CLASS_NESTING) {
    const Token *name = keyword_of(line) + 1;
    unit->kind = name[-1].kind == TOKEN_DEF ? UNIT_FUNCTION : UNIT_CLASS;
    unit->name = name->name;
    unit->spelling = token_dotted_text(&builder->outline->arena, builder->lexer.text, name, name);
  }
  if (unit->kind == UNIT_CLASS)
    read_class(builder, unit, indent, nesting);
  else if (unit->kind == UNIT_FUNCTION || !(unit->flags & UNIT_DECORATED))
    read_statement(builder, unit, indent);
  else
    names_finish_unit(&builder->names, unit); // decorators that decorate nothing
}

// Returns where it ends.
static uint32_t read_unit(Builder *builder, uint32_t nesting) {
  const Line *line = &builder->line;
  Unit unit = {.start = line->first->start, .end = line->newline->start};
  const Token *after_strings = line->first;
  while (after_strings->kind == TOKEN_STRING)
    after_strings++;
  if (after_strings == line->newline) {
    next_line(builder);
    return unit.end;
  }

  unit.index = builder->outline->unit_count++;
  if (unit.index < MOST_UNITS)
    read_definition_or_statement(builder, &unit, nesting);
  else
    read_rest_of_block(builder, &unit, line->indent);
  array_push(&builder->open, unit);
  return unit.end;
}

static void read_range(Builder *builder, uint32_t start, uint32_t end) {
  lexer_start(&builder->lexer, builder->names.text, start, end);
  for (next_line(builder); builder->has_line;)
    read_unit(builder, 0);
}

// A project keeps thousands of outlines, so each ends up in one block of the exact size.
typedef struct {
  Unit *units;
  Name *binds;
  Mention *mentions;
} Block;

// Moves the units into the block. They take their names in the order in which they were finished.
static void settle(Block *block, UnitList *units, const Unit *parent) {
  if (units->count == 0)
    return;
  units->items = memcpy(block->units, units->items, units->count * sizeof(Unit));
  block->units += units->count;
  array_each(unit, units) {
    unit->parent = parent;
    unit->binds.items = block->binds;
    unit->mentions.items = block->mentions;
    block->binds += unit->binds.count;
    block->mentions += unit->mentions.count;
    settle(block, &unit->members, unit);
  }
}

static void *append(char **end, const void *items, size_t size) {
  *end += size;
  return size ? memcpy(*end - size, items, size) : *end;
}

static void finish(Builder *builder) {
  Outline *outline = builder->outline;
  const NameCollector *names = &builder->names;
  size_t units = outline->unit_count * sizeof(Unit), imports = names->imports.count * sizeof(Import);
  size_t binds = names->binds.count * sizeof(Name), mentions = names->mentions.count * sizeof(Mention);
  Block block = {arena_alloc(&outline->arena, units + imports + binds + mentions)};
  char *end = (char *)block.units + units;
  outline->imports.items = append(&end, names->imports.items, imports);
  outline->imports.count = outline->imports.capacity = names->imports.count;
  block.binds = append(&end, names->binds.items, binds);
  block.mentions = append(&end, names->mentions.items, mentions);
  outline->units = (UnitList){builder->open.items, builder->open.count, builder->open.count};
  settle(&block, &outline->units, NULL);
}

// Growing each array from nothing scatters small blocks over the heap. These sizes hold most files.
static void reserve(Builder *builder) {
  array_reserve(&builder->lexer.tokens, 256);
  array_reserve(&builder->open, 128);
  array_reserve(&builder->names.binds, 256);
  array_reserve(&builder->names.mentions, 2048);
  array_reserve(&builder->names.imports, 64);
}

Outline *outline_new(const Source *source) {
  Outline *outline = memory_zeroed(sizeof(Outline));
  outline->source = source;
  Builder builder = {outline, .names = {source->text.data, &outline->arena}};
  reserve(&builder);
  if (!source->is_notebook)
    read_range(&builder, 0, (uint32_t)source->text.length);
  array_each(cell, &source->cells)
    read_range(&builder, cell->start, cell->end);
  finish(&builder);
  arena_free(&builder.scratch);
  names_free(&builder.names);
  array_free(&builder.open);
  array_free(&builder.lexer.tokens);
  return outline;
}

static void delete_parsed(const UnitList *units) {
  array_each(unit, units) {
    parsed_unit_delete(unit->parsed);
    delete_parsed(&unit->members);
  }
}

void outline_delete(Outline *outline) {
  if (!outline)
    return;
  if (outline->has_parsed_units)
    delete_parsed(&outline->units);
  arena_free(&outline->arena);
  free(outline);
}

const ParsedUnit *outline_parse(const Outline *outline, const Unit *unit) {
  const ParsedUnit *_Atomic *slot = &((Unit *)unit)->parsed;
  const ParsedUnit *known = atomic_load(slot);
  if (known)
    return known;
  // Two threads may both parse it. That is rare, and cheaper than a lock on every unit.
  const ParsedUnit *parsed = parse_unit(outline->source->text.data, unit);
  ((Outline *)outline)->has_parsed_units = true;
  if (atomic_compare_exchange_strong(slot, &known, parsed))
    return parsed;
  parsed_unit_delete(parsed);
  return known;
}
