#include "physics/shared_colliders.h"
#include "support/test.h"

static Collider *two_boxes(SharedColliders *shared, float apart)
{
    const ColliderPart parts[] = {{NULL, vec3(5, 5, 5), pose_identity()},
                                  {NULL, vec3(5, 5, 5), {vec3(apart, 0, 0), quat_identity()}}};
    return shared_compound(shared, parts, 2);
}

TEST(colliders_that_are_alike_are_one_and_those_out_of_use_are_let_go)
{
    SharedColliders shared = {0};
    Collider *held = two_boxes(&shared, 10);
    for (int i = 0; i < 2000; i++) {
        Collider *other = two_boxes(&shared, (float)(11 + i)),
                 *centred = shared_with_centre(&shared, other, vec3(0, 0, 1)),
                 *again = two_boxes(&shared, 10);
        assert_float_equal(collider_bounds(centred, vec3(0, 0, 0)).max.x, (float)(16 + i), 0.01);
        assert_ptr_equal(again, held);
        assert_true(shared.list.count < 100);
        collider_release(other);
        collider_release(centred);
        collider_release(again);
    }
    collider_release(held);
    shared_colliders_free(&shared);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colliders_that_are_alike_are_one_and_those_out_of_use_are_let_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
