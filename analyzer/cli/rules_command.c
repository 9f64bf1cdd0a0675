// `retracelint rules`: one line for each rule.
#include "cli/command.h"
#include "cli/console.h"
#include "cli/options.h"
#include "report/json.h"
#include "report/style.h"
#include "rules/catalog.h"

static void add_table(Buffer *out, bool color) {
  size_t width = 0;
  for (size_t i = 0; i < rule_count(); i++)
    width = MAX_OF(width, strlen(rule_at(i)->name));
  for (size_t i = 0; i < rule_count(); i++) {
    style_add(out, color, STYLE_BOLD, rule_at(i)->code);
    buffer_format(out, "  %-*s  %s\n", (int)width, rule_at(i)->name, rule_at(i)->summary);
  }
}

static void add_json(Buffer *out) {
  json_t *rules = json_array();
  for (size_t i = 0; i < rule_count(); i++)
    json_array_append_new(rules, json_pack("{ss ss ss}", "code", rule_at(i)->code, "name", rule_at(i)->name,
                                           "summary", rule_at(i)->summary));
  json_add(out, rules, true);
}

int rules_command(int count, char **arguments) {
  int is_json = 0, color = COLOR_AUTO, exit_code;
  const Option options[] = {
      {"output-format", OPTION_CHOICE, &is_json, "full|json", "How to print them (default: full)"},
      {"color", OPTION_CHOICE, &color, COLOR_CHOICES, "When to use colour (default: auto)"},
  };
  Usage usage = {"rules", NULL, "List the rules. `retracelint explain CODE` tells more.", options,
                 COUNT_OF(options)};
  Arena arena = {0};
  Buffer out = {0};
  if (options_parse(&usage, count, arguments, &arena, NULL, &exit_code)) {
    if (is_json)
      add_json(&out);
    else
      add_table(&out, console_has_color(stdout, color));
    exit_code = console_print(buffer_str(&out), EXIT_CLEAN);
  }
  buffer_free(&out);
  arena_free(&arena);
  return exit_code;
}
