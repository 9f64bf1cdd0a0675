// Rounding and clamping leave fewer values than they are given. They are the usual cure for a changing size,
// so each way of writing them must be told from arithmetic that keeps every value apart.
#include "semantic/run.h"

#include <math.h>

enum {
  WIDE_BUCKET = 16, // data of unknown range may well fit in a few buckets of this width
  LONGEST_FORMULA = 64,
  DEEPEST_FORMULA = 4,
};

static const double FINE_LOGARITHM = 0.1; // a scale on which a rounded logarithm takes many values

// A number is `source / width`, give or take a constant. The width is NAN when it is not known.
typedef struct {
  const Value *source;
  double width;
  bool has_unknown_factor; // which `width` leaves out
} Scale;

static uint32_t count_loops(const Value *value) {
  return value->variation ? value->variation->count : 0;
}

// A copy that a loop carries stands for all its rounds, which the formula of the first does not.
static bool is_plain_copy(const Value *value) {
  const Value *original = value->from[0];
  return !value->op && original && !value->from[1] && original->id == value->id &&
         count_loops(value) <= count_loops(original);
}

static const Value *before_copies(const Value *value) {
  for (int i = 0; i < LONGEST_FORMULA && is_plain_copy(value); i++)
    value = value->from[0];
  return value;
}

static bool moves(const Value *value) {
  return variation_is_shown(value->variation);
}

static double width_of(const Value *divisor) {
  double width;
  if (value_likely(divisor, &width) && width != 0)
    return fabs(width);
  return moves(divisor) || value_has(divisor, VALUE_FEW) ? 1 : NAN;
}

static Scale scale_of(const Value *number) {
  Scale scale = {number, 1};
  for (int i = 0; i < LONGEST_FORMULA; i++) {
    const Value *made = before_copies(scale.source);
    if (!made->op || made->op > OP_DIVIDE || (moves(made->from[0]) && moves(made->from[1])))
      break;
    bool is_second = moves(made->from[1]) || (!made->from[0]->variation && made->from[1]->variation);
    if (made->op == OP_DIVIDE && is_second)
      break;
    double factor = width_of(made->from[!is_second]);
    if (made->op == OP_DIVIDE)
      scale.width *= factor;
    else if (made->op == OP_MULTIPLY && !isnan(factor))
      scale.width /= factor;
    scale.has_unknown_factor |= made->op == OP_MULTIPLY && isnan(factor);
    scale.source = made->from[is_second];
  }
  return scale;
}

static bool has_stride(const Value *value) {
  return value_has(value, VALUE_LIKELY) && value->next != value->number;
}

static bool is_draw(const Value *number) {
  return number->limit && !before_copies(number)->from[0];
}

// How far apart its values lie; 0 when nothing shows it.
static double range_of_values(const Value *number) {
  double count =
      (double)MIN_OF(variation_count(number->variation), number->limit ? number->limit : UNBOUNDED);
  if (has_stride(number))
    return count * fabs(number->next - number->number);
  if (value_has(number, VALUE_LIKELY) && !is_draw(number))
    return fabs(number->number); // the largest of a list
  if (value_has(number, VALUE_SELECTED))
    return 0; // counts of chosen items lie close together, however many there are to choose from
  if (number->kind == KIND_FLOAT)
    return before_copies(number)->op == OP_EVEN_DRAW ? before_copies(number)->number : 0;
  bool is_counted = (number->flags & (VALUE_STEPPED | VALUE_OUTCOME)) == VALUE_STEPPED;
  return number->limit ? number->limit : is_counted ? count : 0;
}

Value *value_as_bucket(Run *run, const Value *value) {
  Value *bucket = value_copy(run, value_weaken(run, value));
  bucket->op = OP_BUCKET;
  return bucket;
}

// `result` takes one value for each `width` that `number` moves by.
static Value *coarsen(Run *run, Value *result, const Value *number, double width) {
  Scale scale = scale_of(number);
  width *= scale.width;
  if (before_copies(scale.source)->op == OP_LOGARITHM && !(width < FINE_LOGARITHM))
    return value_as_bucket(run, result);
  if (!moves(scale.source) || (scale.has_unknown_factor && before_copies(scale.source)->op == OP_EVEN_DRAW))
    return result;
  double range = range_of_values(scale.source);
  if (range == 0 && scale.source->limit && width < WIDE_BUCKET)
    range = scale.source->limit;
  if (range == 0)
    return width >= WIDE_BUCKET ? value_weaken(run, result) : result;
  return range < 1e15 && !isnan(width) ? value_with_limit(result, count_from_number(range / width)) : result;
}

