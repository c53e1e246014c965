// Contacts and events in a trace.
#include "tests/scene/fixtures.h"

#include <cJSON.h>
#include <string.h>

SANDBOX_SUITE(scene_journal);

static void record(const char *json) {
    load_json(json);
    cr_assert_eq(weft_scene_record_contacts(the_scene, true), WEFT_OK);
}

static void expect_line_to_hold(const char *part) {
    expect_within(trace_line(), double_quoted(part));
}

static const char *grain_on_floor(const char *more) {
    return formatted("{'actors': {'g\\'': {'type': 'grains', 'radius': 1, 'points': [[0, 1, 0]]}}, "
                     "'colliders': {'floor': {'shape': 'plane'}}, %s}",
                     more);
}

Test(scene_journal, events_wait_for_a_line_and_outlive_their_objects) {
    record(grain_on_floor("'timeline': [{'at': 0.1, 'remove': 'colliders.floor'}]"));
    expect_line_to_hold("'contacts':[],'events':[]}");
    take_steps(10);
    expect_line_to_hold("'contacts':[],'events':["
                        "{'step':1,'type':'enter','a':'actors.g\\u0022','b':'colliders.floor'},"
                        "{'step':7,'type':'exit','a':'actors.g\\u0022','b':'colliders.floor'}]}");
    expect_line_to_hold("'events':[]}");
}

Test(scene_journal, a_touch_within_one_step_is_no_contact_at_its_end) {
    record("{'actors': {'p': {'type': 'grains', 'radius': 0.01, 'points': [[-1, 0, 0]], "
           "'velocity': [300, 0, 0]}}, "
           "'colliders': {'gate': {'shape': 'box', 'size': [0.1, 1, 1], 'sensor': true}}}");
    take_steps(1);
    expect_line_to_hold("'contacts':[],'events':[{'step':1,'type':'enter','a':'actors.p',"
                        "'b':'colliders.gate'},{'step':1,'type':'exit'");
}

// Whichever the solver calls `a`, the name that sorts first is, and feels the force.
Test(scene_journal, the_force_acts_on_the_name_that_sorts_first) {
    const char *const crates[] = {"crate", "trunk"};
    for (int k = 0; k < 2; k++) {
        record(formatted("{'bodies': {'b': {'mass': 2, 'position': [0, 0.5, 0]}}, 'colliders': {"
                         "'%s': {'shape': 'box', 'size': [1, 1, 1], 'body': 'b'}, "
                         "'floor': {'shape': 'plane'}}}",
                         crates[k]));
        take_steps(30);
        cJSON *line = cJSON_Parse(trace_line());
        const cJSON *contact = cJSON_GetArrayItem(cJSON_GetObjectItem(line, "contacts"), 0);
        cr_assert_not_null(contact);
        cr_expect_str_eq(cJSON_GetObjectItem(contact, "a")->valuestring,
                         k == 0 ? "colliders.crate" : "colliders.floor");
        cr_expect_float_eq(
            cJSON_GetArrayItem(cJSON_GetObjectItem(contact, "force"), 1)->valuedouble,
            k == 0 ? 19.62 : -19.62, 0.2);
        cJSON_Delete(line);
    }
}

Test(scene_journal, a_sleeper_keeps_its_contact) {
    record(grain_on_floor("'solver': {'sleep_speed': 0.1}"));
    take_steps(60);
    expect_line_to_hold("'asleep':true");
    expect_line_to_hold("'contacts':[{'a':'actors.g\\u0022','b':'colliders.floor','force':[");
}

Test(scene_journal, recording_is_off_unless_asked_for_and_changes_no_bit) {
    uint64_t hash = hash_of_json(grain_on_floor(""));
    uint32_t count = 1;
    weft_solver_get_events(weft_scene_solver(the_scene), NULL, sizeof(weft_event), 0, &count);
    cr_expect_eq(count, 0);
    cr_expect_null(strstr(trace_line(), "contacts"));
    record(grain_on_floor(""));
    cr_expect_eq(hash_after_steps(), hash);
    weft_scene_record_contacts(the_scene, false);
    cr_expect_null(strstr(trace_line(), "events"));
}
