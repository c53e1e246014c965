#include "tests/scene/fixtures.h"

SANDBOX_SUITE(scene_selections);

// Two triangles with a seam between them, and a vertex that is in neither.
static const char kite[] = "v 9 9 9\nv 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 0\nv 1 0 1\nv 0 0 1\n"
                           "o whole kite\ng left front\nf 2 3 4\ng right\nf 5 6 7\n"
                           "o other\ng tip\np 7\ng right\np 3\n";

static char *loading(const char *selection) {
    write_text("kite.obj", kite);
    return formatted("{'actors': {'a': {'type': 'cloth', 'mesh': {'file': 'kite.obj'}, "
                     "'loads': [{'particles': %s, 'mass': 1}]}}}",
                     selection);
}

// For each particle, the kilograms that a load of 1 kg on the selection gives it.
static void expect_selection(const char *selection, const char *expected) {
    load_json(loading(selection));
    float kg[4];
    cr_assert_eq(weft_actor_get_masses(weft_scene_solver(the_scene),
                                       weft_scene_find_actor(the_scene, "a"), kg, sizeof *kg, 4),
                 WEFT_OK);
    cr_expect_str_eq(formatted("%d%d%d%d", (int)kg[0], (int)kg[1], (int)kg[2], (int)kg[3]),
                     expected, "%s", selection);
}

Test(scene_selections, indices_count_from_either_end) {
    expect_selection("[0, '2']", "1010");
    expect_selection("[-1, -4]", "1001");
}

Test(scene_selections, a_box_includes_its_faces) {
    expect_selection("[{'min': [1, 0, 0], 'max': [1, 0, 1]}]", "0110");
}

Test(scene_selections, vertices_are_those_of_the_file) {
    expect_selection("[{'vertices': [4, 6]}]", "1001");
}

Test(scene_selections, groups_and_objects) {
    expect_selection("[{'group': 'left'}]", "1110");
    expect_selection("[{'group': 'front'}]", "1110");
    expect_selection("[{'group': 'tip'}]", "0001");
    expect_selection("[{'group': 'other'}]", "0101");
    expect_selection("[{'group': 'right'}]", "1111");
    expect_selection("[{'group': 'whole kite'}]", "1111");
}

Test(scene_selections, a_particle_named_twice_counts_once) {
    expect_selection("[0, -4, {'vertices': [1, 4]}, {'min': [0, 0, 0], 'max': [0, 0, 0]}]", "1000");
}

Test(scene_selections, pins_hold) {
    hash_of_json("{'actors': {'a': {'type': 'grains', 'radius': 1, 'pins': [1], "
                 "'points': [[0, 0, 0], [5, 0, 0]]}}}");
    cr_expect_lt(position_in("a", 0).y, -0.1);
    cr_expect_eq(position_in("a", 1).y, 0);
}

Test(scene_selections, mistakes_are_named) {
    expect_refusal(loading("0"), "actors.a.loads[0].particles: expected a list");
    expect_refusal(loading("[]"), "particles: selects no particle");
    expect_refusal(loading("[{'min': [5, 5, 5], 'max': [6, 6, 6]}]"), "selects no particle");
    expect_refusal(loading("[0, 4]"), "particles[1]: 4 is not between -4 and 3");
    expect_refusal(loading("[{'min': [0, 0, 0]}]"), "particles[0]: needs either");
    expect_refusal(loading("[{'group': 'tip', 'vertices': [1]}]"), "particles[0]: needs either");
    expect_refusal(loading("[{'vertices': [7]}]"), "vertices are 0 to 6");
    expect_refusal(loading("[{'vertices': [0]}]"), "vertices[0]: vertex 0 is in no triangle");
    expect_refusal(loading("[{'group': 'rigth'}]"), "the nearest name is 'right'");
    expect_refusal("{'actors': {'a': {'type': 'grains', 'radius': 1, 'points': [[0, 0, 0]], "
                   "'pins': [{'group': 'g'}]}}}",
                   "actors.a.pins[0]: only an actor made from a mesh");
}
