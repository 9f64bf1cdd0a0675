// A unit is relevant when it mentions a tracer, or a name that a relevant unit defines. Names spread along
// imports for top-level definitions, and by spelling for methods and attributes, so the set errs on the wide
// side.
#include "semantic/relevance.h"

typedef struct {
  Module *module;
  const Unit *unit;
} Place;

typedef struct {
  uint32_t place;
  uint32_t mention; // in that unit
} User;

typedef struct {
  const Module *module;
  const Import *import;
} Importer;
typedef Array(Importer) Importers;

typedef struct {
  Program *program;
  Arena arena;
  Array(Place) places;
  uint32_t *first_place; // by module
  User *users;           // grouped by a hash of the name
  uint32_t *group_ends, mask;
  Map importers; // a member's name, to those who import it
  Map spread;    // names that have been spread already
  Array(uint32_t) queue;
} Index;

static uint8_t *relevance_of(Place place) {
  return &place.module->relevance[place.unit->index];
}

static void add_places(Index *index, Module *module, const UnitList *units) {
  array_each(unit, units) {
    index->places.items[index->first_place[module->index] + unit->index] = (Place){module, unit};
    add_places(index, module, &unit->members);
  }
}

static void index_imports(Index *index, const Module *module) {
  array_each(import, &module->outline->imports) {
    if (!import->member.length || !import->local)
      continue;
    uint32_t member = (uint32_t)hash_text(import->member);
    Importers *importers = map_get(&index->importers, member);
    if (!importers)
      map_put(&index->importers, member, importers = arena_new(&index->arena, Importers));
    array_push_in(&index->arena, importers, (Importer){module, import});
  }
}

static void index_places(Index *index) {
  index->first_place = arena_array(&index->arena, uint32_t, index->program->modules.count);
  array_each(module, &index->program->modules) {
    index->first_place[(*module)->index] = index->places.count;
    index->places.count += (*module)->outline->unit_count;
  }
  index->places.items = arena_array(&index->arena, Place, index->places.count);
  array_each(module, &index->program->modules) {
    free((*module)->relevance);
    (*module)->relevance = memory_zeroed((*module)->outline->unit_count);
    add_places(index, *module, &(*module)->outline->units);
    index_imports(index, *module);
  }
}

// A counting sort of all mentions.
static void index_users(Index *index) {
  size_t total = 0;
  array_each(place, &index->places)
    total += place->unit ? place->unit->mentions.count : 0;
  index->mask = 255;
  while (index->mask < total / 16)
    index->mask = index->mask * 2 + 1;
  uint32_t *ends = index->group_ends = arena_array(&index->arena, uint32_t, index->mask + 2);
  array_each(place, &index->places)
    for (uint32_t i = 0; place->unit && i < place->unit->mentions.count; i++)
      ends[(place->unit->mentions.items[i].name & index->mask) + 1]++;
  for (uint32_t group = 0; group <= index->mask; group++)
    ends[group + 1] += ends[group];
  index->users = memory_resize(NULL, total * sizeof(User));
  for (uint32_t at = 0; at < index->places.count; at++) {
    const Unit *unit = index->places.items[at].unit;
    for (uint32_t i = 0; unit && i < unit->mentions.count; i++)
      index->users[ends[unit->mentions.items[i].name & index->mask]++] = (User){at, i};
  }
}

static void mark(Index *index, uint32_t at, uint8_t flag) {
  uint8_t *relevance = relevance_of(index->places.items[at]);
  if (!(*relevance & flag))
    array_push(&index->queue, at);
  *relevance |= flag;
}

typedef struct Query Query;
struct Query {
  uint32_t name;
  bool (*accepts)(const Query *query, Place user, const Mention *mention);
  const Module *module;
  const Unit *source;
  const Seed *seed;
  uint8_t flag;
};

static void mark_users(Index *index, const Query *query) {
  uint32_t group = query->name & index->mask;
  for (uint32_t i = group ? index->group_ends[group - 1] : 0; i < index->group_ends[group]; i++) {
    Place user = index->places.items[index->users[i].place];
    const Mention *mention = &user.unit->mentions.items[index->users[i].mention];
    if (mention->name != query->name || user.unit == query->source || !query->accepts(query, user, mention))
      continue;
    mark(index, index->users[i].place, query->flag);
    if (query->seed)
      *relevance_of(user) |= MENTIONS_TRACER;
  }
}

