// The set: loading on first use, replacing by id, and matching behind the prefilter.
#include "records/records.h"

#include "base/embedded.h"
#include "base/hash.h"
#include "records/literals.h"
#include "records/load.h"
#include "records/pattern.h"
#include "records/prefilter.h"

#include <ctype.h>
#include <errno.h>
#include <strings.h>
#include <unistd.h>

// A team's pattern that hits a limit this often is dropped, or a long log would never end.
enum { FAILURE_LIMIT = 10 };

typedef struct {
  LoadedRecord loaded;
  Pattern pattern;
  uint32_t weight, failures;
  uint64_t last_search; // the number of the last search that it was a candidate in
} Entry;
typedef Array(Entry *) EntryList;

struct RecordSet {
  Arena arena;
  TextList paths;
  RecordErrors errors;
  bool is_loaded, is_indexed;
  EntryList entries; // in the order of reading
  RecordList sorted;
  Map by_id;
  Prefilter prefilter;
  EntryList unfiltered; // their patterns require no literal, so every text is searched
  EntryList candidates;
  uint64_t searches;
  Matcher matcher;
};

RecordSet *records_new(void) {
  return memory_zeroed(sizeof(RecordSet));
}

void records_delete(RecordSet *set) {
  if (!set)
    return;
  array_each(entry, &set->entries)
    pattern_free(&(*entry)->pattern);
  matcher_free(&set->matcher);
  map_free(&set->by_id);
  arena_free(&set->arena);
  free(set);
}

const char *records_add_path(RecordSet *set, const char *path) {
  if (access(path, R_OK) != 0)
    return errno == EACCES ? "permission denied" : "no such file or folder";
  array_each(known, &set->paths) {
    if (!strcmp(*known, path))
      return NULL;
  }
  array_push_in(&set->arena, &set->paths, arena_text(&set->arena, path, strlen(path)));
  return NULL;
}

static uint64_t key_of_id(const char *id) {
  uint64_t key = 0;
  for (const char *at = id; *at; at++)
    key = hash_mix(key, (uint64_t)tolower((unsigned char)*at));
  return key;
}

// A replacement goes on serving the rules of the record that it replaces, unless it names its own.
static void inherit(Record *record, const Record *replaced) {
  if (!record->rules.count)
    record->rules = replaced->rules;
  if (!record->related_rules.count)
    record->related_rules = replaced->related_rules;
  if (!record->min_count)
    record->min_count = replaced->min_count;
  if (!record->framework)
    record->framework = replaced->framework;
}

static void add_entry(RecordSet *set, LoadedRecord loaded) {
  uint64_t key = key_of_id(loaded.record.id);
  Entry *entry = map_get(&set->by_id, key);
  if (entry) {
    inherit(&loaded.record, &entry->loaded.record);
  } else {
    entry = arena_new(&set->arena, Entry);
    map_put(&set->by_id, key, entry);
    array_push_in(&set->arena, &set->entries, entry);
    array_push_in(&set->arena, &set->sorted, &entry->loaded.record);
  }
  *entry = (Entry){loaded, {.source = loaded.record.pattern}};
}

static int compare_ids(const void *a, const void *b) {
  return strcmp((*(const Record *const *)a)->id, (*(const Record *const *)b)->id);
}

static void load(RecordSet *set) {
  if (set->is_loaded)
    return;
  set->is_loaded = true;
  matcher_init(&set->matcher);
  Loader loader = {&set->arena, &set->errors};
  for (const EmbeddedFile *file = embedded_records; file->name; file++)
    load_text(&loader, file->name, (Str){file->text, file->size});
  array_each(loaded, &loader.loaded)
    loaded->record.file = NULL;
  array_each(path, &set->paths)
    load_path(&loader, *path);
  array_each(loaded, &loader.loaded)
    add_entry(set, *loaded);
  array_free(&loader.loaded);
  array_sort(&set->sorted, compare_ids);
}

const RecordList *records_all(RecordSet *set) {
  load(set);
  return &set->sorted;
}

const Record *records_find(RecordSet *set, const char *id) {
  load(set);
  const Entry *entry = map_get(&set->by_id, key_of_id(id));
  return entry && !strcasecmp(entry->loaded.record.id, id) ? &entry->loaded.record : NULL;
}

const RecordErrors *records_errors(const RecordSet *set) {
  return &set->errors;
}

static void note_failure(RecordSet *set, Entry *entry) {
  const Record *record = &entry->loaded.record;
  if (!record->file || entry->failures++)
    return;
  const char *complaint = entry->pattern.is_broken ? "is not a valid pattern" : "is too costly to match";
  const char *message = arena_format(&set->arena, "record `%s`: field `%s` %s: %s", record->id,
                                     entry->loaded.pattern_field, complaint, set->matcher.error);
  array_push_in(&set->arena, &set->errors, (RecordError){record->file, entry->loaded.line, message});
}

void records_validate(RecordSet *set) {
  load(set);
  array_each(entry, &set->entries) {
    if ((*entry)->pattern.source && !pattern_compile(&(*entry)->pattern, &set->matcher))
      note_failure(set, *entry);
  }
}

static void index_patterns(RecordSet *set) {
  load(set);
  set->is_indexed = true;
  set->prefilter.arena = &set->arena;
  array_each(entry, &set->entries) {
    if (!(*entry)->pattern.source)
      continue;
    Literals literals = literals_of_pattern(&set->arena, (*entry)->pattern.source);
    (*entry)->weight = literals.weight;
    if (literals.shortest < PREFILTER_SHORTEST)
      array_push_in(&set->arena, &set->unfiltered, *entry);
    else
      array_each(literal, &literals.required)
        prefilter_add(&set->prefilter, *literal, *entry);
  }
}

static void add_candidate(void *context, void *owner) {
  RecordSet *set = context;
  Entry *entry = owner;
  if (entry->last_search != set->searches && entry->failures < FAILURE_LIMIT)
    array_push_in(&set->arena, &set->candidates, entry);
  entry->last_search = set->searches;
}

// Between patterns that are equally specific, a team's own comes first.
static int compare_specificity(const void *left, const void *right) {
  const Entry *a = *(Entry *const *)left, *b = *(Entry *const *)right;
  if (a->weight != b->weight)
    return a->weight > b->weight ? -1 : 1;
  if (!a->loaded.record.file != !b->loaded.record.file)
    return a->loaded.record.file ? -1 : 1;
  return strcmp(a->loaded.record.id, b->loaded.record.id);
}

size_t records_match(RecordSet *set, Str message, RecordList *matches) {
  if (!set->is_indexed)
    index_patterns(set);
  message.length = MIN_OF(message.length, (size_t)PATTERN_TEXT_LIMIT);
  set->searches++;
  set->candidates.count = 0;
  prefilter_scan(&set->prefilter, message, add_candidate, set);
  array_each(entry, &set->unfiltered)
    add_candidate(set, *entry);
  array_sort(&set->candidates, compare_specificity);
  size_t start = SIZE_MAX;
  array_each(entry, &set->candidates) {
    MatchResult result = pattern_search(&(*entry)->pattern, &set->matcher, message);
    if (result == MATCH_FAILED)
      note_failure(set, *entry);
    Str match = result == MATCH_FOUND ? matcher_group(&set->matcher, 0) : (Str){0};
    // A pattern such as `x*` matches everywhere and says nothing.
    if (!match.length)
      continue;
    if (start == SIZE_MAX)
      start = (size_t)(match.data - set->matcher.text.data);
    array_push(matches, &(*entry)->loaded.record);
  }
  return start;
}
