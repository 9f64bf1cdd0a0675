// Shapes. Each size is an ordinary int value, so it varies, cancels and explains itself like any other.
#include "semantic/run.h"

enum { DEEPEST_SPAN = 10, NEAR_CALLS = 2, DEEPEST_NESTING = 6, HIGHEST_RANK = 12 };

Shape *shape_new(Run *run, uint32_t count, const Value *rest) {
  Shape *shape = arena_alloc(run->arena, sizeof(Shape) + count * sizeof(const Value *));
  shape->count = count;
  shape->rest = rest;
  return shape;
}

static Value *unknown_size(Run *run, uint64_t salt, const Value *source) {
  Value *size = value_derive(run, KIND_INT, salt, source, NULL);
  size->variation = variation_with_count(run->arena, size->variation, 0);
  size->flags = 0;
  size->limit = 0;
  return size;
}

// A size that is computed from `source` in a way that we do not know, so it does not grow with it.
static Value *unrelated_size(Run *run, uint64_t salt, const Value *source) {
  Value *size = unknown_size(run, salt, source);
  size->is_weakened = true;
  return size;
}

static const Shape *unseen_shape(Run *run, const Value *value) {
  Value *sizes = unknown_size(run, name_of("shape"), value);
  sizes->flags = VALUE_SIZE_OF;
  return shape_new(run, 0, sizes);
}

static const Shape *nested_shape(Run *run, const Value *value, int depth) {
  if (value->shape)
    return value->shape;
  if (value_is_scalar(value))
    return shape_new(run, 0, NULL);
  bool is_sequence = value->kind == KIND_TUPLE || value->kind == KIND_RANGE || value->kind == KIND_LIST ||
                     value->kind == KIND_EITHER;
  const Items *items = is_sequence && depth < DEEPEST_NESTING ? items_of(run, value) : NULL;
  if (!items)
    return unseen_shape(run, value);
  // The rows of an array agree, so any one of them tells the rest of the shape.
  const Value *row = items->count ? items->items[0] : items->element;
  if (row && !items->count)
    row = rebind(run, row, items->along, value_int(run, 0));
  return shape_splice(run, row ? nested_shape(run, row, depth + 1) : shape_new(run, 0, NULL), 0, 0,
                      items->length);
}

const Shape *shape_of(Run *run, const Value *value) {
  return nested_shape(run, value, 0);
}

const Value *shape_axis(Run *run, const Shape *shape, int64_t axis) {
  if (axis < 0 && !shape->rest)
    axis += shape->count;
  if (axis >= 0 && axis < shape->count)
    return shape->items[axis];
  return shape->rest ? unknown_size(run, (uint64_t)(axis < 0 ? axis : axis - shape->count), shape->rest)
                     : value_new(run, KIND_INT);
}

// The product is bookkeeping of ours, and no step that the program takes.
static const Value *product_of(Run *run, const Value *a, const Value *b) {
  Value *product = (Value *)arithmetic(run, OP_MULTIPLY, a, b);
  product->is_step = false;
  product->flags &= ~(uint32_t)VALUE_STEPPED | ((a->flags | b->flags) & VALUE_STEPPED);
  return product;
}

const Value *shape_total(Run *run, const Shape *shape) {
  const Value *total = shape->rest;
  array_each(size, shape)
    total = total ? product_of(run, total, *size) : *size;
  return total ? total : value_int(run, 1);
}

const Shape *shape_splice(Run *run, const Shape *shape, int64_t axis, uint32_t removed,
                          const Value *inserted) {
  if (axis < 0 && !shape->rest)
    axis += shape->count + (removed ? 0 : 1);
  if (axis < 0 || axis > HIGHEST_RANK || shape->count > HIGHEST_RANK ||
      (!shape->rest && axis + removed > shape->count)) {
    // Somewhere among axes that we cannot number.
    const Value *rest = shape->rest ? shape->rest : shape_total(run, shape);
    rest = removed || !shape->rest ? unrelated_size(run, (uint64_t)axis, rest) : rest;
    uint32_t kept = shape->rest && shape->count ? MIN_OF(shape->count, removed ? 1U : shape->count) : 0;
    Shape *vague = shape_new(run, kept, inserted ? value_derive(run, KIND_INT, 7, rest, inserted) : rest);
    for (uint32_t i = 0; i < kept; i++)
      vague->items[i] = shape->items[i];
    return vague;
  }
  uint32_t known = MAX_OF(shape->count, (uint32_t)axis + removed), count = 0;
  // What was joined on along the last axis may be on the last one that we can number.
  bool may_cut_growth = removed && axis && axis + removed == shape->count && shape->rest &&
                        value_has(shape->rest, VALUE_STEPPED);
  const Value *rest =
      known > shape->count || may_cut_growth
          ? value_weaken(run, unknown_size(run, name_of("rest") + known - shape->count, shape->rest))
          : shape->rest;
  Shape *result = shape_new(run, known - removed + (inserted != NULL), rest);
  for (uint32_t i = 0; i <= known; i++) {
    if (i == axis && inserted)
      result->items[count++] = inserted;
    if (i < known && (i < axis || i >= axis + removed))
      result->items[count++] = shape_axis(run, shape, i);
  }
  return result;
}

