#include "scene/sections/scene.h"

#include "scene/keys/spelling.h"
#include "scene/sections/actor.h"
#include "scene/sections/collider.h"

#include <stdlib.h>
#include <string.h>

enum { FORMAT_VERSION = 1 };

static bool read_version(wf_loader *loader, const wf_key *key, const cJSON *json, void *field) {
    int64_t version = 0;
    if (!wf_read_whole(loader, json, (wf_range){key->range.low, UINT32_MAX}, &version))
        return false;
    *(uint32_t *)field = (uint32_t)version;
    return version <= FORMAT_VERSION ||
           wf_refuse(loader, json, "%u needs a later weft; this one reads version %d",
                     (uint32_t)version, FORMAT_VERSION);
}

static const wf_value_type version_type = {"whole number", read_version};

#define AT(field) WF_AT(wf_scene_spec, field)

static const wf_key scene_keys[] = {
    {"version", &version_type, AT(version), "1", "Of the format", WF_RANGE(1, FORMAT_VERSION)},
    {"description", &wf_text_type, AT(description), "none", "For people; `weft check` prints it"},
    {"solver", &wf_object_type, AT(solver), "{}", "Gravity, time and accuracy",
     .table = &wf_solver_table},
    {"actors", &wf_named_type, AT(sections[WF_ACTORS]), "none", "What is simulated",
     .table = &wf_actor_table},
    {"colliders", &wf_named_type, AT(sections[WF_COLLIDERS]), "none",
     "Solid shapes that push particles", .table = &wf_collider_table},
    {"attachments", &wf_named_type, AT(sections[WF_ATTACHMENTS]), "none",
     "Particles that colliders carry along", .table = &wf_attachment_table},
    {0},
};

static void init_scene(void *spec) {
    *(wf_scene_spec *)spec = (wf_scene_spec){.version = 1, .description = ""};
}

const wf_table wf_scene_table = {"scene", scene_keys, .size = sizeof(wf_scene_spec),
                                 .init = init_scene};

const wf_table *const wf_section_tables[] = {
    [WF_ACTORS] = &wf_actor_table,
    [WF_COLLIDERS] = &wf_collider_table,
    [WF_ATTACHMENTS] = &wf_attachment_table,
};

static int compare_name_with_node(const void *name, const void *node) {
    return strcmp(name, (*(const cJSON *const *)node)->string);
}

void *wf_follow_reference(wf_loader *loader, wf_section section, const cJSON *name) {
    const wf_list *list = &loader->spec->sections[section];
    const wf_table *table = wf_section_tables[section];
    const cJSON **node = list->count ? bsearch(name->valuestring, list->nodes, list->count,
                                               sizeof(const cJSON *), compare_name_with_node)
                                     : NULL;
    if (node)
        return (char *)list->items + (size_t)(node - list->nodes) * table->size;

    wf_nearest nearest = {.typed = name->valuestring};
    for (uint32_t k = 0; k < list->count; k++)
        wf_consider(&nearest, list->nodes[k]->string);
    wf_refuse_name(loader, name, table->name, &nearest);
    return NULL;
}
