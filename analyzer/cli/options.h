// The option parser of every command. One table gives both the parsing and the text of `--help`.
#pragma once
#include "base/array.h"
#include "base/str.h"

typedef enum {
  OPTION_FLAG,   // bool
  OPTION_TEXT,   // const char *
  OPTION_TEXTS,  // TextList; the option may be repeated
  OPTION_LIST,   // TextList; the option may be repeated, and its value is split at commas
  OPTION_NUMBER, // unsigned
  OPTION_CHOICE, // int: the index of the value among those in `placeholder`
} OptionKind;

typedef struct {
  const char *name; // without the dashes
  OptionKind kind;
  void *target;            // of the type that `kind` names; untouched unless the option is given
  const char *placeholder; // "FILE", or the choices: "full|json"; NULL for a flag
  const char *help;        // NULL hides the option
  char letter;             // its short form, or 0
  const char *heading;     // starts a new group in the help, or NULL
} Option;

typedef struct {
  const char *name;     // "check"
  const char *operands; // "[PATH...]", or NULL when it takes none
  const char *summary;
  const Option *options;
  size_t option_count;
} Usage;

// Fills the targets and `operands` (which may be NULL) from `arena`. Returns false when the command is over,
// because help or a usage error was printed: the command then returns `*exit_code`.
bool options_parse(const Usage *usage, int count, char **arguments, Arena *arena, TextList *operands,
                   int *exit_code);