static void mark_in_module(Index *index, const Module *module, uint32_t name, uint8_t flag,
                           const Seed *seed) {
  for (uint32_t i = 0; i < module->outline->unit_count; i++) {
    uint32_t at = index->first_place[module->index] + i;
    const Unit *unit = index->places.items[at].unit;
    for (uint32_t k = 0; unit && k < unit->mentions.count; k++)
      if (unit->mentions.items[k].name == name && !(unit->mentions.items[k].flags & MENTION_ATTRIBUTE)) {
        mark(index, at, flag);
        module->relevance[i] |= seed ? MENTIONS_TRACER : 0;
      }
  }
}

static const Import *import_binding(const Module *module, uint32_t local) {
  array_each(import, &module->outline->imports)
    if (import->local && (uint32_t)import->local == local)
      return import;
  return NULL;
}

static bool is_from(const Import *import, const char *packages) {
  const char *dot = import->module.length ? memchr(import->module.data, '.', import->module.length) : NULL;
  return !import->dots &&
         api_has_word(packages, (Str){import->module.data,
                                      dot ? (size_t)(dot - import->module.data) : import->module.length});
}

static bool is_self(uint32_t owner) {
  return owner == (uint32_t)name_of("self") || owner == (uint32_t)name_of("cls");
}

// `np.where` is not the project's `where`.
static bool is_library_member(const Module *module, const Mention *mention) {
  const Import *import = mention->owner ? import_binding(module, mention->owner) : NULL;
  return import &&
         (is_from(import, "numpy math os re json itertools functools collections tensorflow jax torch") &&
          !str_find(import->module, ".python"));
}

static bool accepts_global(const Query *query, Place user, const Mention *mention) {
  if (query->flag == USES_WRAPPER &&
      (mention->flags & (MENTION_DECORATOR | MENTION_CALLED)) != MENTION_CALLED)
    return false;
  if (mention->flags & MENTION_ATTRIBUTE)
    return mention->owner && !is_self(mention->owner) && !is_library_member(user.module, mention);
  return user.module == query->module || user.module->has_star_import ||
         import_binding(user.module, mention->name);
}

static bool accepts_method(const Query *query, Place user, const Mention *mention) {
  (void)query;
  return (mention->flags & MENTION_ATTRIBUTE) && !(mention->flags & MENTION_STORED) &&
         !is_library_member(user.module, mention);
}

static bool accepts_attribute(const Query *query, Place user, const Mention *mention) {
  bool is_own = user.module == query->module && is_self(mention->owner);
  return accepts_method(query, user, mention) && (is_own || (mention->flags & MENTION_CALLED));
}

static bool accepts_seed(const Query *query, Place user, const Mention *mention) {
  const Seed *seed = query->seed;
  const Import *owner = mention->owner ? import_binding(user.module, mention->owner) : NULL;
  if (seed->form == SEED_METHOD)
    return (mention->flags & MENTION_ATTRIBUTE) && (mention->flags & MENTION_CALLED) &&
           !is_library_member(user.module, mention) &&
           (!seed->packages || module_imports(user.module, seed->packages) || user.module->has_star_import);
  if (!(mention->flags & MENTION_ATTRIBUTE))
    return user.module->has_star_import || import_binding(user.module, mention->name);
  if (owner && is_from(owner, framework_packages))
    return is_from(owner, seed->packages);
  // The framework may also come through one of the project's modules, or as `tf.compat.v1`.
  bool is_short_name = mention->owner == (uint32_t)name_of("tf") ||
                       mention->owner == (uint32_t)name_of("jax") ||
                       mention->owner == (uint32_t)name_of("torch");
  return !is_self(mention->owner) && !is_library_member(user.module, mention) &&
         (is_short_name || (owner ? str_is(str_of(seed->packages), "tensorflow")
                                  : module_imports(user.module, seed->packages)));
}

static bool accepts_any(const Query *query, Place user, const Mention *mention) {
  (void)query, (void)user, (void)mention;
  return true;
}

