// A file cut into units by a lexical scan, about 50 times faster than parsing. The unit is what gets parsed,
// and only when the analysis asks for it.
#pragma once
#include "source/source.h"
#include "syntax/tree.h"

typedef enum {
  UNIT_STATEMENT, // one logical line, or a compound statement with all its clauses and whatever it defines
  UNIT_FUNCTION,  // with its decorators
  UNIT_CLASS,     // with its decorators; the statements of its body are its members
} UnitKind;

enum {
  UNIT_DECORATED = 1,
  UNIT_IMPORT = 2,   // a logical line that only imports
  UNIT_COMPOUND = 4, // a UNIT_STATEMENT with a body
  UNIT_LOOPS = 8,    // holds `for` or `while`, at any depth
  UNIT_STAR_IMPORT = 16,
};

enum {
  MENTION_ATTRIBUTE = 1, // follows a dot
  MENTION_CALLED = 2,    // followed by an opening parenthesis
  MENTION_STORED = 4, // an attribute that is a target of `=`, `+=` and the like, also among several targets
  MENTION_DECORATOR = 8, // on a decorator's line
};

// A use of an identifier in code, f-string fields included. Keywords, keyword-argument names, the name after
// `def` or `class` and import statements are no mentions. Most repeats within a unit are left out.
typedef struct {
  uint32_t name;  // the low half of its Name
  uint32_t owner; // of an attribute: the identifier right before the dot, likewise; else 0
  uint8_t flags;
} Mention;

// One imported name, from an import statement at any depth of the file.
typedef struct {
  Str module;    // dotted, without leading dots; may be empty
  Str member;    // of `from`: the name, or "*"; else empty
  Name local;    // the name that it binds; 0 for "*"
  uint32_t dots; // leading
} Import;

typedef struct {
  const Node *node;  // NULL when `error` is set
  const char *error; // a syntax error or a limit
  uint32_t error_offset;
} ParsedUnit;

typedef struct Unit Unit;
typedef Array(Unit) UnitList;

struct Unit {
  uint8_t kind; // UnitKind
  uint8_t flags;
  uint32_t index; // unique in the file, below Outline.unit_count
  uint32_t start, end;
  Name name; // of a function or class
  Str spelling;
  const Unit *parent; // the class, or NULL
  UnitList members;
  Array(Name) binds;       // every name that it may bind in the scope it stands in; a superset does no harm
  Array(Mention) mentions; // a class has only those of its decorators and bases
  const ParsedUnit *_Atomic parsed;
};

typedef struct Outline {
  const Source *source;
  UnitList units;      // in order, without lines that are only a string
  uint32_t unit_count; // members included
  Array(Import) imports;
  _Atomic bool has_parsed_units;
  Arena arena;
} Outline;

// Never fails: damage, such as an unclosed bracket or string in half-typed code, stays inside one unit as
// far as possible, and never crosses a notebook cell. `source` must outlive the outline.
Outline *outline_new(const Source *source);
void outline_delete(Outline *outline);

// Parses and lowers the unit on first use; safe from several threads; owned by the outline. The node is a
// NODE_BLOCK for a statement, a NODE_FUNCTION, or a NODE_CLASS with an empty body (its members are units).
const ParsedUnit *outline_parse(const Outline *outline, const Unit *unit);
