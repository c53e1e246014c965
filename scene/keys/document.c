// Sorting each object's members finds repeated keys, lets two objects merge in one sweep, and puts
// named objects in the order of their creation.
#include "scene/keys/document.h"

#include "scene/keys/values.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// Only the top of a scene has objects by name, so `table` is null below it.
static bool holds_names(const wf_table *table, const char *member) {
    for (const wf_key *key = table ? table->keys : NULL; key && key->name; key++)
        if (key->type == &wf_named_type && strcasecmp(key->name, member) == 0)
            return true;
    return false;
}

// --- Tidying ---

static int compare_members(const void *a, const void *b) {
    return strcmp((*(cJSON *const *)a)->string, (*(cJSON *const *)b)->string);
}

static bool sort_members(wf_loader *loader, cJSON *object) {
    size_t count = (size_t)cJSON_GetArraySize(object);
    if (count < 2)
        return true;
    cJSON **members = wf_arena_take(&loader->arena, count, sizeof(cJSON *));
    if (!members)
        return false;
    for (size_t k = 0; k < count; k++)
        members[k] = cJSON_DetachItemViaPointer(object, object->child);
    qsort(members, count, sizeof(cJSON *), compare_members);
    for (size_t k = 0; k < count; k++)
        cJSON_AddItemToArray(object, members[k]); // keeps the member's key
    for (size_t k = 1; k < count; k++)
        if (compare_members(&members[k - 1], &members[k]) == 0)
            return wf_refuse(loader, members[k], "given twice");
    return true;
}

static bool tidy(wf_loader *loader, cJSON *json, const wf_table *table, bool has_names) {
    bool is_object = cJSON_IsObject(json);
    for (cJSON *child = json->child; child; child = child->next) {
        if (is_object && !has_names)
            for (char *letter = child->string; *letter; letter++)
                *letter = (char)tolower((unsigned char)*letter);
        if (!tidy(loader, child, NULL, is_object && holds_names(table, child->string)))
            return false;
    }
    return !is_object || sort_members(loader, json);
}

// --- Files ---

// Moves the members of `over` into `under`. Objects merge; any other value replaces the old one.
static void merge(cJSON *under, cJSON *over) {
    cJSON merged = {.type = cJSON_Object};
    while (under->child || over->child) {
        int order = under->child ? -1 : 1;
        if (under->child && over->child)
            order = compare_members(&under->child, &over->child);
        cJSON *old = order <= 0 ? cJSON_DetachItemViaPointer(under, under->child) : NULL;
        cJSON *new = order >= 0 ? cJSON_DetachItemViaPointer(over, over->child) : NULL;
        bool both_objects = old && new &&cJSON_IsObject(old) && cJSON_IsObject(new);
        if (both_objects)
            merge(old, new);
        bool keeps_old = both_objects || !new;
        cJSON_AddItemToArray(&merged, keeps_old ? old : new);
        cJSON_Delete(keeps_old ? new : old);
    }
    under->child = merged.child;
}

// Parses `string`, or if that is null the file that the newest source names.
static cJSON *parse(wf_loader *loader, const char *string) {
    wf_text text = {loader->sources[loader->source_count - 1].name, NULL, loader->problem};
    bool has_bytes = string ? wf_text_from_string(&text, string, WEFT_MAX_SCENE_BYTES)
                            : wf_text_from_file(&text, WEFT_MAX_SCENE_BYTES);
    cJSON *json = has_bytes ? wf_parse_json(&text) : NULL;
    free(text.bytes);
    if (json)
        wf_mark_source(loader, json);
    return json;
}

static bool add_file(wf_loader *loader, const wf_table *top, const char *name, const char *string) {
    const char *slash = strrchr(name, '/');
    loader->sources[loader->source_count++] =
        (wf_source){name, slash ? (size_t)(slash + 1 - name) : 0};
    cJSON *file = parse(loader, string);
    if (!file)
        return false;

    cJSON *earlier = loader->root;
    loader->root = file; // where a refusal looks for its path
    bool is_tidy = cJSON_IsObject(file) ? tidy(loader, file, top, false)
                                        : wf_fail(loader->problem, WEFT_ERROR_INPUT,
                                                  "%s: a scene is one object, from { to }", name);
    if (earlier) {
        if (is_tidy)
            merge(earlier, file);
        loader->root = earlier;
        cJSON_Delete(file);
    }
    return is_tidy;
}

// --- Overrides ---

static cJSON *marked(wf_loader *loader, cJSON *json) {
    if (json)
        wf_mark_source(loader, json);
    else
        wf_out_of_memory(loader->problem);
    return json;
}

