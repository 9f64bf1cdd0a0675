// JAX: jit's cache belongs to the wrapped function, and only static arguments count by value.
#include "frameworks/api.h"

#define CONCRETE "ConcretizationTypeError: Abstract tracer value encountered where concrete value is expected"
#define NO_BOOL "TracerBoolConversionError: Attempted boolean conversion of traced array with shape"

static const TracerMessages messages = {
    .retracing = "Compiling jit({}) with global shapes and types",
    .rejected = "TypeError: Error interpreting argument to the jitted function as an abstract array. The "
                "problematic value is of type <class '{}'> and was passed to the function at path ...",
    .unhashable = "ValueError: Non-hashable static arguments are not supported. An error occurred while "
                  "trying to hash an object of type <class '{}'>",
    .recursion = "RecursionError: maximum recursion depth exceeded",
    .bad_static_position = "ValueError: Jitted function has static_argnums={} positional arguments",
    .bad_static_name = "ValueError: Jitted function has invalid argnames {} in static_argnames",
    .leak_record = "jax/leaked-tracer",
    .escapes =
        {
            [ESCAPE_ITEM] = CONCRETE,
            [ESCAPE_TOLIST] = CONCRETE,
            [ESCAPE_MATH] = CONCRETE,
            [ESCAPE_NUMBER] = CONCRETE,
            [ESCAPE_DYNAMIC_SHAPE] = CONCRETE,
            [ESCAPE_NUMPY_CALL] = "TracerArrayConversionError: The numpy.ndarray conversion method "
                                  "__array__() was called on traced array",
            [ESCAPE_BOOL] = NO_BOOL,
            [ESCAPE_ASSERT] = NO_BOOL,
            [ESCAPE_BRANCH] = NO_BOOL,
            [ESCAPE_RANGE] =
                "TracerIntegerConversionError: The __index__() method was called on traced array",
            [ESCAPE_SHAPE] = "TypeError: Shapes must be 1D sequences of concrete values of integer type",
            [ESCAPE_SLICE] = "IndexError: Slice entries must be static integers",
            [ESCAPE_MASK] = "NonConcreteBooleanIndexError: Array boolean indices must be concrete",
        },
};

static const TracerAdvice advice = {
    .value = "make it an ordinary argument instead of a static one, or pass it as an array",
    .shape = "pad to a fixed size, or to a few buckets, and mask the padding",
    .structure = "pass one array of a fixed size, or a running summary, instead of a growing container",
    .object = "make the object once, outside the loop, or give it `__eq__` and `__hash__` (a frozen "
              "dataclass has both)",
    .rejected = "ordinary arguments must be arrays or containers of them, and static ones hashable: leave it "
                "out, mark it static, or use a tuple",
    .recreated =
        "define the function and apply `jit` once, outside the loop, and pass what changes as arguments",
    .stale = "pass it as an argument",
    .effect = "return the value and keep it outside the jitted function",
    .print = "use `jax.debug.print` to print on every call",
    .random = "use `jax.random` with a key passed as an argument, or compute it outside",
    .unrolled = "use `lax.fori_loop` or `lax.scan`",
    .escape = "use `jax.numpy`, return the array and convert it outside, or make the argument static",
    .branch = "use `jnp.where` or `lax.cond`, or make the argument static",
    .recursion = "write it with `lax.while_loop`",
};

static const TracerOption options[] = {
    {"static_argnums", OPTION_STATIC_POSITIONS},
    {"static_argnames", OPTION_STATIC_NAMES},
    {0},
};

static const TracerOption pmap_options[] = {
    {"axis_name", OPTION_AXIS_NAME, 2},
    {"static_broadcasted_argnums", OPTION_STATIC_POSITIONS},
    {0},
};

#define JAX_TRACER(accepted)                                                                                 \
  .framework = "jax", .traced = "compiled", .traces = "compiles", .messages = &messages, .advice = &advice,  \
  .options = (accepted), .shape = KEY_ALWAYS, .structure = KEY_ALWAYS, .compares_by_equality = true,         \
  .narrows_dtypes = true
#define ARRAYS_ONLY                                                                                          \
  .string = KEY_REJECTED, .object = KEY_REJECTED,                                                            \
  .cache_key = "static arguments count by value, and the others by shape, dtype and container layout"

