// The shape of a library function's result. Where a rule cannot tell, it says so: a wrong guess that a size
// varies would be a false alarm.
#include "semantic/library/library.h"

static const Shape *listed_from(Run *run, const Use *use, int position, const Value *first) {
  uint32_t count = use_positional_count(use);
  if (count <= (uint32_t)position || !first || items_of(run, first) ||
      !(first->kind == KIND_INT || first->kind == KIND_UNKNOWN))
    return first ? shape_described_by(run, first) : NULL;
  Arguments sizes = use_rest(run, use, (uint32_t)position - 1);
  const Value **values = arena_array(run->arena, const Value *, sizes.count);
  uint32_t rank = 0;
  array_each(size, &sizes)
    if (!size->keyword.length && size->value->kind != KIND_DTYPE)
      values[rank++] = size->value;
  return use->arguments->is_open
             ? NULL
             : shape_described_by(run, sequence_new(run, KIND_TUPLE, items_listed(run, values, NULL, rank)));
}

// A size of -1 takes up whatever varies in the input, unless another size already does.
static const Shape *reshaped(Run *run, const Use *use) {
  const Shape *wanted = listed_from(run, use, use->api->with.position, use->with);
  if (!wanted)
    return NULL;
  Shape *shape = shape_new(run, wanted->count, wanted->rest);
  bool is_open = true;
  for (uint32_t i = 0; i < wanted->count; i++)
    is_open &= !wanted->items[i]->variation;
  for (uint32_t i = 0; i < wanted->count; i++) {
    shape->items[i] = wanted->items[i];
    if (!value_has(wanted->items[i], VALUE_OPTIONAL))
      continue;
    const Value *total = shape_total(run, shape_of(run, use->from));
    Value *size = value_derive(run, KIND_INT, i, total, NULL);
    shape->items[i] = is_open ? size : value_weaken(run, size);
  }
  return shape;
}

static bool axis_of(const Use *use, int64_t fallback, int64_t *axis) {
  *axis = fallback;
  return use->with ? value_is_int(use->with, axis) : !use->arguments->is_open;
}

static const Shape *reduced(Run *run, const Use *use) {
  const Value *keep = use_argument(use, 0, "keepdims keepdim");
  Truth keeps = keep ? truth_of(run, keep) : NO;
  int64_t axis;
  if (keeps == MAYBE || !axis_of(use, 0, &axis))
    return NULL;
  if (!use->with && use->api->shape == SHAPE_REDUCED)
    return keeps == NO ? shape_new(run, 0, NULL) : NULL;
  return shape_splice(run, shape_of(run, use->from), axis, 1, keeps == YES ? value_int(run, 1) : NULL);
}

static const Shape *joined(Run *run, const Shape *a, const Shape *b, int64_t axis) {
  const Shape *known = b->rest || !a->rest ? a : b;
  if (axis < 0 && known->rest) {
    // Along the last of an unknown number of axes. Leading sizes that we know say nothing about that one.
    Shape *shape = shape_new(
        run, a->count, value_step(run, arithmetic(run, OP_ADD, a->rest, b->rest), STEP_SHAPED, run->at.site));
    for (uint32_t i = 0; i < a->count; i++)
      shape->items[i] = a->items[i];
    // But it may be the last of them, as in `x[:, :10]`, which then is no longer known.
    if (a->count > 1)
      shape->items[a->count - 1] = value_weaken(
          run, value_derive(run, KIND_INT, name_of("last"), a->items[a->count - 1], shape->rest));
    return shape;
  }
  axis += axis < 0 ? known->count : 0;
  const Value *sum = arithmetic(run, OP_ADD, shape_axis(run, a, axis), shape_axis(run, b, axis));
  // A part whose size we cannot see may be just the padding that evens the other out.
  const Value *first = shape_axis(run, a, axis), *second = shape_axis(run, b, axis);
  bool may_pad = variation_is_shown(first->variation) && second->variation &&
                 !variation_is_shown(second->variation) && !value_has(first, VALUE_STEPPED);
  // Or it replaces what was just cut off a sliding window.
  may_pad |= (value_has(first, VALUE_FALLING) && !value_has(second, VALUE_CONSTANT)) ||
             (value_has(second, VALUE_FALLING) && !value_has(first, VALUE_CONSTANT));
  return shape_splice(run, known, axis, 1,
                      value_step(run, may_pad ? value_weaken(run, sum) : sum, STEP_SHAPED, run->at.site));
}

static const Shape *concatenated(Run *run, const Use *use) {
  const Items *parts = items_of(run, use->from);
  int64_t axis;
  if (!parts || !axis_of(use, 0, &axis))
    return NULL;
  if (parts->element) {
    const Shape *one = shape_of(run, rebind(run, parts->element, parts->along, value_int(run, 0)));
    const Value *total = arithmetic(run, OP_MULTIPLY, parts->length, shape_axis(run, one, axis));
    // More or fewer pieces, each of its own length, is how a fixed budget is packed.
    bool may_pack = variation_is_shown(parts->length->variation) &&
                    shape_axis(run, shape_of(run, parts->element), axis)->variation;
    // The pieces that an array was cut into give its size again, and no larger one.
    bool may_restore = !variation_is_shown(total->variation) && !value_has(total, VALUE_CONSTANT);
    return shape_splice(run, one, axis, 1, may_pack || may_restore ? value_weaken(run, total) : total);
  }
  const Shape *shape = NULL;
  array_each(part, parts)
    shape = shape ? joined(run, shape, shape_of(run, *part), axis) : shape_of(run, *part);
  return shape;
}

