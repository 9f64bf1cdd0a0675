// From one JSON object to a Record. The flat, wrapped and nested layouts differ only in what they call a
// field, so each field has a list of spellings, "regex|error.regex", and the first that holds something wins.
#include "records/load.h"

#include <stdio.h>
#include <strings.h>

typedef struct {
  Arena *arena;
  const json_t *object;
  const char *prefix; // of its fields in a message: "record." or "workarounds[2]."
  const char **error; // the first one
  Str field;          // the spelling that was found last
} Fields;

static const struct {
  const char *name;
  Cause cause;
  const char *hints[4]; // words by which advice that names no cause is taken to address this one
} causes[] = {
    {"value", CAUSE_VALUE, {"python", "tf.constant", "convert_to_tensor", "scalar"}},
    {"shape", CAUSE_SHAPE, {"shape", "padd", "input_signature", "reduce_retracing"}},
    {"structure", CAUSE_STRUCTURE, {"tf.stack", "pytree"}},
    {"object", CAUSE_OBJECT, {"python object", "lambda"}},
    {"recreated", CAUSE_RECREATED, {"outside the loop", "outside of the loop"}},
};

static void reject(Fields *fields, const char *complaint) {
  if (!*fields->error)
    *fields->error =
        arena_format(fields->arena, "field `%s%.*s` %s", fields->prefix, STR_ARG(fields->field), complaint);
}

static bool is_blank(const json_t *value) {
  return !value || json_is_null(value) ||
         (json_is_string(value) && !str_trim(str_of(json_string_value(value))).length);
}

static const json_t *find(Fields *fields, const char *spellings) {
  for (const char *at = spellings; *at;) {
    const json_t *value = fields->object;
    const char *start = at;
    for (char separator = '.'; separator == '.'; at += separator != '\0') {
      char key[40];
      size_t length = strcspn(at, ".|");
      memcpy(key, at, length);
      key[length] = '\0';
      value = json_object_get(value, key);
      at += length;
      separator = *at;
    }
    if (!is_blank(value)) {
      fields->field = (Str){start, strcspn(start, "|")};
      return value;
    }
  }
  return NULL;
}

static const char *as_text(Fields *fields, const json_t *value) {
  if (is_blank(value))
    return NULL;
  if (json_is_string(value))
    return arena_text(fields->arena, json_string_value(value), json_string_length(value));
  reject(fields, "must be text");
  return NULL;
}

static const char *text(Fields *fields, const char *spellings) {
  return as_text(fields, find(fields, spellings));
}

static const json_t *list(Fields *fields, const char *spellings) {
  const json_t *value = find(fields, spellings);
  if (value && !json_is_array(value))
    reject(fields, "must be a list");
  return value;
}

static TextList texts(Fields *fields, const char *spellings) {
  TextList result = {0};
  const json_t *items = list(fields, spellings);
  for (size_t i = 0; i < json_array_size(items); i++) {
    const char *item = as_text(fields, json_array_get(items, i));
    if (item)
      array_push_in(fields->arena, &result, item);
  }
  return result;
}

static double rate(Fields *fields, const char *spellings) {
  const json_t *value = find(fields, spellings);
  if (value && (!json_is_number(value) || json_number_value(value) < 0 || json_number_value(value) > 1))
    reject(fields, "must be a number from 0 to 1");
  return value ? json_number_value(value) : -1;
}

static uint32_t count(Fields *fields, const char *spellings) {
  const json_t *value = find(fields, spellings);
  json_int_t number = json_integer_value(value);
  if (value && (!json_is_integer(value) || number < 0 || number > INT32_MAX))
    reject(fields, "must be a whole number");
  return (uint32_t)number;
}

// An object in the list `name`.
static Fields item_fields(const Fields *fields, Str name, size_t index, const json_t *item) {
  const char *prefix = arena_format(fields->arena, "%s%.*s[%zu].", fields->prefix, STR_ARG(name), index);
  return (Fields){fields->arena, item, prefix, fields->error};
}

static bool mentions(const char *sentence, const char *word) {
  size_t length = strlen(word);
  for (const char *at = sentence; *at; at++)
    if ((*at | 0x20) == word[0] && strncasecmp(at, word, length) == 0)
      return true;
  return false;
}