bool shape_varies(const Shape *shape) {
  array_each(size, shape)
    if (variation_is_shown((*size)->variation))
      return true;
  return shape->rest && variation_is_shown(shape->rest->variation);
}

static bool is_one(const Value *size) {
  return value_has(size, VALUE_CONSTANT) && size->number == 1;
}

static const Value *broadcast_size(const Value *a, const Value *b) {
  if (!a || !b || is_one(a) || is_one(b))
    return !a || (b && is_one(a)) ? b : a;
  if (value_has(a, VALUE_CONSTANT) != value_has(b, VALUE_CONSTANT))
    return value_has(a, VALUE_CONSTANT) ? a : b;
  return variation_is_shown(b->variation) && !variation_is_shown(a->variation) ? b : a;
}

const Shape *shape_broadcast(Run *run, const Shape *a, const Shape *b) {
  if ((!a->count && !a->rest) || (!b->count && !b->rest))
    return a->count || a->rest ? a : b;
  if (a->rest || b->rest) {
    const Shape *lead = shape_varies(a) == shape_varies(b) ? (a->count >= b->count ? a : b)
                        : shape_varies(a)                  ? a
                                                           : b;
    if (lead->rest)
      return lead;
    // The other operand may have more axes, or be larger where this one is 1.
    if (!shape_varies(lead))
      return shape_new(
          run, 0,
          unrelated_size(run, 8,
                         value_derive(run, KIND_INT, 8, shape_total(run, lead), (lead == a ? b : a)->rest)));
    Shape *open = shape_new(run, lead->count, unrelated_size(run, 8, (lead == a ? b : a)->rest));
    memcpy(open->items, lead->items, lead->count * sizeof(const Value *));
    return open;
  }
  Shape *shape = shape_new(run, MAX_OF(a->count, b->count), NULL);
  for (uint32_t back = 1; back <= shape->count; back++)
    shape->items[shape->count - back] = broadcast_size(back <= a->count ? a->items[a->count - back] : NULL,
                                                       back <= b->count ? b->items[b->count - back] : NULL);
  return shape;
}

const Shape *shape_product(Run *run, const Shape *a, const Shape *b) {
  if (!a->rest && !b->rest && a->count && b->count && b->count <= 2)
    return shape_splice(run, a, -1, 1, b->count == 2 ? b->items[1] : NULL);
  uint32_t kept = a->count >= 2 ? 1 : 0;
  Shape *shape =
      shape_new(run, kept,
                unrelated_size(run, OP_MATMUL,
                               value_derive(run, KIND_INT, 0, shape_total(run, a), shape_total(run, b))));
  if (kept)
    shape->items[0] = a->items[0];
  return shape;
}

const Shape *shape_join(Run *run, const Shape *a, const Shape *b) {
  if (a == b)
    return a;
  bool same_rank = !a->rest && !b->rest && a->count == b->count;
  uint32_t count = a->rest && b->rest ? MAX_OF(a->count, b->count)
                   : a->rest          ? b->count
                   : b->rest          ? a->count
                   : same_rank        ? a->count
                                      : 0;
  const Value *rest = NULL;
  if (!same_rank)
    rest = size_join(run, a->rest ? a->rest : value_int(run, a->count),
                     b->rest ? b->rest : value_int(run, b->count));
  Shape *shape = shape_new(run, count, rest);
  for (uint32_t i = 0; i < count; i++)
    shape->items[i] = size_join(run, shape_axis(run, a, i), shape_axis(run, b, i));
  return shape;
}

bool dtype_is_int(const Value *dtype) {
  return dtype && value_has(dtype, VALUE_CONSTANT) && str_find(*dtype->text, "int");
}