static const Shape *stacked(Run *run, const Use *use) {
  const Shape *rows = shape_of(run, use->from);
  int64_t axis;
  if (!axis_of(use, 0, &axis))
    return NULL;
  return axis == 0
             ? rows
             : shape_splice(run, shape_splice(run, rows, 0, 1, NULL), axis, 0, shape_axis(run, rows, 0));
}

// Vectors are stacked as rows, or joined end to end as columns.
static const Shape *piled(Run *run, const Use *use) {
  const Items *parts = items_of(run, use->from);
  const Value *first = !parts ? NULL : parts->count ? parts->items[0] : parts->element;
  if (!first)
    return NULL;
  const Shape *one = shape_of(run, first);
  bool is_vector = !one->rest && one->count <= 1, by_rows = use->api->shape == SHAPE_ROWS;
  Use along = *use;
  along.with = value_int(run, by_rows || is_vector ? 0 : 1);
  const Shape *shape = is_vector && by_rows ? stacked(run, &along) : concatenated(run, &along);
  return shape && one->rest ? shape_new(run, 0, shape_total(run, shape)) : shape;
}

static const Shape *flattened(Run *run, const Value *value) {
  return shape_splice(run, shape_new(run, 0, NULL), 0, 0, shape_total(run, shape_of(run, value)));
}

static const Shape *appended(Run *run, const Use *use) {
  const Value *given = use_argument(use, 3, "axis");
  int64_t axis;
  if (!use->with || (given && !value_is_int(given, &axis)))
    return NULL;
  return given ? joined(run, shape_of(run, use->from), shape_of(run, use->with), axis)
               : joined(run, flattened(run, use->from), flattened(run, use->with), 0);
}

static const Shape *resized(Run *run, const Use *use) {
  const Shape *image = shape_of(run, use->from),
              *size = use->with ? shape_described_by(run, use->with) : NULL;
  if (!size)
    return NULL;
  if (!image->rest && image->count >= 3 && size->count == 2 && !size->rest)
    return shape_splice(run, shape_splice(run, image, -3, 1, size->items[0]), -2, 1, size->items[1]);
  return shape_new(run, 0, value_step(run, shape_total(run, size), STEP_SHAPED, run->at.site));
}

static const Shape *gathered(Run *run, const Use *use) {
  if (!use->with || use_argument(use, 0, "axis batch_dims") || use_positional_count(use) > 2)
    return NULL;
  const Shape *picks = shape_of(run, use->with),
              *others = shape_splice(run, shape_of(run, use->from), 0, 1, NULL);
  Shape *shape = shape_new(run, picks->count + (picks->rest ? 0 : others->count),
                           picks->rest ? picks->rest : others->rest);
  for (uint32_t i = 0; i < shape->count; i++)
    shape->items[i] = i < picks->count ? picks->items[i] : others->items[i - picks->count];
  return shape;
}

static const Shape *leading(Run *run, const Value *value) {
  const Shape *shape = shape_of(run, value);
  if (!shape->count)
    return NULL;
  Shape *kept =
      shape_new(run, 1, value_weaken(run, value_derive(run, KIND_INT, 11, shape_total(run, shape), NULL)));
  kept->items[0] = shape->items[0];
  return kept;
}

// Other arguments that vary, such as the amount of padding, may be there to cancel the input's variation.
static const Shape *derived(Run *run, const Use *use) {
  Value *other =
      value_derive(run, KIND_INT, use->callee->id, shape_total(run, shape_of(run, use->from)), NULL);
  other->is_weakened = true; // a later cut may undo it, so it is no step of a growing size
  const Value *total = other;
  array_each(argument, use->arguments)
    if (argument->value != use->from && !api_has_word("constant_values value", argument->keyword) &&
        data_of(run, argument->value)->variation)
      total = total->variation ? value_weaken(run, total)
                               : value_step(run, size_from(run, argument->value), STEP_SHAPED, run->at.site);
  return shape_new(run, 0, total);
}

static const Shape *resampled(Run *run, const Use *use) {
  Shape *shape = shape_new(run, 2, value_step(run, size_from(run, use->with), STEP_SHAPED, run->at.site));
  const Shape *before = shape_of(run, use->from);
  shape->items[0] = shape_axis(run, before, 0);
  shape->items[1] = before->count > 1 ? before->items[1] : value_new(run, KIND_INT);
  return shape;
}

