#include "physics/brick_colliders.h"
#include "physics/shared_colliders.h"
#include "support/forms.h"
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

TEST(spinners_of_one_size_share_one_slice_wherever_they_start)
{
    World *world = world_create();
    BrickColliders maker = {0};
    for (int i = 0; i < 12; i++) {
        Form form = form_preset(FORM_SPINNER);
        form.start = 10 * i;
        form.radius += i % 2;
        const Brick brick = part_brick(world_catalog(world), &form);
        collider_release(collider_of_brick(&maker, world_catalog(world), &brick));
        assert_int_equal(maker.hulls.count, int_min(i + 1, 2));
    }
    brick_colliders_free(&maker);
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colliders_that_are_alike_are_one_and_those_out_of_use_are_let_go),
        cmocka_unit_test(spinners_of_one_size_share_one_slice_wherever_they_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
