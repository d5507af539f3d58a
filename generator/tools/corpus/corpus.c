#include "tools/corpus/corpus.h"

#include <string.h>

#include "tools/corpus/probes.h"
#include "tools/corpus/site.h"

enum {
    RANDOM_CASES = 8,
    SITES_PER_TYPE = 3,
    MAX_UNREACHED_LISTED = 40,
    MAX_CORPUS_BYTES = 128 << 20
};

/* A type's constraints are probed once, at the first of its sites where that works. */
struct coverage {
    const struct site *first_site;
    probe_list waiting;
    unsigned site_count;
    bool is_entered; /* its children have sites */
    bool is_reached; /* and a valid payload leads to them */
};

struct visit {
    const struct site *site;
    bool is_reached; /* by a valid payload */
};

struct maker {
    struct arena *arena;
    struct sampler *sampler;
    const struct rule_context *context;
    struct corpus corpus, rejected;
    struct table payloads, broken_rules;
    size_t bytes;
    bool probes_branch;
    node_list valid; /* whole payloads, to break the rules in */
    struct coverage *coverage;
    LIST(struct visit) visits;
};

static bool has_room(const struct maker *maker)
{
    return maker->sampler->auditor->work_left > 0 && maker->bytes < MAX_CORPUS_BYTES;
}

static bool is_plain_text(const struct entry *entry, const struct node *value)
{
    const struct definition *definition = entry->definition;
    bool is_plain = value->kind != NODE_STRING ||
                    (strlen(value->text.data) == value->text.size &&
                     !(definition->max_text_bytes && value->text.size > definition->max_text_bytes));

    for (size_t i = 0;
         value->kind == NODE_STRING && definition->rejects_control_characters && i < value->text.size; i++)
        is_plain &= (unsigned char)value->text.data[i] >= ' ' && value->text.data[i] != 0x7f &&
                    (unsigned char)value->text.data[i] != 0xc2;
    for (size_t i = 0; is_plain && i < value->children.count; i++)
        is_plain =
            is_plain_text(entry, value->children.items[i].value) &&
            (value->kind == NODE_ARRAY ||
             is_plain_text(entry, &(struct node){.kind = NODE_STRING, .text = value->children.items[i].key}));
    return is_plain;
}

/* The audit does not look inside raw JSON, or inside a value of the wrong type. */
static bool nests_within(const struct node *value, uint32_t depth)
{
    bool is_within = value->kind < NODE_ARRAY || depth > 0;

    for (size_t i = 0; is_within && i < value->children.count; i++)
        is_within = nests_within(value->children.items[i].value, depth - 1);
    return is_within;
}

static bool add_case(struct maker *maker, struct corpus_case added)
{
    struct corpus *list = added.violation.stage ? &maker->rejected : &maker->corpus;

    if (added.payload.size > maker->sampler->entry->definition->max_output_bytes)
        return false;
    if (table_add(maker->arena, &maker->payloads, added.payload.data, added.payload.size)) {
        LIST_PUSH(maker->arena, list->cases, added);
        maker->bytes += added.payload.size;
    }
    return true;
}

static const struct tenon_rule *rule_broken_by(const struct maker *maker, const struct audit *audit)
{
    const struct tenon_rules *rules = maker->context->rules;

    for (size_t i = 0; rules && audit->count == VIOLATIONS_ONE && i < rules->count; i++)
        if (audit->first.cause == &rules->items[i])
            return &rules->items[i];
    return NULL;
}

/* Keeps the payload if it is what it was made to be, or if it is the first to break some rule alone. */
static bool offer(struct maker *maker, const struct node *payload, bool is_valid, const char *about)
{
    const struct entry *entry = maker->sampler->entry;
    struct audit audit = audit_value(maker->sampler->auditor, entry->root, payload);

    /* What breaks one constraint of a branch may be blamed on another branch, which it fits still less. */
    if (maker->probes_branch && audit.count == VIOLATIONS_SEVERAL &&
        audit.first.stage == TENON_STAGE_STRUCTURE)
        audit.count = VIOLATIONS_ONE;
    if (audit.count > VIOLATIONS_ONE || !is_plain_text(entry, payload) ||
        !nests_within(payload, entry->definition->max_depth))
        return false;
    if (!audit.has_mismatch)
        audit_rules(maker->arena, maker->context, payload, &audit);

    /* No label holds for it, but a rule can still be broken in it. */
    if (audit.lacks_manifest && is_valid)
        LIST_PUSH(maker->arena, maker->valid, payload);
    if (audit.lacks_manifest)
        return false;

    const struct tenon_rule *rule = rule_broken_by(maker, &audit);
    struct corpus_case found = {.about = about, .violation = audit.first, .breaks_rule = rule != NULL};
    const void *reached[] = {rule, audit.first.code};

    if (rule ? table_get(&maker->broken_rules, reached, sizeof reached) != NULL
             : audit.count != (is_valid ? VIOLATIONS_NONE : VIOLATIONS_ONE))
        return false;
    found.payload = node_compact(maker->arena, payload);
    found.about = rule ? arena_printf(maker->arena, "rule: %s", audit.first.code) : about;
    if (!add_case(maker, found))
        return false;
    if (rule) {
        table_put(maker->arena, &maker->broken_rules, reached, sizeof reached, rule);
        table_put(maker->arena, &maker->broken_rules, &rule, sizeof rule, rule);
    } else if (is_valid) {
        LIST_PUSH(maker->arena, maker->valid, payload);
    }
    return !rule;
}

