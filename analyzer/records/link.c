// From a finding to its records, and from a record to the advice that fits the finding.
#include "records/records.h"

#include <strings.h>

const char *wording_in(Wording wording, Language language) {
  return language == LANGUAGE_CHINESE && wording.chinese ? wording.chinese : wording.english;
}

bool remedy_fits(const Remedy *remedy, Cause cause) {
  return !remedy->causes || cause == CAUSE_OTHER || (remedy->causes & (1U << cause));
}

const char *record_advice(const Record *record, Cause cause) {
  array_each(remedy, &record->workarounds) {
    if (remedy->action.english && remedy_fits(remedy, cause))
      return remedy->action.english;
  }
  return NULL;
}

const char *record_verification(const Record *record) {
  const char *tier = record->verification;
  bool is_generated = tier && (!strcasecmp(tier, "ai_generated") || !strcasecmp(tier, "auto_generated"));
  return is_generated ? "unverified" : tier;
}

json_t *record_to_json(const Record *record, Cause cause) {
  return json_pack("{s:s, s:s, s:s*, s:s*, s:s*}", "id", record->id, "signature", record->signature.english,
                   "url", record->url, "advice", record_advice(record, cause), "verification",
                   record_verification(record));
}

bool record_applies_to(const Record *record, const char *framework) {
  static const char *const frameworks[] = {"tensorflow", "jax", "torch"};
  for (size_t i = 0; record->framework && framework && i < COUNT_OF(frameworks); i++)
    if (!strcasecmp(record->framework, frameworks[i]))
      return !strcmp(framework, frameworks[i]);
  return true;
}

static bool lists_rule(const Record *record, const Finding *finding) {
  array_each(code, &record->rules) {
    if (!strcasecmp(*code, finding->code))
      return true;
  }
  return false;
}

bool record_serves(const Record *record, const Finding *finding) {
  return lists_rule(record, finding) && record_applies_to(record, finding->framework);
}

static void attach(Report *report, Finding *finding, const Record *record) {
  array_each(linked, &finding->records) {
    if (*linked == record)
      return;
  }
  if (record)
    array_push_in(&report->arena, &finding->records, record);
}

// For a finding whose prediction matches nothing. A record without a pattern describes the rule itself, so it
// is truer than one about another message.
static const Record *fallback_for(RecordSet *set, const Finding *finding) {
  const Record *best = NULL;
  int best_score = 0;
  array_each(item, records_all(set)) {
    const Record *record = *item;
    if (!lists_rule(record, finding))
      continue;
    int score = 1 + 8 * record_serves(record, finding) + 4 * !record->pattern + 2 * (record->file != NULL) +
                (record->framework != NULL);
    if (score > best_score) {
      best = record;
      best_score = score;
    }
  }
  return best;
}

static bool is_related(const Record *record, const Finding *finding) {
  size_t length = strlen(finding->code);
  array_each(rule, &record->related_rules) {
    const char *rest = strncasecmp(*rule, finding->code, length) == 0 ? *rule + length : NULL;
    if (rest && (!*rest || (*rest == '/' && finding->framework && !strcasecmp(rest + 1, finding->framework))))
      return true;
  }
  return false;
}

static void link_finding(RecordSet *set, Report *report, Finding *finding) {
  RecordList matches = {0};
  if (finding->predicted)
    records_match(set, str_of(finding->predicted), &matches);
  array_each(record, &matches) {
    if (record_applies_to(*record, finding->framework))
      attach(report, finding, *record);
  }
  array_free(&matches);
  const Record *fallback = finding->records.count ? NULL : fallback_for(set, finding);
  if (fallback) {
    attach(report, finding, fallback);
    array_each(related, &fallback->related) {
      const Record *record = records_find(set, related->id);
      if (record && record_serves(record, finding))
        attach(report, finding, record);
    }
  }
  array_each(id, &finding->related)
    attach(report, finding, records_find(set, *id));
  array_each(record, records_all(set)) {
    if (is_related(*record, finding))
      attach(report, finding, *record);
  }
}

void records_link(RecordSet *set, Report *report) {
  array_each(finding, &report->findings)
    link_finding(set, report, finding);
}
