// The formats for people, with their summary and statistics.
#include "report/format.h"
#include "report/json.h"
#include "report/style.h"
#include "report/text.h"

#include <stdio.h>

typedef struct {
  const Finding *example;
  int count;
} RuleCount;
typedef Array(RuleCount) RuleCounts;

Tally tally_findings(const Report *report) {
  Tally tally = {0};
  array_each(finding, &report->findings) {
    tally.errors += finding->severity == SEVERITY_ERROR;
    tally.warnings += finding->severity == SEVERITY_WARNING;
    tally.notes += finding->severity == SEVERITY_NOTE;
  }
  return tally;
}

void format_full(Buffer *out, const Output *output) {
  array_each(finding, &output->report->findings) {
    text_add_full(out, finding, output->folder, output->color);
    buffer_add_byte(out, '\n');
  }
}

void format_concise(Buffer *out, const Output *output) {
  array_each(finding, &output->report->findings)
    text_add_concise(out, finding, output->folder, output->color);
}

// "1 error, 2 warnings and 1 note"
static void add_tally(Buffer *out, Tally tally, bool color) {
  const struct {
    int count;
    const char *noun;
    Style style;
  } parts[] = {{tally.errors, "error", STYLE_ERROR},
               {tally.warnings, "warning", STYLE_WARNING},
               {tally.notes, "note", STYLE_NOTE}};
  int left = !!tally.errors + !!tally.warnings + !!tally.notes;
  for (size_t i = 0; i < COUNT_OF(parts); i++) {
    if (!parts[i].count)
      continue;
    buffer_add(out, style_code(color, parts[i].style));
    text_add_count(out, (size_t)parts[i].count, parts[i].noun);
    buffer_add(out, style_code(color, STYLE_PLAIN));
    left--;
    buffer_add(out, left == 2 ? ", " : left == 1 ? " and " : "");
  }
}

static void add_silenced(Buffer *out, const SummaryCounts *counts) {
  const struct {
    uint32_t count;
    const char *fate;
  } parts[] = {{counts->suppressed, "suppressed"},
               {counts->baselined, "in the baseline"},
               {counts->repeated, "already printed"}};
  bool is_open = false;
  for (size_t i = 0; i < COUNT_OF(parts); i++) {
    if (parts[i].count)
      buffer_format(out, "%s%u %s", is_open ? ", " : " (", parts[i].count, parts[i].fate);
    is_open |= parts[i].count > 0;
  }
  if (is_open)
    buffer_add_byte(out, ')');
}

static void add_sentence(Buffer *out, const char *before, size_t count, const char *noun, const char *after) {
  if (!count)
    return;
  buffer_add(out, before);
  text_add_count(out, count, noun);
  buffer_format(out, "%s.\n", after);
}

void format_summary(Buffer *out, const Output *output, const SummaryCounts *counts) {
  const Report *report = output->report;
  add_sentence(out, "Fixed ", counts->fixed, "finding", "");
  if (report->findings.count) {
    buffer_add(out, "Found ");
    add_tally(out, tally_findings(report), output->color);
  } else if (counts->repeated) {
    buffer_add(out, "No more findings");
  } else {
    style_add(out, output->color, report->problems.count ? STYLE_PLAIN : STYLE_ADDED, "No findings");
  }
  buffer_add(out, " in ");
  text_add_count(out, output->files->count, "file");
  add_silenced(out, counts);
  buffer_add(out, ".\n");
  add_sentence(out, "", report->problems.count, "problem", " kept some code from being analysed");
  add_sentence(out, "`--fix` can mend ", counts->fixable, "finding", "");
  add_sentence(out, "`--fix --unsafe-fixes` can mend ", counts->unsafe_fixable,
               counts->fixable ? "more finding" : "finding", "");
  add_sentence(out, "", counts->out_of_reach, "fix", " would change a file outside the checked paths");
  add_sentence(out, "`--strict` would report ", report->strict_only, "more Python scalar argument",
               " (RT106)");
}

void format_diff_summary(Buffer *out, const SummaryCounts *counts) {
  add_sentence(out, "Would fix ", counts->fixed, "finding", "");
  if (!counts->fixed)
    buffer_add(out, "Nothing would change.\n");
  add_sentence(out, "`--unsafe-fixes` would mend ", counts->unsafe_fixable,
               counts->fixed ? "more finding" : "finding", "");
  add_sentence(out, "", counts->out_of_reach, "fix", " would change a file outside the checked paths");
}

static int by_frequency(const void *left, const void *right) {
  const RuleCount *a = left, *b = right;
  return a->count != b->count ? b->count - a->count : strcmp(a->example->code, b->example->code);
}

static RuleCounts count_by_rule(const Report *report) {
  RuleCounts counts = {0};
  array_each(finding, &report->findings) {
    uint32_t index = 0;
    while (index < counts.count && strcmp(counts.items[index].example->code, finding->code) != 0)
      index++;
    if (index == counts.count)
      array_push(&counts, (RuleCount){finding});
    counts.items[index].count++;
  }
  array_sort(&counts, by_frequency);
  return counts;
}

void format_statistics(Buffer *out, const Output *output) {
  RuleCounts counts = count_by_rule(output->report);
  array_each(rule, &counts) {
    buffer_format(out, "%*d  ", snprintf(NULL, 0, "%d", counts.items[0].count), rule->count);
    style_add(out, output->color, STYLE_BOLD, rule->example->code);
    buffer_format(out, "  %s\n", rule->example->name);
  }
  array_free(&counts);
}

void format_statistics_json(Buffer *out, const Output *output) {
  RuleCounts counts = count_by_rule(output->report);
  json_t *rules = json_array();
  array_each(rule, &counts)
    json_array_append_new(rules, json_pack("{ss ss si}", "code", rule->example->code, "name",
                                           rule->example->name, "count", rule->count));
  json_add(out, rules, true);
  array_free(&counts);
}
