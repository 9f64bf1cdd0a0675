// Names whose mention may start a finding. Code that reaches none of them is never parsed.
#include "frameworks/api.h"

const Seed seeds[] = {
    {"function vectorized_map", "tensorflow", SEED_IMPORTED, .namespaces = "tf v1 v2"},
    {"jit pmap pjit filter_jit scan cond switch while_loop fori_loop map", "jax flax equinox", SEED_IMPORTED,
     .namespaces = "jax lax nnx pjit"},
    {"compile", "torch", SEED_IMPORTED, .namespaces = "torch"},
    {"compile", "torch", SEED_METHOD},
    {"map flat_map interleave filter jacobian batch_jacobian", "tensorflow tf_keras", SEED_METHOD},
    {"Model Sequential load_model clone_model model_from_json applications " KERAS_APPLICATIONS,
     "tensorflow keras tf_keras", SEED_IMPORTED, SEED_MAKES_MODEL,
     "keras tf_keras models saving applications"},
    // A model can arrive from anywhere, so the file that runs it need import nothing.
    {"fit fit_generator train_on_batch evaluate test_on_batch predict predict_classes predict_on_batch", NULL,
     SEED_METHOD, SEED_RUNS_MODEL},
    {0},
};