static bool offer_mended(struct maker *maker, const struct node *payload, bool is_valid, const char *about)
{
    if (!payload || offer(maker, payload, is_valid, about))
        return payload != NULL;

    const struct node *mended = mend_references(maker->arena, maker->context, payload);

    return mended != payload && offer(maker, mended, is_valid, about);
}

/* Where no surroundings held a valid value, only the plainest are tried again. */
static bool place_probe(struct maker *maker, struct visit visit, const struct probe *probe)
{
    const struct site *site = visit.site;
    const char *about =
        arena_printf(maker->arena, "%s%s%s", site->path, site->path[0] ? " " : "", probe->about);
    unsigned most = visit.is_reached ? SURROUNDINGS : 1;
    const struct auditor *auditor = maker->sampler->auditor;
    size_t start = auditor->work_left;
    bool is_placed = false;

    for (unsigned surroundings = 0;
         surroundings < most && !is_placed && has_room(maker) && is_within_share(auditor, start);
         surroundings++) {
        maker->probes_branch = site->step == SITE_BRANCH && surroundings == 0 && !probe->is_valid;
        for (size_t i = 0; i < probe->values.count && !is_placed; i++)
            is_placed = offer_mended(maker, embed(maker->sampler, site, probe->values.items[i], surroundings),
                                     probe->is_valid, about);
    }
    maker->probes_branch = false;
    return is_placed;
}

static probe_list place_probes(struct maker *maker, struct visit visit, probe_list probes)
{
    probe_list left = {0};

    for (size_t i = 0; i < probes.count; i++)
        if (!place_probe(maker, visit, &probes.items[i]))
            LIST_PUSH(maker->arena, left, probes.items[i]);
    return left;
}

static void add_unreached(struct maker *maker, const struct site *site, const char *about, bool is_valid)
{
    LIST_PUSH(maker->arena, maker->corpus.unreached,
              (struct unreached){site->path, about, site->type->origin->at, is_valid, NULL});
}

/* A fuller value is drawn only when the one before has failed. */
static bool reach(struct maker *maker, const struct site *site)
{
    const char *about = site->step == SITE_BRANCH ? "each branch" : "present";
    size_t valid_count = maker->valid.count;

    for (enum sample_size size = SAMPLE_SMALLEST; size <= SAMPLE_FULLEST; size++) {
        const struct node *value = sample(maker->sampler, site->type, size);

        if (value &&
            place_probe(maker, (struct visit){site, true}, &(struct probe){about, true, {&value, 1, 1}}))
            return true;
    }
    return maker->valid.count > valid_count;
}

/* A type's children are visited at its first site, and once more if only a later site can be reached. */
static void enter(struct maker *maker, struct visit visit)
{
    const struct site *site = visit.site;
    struct coverage *coverage = &maker->coverage[site->type->index];

    if (coverage->is_reached || (coverage->is_entered && !visit.is_reached) ||
        site->depth > maker->sampler->entry->definition->max_depth ||
        !sample(maker->sampler, site->type, SAMPLE_SMALLEST))
        return;
    coverage->is_entered = true;
    coverage->is_reached = visit.is_reached;

    site_list children = child_sites(maker->sampler, site);

    for (size_t i = 0; i < children.count; i++)
        LIST_PUSH(maker->arena, maker->visits, (struct visit){children.items[i], false});
}

static void reach_sites(struct maker *maker)
{
    LIST_PUSH(maker->arena, maker->visits, (struct visit){root_site(maker->sampler), false});
    for (size_t i = 0; i < maker->visits.count && has_room(maker); i++) {
        const struct site *site = maker->visits.items[i].site;

        maker->visits.items[i].is_reached = reach(maker, site);
        if (!maker->visits.items[i].is_reached && !site->type->is_empty)
            add_unreached(maker, site, "a valid value", true);
        enter(maker, maker->visits.items[i]);
    }
}

static void probe_type(struct maker *maker, struct visit visit)
{
    const struct type *type = visit.site->type;
    struct coverage *coverage = &maker->coverage[type->index];

    if (!coverage->is_entered || visit.is_reached != coverage->is_reached)
        return;
    if (!coverage->first_site) {
        coverage->first_site = visit.site;
        coverage->waiting = probe_constraints(maker->sampler, type);
    }
    if (coverage->site_count++ < SITES_PER_TYPE)
        coverage->waiting = place_probes(maker, visit, coverage->waiting);
}