// Negative when the pace is neither even nor a fixed factor.
static double rounds_until(const Value *moving, double bound) {
  const Value *source = scale_of(moving).source;
  if (!value_has(moving, VALUE_SCALED) || !value_has(source, VALUE_SCALED))
    return fmax((bound - moving->number) / (moving->next - moving->number), 0);
  const Value *made = before_copies(source);
  bool has_fixed_factor = !made->op || (made->op == OP_POWER && !moves(made->from[0]));
  bool is_geometric = has_fixed_factor && moving->number > 0 && moving->next > 0 && bound > 0;
  return is_geometric ? fmax(log(bound / moving->number) / log(moving->next / moving->number), 0) : -1;
}

// A draw takes each of the `limit` ints up to its `number`.
static Value *clamp_draw(Value *result, const Value *draw, double bound, bool is_ceiling) {
  double highest = is_ceiling ? fmin(draw->number, bound) : fmax(draw->number, bound);
  double lowest = draw->number - draw->limit + 1;
  lowest = is_ceiling ? fmin(lowest, bound) : fmax(lowest, bound);
  result->number = result->next = highest;
  return value_with_limit(result, count_from_number(highest - lowest + 1));
}

// A bound on the side that a loop's own counter starts from makes one value of all the rounds before it.
static Value *clamp_start(Value *result, const Value *moving, double bound) {
  double rounds = floor(rounds_until(moving, bound));
  int64_t count = MIN_OF(variation_count(moving->variation), moving->limit ? moving->limit : UNBOUNDED);
  if (rounds < 1 || value_has(moving, VALUE_CYCLIC) || value_has(scale_of(moving).source, VALUE_STEPPED))
    return result;
  result->number = bound;
  result->next = bound + (moving->next - moving->number);
  return count < UINT32_MAX ? value_with_limit(result, count_from_number((double)count - rounds)) : result;
}

Value *value_clamp(Value *result, const Value *moving, const Value *bound, bool is_ceiling) {
  double end;
  if (!moves(moving) || !value_has(moving, VALUE_LIKELY) || !value_likely(bound, &end))
    return result;
  if (!has_stride(moving))
    return is_draw(moving) ? clamp_draw(result, moving, end, is_ceiling) : result;
  if ((moving->next > moving->number) != is_ceiling)
    return clamp_start(result, moving, end);
  double rounds = rounds_until(moving, end);
  return rounds >= 0 && rounds < 1e9 ? value_with_limit(result, count_from_number(rounds) + 1) : result;
}

Value *value_round(Run *run, Value *whole, const Value *number) {
  return coarsen(run, whole, number, 1);
}

// An array that is scaled by unknown numbers most often holds image sizes, which a cast keeps apart.
Value *value_cast_to_int(Run *run, Value *whole, const Value *array) {
  return scale_of(array).has_unknown_factor ? whole : value_round(run, whole, array);
}

// The divisor, if `term` is `number % divisor` or what that lacks of the divisor.
static const Value *divisor_in(const Value *term, const Value *number) {
  for (int i = 0; i < DEEPEST_FORMULA; i++) {
    const Value *remainder = before_copies(scale_of(term).source);
    if (remainder->op != OP_MODULO || moves(remainder->from[1]))
      return NULL;
    term = remainder->from[0];
    if (scale_of(term).source->id == scale_of(number).source->id)
      return remainder->from[1];
  }
  return NULL;
}

static Value *add_remainder(Run *run, Value *sum, const Value *number, const Value *term) {
  const Value *divisor = moves(number) && term->variation ? divisor_in(term, number) : NULL;
  if (!divisor)
    return NULL;
  return isnan(width_of(divisor)) ? value_weaken(run, sum) : coarsen(run, sum, number, width_of(divisor));
}

// Alone, `n // unknown` may count epochs or shards. Multiplied back, it is a bucket.
static bool is_quotient_by_unknown(const Value *value, const Value *divisor) {
  for (int i = 0; value && i < LONGEST_FORMULA && moves(value) && isnan(width_of(divisor)); i++) {
    if (value->op == OP_DIVIDE || value->op == OP_FLOOR_DIVIDE)
      return value->from[1]->id == divisor->id;
    value = value->from[value->from[1] && !moves(value->from[0])];
  }
  return false;
}

