// `retracelint explain`: a rule's documentation, or everything that a record holds.
#include "base/nearest.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/records_command.h"
#include "report/style.h"
#include "rules/catalog.h"

typedef struct {
  Buffer *out;
  Language language;
  bool color;
} Page;

static const Wording labels[] = {
    {"Cause", "原因"},
    {"Workarounds", "解决办法"},
    {"Dead ends", "无效的做法"},
    {"success rate", "成功率"},
    {"failure rate", "失败率"},
    {"condition", "条件"},
    {"source", "来源"},
    {"Pattern", "匹配模式"},
    {"Framework", "框架"},
    {"Category", "类别"},
    {"Rules", "规则"},
    {"Versions", "版本"},
    {"Raised at", "抛出位置"},
    {"Raised by", "抛出语句"},
    {"Source", "源代码"},
    {"Documentation", "文档"},
    {"Page", "页面"},
    {"Related", "相关记录"},
    {"see also", "另见"},
    {"leads to", "可能导致"},
    {"preceded by", "此前常出现"},
    {"often confused with", "容易混淆"},
    {"Verification", "验证状态"},
    {"unverified", "未经验证"},
    {"measured", "已实测"},
    {"Confidence", "置信度"},
    {"Fix success rate", "修复成功率"},
    {"File", "文件"},
};

static const char *translated(const Page *page, const char *label) {
  for (size_t i = 0; label && i < COUNT_OF(labels); i++)
    if (!strcmp(labels[i].english, label))
      return wording_in(labels[i], page->language);
  return label;
}

// Later lines of `text` are indented by `indent`. The last one is left open.
static void add_lines(const Page *page, const char *text, int indent) {
  for (Str rest = str_trim(str_of(text));;) {
    const char *end = memchr(rest.data, '\n', rest.length);
    Str line = {rest.data, end ? (size_t)(end - rest.data) : rest.length};
    style_add_safe(page->out, str_slice(line, 0, line.length - str_ends_with(line, "\r")));
    if (!end)
      return;
    buffer_format(page->out, "\n%*s", indent, "");
    rest = str_slice(rest, line.length + 1, rest.length);
  }
}

static void add_paragraph(const Page *page, const char *text, int indent) {
  if (!text)
    return;
  buffer_format(page->out, "%*s", indent, "");
  add_lines(page, text, indent);
  buffer_add_byte(page->out, '\n');
}

static void add_heading(const Page *page, const char *label) {
  buffer_add_byte(page->out, '\n');
  style_add(page->out, page->color, STYLE_BOLD, translated(page, label));
  buffer_add_byte(page->out, '\n');
}

static void add_field(const Page *page, int indent, const char *label, const char *value) {
  if (!value)
    return;
  buffer_format(page->out, "%*s", indent, "");
  style_add(page->out, page->color, STYLE_DIM, translated(page, label));
  buffer_add(page->out, ": ");
  add_lines(page, value, indent + 2);
  buffer_add_byte(page->out, '\n');
}

static const char *percentage(Arena *arena, double rate) {
  return rate < 0 ? NULL : arena_format(arena, "%.3g%%", rate * 100);
}

static const char *joined(Arena *arena, TextList texts, const char *separator) {
  Buffer all = {0};
  array_each(text, &texts)
    buffer_format(&all, "%s%s", all.length ? separator : "", *text);
  const char *result = all.length ? arena_text(arena, all.data, all.length) : NULL;
  buffer_free(&all);
  return result;
}

static void add_remedies(const Page *page, Arena *arena, const char *heading, const char *rate,
                         RemedyList list) {
  if (list.count)
    add_heading(page, heading);
  array_each(remedy, &list) {
    const char *action = wording_in(remedy->action, page->language);
    const char *detail = wording_in(remedy->detail, page->language);
    buffer_add(page->out, "  • ");
    add_lines(page, action ? action : detail, 4);
    buffer_add_byte(page->out, '\n');
    add_paragraph(page, action ? detail : NULL, 4);
    add_field(page, 4, rate, percentage(arena, remedy->rate));
    add_field(page, 4, "condition", remedy->condition);
    array_each(source, &remedy->sources)
      add_field(page, 4, "source", *source);
  }
}

static const char *raise_place(Arena *arena, const RaiseSite *site) {
  if (!site->path)
    return site->repository;
  const char *place = site->line ? arena_format(arena, "%s:%u", site->path, site->line) : site->path;
  return site->repository ? arena_format(arena, "%s (%s)", place, site->repository) : place;
}

