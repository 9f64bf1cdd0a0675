#include "report/edits.h"

typedef enum { EDIT_NEW, EDIT_PRESENT, EDIT_CONFLICTS } Standing;

static bool comes_before(const Edit *a, const Edit *b) {
  return a->start != b->start ? a->start < b->start : a->end < b->end;
}

static uint32_t place_for(const EditSet *set, const Edit *edit) {
  uint32_t low = 0, high = set->edits.count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (comes_before(&set->edits.items[middle], edit))
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

// Edits that only touch conflict too: which of two insertions at one place comes first changes the meaning.
static Standing standing_of(const EditSet *set, const Edit *edit) {
  uint32_t index = place_for(set, edit);
  for (const Edit *other; index < set->edits.count && !comes_before(edit, other = &set->edits.items[index]);
       index++)
    if (strcmp(other->replacement, edit->replacement) == 0)
      return EDIT_PRESENT;
  bool meets_previous = index && set->edits.items[index - 1].end >= edit->start;
  bool meets_next = index < set->edits.count && set->edits.items[index].start <= edit->end;
  return meets_previous || meets_next ? EDIT_CONFLICTS : EDIT_NEW;
}

static void insert(EditSet *set, const Edit *edit, Arena *arena) {
  array_push_in(arena, &set->edits, *edit);
  Edit *slot = &array_last(&set->edits);
  for (; slot > set->edits.items && comes_before(edit, slot - 1); slot--)
    *slot = slot[-1];
  *slot = *edit;
}

static bool add_fix(EditSet *set, const Fix *fix, Arena *arena) {
  Array(const Edit *) missing = {0};
  array_each(edit, &fix->edits) {
    Standing standing = standing_of(set, edit);
    if (standing == EDIT_CONFLICTS)
      return false;
    if (standing == EDIT_NEW)
      array_push_in(arena, &missing, edit);
  }
  array_each(edit, &missing)
    insert(set, *edit, arena);
  return true;
}

EditSet edits_collect(Arena *arena, const Finding *findings, size_t count, const Source *source,
                      bool with_unsafe) {
  EditSet set = {0};
  for (size_t i = 0; i < count; i++) {
    const Fix *fix = findings[i].fix;
    if (fix && fix->source == source && (fix->is_safe || with_unsafe))
      set.fixes += add_fix(&set, fix, arena);
  }
  return set;
}