// `width // heads` stays the same, where `width` is `heads * 64` or `heads` is `width // 64`.
static bool is_fixed_ratio(const Value *result) {
  const Value *a = before_copies(result->from[0]), *b = before_copies(result->from[1]);
  if (result->op != OP_FLOOR_DIVIDE || !moves(a) || !moves(b))
    return false;
  if (b->op == OP_FLOOR_DIVIDE)
    return b->from[0]->id == a->id && !moves(b->from[1]);
  return a->op == OP_MULTIPLY && a->from[!moves(a->from[0])]->id == b->id &&
         moves(a->from[0]) != moves(a->from[1]);
}

Value *value_bucket(Run *run, Value *result) {
  const Value *a = result->from[0], *b = result->from[1];
  if (!moves(result))
    return result;
  if (result->op == OP_FLOOR_DIVIDE && !moves(b))
    return coarsen(run, result, a, width_of(b));
  if (result->op == OP_SHIFT_RIGHT && !moves(b))
    return coarsen(run, result, a, pow(2, width_of(b)));
  double mask;
  if (result->op == OP_BIT_AND && value_likely(b, &mask) && mask < 0)
    return coarsen(run, result, a, -mask);
  if (is_fixed_ratio(result))
    return value_weaken(run, result);
  if (result->op == OP_MULTIPLY && (is_quotient_by_unknown(a, b) || is_quotient_by_unknown(b, a)))
    return value_weaken(run, result);
  if (result->op != OP_ADD && result->op != OP_SUBTRACT)
    return result;
  Value *rounded = add_remainder(run, result, a, b);
  rounded = rounded ? rounded : add_remainder(run, result, b, a);
  return rounded ? rounded : result;
}

static const Value *dividend_in(const Value *value, int depth) {
  const Value *made = before_copies(value);
  if (made->op == OP_FLOOR_DIVIDE)
    return made->from[0];
  if (!depth || !made->op || made->op > OP_MULTIPLY)
    return NULL;
  const Value *dividend = dividend_in(made->from[0], depth - 1);
  return dividend ? dividend : dividend_in(made->from[1], depth - 1);
}

static const Value *before_rounding(const Value *value) {
  const Value *made = before_copies(value);
  if (made->op == OP_MULTIPLY)
    return dividend_in(made, DEEPEST_FORMULA);
  for (int i = 0; i < 2 && (made->op == OP_ADD || made->op == OP_SUBTRACT); i++)
    if (divisor_in(made->from[!i], made->from[i]))
      return made->from[i];
  return NULL;
}

// The one operand that is not a plain number; or NULL.
static const Value *only_operand(const Value *value) {
  const Value *a = value->from[0], *b = value->from[1];
  if (!a || !b || value_has(b, VALUE_CONSTANT))
    return a;
  return value_has(a, VALUE_CONSTANT) ? b : NULL;
}

bool value_is_bucket(const Value *value) {
  if (before_rounding(value))
    return true;
  for (int i = 0; value && i < LONGEST_FORMULA && value->op != OP_BUCKET; i++)
    value = only_operand(value);
  return value && value->op == OP_BUCKET;
}

static bool is_rounded_from(const Value *rounded, const Value *number) {
  const Value *before = moves(number) ? before_rounding(rounded) : NULL;
  return before && scale_of(before).source->id == scale_of(number).source->id;
}

// `0 if rest == 0 else 8 - rest`
static bool is_padding_or_none(const Value *padding, const Value *none) {
  return value_has(none, VALUE_CONSTANT) && none->kind == KIND_INT && none->number == 0 &&
         before_copies(padding)->op == OP_SUBTRACT &&
         before_copies(scale_of(padding).source)->op == OP_MODULO;
}

static bool stands_for(const Value *one, const Value *other) {
  return is_rounded_from(one, other) || is_padding_or_none(one, other);
}

const Value *value_join_rounded(const Value *a, const Value *b, const Value *condition) {
  bool tests_remainder = condition && (value_has(condition, VALUE_CYCLIC) ||
                                       (condition->from[0] && value_has(condition->from[0], VALUE_CYCLIC)));
  if (!tests_remainder)
    return NULL;
  return stands_for(a, b) ? a : stands_for(b, a) ? b : NULL;
}