static bool is_new(Index *index, uint64_t key) {
  if (map_get(&index->spread, key))
    return false;
  map_put(&index->spread, key, index);
  return true;
}

static void spread_aliases(Index *index, uint32_t name, uint8_t flag, const Seed *seed) {
  const Importers *importers = map_get(&index->importers, name);
  for (uint32_t i = 0; importers && i < importers->count; i++) {
    Importer importer = importers->items[i];
    uint32_t alias = (uint32_t)importer.import->local;
    if (alias != name && (!seed || is_from(importer.import, seed->packages)) &&
        is_new(index, hash_mix(hash_mix(alias, flag), importer.module->id)))
      mark_users(index, &(Query){alias, accepts_global, importer.module, .seed = seed, .flag = flag});
  }
}

static void spread_global(Index *index, Place place, Name name, uint8_t flag) {
  // Users in other files are found once per name; those beside the definition, once per definition.
  if (is_new(index, hash_mix(hash_mix(name, flag), 1))) {
    mark_users(index, &(Query){(uint32_t)name, accepts_global, place.module, place.unit, .flag = flag});
    spread_aliases(index, (uint32_t)name, flag, NULL);
    is_new(index, hash_mix(hash_mix(name, flag), place.module->id));
  } else if (is_new(index, hash_mix(hash_mix(name, flag), place.module->id))) {
    mark_in_module(index, place.module, (uint32_t)name, flag, NULL);
  }
}

// Python or a framework calls these for whoever makes or calls an instance.
static bool is_implicit_method(Str name) {
  return str_starts_with(name, "__")
             ? str_ends_with(name, "__")
             : api_has_word("call forward build train_step test_step predict_step update_state", name) ||
                   str_starts_with(name, "on_");
}

static void spread_member(Index *index, Place place, Name name, uint8_t flag) {
  bool is_implicit = is_implicit_method(place.unit->spelling);
  if (is_implicit && flag != USES_WRAPPER)
    mark(index, index->first_place[place.module->index] + place.unit->parent->index, flag);
  if (!(is_implicit && str_starts_with(place.unit->spelling, "__")) &&
      is_new(index, hash_mix(hash_mix(name, flag), 2)))
    mark_users(index, &(Query){(uint32_t)name, accepts_method, place.module, place.unit, .flag = flag});
  if (str_is(place.unit->spelling, "__call__") && flag != USES_WRAPPER)
    array_each(sibling, &place.unit->parent->members)
      if (unit_mentions(sibling, name_of("self"), MENTION_CALLED))
        mark(index, index->first_place[place.module->index] + sibling->index, flag);
}

static void spread_from(Index *index, Place place, uint8_t flag) {
  const Unit *unit = place.unit;
  const Name *names = unit->kind == UNIT_STATEMENT ? unit->binds.items : &unit->name;
  for (uint32_t i = 0; i < (unit->kind == UNIT_STATEMENT ? unit->binds.count : 1); i++)
    (unit->parent ? spread_member : spread_global)(index, place, names[i], flag);
  array_each(mention, &unit->mentions)
    if ((mention->flags & MENTION_STORED) && flag != USES_WRAPPER &&
        is_new(index, hash_mix(hash_mix(mention->name, flag), hash_mix(place.module->id, 3))))
      mark_users(index, &(Query){mention->name, accepts_attribute, place.module, unit, .flag = flag});
}

static void spread_all(Index *index, uint8_t flag) {
  while (index->queue.count)
    spread_from(index, index->places.items[index->queue.items[--index->queue.count]], flag);
}

static void mark_seeds(Index *index) {
  for (const Seed *seed = seeds; seed->names; seed++) {
    const char *names = seed->names;
    for (Str name; api_next_word(&names, &name);) {
      mark_users(index, &(Query){(uint32_t)hash_text(name), accepts_seed, .seed = seed,
                                 .flag = RELEVANT_TO_TRACING});
      if (seed->form == SEED_IMPORTED)
        spread_aliases(index, (uint32_t)hash_text(name), RELEVANT_TO_TRACING, seed);
    }
  }
  array_each(name, &index->program->custom_tracer_names) {
    mark_users(index, &(Query){(uint32_t)*name, accepts_any, .flag = RELEVANT_TO_TRACING});
    spread_aliases(index, (uint32_t)*name, RELEVANT_TO_TRACING, NULL);
  }
}