static const Shape *longest(Run *run, const Use *use) {
  const Value *width = use->with ? size_from(run, use->with) : value_new(run, KIND_INT);
  const Items *rows = items_of(run, use->from);
  const Value *row = rows ? items_summarize(run, rows)->element : NULL,
              *row_size = row ? length_of(run, row) : NULL;
  if (!use->with && !use->arguments->is_open &&
      (!row_size || !value_has(row_size, VALUE_CONSTANT | VALUE_LIKELY) || row_size->variation))
    width = size_filtered(
        run,
        row_size ? rebind(run, row_size, items_summarize(run, rows)->along, value_int(run, 0)) : use->from);
  Shape *shape = shape_new(run, 2, value_new(run, KIND_INT));
  shape->items[0] = length_of(run, use->from);
  shape->items[1] = width;
  return shape;
}

static const Shape *filtered(Run *run, const Use *use) {
  if (use_argument(use, 0, "size axis"))
    return NULL;
  const Value *test = use->with ? use->with : use->from;
  const Shape *mask = shape_of(run, test);
  if (!use->with)
    return shape_splice(run, shape_new(run, 0, value_new(run, KIND_INT)), 0, 0, size_selected(run, test));
  return shape_splice(run, shape_of(run, use->from), 0, mask->rest ? 1 : MAX_OF(mask->count, 1),
                      size_selected(run, test));
}

static const Shape *broadcast(Run *run, const Use *use) {
  const Shape *shape = shape_new(run, 0, NULL);
  array_each(argument, use->arguments) {
    const Value *value = argument->value;
    bool is_operand = value == use->from ||
                      (!argument->keyword.length && value->kind != KIND_DTYPE && value->kind != KIND_NONE) ||
                      value_is_array(value);
    if (is_operand)
      shape = shape_broadcast(run, shape, shape_of(run, value));
  }
  return shape;
}

static const Shape *one_axis(Run *run, const Value *size) {
  return shape_splice(run, shape_new(run, 0, NULL), 0, 0, value_step(run, size, STEP_SHAPED, run->at.site));
}

static const Shape *distinct(Run *run) {
  return shape_splice(run, shape_new(run, 0, value_new(run, KIND_INT)), 0, 0, value_few(run));
}

static const Shape *of_operand(Run *run, const Use *use) {
  int64_t axis;
  switch (use->api->shape) {
  case SHAPE_SAME:
    return use_argument(use, 0, "shape") ? shape_described_by(run, use_argument(use, 0, "shape"))
                                         : shape_of(run, use->from);
  case SHAPE_BROADCAST:
    return broadcast(run, use);
  case SHAPE_GIVEN:
    return shape_described_by(run, use->from);
  case SHAPE_LISTED:
    return listed_from(run, use, MAX_OF(use->api->from.position, 1), use->from);
  case SHAPE_RESHAPED:
    return reshaped(run, use);
  case SHAPE_LENGTH:
    return one_axis(run, size_from(run, use->from));
  case SHAPE_SQUARE:
    return shape_described_by(run, pair_new(run, use->from, use->with ? use->with : use->from));
  case SHAPE_DISTINCT:
    return distinct(run);
  case SHAPE_FILTERED:
    return filtered(run, use);
  case SHAPE_WHERE:
    return use->arguments->is_open     ? NULL
           : use->arguments->count > 1 ? broadcast(run, use)
                                       : filtered(run, use);
  case SHAPE_REDUCED:
  case SHAPE_REDUCED_FIRST:
    return reduced(run, use);
  case SHAPE_STACKED:
    return stacked(run, use);
  case SHAPE_JOINED:
    return concatenated(run, use);
  case SHAPE_ROWS:
  case SHAPE_COLUMNS:
    return piled(run, use);
  case SHAPE_SHUFFLED:
    return use->from->kind == KIND_INT ? one_axis(run, use->from) : shape_of(run, use->from);
  case SHAPE_APPENDED:
    return appended(run, use);
  case SHAPE_EXPANDED:
    return axis_of(use, 0, &axis) ? shape_splice(run, shape_of(run, use->from), axis, 0, value_int(run, 1))
                                  : NULL;
  case SHAPE_RESIZED:
    return resized(run, use);
  case SHAPE_RESAMPLED:
    return use->with && use->with->kind != KIND_NONE ? resampled(run, use) : derived(run, use);
  case SHAPE_GATHERED:
    return gathered(run, use);
  case SHAPE_PRODUCT:
    return use->with && use->arguments->count == 2
               ? shape_product(run, shape_of(run, use->from), shape_of(run, use->with))
               : NULL;
  case SHAPE_LEADING:
    return leading(run, use->from);
  case SHAPE_DERIVED:
    return derived(run, use);
  case SHAPE_LONGEST:
    return longest(run, use);
  case SHAPE_WORDS:
    return use->with && !value_is_text(use->with, " ")
               ? NULL
               : shape_splice(run, shape_of(run, use->from), -1, 0, size_filtered(run, use->from));
  default:
    return NULL;
  }
}

const Shape *shape_by_rule(Run *run, const Use *use) {
  if (use->api->shape == SHAPE_SCALAR)
    return shape_new(run, 0, NULL);
  if (use->api->shape == SHAPE_RANGE) {
    const Value *range = range_of(run, use);
    return range ? one_axis(run, range->items->length) : NULL;
  }
  return use->from ? of_operand(run, use) : NULL;
}