// A shell strips quotes, so a bare word is text. Numbers and booleans are read from text too.
static cJSON *parse_override_value(wf_loader *loader, const char *value) {
    value += strspn(value, " ");
    bool is_json = (*value && strchr("{[\"", *value)) || strcasecmp(value, "null") == 0;
    return is_json ? parse(loader, value) : marked(loader, cJSON_CreateString(value));
}

static cJSON *find_item(wf_loader *loader, cJSON *list, const char *step) {
    int count = cJSON_GetArraySize(list);
    double index = 0;
    if (wf_read_decimal(step, strlen(step), &index) && index >= 0 && index < count &&
        index == floor(index))
        return cJSON_GetArrayItem(list, (int)index);
    wf_mark_source(loader, list);
    wf_refuse(loader, list, "a list of %d has no item \"%.*s\"", count, WF_QUOTE_BYTES, step);
    return NULL;
}

// The child of `parent` that one step of a path names. A missing member is made, as null.
static cJSON *descend(wf_loader *loader, cJSON *parent, const char *step, bool is_name) {
    if (cJSON_IsArray(parent))
        return find_item(loader, parent, step);
    if (cJSON_IsNull(parent)) {
        parent->type = cJSON_Object;
        wf_mark_source(loader, parent);
    }
    if (!cJSON_IsObject(parent)) {
        wf_mark_source(loader, parent);
        wf_refuse_type(loader, parent, "an object or a list");
        return NULL;
    }
    cJSON *child = is_name ? cJSON_GetObjectItemCaseSensitive(parent, step)
                           : cJSON_GetObjectItem(parent, step);
    return child ? child : marked(loader, cJSON_AddNullToObject(parent, step));
}

static bool assign(wf_loader *loader, const wf_table *table, char *path, const char *value) {
    cJSON *parent = NULL;
    cJSON *old = loader->root;
    bool is_name = false;
    for (uint32_t depth = 0; path; depth++) {
        if (depth == WEFT_MAX_NESTING)
            return wf_refuse(loader, old, "nested deeper than the limit of %d", WEFT_MAX_NESTING);
        char *dot = strchr(path, '.');
        if (dot)
            *dot = '\0';
        parent = old;
        old = descend(loader, parent, path, is_name);
        if (!old)
            return false;
        is_name = depth == 0 && holds_names(table, path);
        path = dot ? dot + 1 : NULL;
    }
    cJSON *new = parse_override_value(loader, value);
    if (!new)
        return false;
    new->string = old->string;
    old->string = NULL;
    cJSON_ReplaceItemViaPointer(parent, old, new);
    return true;
}

static bool add_override(wf_loader *loader, const wf_table *top, const char *assignment) {
    const size_t name_bytes = 2 * (size_t)WF_QUOTE_BYTES;
    size_t path_length = strcspn(assignment, "=");
    char *name = wf_arena_take(&loader->arena, name_bytes, 1);
    char *path = wf_arena_copy(&loader->arena, assignment, path_length);
    if (!name || !path)
        return false;
    snprintf(name, name_bytes, "override '%.*s%s'", WF_QUOTE_BYTES, assignment,
             strlen(assignment) > WF_QUOTE_BYTES ? "..." : "");
    loader->sources[loader->source_count++] = (wf_source){name, 0};

    if (path_length == 0 || !assignment[path_length])
        return wf_fail(loader->problem, WEFT_ERROR_INPUT,
                       "%s: expected PATH=VALUE, such as solver.substeps=20", name);
    if (wf_find_bad_utf8(assignment))
        return wf_fail(loader->problem, WEFT_ERROR_INPUT, "%s: not UTF-8", name);
    return assign(loader, top, path, assignment + path_length + 1);
}

bool wf_gather_document(wf_loader *loader, const wf_table *top, const weft_scene_def *def) {
    size_t source_count = (size_t)1 + def->overlay_count + def->override_count;
    loader->sources = wf_arena_take(&loader->arena, source_count, sizeof *loader->sources);
    if (!loader->sources || !add_file(loader, top, def->file ? def->file : "scene", def->text))
        return false;
    for (uint32_t k = 0; k < def->overlay_count; k++)
        if (!add_file(loader, top, def->overlays[k], NULL))
            return false;
    for (uint32_t k = 0; k < def->override_count; k++)
        if (!add_override(loader, top, def->overrides[k]))
            return false;
    return def->override_count == 0 || tidy(loader, loader->root, top, false);
}