static unsigned hinted_causes(const char *action) {
  unsigned bits = 0;
  for (size_t i = 0; action && i < COUNT_OF(causes); i++)
    for (size_t j = 0; j < COUNT_OF(causes[i].hints) && causes[i].hints[j]; j++)
      bits |= mentions(action, causes[i].hints[j]) ? 1U << causes[i].cause : 0;
  return bits;
}

static unsigned read_causes(Fields *fields, const char *action) {
  if (!find(fields, "causes"))
    return hinted_causes(action);
  unsigned bits = 0;
  TextList names = texts(fields, "causes");
  array_each(name, &names) {
    size_t i = 0;
    while (i < COUNT_OF(causes) && strcasecmp(*name, causes[i].name) != 0)
      i++;
    if (i < COUNT_OF(causes))
      bits |= 1U << causes[i].cause;
    else
      reject(fields, "may hold only value, shape, structure, object and recreated");
  }
  return bits;
}

static Remedy read_remedy(Fields *fields) {
  Remedy remedy = {0};
  remedy.action.english = text(fields, "action|title");
  remedy.action.chinese = text(fields, "action_zh");
  remedy.detail.english = text(fields, "how|why_fails|description");
  remedy.detail.chinese = text(fields, "how_zh|why_fails_zh");
  remedy.condition = text(fields, "condition");
  remedy.rate = rate(fields, "success_rate|fail_rate");
  remedy.sources = texts(fields, "sources");
  remedy.causes = read_causes(fields, remedy.action.english);
  if (remedy.action.english && remedy.detail.english && !strcmp(remedy.action.english, remedy.detail.english))
    remedy.detail.english = NULL;
  return remedy;
}

// `translations` is a list of texts that runs beside the remedies.
static RemedyList read_remedies(Fields *fields, const char *spellings, const char *translations) {
  RemedyList remedies = {0};
  const json_t *items = list(fields, spellings);
  Str name = fields->field;
  for (size_t i = 0; i < json_array_size(items); i++) {
    const json_t *item = json_array_get(items, i);
    Remedy remedy = {.rate = -1};
    if (json_is_object(item)) {
      Fields inner = item_fields(fields, name, i, item);
      remedy = read_remedy(&inner);
    } else {
      fields->field = name;
      remedy.action.english = as_text(fields, item);
      remedy.causes = hinted_causes(remedy.action.english);
    }
    if (!remedy.action.chinese)
      remedy.action.chinese = as_text(fields, json_array_get(list(fields, translations), i));
    if (remedy.action.english || remedy.detail.english)
      array_push_in(fields->arena, &remedies, remedy);
  }
  return remedies;
}

// "tensorflow 2.11.0, introduced 2.9, removed 2.16"
static const char *read_version(Fields *fields) {
  static const char *const stages[] = {"introduced", "deprecated", "removed", "behavior_change"};
  const char *version = text(fields, "version");
  for (size_t i = 0; version && i < COUNT_OF(stages); i++) {
    const char *when = json_string_value(find(fields, stages[i]));
    if (when)
      version = arena_format(fields->arena, "%s, %s %s", version, i == 3 ? "changed:" : stages[i], when);
  }
  const char *status = text(fields, "status");
  if (version && status && strcmp(status, "active") != 0)
    version = arena_format(fields->arena, "%s (%s)", version, status);
  return version;
}

static void read_versions(Fields *fields, Record *record) {
  const json_t *items = list(fields, "versions");
  for (size_t i = 0; i < json_array_size(items); i++) {
    const json_t *item = json_array_get(items, i);
    Fields inner = item_fields(fields, fields->field, i, item);
    const char *version = json_is_object(item) ? read_version(&inner) : as_text(fields, item);
    if (version)
      array_push_in(fields->arena, &record->versions, version);
  }
  const char *name = text(fields, "environment.runtime.name");
  const char *range = text(fields, "environment.runtime.version_range");
  if (name && range)
    array_push_in(fields->arena, &record->versions, arena_format(fields->arena, "%s %s", name, range));
}

static void read_related(Fields *fields, Record *record) {
  static const char *const relations[][2] = {
      {"see_also", "see also"},
      {"transition_graph.leads_to", "leads to"},
      {"transition_graph.preceded_by", "preceded by"},
      {"transition_graph.frequently_confused_with", "often confused with"},
  };
  for (size_t i = 0; i < COUNT_OF(relations); i++) {
    const json_t *items = list(fields, relations[i][0]);
    for (size_t j = 0; j < json_array_size(items); j++) {
      const json_t *item = json_array_get(items, j);
      Fields inner = item_fields(fields, fields->field, j, item);
      const char *id = json_is_object(item) ? text(&inner, "error_id|id") : as_text(fields, item);
      if (id)
        array_push_in(fields->arena, &record->related, (RelatedRecord){relations[i][1], id});
    }
  }
}