// A wrapper that is made and used on each call is at most one call away from `wraps`.
static void mark_wrapper_users(Index *index) {
  mark_users(index, &(Query){(uint32_t)name_of("wraps"), accepts_any, .flag = USES_WRAPPER});
  uint32_t makers = index->queue.count;
  for (uint32_t i = 0; i < makers; i++)
    spread_from(index, index->places.items[index->queue.items[i]], USES_WRAPPER);
  index->queue.count = 0;
}

static void mark_reported(Index *index) {
  bool all = true;
  array_each(module, &index->program->modules)
    all &= (*module)->is_reported;
  for (uint32_t at = 0; at < index->places.count; at++) {
    Place place = index->places.items[at];
    if (place.unit && all)
      *relevance_of(place) |= TOUCHES_REPORTED;
    else if (place.unit && place.module->is_reported && !(place.unit->flags & UNIT_IMPORT))
      mark(index, at, TOUCHES_REPORTED);
  }
  spread_all(index, TOUCHES_REPORTED);
}

static bool matters(Place place) {
  uint8_t relevance = *relevance_of(place);
  bool repeats = (place.unit->flags & UNIT_LOOPS) ||
                 (place.unit->parent && api_has_word(layer_methods, place.unit->spelling));
  return (relevance & RELEVANT_TO_TRACING) || ((relevance & USES_WRAPPER) && repeats);
}

static bool is_used(const Index *index, Place place) {
  uint32_t name = (uint32_t)place.unit->name, group = name & index->mask;
  for (uint32_t i = group ? index->group_ends[group - 1] : 0; i < index->group_ends[group]; i++) {
    Place user = index->places.items[index->users[i].place];
    if (user.unit->mentions.items[index->users[i].mention].name == name && user.unit != place.unit &&
        matters(user))
      return true;
  }
  return place.unit->parent && is_implicit_method(place.unit->spelling);
}

static bool has_traced_member(Place class) {
  array_each(member, &class.unit->members)
    if (class.module->relevance[member->index] & MENTIONS_TRACER)
      return class.unit->mentions.count > 0;
  return false;
}

static void plan_module(const Index *index, Plan *plan, Module *module, bool with_idle) {
  uint8_t top_level = 0;
  for (uint32_t i = 0; i < module->outline->unit_count; i++) {
    Place place = index->places.items[index->first_place[module->index] + i];
    if (!place.unit)
      continue;
    bool touches = *relevance_of(place) & TOUCHES_REPORTED;
    Entry entry = {module, place.unit};
    if (place.unit->kind == UNIT_STATEMENT && !place.unit->parent)
      top_level |= (matters(place) ? RELEVANT_TO_TRACING : 0) | (touches ? TOUCHES_REPORTED : 0);
    else if (place.unit->kind == UNIT_CLASS && has_traced_member(place))
      array_push(&plan->second, entry);
    else if (place.unit->kind == UNIT_FUNCTION && matters(place) && touches)
      array_push(is_used(index, place) ? &plan->second : &plan->first, entry);
    else if (place.unit->kind == UNIT_FUNCTION && !matters(place) && with_idle)
      array_push(&plan->idle, entry);
  }
  if (top_level == (RELEVANT_TO_TRACING | TOUCHES_REPORTED) ||
      ((top_level & RELEVANT_TO_TRACING) && module->is_reported))
    array_push(&plan->first, (Entry){module});
  else if (with_idle && !(top_level & RELEVANT_TO_TRACING))
    array_push(&plan->idle, (Entry){module});
}

Plan plan_entries(Program *program, bool with_idle) {
  Index index = {program};
  index.importers.arena = index.spread.arena = &index.arena;
  index_places(&index);
  index_users(&index);
  mark_seeds(&index);
  spread_all(&index, RELEVANT_TO_TRACING);
  mark_wrapper_users(&index);
  mark_reported(&index);
  Plan plan = {0};
  array_each(module, &program->modules)
    plan_module(&index, &plan, *module, with_idle);
  free(index.users);
  array_free(&index.queue);
  arena_free(&index.arena);
  return plan;
}
