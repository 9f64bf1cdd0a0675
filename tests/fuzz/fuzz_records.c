// Any bytes are a record file, and the prefilter never hides a match of a loaded pattern.
#include "records/literals.h"
#include "records/load.h"
#include "records/pattern.h"
#include "records/prefilter.h"

static void note_found(void *found, void *owner) {
  (void)owner;
  *(bool *)found = true;
}

static bool is_ascii(const char *text) {
  while (*text && !(*text & 0x80))
    text++;
  return !*text;
}

static void check_prefilter(Arena *arena, Matcher *matcher, const Record *record) {
  Literals literals = literals_of_pattern(arena, record->pattern);
  // Unicode's case folding maps two other letters to `k` and `s`; the prefilter knows only ASCII's.
  if (literals.shortest < PREFILTER_SHORTEST || !is_ascii(record->signature.english))
    return;
  Prefilter filter = {.arena = arena};
  array_each(literal, &literals.required)
    prefilter_add(&filter, *literal, &filter);
  Str text = str_of(record->signature.english);
  bool found = false;
  prefilter_scan(&filter, text, note_found, &found);
  Pattern pattern = {.source = record->pattern};
  if (pattern_search(&pattern, matcher, text) == MATCH_FOUND && !found)
    abort();
  pattern_free(&pattern);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Arena arena = {0};
  RecordErrors errors = {0};
  Loader loader = {&arena, &errors};
  Matcher matcher;
  matcher_init(&matcher);
  load_text(&loader, "records.json", (Str){(const char *)data, size});
  array_each(loaded, &loader.loaded) {
    json_t *json = record_to_json(&loaded->record, CAUSE_SHAPE);
    if (!json)
      abort();
    json_decref(json);
    if (loaded->record.pattern)
      check_prefilter(&arena, &matcher, &loaded->record);
  }
  array_free(&loader.loaded);
  matcher_free(&matcher);
  arena_free(&arena);
  return 0;
}