static void add_facts(const Page *page, Arena *arena, const Record *record) {
  add_field(page, 0, "Pattern", record->pattern);
  add_field(page, 0, "Framework", record->framework);
  add_field(page, 0, "Category", record->category);
  add_field(page, 0, "Rules", joined(arena, record->rules, ", "));
  add_field(page, 0, "Versions", joined(arena, record->versions, "; "));
  add_field(page, 0, "Raised at", raise_place(arena, &record->raised_at));
  add_field(page, 0, "Raised by", record->raised_at.text);
  add_field(page, 0, "Source", record->raised_at.url);
  add_field(page, 0, "Documentation", record->documentation_url);
  add_field(page, 0, "Page", record->page_url);
  for (uint32_t i = 0; i < record->related.count; i++) {
    const RelatedRecord *related = &record->related.items[i];
    add_field(page, 0, "Related",
              arena_format(arena, "%s (%s)", related->id, translated(page, related->relation)));
  }
  add_field(page, 0, "Verification", translated(page, record_verification(record)));
  add_field(page, 0, "Confidence", percentage(arena, record->confidence));
  add_field(page, 0, "Fix success rate", percentage(arena, record->fix_success_rate));
  add_field(page, 0, "File", record->file);
}

static void add_record(const Page *page, const Record *record) {
  Arena arena = {0};
  style_add(page->out, page->color, STYLE_BOLD, record->id);
  buffer_add_byte(page->out, '\n');
  add_paragraph(page, wording_in(record->signature, page->language), 2);
  const char *cause = wording_in(record->root_cause, page->language);
  if (cause)
    add_heading(page, "Cause");
  add_paragraph(page, cause, 2);
  add_remedies(page, &arena, "Workarounds", "success rate", record->workarounds);
  add_remedies(page, &arena, "Dead ends", "failure rate", record->dead_ends);
  buffer_add_byte(page->out, '\n');
  add_facts(page, &arena, record);
  arena_free(&arena);
}

// Ids are long, so a part of one also suggests it.
static int reject_name(RecordSet *set, const char *name) {
  Nearest nearest = {.word = name}, containing = {.word = name};
  for (size_t i = 0; i < rule_count(); i++) {
    nearest_offer(&nearest, rule_at(i)->code);
    nearest_offer(&nearest, rule_at(i)->name);
  }
  array_each(record, records_all(set)) {
    nearest_offer(&nearest, (*record)->id);
    if (strlen(name) > 3 && strstr((*record)->id, name))
      nearest_offer(&containing, (*record)->id);
  }
  const char *meant = nearest_if_close(&nearest) ? nearest.best : containing.best;
  if (meant)
    return console_error("`%s` is neither a rule nor a record; did you mean `%s`?", name, meant);
  return console_error(
      "`%s` is neither a rule nor a record; `retracelint rules` and `retracelint records` list them", name);
}

static int explain(const char *name, const WorkspaceOptions *options, Language language, int color) {
  const RuleInfo *rule = rule_find(name);
  if (rule)
    return console_print(str_of(rule_documentation(rule)), EXIT_CLEAN);
  RecordSet *set = records_for_command(*options, ".");
  if (!set)
    return EXIT_ERROR;
  const Record *record = records_find(set, name);
  Buffer out = {0};
  if (record)
    add_record(&(Page){&out, language, console_has_color(stdout, color)}, record);
  int exit_code = record ? console_print(buffer_str(&out), EXIT_CLEAN) : reject_name(set, name);
  buffer_free(&out);
  records_delete(set);
  return exit_code;
}

int explain_command(int count, char **arguments) {
  WorkspaceOptions workspace = {0};
  int language = LANGUAGE_ENGLISH, color = COLOR_AUTO, exit_code;
  const Option options[] = {
      {"lang", OPTION_CHOICE, &language, "en|zh", "The language; English where there is no translation"},
      RECORD_OPTIONS(workspace),
      {"color", OPTION_CHOICE, &color, COLOR_CHOICES, "When to use colour"},
  };
  Usage usage = {"explain", "CODE|NAME|RECORD-ID", "Explain a rule or an error record", options,
                 COUNT_OF(options)};
  Arena arena = {0};
  TextList names = {0};
  if (options_parse(&usage, count, arguments, &arena, &names, &exit_code))
    exit_code =
        names.count == 1
            ? explain(names.items[0], &workspace, (Language)language, color)
            : console_error("`explain` takes one rule or record, such as `retracelint explain RT101`");
  arena_free(&arena);
  return exit_code;
}
