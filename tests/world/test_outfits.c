#include "support/test.h"
#include "world/mode.h"
#include "world/shape.h"
#include "world/wardrobe.h"

TEST(there_are_over_forty_garments_each_found_by_its_key_and_of_shapes_that_exist)
{
    int modelled = 0;
    for (Worn worn = 0; worn < WORN_COUNT; worn++)
        for (int i = 0; i < garment_count(worn); i++) {
            const Garment *garment = garment_at(worn, i);
            assert_int_equal(garment_find(worn, garment->key), i);
            modelled += worn != WORN_FACE && garment->bits->half.x;
            for (const FigureBit *bit = garment->bits; bit->half.x; bit++)
                assert_true(shape_allows_size(
                    shape_find(bit->flags & BIT_ROUND ? "PB_DefaultPole" : "PB_DefaultMicroBrick"),
                    bit->half));
        }
    assert_true(modelled >= 40);
    assert_int_equal(garment_find(WORN_HAT, "Top_Hat"), 2);
    assert_int_equal(garment_find(WORN_HAT, "beard"), -1);
}

TEST(an_outfit_that_names_what_is_not_there_becomes_the_usual_one)
{
    const Rgb shirt = {1, 2, 3};
    const Outfit usual = outfit_or_usual(&(Outfit){0}, shirt);
    assert_memory_equal(&usual.dyes[DYE_TOP], &shirt, sizeof shirt);
    for (uint64_t seed = 0; seed < 100; seed++) {
        Outfit outfit = outfit_at_random(seed), shown = outfit_or_usual(&outfit, shirt);
        assert_true(outfits_equal(&shown, &outfit) && !outfits_equal(&shown, &usual));
        outfit.garments[seed % WORN_COUNT] = (uint8_t)garment_count((Worn)(seed % WORN_COUNT));
        shown = outfit_or_usual(&outfit, shirt);
        assert_true(outfits_equal(&shown, &usual));
    }
}

TEST(a_new_team_never_wears_the_colour_of_another)
{
    Mode mode = mode_default();
    for (int i = 0; i < MOST_TEAMS; i++)
        assert_ok(mode_add_team(&mode, "", &error));
    const Rgb freed = mode.teams[3].color;
    mode_remove_team(&mode, 3);
    assert_ok(mode_add_team(&mode, "", &error));
    assert_memory_equal(&mode.teams[MOST_TEAMS].color, &freed, sizeof freed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(there_are_over_forty_garments_each_found_by_its_key_and_of_shapes_that_exist),
        cmocka_unit_test(an_outfit_that_names_what_is_not_there_becomes_the_usual_one),
        cmocka_unit_test(a_new_team_never_wears_the_colour_of_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
