#include "cli/options.h"

#include "base/nearest.h"
#include "cli/command.h"
#include "cli/console.h"
#include "report/style.h"

#include <strings.h>

enum { HELP_COLUMN = 30, LARGEST_NUMBER = 1000000 };

static const Option help_option = {"help", OPTION_FLAG, .help = "Print this help", .letter = 'h'};

static void add_option_help(Buffer *out, const Option *option, bool color) {
  if (option->heading)
    buffer_format(out, "\n%s%s:%s\n", style_code(color, STYLE_BOLD), option->heading,
                  style_code(color, STYLE_PLAIN));
  Buffer spelling = {0};
  if (option->letter)
    buffer_format(&spelling, "  -%c, --%s", option->letter, option->name);
  else
    buffer_format(&spelling, "      --%s", option->name);
  if (option->placeholder)
    buffer_format(&spelling, " %s", option->placeholder);
  style_add(out, color, STYLE_NOTE, spelling.data);
  if (spelling.length + 2 > HELP_COLUMN)
    buffer_format(out, "\n%*s%s\n", HELP_COLUMN, "", option->help);
  else
    buffer_format(out, "%*s%s\n", HELP_COLUMN - (int)spelling.length, "", option->help);
  buffer_free(&spelling);
}

static int print_help(const Usage *usage) {
  bool color = console_has_color(stdout, COLOR_AUTO);
  const char *bold = style_code(color, STYLE_BOLD), *plain = style_code(color, STYLE_PLAIN);
  Buffer out = {0};
  buffer_format(&out, "%s\n\n%sUsage:%s retracelint %s [OPTIONS]%s%s\n", usage->summary, bold, plain,
                usage->name, usage->operands ? " " : "", usage->operands ? usage->operands : "");
  if (!usage->option_count || !usage->options[0].heading)
    buffer_format(&out, "\n%sOptions:%s\n", bold, plain);
  for (size_t i = 0; i < usage->option_count; i++)
    if (usage->options[i].help)
      add_option_help(&out, &usage->options[i], color);
  add_option_help(&out, &help_option, color);
  int exit_code = console_print(buffer_str(&out), EXIT_CLEAN);
  buffer_free(&out);
  return exit_code;
}

// `spelling` is "--name" or "-x".
static bool is_spelled(const Option *option, const char *spelling) {
  return spelling[1] == '-' ? strcmp(spelling + 2, option->name) == 0
                            : spelling[1] == option->letter && !spelling[2];
}

static const Option *find_option(const Usage *usage, const char *spelling) {
  for (size_t i = 0; i < usage->option_count; i++)
    if (is_spelled(&usage->options[i], spelling))
      return &usage->options[i];
  return NULL;
}

static int refuse_option(const Usage *usage, const char *spelling) {
  Nearest nearest = {.word = spelling + strspn(spelling, "-")};
  for (size_t i = 0; i < usage->option_count; i++)
    if (usage->options[i].help)
      nearest_offer(&nearest, usage->options[i].name);
  if (nearest_if_close(&nearest))
    return console_error("unknown option `%s`; did you mean `--%s`?", spelling, nearest.best);
  return console_error("unknown option `%s`; see `retracelint %s --help`", spelling, usage->name);
}

static int store_list(const Option *option, const char *value, Arena *arena) {
  TextList *list = option->target;
  uint32_t before = list->count;
  for (size_t length; *value; value += length + (value[length] == ',')) {
    length = strcspn(value, ",");
    Str item = str_trim((Str){value, length});
    if (item.length)
      array_push_in(arena, list, arena_text(arena, item.data, item.length));
  }
  return list->count > before ? 0
                              : console_error("`--%s` needs a value: %s", option->name, option->placeholder);
}

static int store_number(const Option *option, const char *value) {
  unsigned long number = strtoul(value, NULL, 10);
  if (value[strspn(value, "0123456789")] || number > LARGEST_NUMBER)
    return console_error("`--%s` takes a whole number from 0 to %d, not `%s`", option->name, LARGEST_NUMBER,
                         value);
  *(unsigned *)option->target = (unsigned)number;
  return 0;
}

static int store_choice(const Option *option, const char *value) {
  const char *choice = option->placeholder;
  for (int index = 0; *choice; index++) {
    size_t length = strcspn(choice, "|");
    if (length == strlen(value) && strncasecmp(choice, value, length) == 0) {
      *(int *)option->target = index;
      return 0;
    }
    choice += length + (choice[length] == '|');
  }
  return console_error("`--%s` takes one of %s, not `%s`", option->name, option->placeholder, value);
}

// Returns 0, or the exit code of the error that it printed.
static int store(const Option *option, const char *value, Arena *arena) {
  if (option->kind == OPTION_FLAG && value)
    return console_error("`--%s` takes no value", option->name);
  if (option->kind != OPTION_FLAG && (!value || !*value))
    return console_error("`--%s` needs a value: %s", option->name, option->placeholder);
  switch (option->kind) {
  case OPTION_FLAG:
    *(bool *)option->target = true;
    break;
  case OPTION_TEXT:
    *(const char **)option->target = value;
    break;
  case OPTION_TEXTS:
    array_push_in(arena, (TextList *)option->target, value);
    break;
  case OPTION_LIST:
    return store_list(option, value, arena);
  case OPTION_NUMBER:
    return store_number(option, value);
  case OPTION_CHOICE:
    return store_choice(option, value);
  }
  return 0;
}

// Reads `--name`, `--name=value` or `--name value`, and leaves `*index` on the last argument that it used.
static int read_option(const Usage *usage, int count, char **arguments, int *index, Arena *arena) {
  const char *argument = arguments[*index], *equals = strchr(argument, '=');
  const char *spelling = equals ? arena_text(arena, argument, (size_t)(equals - argument)) : argument;
  const Option *option = spelling[1] ? find_option(usage, spelling) : NULL;
  if (!option)
    return refuse_option(usage, spelling);
  const char *value = equals ? equals + 1 : NULL;
  if (!value && option->kind != OPTION_FLAG && *index + 1 < count &&
      !str_starts_with(str_of(arguments[*index + 1]), "--"))
    value = arguments[++*index];
  return store(option, value, arena);
}

bool options_parse(const Usage *usage, int count, char **arguments, Arena *arena, TextList *operands,
                   int *exit_code) {
  bool only_operands = false;
  *exit_code = EXIT_CLEAN;
  for (int index = 0; index < count && *exit_code == EXIT_CLEAN; index++) {
    const char *argument = arguments[index];
    if (only_operands || argument[0] != '-' || !argument[1]) {
      if (operands && usage->operands)
        array_push_in(arena, operands, argument);
      else
        *exit_code = console_error("`retracelint %s` takes no argument such as `%s`", usage->name, argument);
    } else if (strcmp(argument, "--") == 0) {
      only_operands = true;
    } else if (is_spelled(&help_option, argument)) {
      *exit_code = print_help(usage);
      return false;
    } else {
      *exit_code = read_option(usage, count, arguments, &index, arena);
    }
  }
  return *exit_code == EXIT_CLEAN;
}
