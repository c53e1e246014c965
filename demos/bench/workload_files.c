// Workloads on disk. The benchmark loads the very files that it hands to users.
#include "demos/bench/workloads.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct workload_paths {
    char scene[PATH_MAX], mesh[PATH_MAX];
} workload_paths;

static bool make_paths(const wf_workload *workload, const char *folder, workload_paths *paths) {
    if (snprintf(paths->mesh, PATH_MAX, "%s/%s.obj", folder, workload->name) < PATH_MAX &&
        snprintf(paths->scene, PATH_MAX, "%s/%s.json", folder, workload->name) < PATH_MAX)
        return true;
    errno = ENAMETOOLONG;
    return false;
}

static bool close_written(FILE *file) {
    bool intact = !ferror(file);
    return fclose(file) == 0 && intact;
}

static bool write_scene_file(const wf_workload *workload, const char *path) {
    FILE *file = fopen(path, "w");
    if (!file)
        return false;
    fprintf(file, "// As the benchmark runs it: weft run %s.json --seconds %g\n", workload->name,
            workload->steps / 60.0);
    fprintf(file, "{\n  \"description\": \"%s\",\n", workload->description);
    workload->write_scene(file, workload->lattice);
    if (workload->change)
        fprintf(file, "  \"timeline\": [{\"at\": 0, \"set\": {%s}}],\n", workload->change);
    fputs("}\n", file);
    return close_written(file);
}

static bool write_mesh_file(const wf_workload *workload, const char *path) {
    FILE *file = fopen(path, "w");
    if (!file)
        return false;
    bool written = workload->write_mesh(file, workload->lattice);
    return close_written(file) && written;
}

bool wf_workload_write(const wf_workload *workload, const char *folder) {
    workload_paths paths;
    return make_paths(workload, folder, &paths) && write_scene_file(workload, paths.scene) &&
           (!workload->write_mesh || write_mesh_file(workload, paths.mesh));
}

const char *wf_workload_load(const wf_workload *workload, weft_scene_def def, weft_scene *scene) {
    char folder[] = "/tmp/weft-bench-XXXXXX";
    workload_paths paths;
    if (!mkdtemp(folder) || !make_paths(workload, folder, &paths))
        return strerror(errno);

    const char *failure = NULL;
    def.file = paths.scene;
    if (!wf_workload_write(workload, folder))
        failure = strerror(errno);
    else if (weft_scene_load(scene, &def) != WEFT_OK)
        failure = weft_scene_error(scene);

    unlink(paths.scene);
    unlink(paths.mesh);
    rmdir(folder);
    return failure;
}