// The statement that starts `skipped` lines into `code`, on one line.
static const char *statement_in(Arena *arena, const char *code, uint32_t skipped) {
  Buffer statement = {0};
  int open_brackets = 0;
  for (uint32_t index = 0; *code && index < skipped + 8 && (index <= skipped || open_brackets > 0); index++) {
    Str line = {code, strcspn(code, "\n")};
    code += line.length + (code[line.length] != '\0');
    if (index < skipped)
      continue;
    for (size_t i = 0; i < line.length; i++)
      open_brackets += (line.data[i] == '(') - (line.data[i] == ')');
    buffer_add(&statement, statement.length ? " " : "");
    buffer_append(&statement, str_trim(line));
  }
  const char *result = statement.length ? arena_text(arena, statement.data, statement.length) : NULL;
  buffer_free(&statement);
  return result;
}

static RaiseSite read_raise_site(Fields *fields) {
  RaiseSite site = {0};
  site.repository = text(fields, "repo");
  site.path = text(fields, "filePath");
  site.url = text(fields, "githubUrl");
  site.line = count(fields, "lineNumber");
  const char *code = text(fields, "sourceCode");
  uint32_t first_line = count(fields, "sourceCodeStart");
  if (code && first_line && site.line >= first_line && !*fields->error)
    site.text = statement_in(fields->arena, code, site.line - first_line);
  return site;
}

static void read_description(Fields *fields, Record *record) {
  record->signature.english = text(fields, "signature|error.signature|errorMessage");
  record->signature.chinese = text(fields, "signature_zh|error.signature_zh");
  record->root_cause.english = text(fields, "root_cause|verdict.summary|documentation");
  record->root_cause.chinese = text(fields, "root_cause_zh|verdict.summary_zh");
  record->framework = text(fields, "domain|error.domain");
  if (record->framework && !strcasecmp(record->framework, "pytorch"))
    record->framework = "torch";
  record->category = text(fields, "category|error.category|errorClass");
  record->verification = text(fields, "verification_tier|metadata.review_status");
  record->confidence = rate(fields, "confidence|verdict.confidence");
  record->fix_success_rate = rate(fields, "fix_success_rate|verdict.fix_success_rate");
  record->documentation_url = text(fields, "official_doc_url");
  record->page_url = text(fields, "url");
  record->raised_at = read_raise_site(fields);
  record->url = text(fields, "official_doc_url|url|githubUrl");
  record->workarounds = read_remedies(fields, "workarounds|solutions", "workarounds_zh");
  record->dead_ends = read_remedies(fields, "dead_ends", "dead_ends_zh");
  read_versions(fields, record);
  read_related(fields, record);
}

// The name of the pattern's field in the layout that the record seems to have.
static const char *usual_pattern_field(const json_t *value) {
  if (json_object_get(value, "record"))
    return "messagePattern";
  return json_object_get(value, "error") ? "error.regex" : "regex";
}

const char *load_record(Arena *arena, const json_t *value, LoadedRecord *loaded) {
  const json_t *wrapped = json_object_get(value, "record");
  const char *error = NULL;
  Fields fields = {arena, wrapped ? wrapped : value, wrapped ? "record." : "", &error};
  if (!json_is_object(fields.object))
    return wrapped ? "field `record` must be an object" : "a record must be a JSON object";
  Record *record = &loaded->record;
  fields.field = str_of("id");
  record->id = text(&fields, "id");
  if (!record->id)
    reject(&fields, "is missing");
  record->rules = texts(&fields, "rules");
  record->related_rules = texts(&fields, "related_rules");
  record->min_count = count(&fields, "min_count");
  fields.field = str_of(usual_pattern_field(value));
  record->pattern = text(&fields, "regex|error.regex|messagePattern");
  loaded->pattern_field = arena_format(arena, "%s%.*s", fields.prefix, STR_ARG(fields.field));
  if (!record->pattern && !record->rules.count)
    reject(&fields, "is missing");
  read_description(&fields, record);
  if (!record->signature.english)
    record->signature.english = record->pattern ? record->pattern : record->id;
  return error;
}
