// The table of weapons, and the rules for carrying and firing them.
#include "base/hash.h"
#include "base/text.h"
#include "platform/file.h"
#include "support/test.h"
#include "world/arms.h"

static Arms armed_with(const char *name)
{
    Arms arms = {.is_drawn = true};
    const Armament armament = armament_of(weapon_nearest(name));
    assert_true(arms_take(&arms, &armament));
    return arms;
}

static Err use(Arms *arms, WieldKind kind, uint64_t now, int grace)
{
    return arms_wield(arms, &(Wielding){kind, .weapon = arms_held(arms)}, now, grace, NULL);
}

TEST(every_weapon_is_whole_and_found_by_each_of_its_names)
{
    unsigned ammunition = 0;
    assert_true(weapon_end() > 20);
    for (WeaponId id = 1; id < weapon_end(); id++) {
        const Weapon *weapon = weapon_at(id);
        assert_int_equal(weapon_nearest(weapon->key), id);
        assert_int_equal(weapon_nearest(weapon->title), id);
        for (ArmsAsset kind = ARMS_ITEM; kind <= ARMS_PROJECTILE; kind++)
            assert_int_equal(goods_of_asset(kind, goods_asset(kind, (Goods){id, AMMO_NONE}).text).weapon, id);
        assert_true(weapon->bits[2].half.x && weapon->damage > 0 && weapon->interval > 0 &&
                    weapon->pellets < MOST_PELLETS);
        assert_int_equal(weapon->strike == STRIKE_PROJECTILE,
                         weapon->missile.speed > 0 && weapon->missile.life > 0);
        assert_int_equal(weapon->ammo != AMMO_NONE, weapon->reload > 0);
        ammunition |= 1U << weapon->ammo;
    }
    assert_int_equal(ammunition, (1U << 11) - 1);
    for (Ammo ammo = AMMO_NONE + 1; ammo < AMMO_COUNT; ammo++)
        for (ArmsAsset kind = ARMS_PICKUP; kind <= ARMS_RESOURCE; kind += 2)
            assert_int_equal(goods_of_asset(kind, goods_asset(kind, (Goods){0, ammo}).text).ammo, ammo);
    assert_int_equal(weapon_nearest("BP_ItemPickup_Teapot"), 0);
    assert_int_equal(weapon_nearest("weapon_IMPACTGRENADELAUNCHER"), weapon_nearest("GrenadeLauncher"));
}

TEST(rounds_go_from_the_box_to_the_magazine_and_none_is_made_or_lost)
{
    Arms arms = armed_with("Revolver");
    int shots = 0;
    for (uint64_t now = 0; now < 3000; now++) {
        shots += use(&arms, WIELD_FIRE, now, 0) == ERR_NONE;
        if (now % 97 == 0)
            use(&arms, WIELD_RELOAD, now, 0);
        assert_int_equal(shots + arms.slots[0].loaded + arms.reserve[AMMO_MAGNUM], 6 + 18);
    }
    assert_true(shots > 0);
    Arms grenades = armed_with("Grenade");
    for (uint64_t i = 0; i < 3; i++)
        assert_int_equal(use(&grenades, WIELD_FIRE, 100 * i, 0), ERR_NONE);
    assert_true(arms_are_empty(&grenades));
}

TEST(a_weapon_overheats_and_cools_off)
{
    Arms arms = armed_with("RayGun");
    uint64_t now = 0;
    for (; use(&arms, WIELD_FIRE, now, 0) == ERR_NONE; now += 4)
        assert_true(now < 200);
    assert_true(now > 60 && armament_heat(&arms.slots[0], now) > 0.9F);
    assert_int_equal(use(&arms, WIELD_FIRE, now + 100, 0), ERR_LIMIT);
    assert_int_equal(use(&arms, WIELD_FIRE, now + 170, 0), ERR_NONE);
}

TEST(what_a_client_allows_passes_however_it_bunches_up_and_nobody_gains_by_the_grace)
{
    enum { GRACE = 20, TICKS = 3000 };
    for (WeaponId id = 1; id < weapon_end(); id++) {
        Random random = {id};
        Arms client = armed_with(weapon_at(id)->key), server = client, cheat = client, fair = client;
        uint64_t arrival = 0;
        int cheats = 0, fair_shots = 0;
        for (uint64_t now = 1; now < TICKS; now++) {
            const WieldKind kind =
                client.slots[0].loaded || !arms_can_reload(&client) ? WIELD_FIRE : WIELD_RELOAD;
            if (random_between(&random, 0, 3) && use(&client, kind, now, 0) == ERR_NONE) {
                const uint64_t due = now + (uint64_t)random_between(&random, 0, GRACE);
                arrival = due > arrival ? due : arrival;
                if (use(&server, kind, arrival, GRACE) != ERR_NONE)
                    fail_msg("%s is refused at %d", weapon_at(id)->key, (int)now);
            }
            cheat.slots[0].loaded = fair.slots[0].loaded = 2;
            cheats += use(&cheat, WIELD_FIRE, now, GRACE) == ERR_NONE;
            fair_shots += use(&fair, WIELD_FIRE, now, 0) == ERR_NONE;
        }
        assert_true(cheats <= fair_shots + fair_shots / 8 + GRACE);
    }
}

TEST(a_second_pickup_gives_only_ammunition_and_a_full_belt_takes_nothing)
{
    Arms arms = armed_with("Pistol");
    const Armament pistol = armament_of(arms_held(&arms));
    while (arms_take(&arms, &pistol))
        assert_int_equal(arms.slots[1].weapon, 0);
    assert_int_equal(arms.reserve[AMMO_LIGHT], ammo_kind(AMMO_LIGHT)->most);
    for (int i = 1; i <= BELT_SLOTS; i++) {
        const Armament other = armament_tuned(pistol.weapon, i + 1, NAN, "", 0);
        assert_int_equal(arms_take(&arms, &other), i < BELT_SLOTS);
    }
}

TEST(the_manual_has_each_weapons_figures)
{
    char *path = source_path("docs/weapons.md");
    Buffer manual = {0};
    assert_ok(file_read(path, 1 << 20, &manual, &error));
    write_u8(&manual, 0);
    for (WeaponId id = 1; id < weapon_end(); id++) {
        const Weapon *weapon = weapon_at(id);
        char *pellets = text_format(" × %d", weapon->pellets + 1),
             *rounds = text_format("%d%s%s", weapon->magazine, weapon->ammo ? ", " : "",
                                   ammo_kind(weapon->ammo)->title),
             *row = text_format("| %s | %g%s | %.2g | %s |", weapon->title, (double)weapon->damage,
                                weapon->pellets ? pellets : "", (double)weapon->interval / TICKS_PER_SECOND,
                                weapon->magazine ? rounds : "");
        if (!strstr((char *)manual.items, row))
            fail_msg("%s lacks the row %s", path, row);
        free(pellets);
        free(rounds);
        free(row);
    }
    array_free(&manual);
    free(path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_weapon_is_whole_and_found_by_each_of_its_names),
        cmocka_unit_test(rounds_go_from_the_box_to_the_magazine_and_none_is_made_or_lost),
        cmocka_unit_test(a_weapon_overheats_and_cools_off),
        cmocka_unit_test(what_a_client_allows_passes_however_it_bunches_up_and_nobody_gains_by_the_grace),
        cmocka_unit_test(a_second_pickup_gives_only_ammunition_and_a_full_belt_takes_nothing),
        cmocka_unit_test(the_manual_has_each_weapons_figures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