const Value *size_from(Run *run, const Value *value) {
  // `limit if pads else longest` says no more about a size than two arrays of these sizes would.
  if (value->may_be_fixed)
    value = value_weaken(run, value);
  if (value->kind == KIND_INT && !value_has(value, VALUE_OPTIONAL))
    return value;
  // That some data changes says little about a size computed from it, unless it is known to be a count.
  bool is_vague = value_is_array(value) && value_has(value, VALUE_OUTCOME) && !dtype_is_int(value->dtype);
  Value *size = is_vague ? value_weaken(run, value) : value_copy(run, data_of(run, value));
  size->kind = KIND_INT;
  size->items = NULL;
  size->shape = NULL;
  size->dtype = NULL;
  size->flags &= VALUE_STEPPED | VALUE_FALLING | VALUE_SCALED | VALUE_NEGATED | VALUE_RESET | VALUE_FEW |
                 (value->kind == KIND_STRING ? 0 : VALUE_LIKELY);
  return size;
}

// The other operand, where an operator made `stop` of `start`; or NULL.
static const Value *operand_beside(const Value *stop, const Value *start) {
  if (!stop->from[0] || !stop->from[1])
    return NULL;
  return stop->from[0]->id == start->id   ? stop->from[1]
         : stop->from[1]->id == start->id ? stop->from[0]
                                          : NULL;
}

// Two moving bounds that we cannot cancel, as in `i * n // k : (i + 1) * n // k`, most likely move together.
const Value *size_between(Run *run, const Value *start, const Value *stop) {
  const Value *span = arithmetic(run, OP_SUBTRACT, stop, start);
  if (!start->variation || !stop->variation || !span->variation)
    return span;
  while (stop->from[0] && stop->from[0]->id == stop->id)
    stop = stop->from[0];
  const Value *width = operand_beside(stop, start);
  return !width ? value_weaken(run, span) : stop->op == OP_ADD ? size_from(run, width) : span;
}

static bool has_multiple_of(const Value *value, const Value *factor, int depth) {
  if (!value || !value->variation || !depth)
    return false;
  if (value->op == OP_MULTIPLY && (value->from[0]->id == factor->id || value->from[1]->id == factor->id))
    return true;
  return has_multiple_of(value->from[0], factor, depth - 1) ||
         has_multiple_of(value->from[1], factor, depth - 1);
}

const Value *size_by_stride(Run *run, const Value *count, const Value *span, const Value *stride) {
  bool cancels = variation_is_shown(stride->variation) && has_multiple_of(span, stride, DEEPEST_SPAN);
  return cancels ? value_weaken(run, count) : count;
}

const Value *size_filtered(Run *run, const Value *data) {
  Value *size = value_strengthen_unless_guessed(
      run, value_derive(run, KIND_INT, name_of("filtered"), data_of(run, data), NULL));
  size->limit = 0;
  size->flags = 0;
  size->step = STEP_SHAPED;
  return size;
}

// The calls between here and the outermost loop that is seen to change `value`.
static int count_calls_from_loop(const Run *run, const Value *value) {
  int calls = 0, from_loop = 0;
  for (const Region *region = run->at.region; region; region = region->parent) {
    const Dependency *dependency = region->loop ? variation_on(value->variation, region->loop) : NULL;
    calls += region->kind == REGION_CALL;
    from_loop = dependency && dependency->count ? calls : from_loop;
  }
  return from_loop;
}

Value *size_selected(Run *run, const Value *test) {
  Value *size = value_copy(run, size_filtered(run, test));
  size->is_far = count_calls_from_loop(run, size) > NEAR_CALLS;
  size->flags |= VALUE_SELECTED;
  limit_by_sources(size, test, NULL, NULL);
  return size;
}

static const Value *described_size(Run *run, const Value *value) {
  bool is_free = value->kind == KIND_NONE || (value_has(value, VALUE_CONSTANT) && value->number < 0);
  note_setting(run, value);
  if (!is_free)
    return value_step(run, size_from(run, value), STEP_SHAPED, run->at.site);
  Value *size = value_new(run, KIND_INT);
  size->flags = VALUE_OPTIONAL;
  return size;
}

const Shape *shape_described_by(Run *run, const Value *sizes) {
  const Items *items = value_is_array(sizes) ? sizes->items : items_of(run, sizes);
  if (items && items->described)
    return items->described;
  if (items && !items->element && items->count <= HIGHEST_RANK) {
    Shape *shape = shape_new(run, items->count, NULL);
    for (uint32_t i = 0; i < items->count; i++)
      shape->items[i] = described_size(run, items->items[i]);
    return shape;
  }
  bool is_scalar = sizes->kind == KIND_INT || (sizes->shape && !sizes->shape->count && !sizes->shape->rest);
  if (is_scalar)
    return shape_splice(run, shape_new(run, 0, NULL), 0, 0, described_size(run, sizes));
  // What computed the number of axes, as in `[1] * rank`, made no size grow.
  Value *all = value_copy(run, size_from(run, sizes));
  if (items && !(items->element && value_has(items->element, VALUE_STEPPED)))
    all->flags &= ~(uint32_t)VALUE_STEPPED;
  return shape_new(run, 0, value_step(run, all, STEP_SHAPED, run->at.site));
}

