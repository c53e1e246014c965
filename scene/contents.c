#include "scene/contents.h"

#include "scene/keys/document.h"
#include "scene/sections/geometry.h"

#include <string.h>

static bool create_section(wf_loader *loader, wf_contents *contents, wf_section section) {
    const wf_list *list = &loader->spec->sections[section];
    const wf_table *table = wf_section_tables[section];
    wf_named_id *entries = wf_arena_take(&contents->arena, list->count, sizeof *entries);
    if (!entries)
        return false;
    for (uint32_t k = 0; k < list->count; k++) {
        const cJSON *json = list->nodes[k];
        void *spec = (char *)list->items + k * table->size;
        entries[k].name = wf_arena_copy(&contents->arena, json->string, strlen(json->string));
        if (!entries[k].name || !table->create(loader, json, spec, &entries[k].id))
            return false;
    }
    contents->sections[section] = (wf_names){entries, list->count};
    return true;
}

static bool create_all(wf_loader *loader, wf_contents *contents, const weft_solver_def *def) {
    const wf_scene_spec *spec = loader->spec;
    weft_status status = weft_solver_create(def, &contents->solver);
    if (status != WEFT_OK)
        return wf_fail(loader->problem, status, "%s", weft_status_text(status));
    loader->solver = contents->solver;

    const cJSON *settings = wf_member(loader->root, "solver");
    if (settings && !wf_apply_solver_spec(loader, settings, &spec->solver))
        return false;
    for (wf_section section = 0; section < WF_SECTION_COUNT; section++)
        if (!create_section(loader, contents, section))
            return false;
    contents->description =
        wf_arena_copy(&contents->arena, spec->description, strlen(spec->description));
    return contents->description != NULL;
}

bool wf_load_contents(wf_contents *contents, const weft_scene_def *def,
                      const weft_solver_def *solver_def, wf_problem *problem) {
    *contents = (wf_contents){.arena.problem = problem};
    wf_scene_spec spec = {0};
    wf_init_spec(&wf_scene_table, &spec);
    wf_loader loader = {.problem = problem, .arena.problem = problem, .spec = &spec};

    bool loaded = wf_gather_document(&loader, &wf_scene_table, def) &&
                  wf_read_spec(&loader, &wf_scene_table, loader.root, &spec) &&
                  create_all(&loader, contents, solver_def);

    wf_forget_geometries(&loader);
    wf_forget_meshes(&loader);
    cJSON_Delete(loader.root);
    wf_arena_release(&loader.arena);
    return loaded;
}

void wf_release_contents(wf_contents *contents) {
    weft_solver_destroy(contents->solver);
    wf_arena_release(&contents->arena);
}
