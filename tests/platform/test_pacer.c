#include "base/hash.h"
#include "platform/clock.h"
#include "platform/pacer.h"
#include "support/test.h"

TEST(an_hour_of_uneven_frames_has_exactly_sixty_updates_a_second)
{
    const int64_t start = 123456789, end = start + 3600 * NS_PER_SECOND;
    Pacer pacer = pacer_start(60, start);
    Random random = {1};
    int64_t updates = 0;
    for (int64_t now = start; now < end; now += random_between(&random, 0, 100000000))
        updates += pacer_take(&pacer, now);
    updates += pacer_take(&pacer, end - 1);
    assert_int_equal(updates, 60 * 3600);
    assert_int_equal(pacer_deadline(&pacer), end);
}

TEST(sleeping_as_told_wakes_for_exactly_one_update)
{
    Pacer pacer = pacer_start(60, 0);
    int64_t now = 0;
    for (int update = 0; update < 600; update++) {
        assert_int_equal(pacer_take(&pacer, now - 1), 0);
        assert_int_equal(pacer_take(&pacer, now), 1);
        const int64_t sleep = pacer_time_to_sleep(&pacer, now);
        now += sleep;
    }
    assert_int_equal(now, 10 * NS_PER_SECOND);
}

TEST(a_long_stall_is_not_made_up_for)
{
    const int64_t later = 86400 * NS_PER_SECOND;
    Pacer pacer = pacer_start(60, 0);
    assert_int_equal(pacer_take(&pacer, later), PACER_MAX_CATCH_UP);
    assert_int_equal(pacer_take(&pacer, later), 0);
    assert_int_equal(pacer_time_to_sleep(&pacer, later), NS_PER_SECOND / 60);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_hour_of_uneven_frames_has_exactly_sixty_updates_a_second),
        cmocka_unit_test(sleeping_as_told_wakes_for_exactly_one_update),
        cmocka_unit_test(a_long_stall_is_not_made_up_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