Value *array_new(Run *run, Kind kind, const Value *data, const Shape *shape, const Value *dtype) {
  Value *array = value_copy(run, data);
  array->kind = (uint8_t)kind;
  array->site = run->at.site;
  array->flags &= VALUE_OUTCOME | VALUE_STEPPED | VALUE_PLACEHOLDER | VALUE_FALLING | VALUE_CYCLIC;
  if (value_is_number(data) && value_has(data, VALUE_CONSTANT | VALUE_LIKELY))
    array->flags |= VALUE_LIKELY;
  array->is_ordered = false;
  array->item_limit = 0;
  array->items = NULL;
  array->subject = NULL;
  array->shape = shape;
  array->dtype = dtype;
  if (kind == KIND_TENSOR && run->at.trace) {
    array->flags |= VALUE_SYMBOLIC;
    run->tensor_operations++;
  }
  return array;
}

static const Value *nested_dtype(Run *run, const Value *value, Kind as, int depth) {
  static const char *const tensor_dtypes[] = {
      [KIND_BOOL] = "bool", [KIND_INT] = "int32", [KIND_FLOAT] = "float32", [KIND_STRING] = "string"};
  static const char *const numpy_dtypes[] = {
      [KIND_BOOL] = "bool", [KIND_INT] = "int64", [KIND_FLOAT] = "float64", [KIND_STRING] = "string"};
  if (value_is_scalar(value))
    return value_dtype(run, (as == KIND_NUMPY ? numpy_dtypes : tensor_dtypes)[value->kind]);
  const Items *items = value->kind == KIND_DICT || depth >= DEEPEST_NESTING ? NULL : items_of(run, value);
  if (!items || !run_step(run))
    return value->dtype;
  const Value *dtype = items->element ? nested_dtype(run, items->element, as, depth + 1) : NULL;
  for (uint32_t i = 0; i < items->count; i++) {
    const Value *other = nested_dtype(run, items->items[i], as, depth + 1);
    if (!other || (dtype && dtype->id != other->id))
      return NULL;
    dtype = other;
  }
  return dtype;
}

const Value *dtype_of(Run *run, const Value *value, Kind as) {
  return nested_dtype(run, value, as, 0);
}

static const Value *nested_data(Run *run, const Value *value, int depth) {
  if (value_has(value, VALUE_VARIABLE) && run->at.region->running && !run->at.trace)
    return value_derive(run, KIND_UNKNOWN, 0, value, value_changing(run, KIND_UNKNOWN));
  const Items *items =
      depth < DEEPEST_NESTING && value->kind != KIND_DATASET && run_step(run) ? items_of(run, value) : NULL;
  if (!items)
    return value;
  const Value *data = value_derive(run, KIND_UNKNOWN, 0, items->length, NULL);
  if (items->element)
    data = value_derive(
        run, KIND_UNKNOWN, 0, data,
        nested_data(run, rebind(run, items->element, items->along, value_int(run, 0)), depth + 1));
  for (uint32_t i = 0; i < items->count; i++)
    data = value_derive(run, KIND_UNKNOWN, 0, data, nested_data(run, items->items[i], depth + 1));
  return data;
}

const Value *data_of(Run *run, const Value *value) {
  // This look inside is ours, not the program's, so it pins nothing.
  Trace *trace = run->at.trace;
  uint32_t pins = trace ? trace->pins.count : 0;
  const Value *data = nested_data(run, value, 0);
  if (trace)
    trace->pins.count = pins;
  return data;
}

const Value *as_tensors(Run *run, const Value *value) {
  Value *tensor = value_copy(run, as_tensor(run, value));
  tensor->flags |= value->kind == KIND_UNKNOWN || value->kind == KIND_EITHER ? VALUE_NEST : 0;
  return tensor;
}

const Value *as_tensor(Run *run, const Value *value) {
  if (value->kind == KIND_TENSOR && !value_has(value, VALUE_VARIABLE))
    return value;
  return array_new(run, KIND_TENSOR, data_of(run, value), shape_of(run, value),
                   dtype_of(run, value, KIND_TENSOR));
}

bool holds_floats(const Value *array) {
  return array->dtype && value_has(array->dtype, VALUE_CONSTANT) && str_find(*array->dtype->text, "float");
}
