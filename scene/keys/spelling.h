// Finding the word that someone meant to type.
#ifndef WEFT_SCENE_SPELLING_H
#define WEFT_SCENE_SPELLING_H

#include "scene/keys/loader.h"

typedef struct wf_nearest {
    const char *typed;
    const char *word; // the best so far, or null
    size_t cost;
} wf_nearest;

// Keeps `word` if it is nearer to what was typed than every word before it.
void wf_consider(wf_nearest *nearest, const char *word);

// Refuses a reference for naming no `kind` of thing, and offers the nearest name if there is one.
bool wf_refuse_name(wf_loader *loader, const cJSON *json, const char *kind,
                    const wf_nearest *nearest);

#endif
