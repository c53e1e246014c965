#include "tests/scene/fixtures.h"

#include <string.h>
#include <unistd.h>

SANDBOX_SUITE(scene_json);

#define ACTORS "'actors': {'Bead': {'type': 'grains', 'radius': 0.1, 'points': [[0, 1, 0]]}}"

static weft_status try_to_load_file(const char *path) {
    weft_scene_def def;
    weft_scene_def_init(&def);
    def.file = path;
    return weft_scene_load(the_scene, &def);
}

Test(scene_json, typed_forms_give_the_same_result) {
    const char *forms[] = {
        "\xEF\xBB\xBF{'solver': {'substeps': 3, 'damping': 0.5}, " ACTORS "}",
        "{\r\n'solver': {'substeps': 3, // 'three\r'damping': 0.5},\r\n" ACTORS "}\r\n",
        "/* { */ {'solver': {'substeps': 3, /* 'dt': 1, */ 'damping': 0.5}, " ACTORS "} // end",
        "{'solver': {'substeps': 3, 'damping': 0.5, /* last */ }, " ACTORS ",}",
        "{'SOLVER': {'Substeps': 3.0, 'damping': '5E-1', 'dt': NULL}, " ACTORS "}",
        "{" ACTORS ", 'colliders': null, 'solver': {'damping': 0.5, 'substeps': '3'}}",
        ("{'solver': {'substeps': 3, 'damping': 0.5}, 'Actors': {'Bead': "
         "{'Type': 'GRAINS', 'radius': 0.1, 'enabled': True, 'points': [[0, 1, 0,],]}}}"),
    };
    uint64_t clean = hash_of_json("{'solver': {'substeps': 3, 'damping': 0.5}, " ACTORS "}");
    cr_assert_neq(hash_of_json("{" ACTORS "}"), clean);
    for (size_t k = 0; k < sizeof forms / sizeof *forms; k++) {
        cr_expect_eq(hash_of_json(forms[k]), clean, "%s", forms[k]);
        cr_expect_str_eq(weft_scene_actor_name(the_scene, 0), "Bead");
    }
}

Test(scene_json, strings_are_left_alone) {
    load_json("{'description': 'A // b, /* C */ ,] \\' \\\\ \\u00e9 布'}");
    cr_expect_str_eq(weft_scene_description(the_scene), "A // b, /* C */ ,] \" \\ é 布");
}

Test(scene_json, syntax_errors_give_their_line) {
    expect_refusal("\n\n{'version': 1 'solver': {}}", "scene.json:3: not JSON near");
    expect_refusal("{\r\n/*\r\n*/\r} }", "scene.json:4: not JSON");
    expect_refusal("{'solver': {\n'gravity': [1,,]}}", "scene.json:2: not JSON");
    expect_refusal("{,}", "scene.json:1: not JSON");
    expect_refusal("{\n'solver': {}", "scene.json:2: the text ends before");
    expect_refusal("{\n/* open\n}", "scene.json:2: this comment is never closed");
    expect_refusal("{\n'description': 'open\n}", "scene.json:2: this string is not closed");
    expect_refusal(" // nothing\n", "scene.json:1: empty");
    expect_refusal("[]", "scene.json: a scene is one object");
}

Test(scene_json, text_that_would_be_misread_is_refused) {
    expect_refusal("{'description': 'a\\u0000b'}", "scene.json:1: a bad escape");
    expect_refusal("{'description': 'C:\\users'}", "scene.json:1: a bad escape");
    expect_refusal("{'description': 'a\\", "scene.json:1: a bad escape");
    expect_refusal("{\n'description': 'caf\xE9'}", "scene.json:2: not UTF-8");

    write_bytes("wide.json", "\xFF\xFE{\0}\0", 6);
    cr_expect_eq(try_to_load_file("wide.json"), WEFT_ERROR_INPUT);
    expect_within(weft_scene_error(the_scene), "wide.json:1: a zero byte, as in UTF-16");
}

Test(scene_json, repeated_keys_are_refused_in_any_case) {
    expect_refusal("{'solver': {'dt': 1, 'damping': 0, 'DT': 1}}", "solver.dt: given twice");
    expect_refusal("{'colliders': {'a': {'shape': 'plane'}, 'a': null}}",
                   "colliders.a: given twice");
    load_json("{'colliders': {'a': {'shape': 'plane'}, 'A': {'shape': 'plane'}}}");
    cr_expect_str_eq(weft_scene_collider_name(the_scene, 0), "A");
    cr_expect_str_eq(weft_scene_collider_name(the_scene, 1), "a");
}

Test(scene_json, files_that_cannot_be_read_are_named) {
    cr_expect_eq(try_to_load_file("gone.json"), WEFT_ERROR_INPUT);
    expect_within(weft_scene_error(the_scene), "gone.json: No such file");
    cr_expect_eq(try_to_load_file("."), WEFT_ERROR_INPUT);
    expect_within(weft_scene_error(the_scene), ".: Is a directory");
}

Test(scene_json, limits_hold_exactly) {
    write_text("full.json", formatted("{%*s}", WEFT_MAX_SCENE_BYTES - 2, ""));
    cr_expect_eq(try_to_load_file("full.json"), WEFT_OK);
    cr_assert_eq(truncate("full.json", WEFT_MAX_SCENE_BYTES + 1), 0);
    cr_expect_eq(try_to_load_file("full.json"), WEFT_ERROR_INPUT);
    expect_within(weft_scene_error(the_scene), "full.json: larger than the limit of 16 MiB");

    expect_refusal(repeated("[", WEFT_MAX_NESTING), "the text ends");
    expect_refusal(repeated("[", WEFT_MAX_NESTING + 1), "nested deeper than the limit of 32");
}

Test(scene_json, a_damaged_scene_loads_or_is_refused) {
    const char *scene =
        "{'solver': {'gravity': [0, -9, 0]}, /* c */ 'actors': {'r': {'type': 'rope', 'segments': "
        "4, 'path': [[0, 1, 0], [1, 1, 0]], 'pins': [0, {'min': [0, 0, 0], 'max': [1, 1, 1]}]}}, "
        "'colliders': {'c': {'shape': 'plane', 'keyframes': [{'at': 1}], 'filter': {}}}, "
        "'attachments': {'a': {'actor': 'r', 'particles': [-1], 'collider': 'c'}}}";
    const char damage[] = "{}[]',:/*\\-.01e \n\xC3";
    uint64_t seed = 1;
    uint32_t refusals = 0;
    for (int trial = 0; trial < 2000; trial++) {
        char *text = formatted("%s", scene);
        text[draw_bits(&seed) % strlen(scene)] = damage[draw_bits(&seed) % strlen(damage)];
        weft_status status = try_to_load(text, NULL);
        refusals += status != WEFT_OK;
        if (status != WEFT_OK)
            cr_assert(status == WEFT_ERROR_INPUT &&
                          strncmp(weft_scene_error(the_scene), "scene.json:", 11) == 0,
                      "%s", text);
    }
    cr_expect(refusals > 1000 && refusals < 2000, "%u", refusals);
}
