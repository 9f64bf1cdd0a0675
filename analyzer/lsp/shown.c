#include "lsp/shown.h"

#include "base/map.h"
#include "syntax/outline.h"

// Calls `visit` on each span that has a place, until it returns false; returns whether it never did.
static bool every_span(Finding *finding, bool (*visit)(void *context, Span *span), void *context) {
  array_each(reason, &finding->why)
    if (reason->span.source && !visit(context, &reason->span))
      return false;
  return visit(context, &finding->span) &&
         (!finding->definition.source || visit(context, &finding->definition));
}

static bool is_in(const Span *span, const char *path) {
  return strcmp(span->source->path, path) == 0;
}

// The one stretch in which two texts of a file differ.
typedef struct {
  const char *path;
  uint32_t start, old_end, new_end;
} Change;

static Change change_between(const Source *old, const Source *edited) {
  Str before = old->text, after = edited->text;
  Change change = {old->path, 0, (uint32_t)before.length, (uint32_t)after.length};
  while (change.start < MIN_OF(change.old_end, change.new_end) &&
         before.data[change.start] == after.data[change.start])
    change.start++;
  while (change.start < MIN_OF(change.old_end, change.new_end) &&
         before.data[change.old_end - 1] == after.data[change.new_end - 1]) {
    change.old_end--;
    change.new_end--;
  }
  return change;
}

static uint32_t move_offset(const Change *change, uint32_t offset) {
  if (offset >= change->old_end)
    return offset - change->old_end + change->new_end;
  return MIN_OF(offset, change->start);
}

static bool move_span(void *context, Span *span) {
  const Change *change = context;
  if (is_in(span, change->path)) {
    // What is typed right after a span is not part of it.
    uint32_t end = span->end <= change->start ? span->end : move_offset(change, span->end);
    span->start = move_offset(change, span->start);
    span->end = MAX_OF(span->start, end);
  }
  return true;
}

void shown_follow(Shown *shown, const Source *old, const Source *edited) {
  Change change = change_between(old, edited);
  uint32_t kept = 0;
  array_each(finding, &shown->remembered) {
    const Span *own = &finding->span;
    if (is_in(own, change.path) && own->start < change.old_end && change.start < own->end)
      continue;
    every_span(finding, move_span, &change);
    shown->remembered.items[kept++] = *finding;
  }
  shown->remembered.count = kept;
}

static bool is_elsewhere(void *path, Span *span) {
  return !is_in(span, path);
}

void shown_forget(Shown *shown, const char *path) {
  uint32_t kept = 0;
  array_each(finding, &shown->remembered)
    if (every_span(finding, is_elsewhere, (void *)path))
      shown->remembered.items[kept++] = *finding;
  shown->remembered.count = kept;
}

// Outlines of open files, made only once a finding has vanished from one.
typedef struct {
  const DocumentList *documents;
  Map by_source;
} Outlines;

static const Outline *outline_of(Outlines *outlines, const Source *source) {
  Outline *outline = map_get(&outlines->by_source, (uintptr_t)source);
  if (!outline) {
    outline = outline_new(source);
    map_put(&outlines->by_source, (uintptr_t)source, outline);
  }
  return outline;
}

static void outlines_free(Outlines *outlines) {
  for (uint32_t i = 0; i < outlines->by_source.capacity; i++)
    if (outlines->by_source.slots[i].value)
      outline_delete(outlines->by_source.slots[i].value);
  map_free(&outlines->by_source);
}

static bool meets_broken_unit(const Outline *outline, const UnitList *units, Span span) {
  array_each(unit, units) {
    if (unit->start > span.end)
      break;
    if (span.start <= unit->end &&
        (outline_parse(outline, unit)->error || meets_broken_unit(outline, &unit->members, span)))
      return true;
  }
  return false;
}

static bool is_in_whole_code(void *context, Span *span) {
  Outlines *outlines = context;
  if (!documents_at_path(outlines->documents, span->source->path))
    return true;
  const Outline *outline = outline_of(outlines, span->source);
  return !meets_broken_unit(outline, &outline->units, *span);
}

static const char *copy_text(Arena *arena, const char *text) {
  return text ? arena_text(arena, text, strlen(text)) : NULL;
}

// Only what a diagnostic and a hover need. With no statement and no fix, it gets no code action.
static Finding copy_finding(Arena *arena, const Finding *finding) {
  Finding copy = {
      .code = copy_text(arena, finding->code),
      .name = copy_text(arena, finding->name),
      .severity = finding->severity,
      .cause = finding->cause,
      .span = finding->span,
      .definition = finding->definition,
      .message = copy_text(arena, finding->message),
      .advice = copy_text(arena, finding->advice),
  };
  array_each(reason, &finding->why)
    array_push_in(arena, &copy.why, (Reason){reason->span, copy_text(arena, reason->message)});
  array_each(record, &finding->records)
    array_push_in(arena, &copy.records, *record);
  return copy;
}

static bool detach_span(void *arena, Span *span) {
  Source *stand_in = arena_new(arena, Source);
  stand_in->path = arena_format(arena, "%s", span->source->path);
  span->source = stand_in;
  return true;
}

static bool attach_span(void *workspace, Span *span) {
  span->source = workspace_source(workspace, span->source->path);
  return span->source && span->end <= span->source->text.length;
}

static uint64_t identity_of(const Finding *finding) {
  return hash_mix(hash_mix(name_of(finding->code), name_of(finding->span.source->path)), finding->span.start);
}

static void show(Shown *shown, Finding finding) {
  array_push_in(&shown->arena, &shown->findings, finding);
  Finding copy = copy_finding(&shown->arena, &finding);
  every_span(&copy, detach_span, &shown->arena);
  array_push_in(&shown->arena, &shown->remembered, copy);
}

void shown_replace(Shown *shown, Results *results, const Workspace *workspace,
                   const DocumentList *documents) {
  Shown next = {results};
  Map fresh = {0};
  array_each(finding, &results->report.findings) {
    map_put(&fresh, identity_of(finding), finding);
    if (documents_at_path(documents, finding->span.source->path))
      show(&next, *finding);
  }
  Outlines outlines = {documents};
  array_each(finding, &shown->remembered)
    if (!map_get(&fresh, identity_of(finding)) && every_span(finding, attach_span, (void *)workspace) &&
        !every_span(finding, is_in_whole_code, &outlines))
      show(&next, copy_finding(&next.arena, finding));
  outlines_free(&outlines);
  map_free(&fresh);
  shown_free(shown);
  *shown = next;
}

void shown_free(Shown *shown) {
  results_delete(shown->results);
  arena_free(&shown->arena);
  *shown = (Shown){0};
}
