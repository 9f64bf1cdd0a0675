#include "records/logged_names.h"

#include "base/str.h"

#define NAMELESS "?"
#define PREDICT "Model.predict", "Model.predict_on_batch"
#define FIT "Model.fit", "Model.train_on_batch"
#define EVALUATE "Model.evaluate", "Model.test_on_batch"

typedef struct {
  const char *logged; // the whole name, or what follows one of its dots
  const char *meaning;
  const char *functions[6]; // none: it can be any function
} Alias;

static const Alias aliases[] = {
    {"<locals>.predict_function", "Keras's function behind `Model.predict`", {PREDICT}},
    {"<locals>.train_function", "Keras's function behind `Model.fit`", {FIT}},
    {"<locals>.test_function", "Keras's function behind `Model.evaluate`", {EVALUATE}},
    {"<locals>.one_step_on_data_distributed", "Keras's function behind `Model.predict`", {PREDICT}},
    {"<locals>.multi_step_on_data", "Keras's function behind `Model.predict`", {PREDICT}},
    {"<locals>.multi_step_on_iterator",
     "Keras's function behind `Model.fit` and `evaluate`",
     {FIT, EVALUATE}},
    {"<locals>.one_step_on_iterator", "Keras's function behind `Model.fit` and `evaluate`", {FIT, EVALUATE}},
    {"<locals>.one_step_on_data", "Keras's function for one batch", {PREDICT, FIT, EVALUATE}},
    {"<locals>.distributed_function", "Keras's function for one batch", {PREDICT, FIT, EVALUATE}},
    {"pfor.<locals>.f",
     "the function that `jacobian` and `tf.vectorized_map` trace",
     {"jacobian", "batch_jacobian", "vectorized_map"}},
    {"restored_function_body", "a function of a loaded SavedModel", {"restored_function_body"}},
    {"scan", "JAX's loop behind `lax.scan`, `lax.map` and `lax.fori_loop`", {"scan", "map", "fori_loop"}},
    {"while", "JAX's loop behind `lax.while_loop` and `lax.fori_loop`", {"while_loop", "fori_loop"}},
    {"cond", "JAX's branch behind `lax.cond` and `lax.switch`", {"cond", "switch"}},
    // A library's callable, such as a Flax model's `apply` or one of PyTorch's own modules.
    {"apply", NULL, {NAMELESS}},
    {"init", NULL, {NAMELESS}},
    {"inner", NULL, {NAMELESS}},
    {"<unknown>", "a callable without a name, such as a `functools.partial`"},
    {"call_wrapped", "a function under `jax.pmap`"},
};

static bool ends_with_name(const char *qualified, const char *name) {
  size_t length = strlen(qualified), name_length = strlen(name);
  return str_ends_with(str_of(qualified), name) &&
         (length == name_length || qualified[length - name_length - 1] == '.');
}

static const Alias *alias_of(const char *logged) {
  for (size_t i = 0; i < COUNT_OF(aliases); i++)
    if (ends_with_name(logged, aliases[i].logged))
      return &aliases[i];
  return NULL;
}

static bool alias_fits(const Alias *alias, const char *function) {
  for (size_t i = 0; i < COUNT_OF(alias->functions) && alias->functions[i]; i++)
    if (ends_with_name(function, alias->functions[i]))
      return true;
  return !alias->functions[0];
}

static Str last_segment(Str name) {
  size_t start = name.length;
  while (start && name.data[start - 1] != '.')
    start--;
  return str_slice(name, start, name.length);
}

// A callable object is logged by its class, with or without its module.
static bool is_called_through(const char *logged, Str function) {
  Str method = last_segment(function);
  if (method.length == function.length || !(str_is(method, "__call__") || str_is(method, "call")))
    return false;
  Str owner = str_slice(function, 0, function.length - method.length - 1);
  return str_equal(last_segment(owner), last_segment(str_of(logged)));
}

bool logged_name_fits(const char *logged, const char *function, const char *framework) {
  const Alias *alias = alias_of(logged);
  function = function ? function : NAMELESS;
  if (!strcmp(logged, function) || (alias && alias_fits(alias, function)))
    return true;
  // TensorFlow logs the qualified name, and the others only its last part.
  if (strcmp(framework, "tensorflow") != 0 && ends_with_name(function, logged))
    return true;
  return is_called_through(logged, str_of(function));
}

const char *logged_name_meaning(const char *logged) {
  const Alias *alias = alias_of(logged);
  return alias ? alias->meaning : NULL;
}