const Tracer tracer_jax_jit = {JAX_TRACER(options), ARRAYS_ONLY, .cache_owner = CACHE_PER_CALLABLE,
                               .is_pure = true};
static const Tracer tracer_pmap = {JAX_TRACER(pmap_options), ARRAYS_ONLY, .cache_owner = CACHE_PER_CALLABLE,
                                   .is_pure = true};
const Tracer tracer_nnx_jit = {JAX_TRACER(options), ARRAYS_ONLY, .cache_owner = CACHE_PER_WRAPPER};
const Tracer tracer_filter_jit = {JAX_TRACER(options),
                                  .number = KEY_ALWAYS,
                                  .string = KEY_ALWAYS,
                                  .object = KEY_ALWAYS,
                                  .cache_owner = CACHE_PER_CALLABLE,
                                  .flattens_callables = true,
                                  .returns_python = true,
                                  .is_pure = true,
                                  .cache_key =
                                      "arrays count by shape and dtype, and everything else by value"};

#define JNP "jax.numpy"
#define JIT .tracer = &tracer_jax_jit

// clang-format off
static const Api rows[] = {
    {"jax jax.experimental.pjit", "jit pjit", DO_TRACER, .from = {1, "fun"}, .type = "jax.jit function", JIT},
    {"jax", "pmap", DO_TRACER, .from = {1, "fun"}, .type = "jax.pmap function", .tracer = &tracer_pmap},
    {"flax.nnx", "jit", DO_TRACER, .from = {1, "fun"}, .type = "nnx.jit function", .tracer = &tracer_nnx_jit},
    {"equinox", "filter_jit", DO_TRACER, .from = {1, "fun"}, .type = "filter_jit function", .tracer = &tracer_filter_jit},
    {"jax.lax", "scan", DO_CONTROL_FLOW, .with = {2, "init"}, .also = {3, "xs"}, .type = "lax.scan", .method = "scan", JIT},
    {"jax.lax", "while_loop", DO_CONTROL_FLOW, .with = {3, "init_val"}, .type = "lax.while_loop", .method = "while_loop", JIT},
    {"jax.lax", "fori_loop", DO_CONTROL_FLOW, .with = {4, "init_val"}, .traits = TRAIT_INDEX, .type = "lax.fori_loop", .method = "fori_loop", JIT},
    {"jax.lax", "cond switch", DO_CONTROL_FLOW, .traits = TRAIT_SELECTS, .type = "lax.cond", .method = "cond", JIT},
    {"jax.lax", "map", DO_CONTROL_FLOW, .traits = TRAIT_ALWAYS_FRESH, .type = "lax.map", .method = "map", JIT},
    {"jax flax.nnx", "grad jacfwd jacrev hessian", DO_TRANSFORM, .shape = SHAPE_SAME},
    {"jax", "make_jaxpr", DO_TRANSFORM, .shape = SHAPE_SAME, .traits = TRAIT_STAGES},
    {"jax flax.nnx", "value_and_grad", DO_TRANSFORM, KIND_TUPLE, SHAPE_SAME},
    {"equinox", "filter_value_and_grad", DO_TRANSFORM, KIND_TUPLE, SHAPE_SAME, .traits = TRAIT_TREE},
    {"equinox", "filter_grad", DO_TRANSFORM, .traits = TRAIT_TREE},
    {"equinox", "filter_vmap", DO_TRANSFORM, .traits = TRAIT_VECTORIZES | TRAIT_TREE},
    {"jax", "vmap", DO_TRANSFORM, KIND_TENSOR, .with = {2, "in_axes"}, .traits = TRAIT_VECTORIZES},
    {"jax", "checkpoint remat", DO_TRANSFORM, KIND_TENSOR, .traits = TRAIT_STAGES},
    {"jax.tree_util", "Partial", DO_PARTIAL, .traits = TRAIT_TREE},
    {"jax jax.tree_util", "tree_map", DO_MAP_STRUCTURE, .with = {2}, .also = {3}},
    {"jax.tree", "map", DO_MAP_STRUCTURE, .with = {2}, .also = {3}},
    {"jax jax.experimental", "pure_callback io_callback", DO_CALL_EAGERLY},
    {"jax.debug", "callback", DO_CALL_EAGERLY},
    {"jax", "ensure_compile_time_eval", DO_CONTEXT, .traits = TRAIT_LEAVES_TRACE},
    {"jax.core", "eval_context", DO_CONTEXT, .traits = TRAIT_LEAVES_TRACE},
    {"jax", "disable_jit", DO_CONTEXT, .traits = TRAIT_LEAVES_TRACE, JIT},
    {"jax", "named_call", DO_DECORATE},
    {"jax", "clear_caches", DO_CLEAR_CACHES, JIT},
    {"Traced", "clear_cache _clear_cache", DO_CLEAR_OWN_CACHE},
    {"jax.config", "update", DO_RUN_EAGERLY, .from = {2}, .with = {1}, .type = "jax_disable_jit", JIT},
    {"jax", "device_put block_until_ready", DO_PASS},
    {"jax", "device_count local_device_count process_count", DO_COMPUTE, KIND_INT, .traits = TRAIT_FEW},
    {"Tensor", "block_until_ready", DO_PASS},

    {"jax.tree_util", "register_pytree_node register_pytree_with_keys register_pytree_with_keys_class register_pytree_node_class register_dataclass register_static", DO_DATACLASS, .traits = TRAIT_TREE},
    {"flax.struct chex", "dataclass", DO_DATACLASS, .traits = TRAIT_FIELDS | TRAIT_TREE | TRAIT_BY_VALUE},
    {"flax.struct", "PyTreeNode", DO_CONSTRUCT, .traits = TRAIT_FIELDS | TRAIT_TREE | TRAIT_BY_VALUE},
    {"flax.training.train_state.TrainState", "create", DO_NAMESPACE, .traits = TRAIT_TREE | TRAIT_BY_VALUE, .type = "TrainState", .method = "apply_fn tx"},
    {"TrainState", "apply_gradients", DO_PASS},
    {"equinox", "Module", DO_CONSTRUCT, .traits = TRAIT_FIELDS | TRAIT_TREE | TRAIT_BY_VALUE},
    {"flax.nnx", "Module", DO_CONSTRUCT, .traits = TRAIT_TREE | TRAIT_STATIC_NUMBERS | TRAIT_WEIGHTS},
    {"flax.linen", "Module Dense Conv Sequential Embed", DO_CONSTRUCT, .traits = TRAIT_FIELDS | TRAIT_BY_VALUE | TRAIT_WEIGHTS | TRAIT_FREEZES, .type = "Linen"},
    {"flax.linen", "compact", DO_DECORATE},
    {"Linen", "apply init", DO_APPLY_MODULE, .with = {0, "method"}},
    {"haiku", "transform transform_with_state", DO_MODEL_BODY},
    {"optax", "sgd adam adamw rmsprop chain", DO_CONSTRUCT, .traits = TRAIT_TRAINS},
    {"jax.example_libraries.optimizers jax.experimental.optimizers", "sgd momentum adam rmsprop adagrad", DO_CONSTRUCT, .traits = TRAIT_TRAINS},

    {"jax", "Array", DO_NOTHING, KIND_TENSOR, .traits = TRAIT_CLASS | TRAIT_TENSOR_CLASS},
    {JNP, "ndarray", DO_NOTHING, KIND_TENSOR, .traits = TRAIT_CLASS | TRAIT_TENSOR_CLASS},
    {JNP " jax.nn", "*", DO_COMPUTE, KIND_TENSOR},
    // These give Python values or several arrays.
    {JNP, "issubdtype isdtype dtype finfo iinfo isscalar iscomplexobj isrealobj result_type promote_types can_cast broadcast_shapes hsplit vsplit "
          "meshgrid broadcast_arrays divmod modf frexp histogram unravel_index triu_indices tril_indices diag_indices indices vectorize floating integer inexact number "
          "complexfloating bool_ float_ int_ iterable einsum_path s_ index_exp ix_ unstack gradient atleast_1d atleast_2d set_printoptions", DO_NOTHING},
    {"jax.numpy.linalg", "svd eigh eig qr slogdet lstsq", DO_NOTHING},
    {"jax.nn", "initializers", DO_NOTHING},
    {JNP, "shape", DO_SHAPE},
    {JNP, "ndim", DO_RANK},
    {JNP, "size", DO_SIZE},
    {JNP, "array zeros_like ones_like", DO_COMPUTE, KIND_TENSOR, SHAPE_SAME, .also = {2}},
    {JNP, "asarray", DO_COMPUTE, KIND_TENSOR, SHAPE_SAME, .also = {2}, .traits = TRAIT_MAY_PASS},
    {JNP, "log log2 log10 log1p", DO_COMPUTE, KIND_TENSOR, SHAPE_SAME, .traits = TRAIT_LOGARITHM},
    {JNP, "floor ceil round trunc", DO_COMPUTE, KIND_TENSOR, SHAPE_SAME, .traits = TRAIT_ROUNDS},
    {JNP " jax.nn", "exp sqrt square abs sin cos tanh clip roll relu softmax sigmoid", DO_COMPUTE, KIND_TENSOR, SHAPE_SAME},
    {JNP, "maximum minimum add multiply power", DO_COMPUTE, KIND_TENSOR, SHAPE_BROADCAST},
    {JNP, "isnan isfinite logical_and logical_or logical_not", DO_COMPUTE, KIND_TENSOR, SHAPE_BROADCAST, .traits = TRAIT_MASK},
    {JNP, "zeros ones empty full", DO_COMPUTE, KIND_TENSOR, SHAPE_GIVEN, .from = {1, "shape"}, .escape = ESCAPE_SHAPE},
    {JNP, "arange", DO_COMPUTE, KIND_TENSOR, SHAPE_RANGE, .from = {1, "start"}, .with = {2, "stop"}, .also = {3, "step"}, .escape = ESCAPE_NUMBER},
    {JNP, "linspace logspace geomspace", DO_COMPUTE, KIND_TENSOR, SHAPE_LENGTH, .from = {3, "num"}, .dtype = "float32"},
    {JNP, "sum mean std var max min prod any all", DO_COMPUTE, KIND_TENSOR, SHAPE_REDUCED, .with = {2, "axis"}},
    {JNP " torch", "argmax argmin", DO_COMPUTE, KIND_TENSOR, SHAPE_REDUCED, .with = {2, "axis dim"}, .traits = TRAIT_INDEX},
    {JNP, "median percentile quantile", DO_COMPUTE, KIND_TENSOR, .with = {2, "q"}, .traits = TRAIT_QUANTILE},
    {JNP, "concatenate", DO_COMPUTE, KIND_TENSOR, SHAPE_JOINED, .with = {2, "axis"}},
    {JNP, "stack", DO_COMPUTE, KIND_TENSOR, SHAPE_STACKED, .with = {2, "axis"}},
    {JNP, "vstack", DO_COMPUTE, KIND_TENSOR, SHAPE_ROWS},
    {JNP, "hstack", DO_COMPUTE, KIND_TENSOR, SHAPE_COLUMNS},
    {JNP, "append", DO_COMPUTE, KIND_TENSOR, SHAPE_APPENDED, .with = {2, "values"}},
    {JNP, "expand_dims", DO_COMPUTE, KIND_TENSOR, SHAPE_EXPANDED, .with = {2, "axis"}},
    {JNP, "reshape", DO_COMPUTE, KIND_TENSOR, SHAPE_RESHAPED, .with = {2, "shape"}},
    {JNP, "squeeze transpose pad tile", DO_COMPUTE, KIND_TENSOR, SHAPE_DERIVED},
    {JNP, "where nonzero", DO_COMPUTE, KIND_TENSOR, SHAPE_WHERE, .escape = ESCAPE_DYNAMIC_SHAPE},
    {JNP, "unique", DO_COMPUTE, KIND_TENSOR, SHAPE_DISTINCT, .escape = ESCAPE_DYNAMIC_SHAPE},
    {JNP, "argwhere", DO_COMPUTE, KIND_TENSOR, SHAPE_FILTERED, .escape = ESCAPE_DYNAMIC_SHAPE},
    {"jax.random", "randint", DO_COMPUTE, KIND_TENSOR, SHAPE_GIVEN, .from = {2, "shape"}, .traits = TRAIT_DRAWS_INT, .dtype = "int32"},
    {"jax.random", "bernoulli", DO_COMPUTE, KIND_TENSOR, .traits = TRAIT_MASK},
    {"jax.random", "normal uniform", DO_COMPUTE, KIND_TENSOR, SHAPE_GIVEN, .from = {2, "shape"}},
    {"jax.random", "PRNGKey key split fold_in categorical permutation", DO_COMPUTE, KIND_TENSOR},
};
// clang-format on

const ApiTable jax_apis = {rows, COUNT_OF(rows)};
