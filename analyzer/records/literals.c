// A recursive descent over just enough of the syntax to find plain runs:
//   choice = sequence ("|" sequence)*     sequence = (atom quantifier?)*
#include "records/literals.h"

#include "base/str.h"

#include <ctype.h>

enum { NESTING_LIMIT = 32 };

typedef struct {
  Arena *arena;
  const char *at;
  int depth;
  bool is_lost; // it met syntax that could change the meaning of what follows
} Reader;

typedef enum { REPEAT_ONCE, REPEAT_AT_LEAST_ONCE, REPEAT_MAYBE_NEVER } Repeat;

static Literals read_choice(Reader *reader);

static bool take(Reader *reader, const char *text) {
  size_t length = strlen(text);
  bool found = strncmp(reader->at, text, length) == 0;
  reader->at += found ? length : 0;
  return found;
}

static void skip_past(Reader *reader, char last) {
  const char *found = strchr(reader->at, last);
  reader->is_lost |= !found;
  reader->at = found ? found + 1 : reader->at;
}

static Repeat read_quantifier(Reader *reader) {
  const char *start = reader->at;
  Repeat repeat = REPEAT_ONCE;
  if (take(reader, "*") || take(reader, "?")) {
    repeat = REPEAT_MAYBE_NEVER;
  } else if (take(reader, "+")) {
    repeat = REPEAT_AT_LEAST_ONCE;
  } else if (start[0] == '{' && start[1 + strspn(start + 1, "0123456789, \t")] == '}') {
    repeat = REPEAT_MAYBE_NEVER;
    skip_past(reader, '}');
  }
  if (repeat != REPEAT_ONCE && !take(reader, "?"))
    take(reader, "+");
  return repeat;
}

static void skip_class(Reader *reader) {
  take(reader, "^");
  take(reader, "]");
  while (!reader->is_lost && !take(reader, "]")) {
    if (!*reader->at || take(reader, "[:") || take(reader, "\\Q") || take(reader, "\\E") ||
        take(reader, "\\c"))
      reader->is_lost = true;
    else
      reader->at += reader->at[0] == '\\' && reader->at[1] ? 2 : 1;
  }
}

// After the opening parenthesis.
static Literals read_group(Reader *reader) {
  if (take(reader, "?i)") || take(reader, "?s)") || take(reader, "?m)"))
    return (Literals){0};
  bool only_looks = take(reader, "?=") || take(reader, "?!") || take(reader, "?<=") || take(reader, "?<!");
  if (!only_looks && (take(reader, "?P<") || take(reader, "?<")))
    skip_past(reader, '>');
  else if (!only_looks && !take(reader, "?:") && !take(reader, "?i:"))
    reader->is_lost |= *reader->at == '?' || *reader->at == '*';
  reader->is_lost |= ++reader->depth > NESTING_LIMIT;
  Literals inside = read_choice(reader);
  reader->depth--;
  reader->is_lost |= !take(reader, ")");
  return only_looks ? (Literals){0} : inside;
}

// Returns the ASCII character that the atom stands for, or 0 for any other atom.
static char read_atom(Reader *reader, Literals *group) {
  unsigned char first = (unsigned char)*reader->at++;
  if (first == '(') {
    *group = read_group(reader);
  } else if (first == '[') {
    skip_class(reader);
  } else if (first == '\\') {
    unsigned char escaped = (unsigned char)*reader->at;
    reader->at += escaped != 0;
    if (ispunct(escaped) || escaped == ' ')
      return (char)escaped;
    reader->is_lost |= !escaped || !strchr("AbBdDhnrsStwWzZ", escaped);
  } else if (first >= 0xc0) {
    group->weight = 1;
  } else if (first < 0x80 && !strchr(".^$", first)) {
    return (char)first;
  }
  return 0;
}

static void keep_stronger(Literals *best, Literals other) {
  best->weight += other.weight;
  if (other.shortest > best->shortest) {
    best->required = other.required;
    best->shortest = other.shortest;
  }
}

static void end_run(Reader *reader, Literals *best, Buffer *run) {
  Literals literals = {.shortest = (uint32_t)run->length, .weight = (uint32_t)run->length};
  if (literals.shortest > best->shortest)
    array_push_in(reader->arena, &literals.required, arena_text(reader->arena, run->data, run->length));
  keep_stronger(best, literals);
  buffer_clear(run);
}

static Literals read_sequence(Reader *reader) {
  Literals best = {0};
  Buffer run = {0};
  while (!reader->is_lost && *reader->at && *reader->at != '|' && *reader->at != ')') {
    Literals group = {0};
    char plain = read_atom(reader, &group);
    Repeat repeat = read_quantifier(reader);
    if (plain && repeat != REPEAT_MAYBE_NEVER)
      buffer_add_byte(&run, plain);
    if (!plain || repeat != REPEAT_ONCE)
      end_run(reader, &best, &run);
    if (repeat != REPEAT_MAYBE_NEVER)
      keep_stronger(&best, group);
  }
  end_run(reader, &best, &run);
  buffer_free(&run);
  return best;
}

static Literals read_choice(Reader *reader) {
  Literals all = read_sequence(reader);
  while (!reader->is_lost && take(reader, "|")) {
    Literals branch = read_sequence(reader);
    array_each(text, &branch.required)
      array_push_in(reader->arena, &all.required, *text);
    all.shortest = MIN_OF(all.shortest, branch.shortest);
    all.weight = MIN_OF(all.weight, branch.weight);
  }
  return all.shortest ? all : (Literals){.weight = all.weight};
}

Literals literals_of_pattern(Arena *arena, const char *pattern) {
  Reader reader = {arena, pattern};
  Literals literals = read_choice(&reader);
  return reader.is_lost || *reader.at ? (Literals){.weight = literals.weight} : literals;
}
