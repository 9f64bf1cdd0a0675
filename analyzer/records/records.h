// Error records: what a framework prints, why, and what helps. A finding is linked to a record when the
// record's pattern matches the message that the finding predicts, so a team's own records link without code.
#pragma once
#include "engine/finding.h"

#include <jansson.h>

typedef enum { LANGUAGE_ENGLISH, LANGUAGE_CHINESE } Language;

typedef struct {
  const char *english, *chinese;
} Wording;

// A workaround or a dead end.
typedef struct {
  Wording action;
  Wording detail; // how to do it, or why it fails
  const char *condition;
  double rate; // of success or failure, from 0 to 1; negative when unknown
  TextList sources;
  unsigned causes; // bit `1 << cause` for each Cause that it addresses; 0 for all
} Remedy;
typedef Array(Remedy) RemedyList;

typedef struct {
  const char *relation; // "leads to", "preceded by", "often confused with" or "see also"
  const char *id;
} RelatedRecord;

// Where the message is raised.
typedef struct {
  const char *repository, *path, *url;
  uint32_t line;    // 0 when unknown
  const char *text; // of that line
} RaiseSite;

// A text that the record leaves out, or gives as empty or null, is NULL. Only `id` and `signature.english`
// are always there.
struct Record {
  const char *id;
  const char *file; // NULL for a built-in record
  Wording signature;
  const char *pattern; // NULL when the run prints nothing
  const char *framework;
  const char *category;
  const char *url; // its documentation, or failing that its own page or its source
  const char *documentation_url, *page_url;
  Wording root_cause;
  TextList versions;
  RemedyList workarounds, dead_ends;
  Array(RelatedRecord) related;
  RaiseSite raised_at;
  const char *verification;            // the tier as written
  double confidence, fix_success_rate; // negative when unknown
  TextList rules;                      // codes of the rules that it serves
  TextList related_rules;              // "RT105" or "RT101/tensorflow": their findings always link it
  uint32_t min_count;                  // fewer matching lines of a log are normal, and no event
};
typedef Array(const Record *) RecordList;

// A record, or a whole file, that was left out. The others still load.
typedef struct {
  const char *path;
  uint32_t line;       // 0 when it has no place
  const char *message; // names the record and the field
} RecordError;
typedef Array(RecordError) RecordErrors;

// The built-in records and those of any folders. It reads nothing before the first look-up, and compiles a
// pattern only when a text might match it. For one thread at a time. Its records live as long as it does.
typedef struct RecordSet RecordSet;

RecordSet *records_new(void);
void records_delete(RecordSet *set);
// Adds a folder (read recursively) or one file; call it before any look-up. A record replaces a built-in or
// earlier one with its id. Returns NULL, or a static text that says why the path cannot be read.
const char *records_add_path(RecordSet *set, const char *path);

// Sorted by id.
const RecordList *records_all(RecordSet *set);
// In any letter case; NULL when there is none.
const Record *records_find(RecordSet *set, const char *id);
// What has gone wrong so far; it loads nothing. Ask after linking, which is when bad patterns show.
const RecordErrors *records_errors(const RecordSet *set);
// Compiles every pattern, so that records_errors is complete.
void records_validate(RecordSet *set);

// Appends to the heap array `matches` the records whose pattern matches `message`, most specific first.
// Returns where the first one's match starts, or SIZE_MAX when there is none.
size_t records_match(RecordSet *set, Str message, RecordList *matches);
// Fills in Finding.records: at least one for each finding. A report without findings costs nothing.
void records_link(RecordSet *set, Report *report);

// Falls back to English, and may be NULL.
const char *wording_in(Wording wording, Language language);
bool remedy_fits(const Remedy *remedy, Cause cause);
// The first workaround that fits `cause`, in one sentence, or NULL.
const char *record_advice(const Record *record, Cause cause);
// The tier for people, where a generated record is "unverified"; or NULL.
const char *record_verification(const Record *record);
// False only when its domain is another framework: a team's own, such as "infra", rules none out.
bool record_applies_to(const Record *record, const char *framework);
// Whether it lists the finding's rule, and applies to its framework.
bool record_serves(const Record *record, const Finding *finding);
// A new {"id", "signature", "url", "advice", "verification"}, without the fields that are empty.
json_t *record_to_json(const Record *record, Cause cause);