/* Every use of a type gets values of the JSON types that it does not take, and null if it takes that. */
static void probe_use(struct maker *maker, struct visit visit)
{
    const struct type *type = visit.site->type;

    if (visit.site->step == SITE_BRANCH)
        return;

    probe_list wrong_types = probe_json_types(maker->sampler, type);

    if (wrong_types.count && place_probes(maker, visit, wrong_types).count == wrong_types.count)
        add_unreached(maker, visit.site, "type", false);
    if (type->json_types & TENON_JSON_NULL) {
        const struct node *null = node_null(maker->arena);

        place_probe(maker, visit, &(struct probe){"null", true, {&null, 1, 1}});
    }
}

/* What matters most comes first, so a corpus that is cut short still has every member. */
static void visit_sites(struct maker *maker)
{
    reach_sites(maker);
    for (size_t i = 0; i < maker->visits.count && has_room(maker); i++)
        probe_type(maker, maker->visits.items[i]);
    for (size_t i = 0; i < maker->visits.count && has_room(maker); i++)
        probe_use(maker, maker->visits.items[i]);
}

static const char *remedy_for(const struct rule_context *context, const struct tenon_rule *rule)
{
    if (rule->kind == TENON_RULE_HOOK)
        return "a hook cannot be foreseen; if it rejects cases, run the corpus with --schema-only";
    if (!context->evidence && (rule->kind == TENON_RULE_CITES || rule->setting))
        return "give --contract FILE, with evidence or a setting for it";
    return NULL;
}

static void break_rules(struct maker *maker)
{
    const struct tenon_rules *rules = maker->context->rules;

    for (size_t i = 0; rules && i < rules->count; i++) {
        const struct tenon_rule *rule = &rules->items[i];
        size_t valid_count = maker->valid.count;

        for (size_t j = 0; j < valid_count && has_room(maker); j++) {
            node_list candidates = break_rule(maker->arena, maker->context, rule, maker->valid.items[j]);

            for (size_t k = 0; k < candidates.count; k++)
                offer(maker, candidates.items[k], false, "a broken reference");
            if (table_get(&maker->broken_rules, &rule, sizeof rule))
                break;
        }
        if (!table_get(&maker->broken_rules, &rule, sizeof rule))
            LIST_PUSH(
                maker->arena, maker->corpus.unreached,
                (struct unreached){"", "this rule",
                                   maker->sampler->entry->definition->rules->children.items[i].value->at,
                                   false, remedy_for(maker->context, rule)});
    }
}

static void list_unreached(struct maker *maker)
{
    for (size_t i = maker->sampler->entry->model->types.count; i-- > 0;) {
        const struct coverage *coverage = &maker->coverage[i];

        for (size_t j = 0; j < coverage->waiting.count; j++)
            if (!coverage->waiting.items[j].is_valid)
                add_unreached(maker, coverage->first_site, coverage->waiting.items[j].about, false);
    }
}

struct corpus make_corpus(const struct entry *entry, const struct rule_context *context, uint64_t seed)
{
    struct maker maker = {.arena = entry->arena, .sampler = sampler_new(entry, seed), .context = context};

    maker.coverage = NEW_ARRAY(maker.arena, struct coverage, entry->model->types.count);
    offer_mended(&maker, sample(maker.sampler, entry->root, SAMPLE_SMALLEST), true, "smallest");
    offer_mended(&maker, sample(maker.sampler, entry->root, SAMPLE_FULLEST), true, "fullest");
    for (unsigned i = 0; i < RANDOM_CASES; i++)
        offer_mended(&maker, sample(maker.sampler, entry->root, SAMPLE_RANDOM), true, "random");
    visit_sites(&maker);
    break_rules(&maker);
    list_unreached(&maker);
    for (size_t i = 0; i < maker.rejected.cases.count; i++)
        LIST_PUSH(maker.arena, maker.corpus.cases, maker.rejected.cases.items[i]);
    maker.corpus.is_cut_short = !has_room(&maker);
    return maker.corpus;
}

void report_coverage(struct diagnostics *diagnostics, const struct corpus *corpus, const struct entry *entry)
{
    for (size_t i = 0; i < corpus->unreached.count && i < MAX_UNREACHED_LISTED; i++) {
        const struct unreached *unreached = &corpus->unreached.items[i];
        const char *why = unreached->remedy ? unreached->remedy : "nothing was found that breaks it alone";

        report_warning(diagnostics, unreached->at, "unreached", "no case reaches %s%s%s%s%s",
                       unreached->about, unreached->path[0] ? " at " : "", unreached->path,
                       unreached->is_valid ? "" : ": ", unreached->is_valid ? "" : why);
    }
    if (corpus->unreached.count > MAX_UNREACHED_LISTED)
        report_warning(diagnostics, (struct span){0}, "unreached", "no case reaches %zu further constraints",
                       corpus->unreached.count - MAX_UNREACHED_LISTED);
    if (corpus->is_cut_short)
        report_warning(diagnostics, entry->definition->at, "corpus-cut-short",
                       "the corpus is cut short at the limit on work, so some constraints have no case; make "
                       "corpora for the schema's parts, with DEF#/pointer");
}
