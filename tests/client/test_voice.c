// Speech from one game to another, through a real server, on a network that loses one datagram in twenty.
#include "base/text.h"
#include "bench/babble.h"
#include "client/rig.h"
#include "game/match.h"
#include "platform/clock.h"
#include "server/state.h"

enum {
    MOST_GUESTS = 11,
    TICK_FRAMES = 801,
    SECONDS = 3
}; // frames: a tick's, and a whole number of VOICE_RATE's

typedef struct {
    Play play;
    Dialer *dialer;
    SimSocket socket;
    const SampleList *says;
    SampleList heard;
    float left, right; // its energy
} Guest;

// The rig's own player, Tester, is the host of the gathering's network, and takes no part.
typedef struct {
    Rig *rig;
    Guest guests[MOST_GUESTS];
    int count;
    size_t spoken;
    SampleList babble;
} Gathering;

static void run(Gathering *all, int ticks)
{
    for (; ticks; ticks--) {
        rig_run(all->rig, 1);
        for (Guest *guest = all->guests; guest < all->guests + all->count; guest++) {
            float stereo[TICK_FRAMES][2];
            if (guest->says && all->spoken + TICK_FRAMES / 3 <= guest->says->count)
                voice_chat_speak(&guest->play, guest->says->items + all->spoken, TICK_FRAMES / 3);
            dialer_pump(guest->dialer, simnet_now(all->rig->net));
            play_advance(&guest->play, all->rig->now);
            if (!guest->play.hearing.mixer)
                continue;
            mixer_render(guest->play.hearing.mixer, &stereo[0][0], TICK_FRAMES);
            babble_record(&guest->heard, &stereo[0][0], TICK_FRAMES);
            for (int i = 0; i < TICK_FRAMES; i++) {
                guest->left += stereo[i][0] * stereo[i][0];
                guest->right += stereo[i][1] * stereo[i][1];
            }
        }
        all->spoken += TICK_FRAMES / 3;
    }
}

static void put_at(Gathering *all, int guest, int x, int y)
{
    char line[64];
    snprintf(line, sizeof line, "tp Guest%d %d %d 0", guest, x, y);
    server_command(all->rig->server, line);
}

// The first speaks, at the left of the second, who alone has ears.
static Gathering *gather(int count)
{
    Gathering *all = NEW(Gathering);
    *all = (Gathering){rig_join(world_create(), 40), .count = count, .babble = babble_make(1, SECONDS)};
    for (int i = 0; i < count; i++) {
        Guest *guest = &all->guests[i];
        Hello hello = {.name = ""};
        Pipe *pipe = NULL;
        snprintf(hello.name, sizeof hello.name, "Guest%d", i);
        assert_ok(play_init(&guest->play, NULL, &error));
        assert_ok(dialer_open(&(DialerOptions){.address = {"127.0.0.1", listener_port(all->rig->listener)},
                                               .keys = key_pair_from_seed((uint64_t)i + 2)},
                              &guest->dialer, &pipe, &error));
        guest->socket = simnet_last_socket(all->rig->net);
        guest->play.replica = replica_start(link_create(pipe, FROM_CLIENT, true), hello, NULL);
        for (SoundCategory each = 0; each < CATEGORY_VOICE; each++)
            guest->play.preferences.values[PREFERENCE_FIRST_VOLUME + each] = 0;
    }
    run(all, 120);
    put_at(all, 0, 0, -100);
    put_at(all, 1, 0, 0);
    run(all, 60);
    all->guests[1].play.controls.yaw = 0;
    assert_ok(mixer_open_in_memory(&all->guests[1].play.hearing.mixer, &error));
    simnet_set_link(all->rig->net, (SimLink){.delay_ms = 20, .jitter_ms = 10, .loss = 0.05});
    all->guests[0].play.preferences.values[PREFERENCE_MICROPHONE] = true;
    all->guests[0].play.controls.held[ACTION_TALK] = true;
    return all;
}

static void part(Gathering *all)
{
    simnet_set_link(all->rig->net, (SimLink){0});
    for (Guest *guest = all->guests; guest < all->guests + all->count; guest++) {
        play_free(&guest->play);
        dialer_close(guest->dialer);
        array_free(&guest->heard);
    }
    rig_stop(all->rig);
    array_free(&all->babble);
    free(all);
}

// Returns the frames that reached the second's link, whatever it then did with them.
static uint64_t speak(Gathering *all)
{
    Guest *listener = &all->guests[1];
    run(all, 90);
    const uint64_t before = listener->play.replica.voice_frames;
    all->spoken = listener->heard.count = 0;
    listener->left = listener->right = 0;
    all->guests[0].says = &all->babble;
    run(all, SECONDS * TICKS_PER_SECOND);
    all->guests[0].says = NULL;
    return listener->play.replica.voice_frames - before;
}

static bool is_unheard(Gathering *all)
{
    return speak(all) == 0 && all->guests[1].left + all->guests[1].right == 0;
}

static bool is_heard(Gathering *all)
{
    return speak(all) > 115 && babble_find(&all->babble, &all->guests[1].heard, VOICE_RATE).likeness > 0.8;
}

TEST(speech_is_found_in_the_listener_s_output_from_the_speaker_s_side_with_an_icon)
{
    Gathering *all = gather(2);
    Guest *listener = &all->guests[1];
    const PlayerId speaker = all->guests[0].play.replica.player;
    assert_false(voice_chat_is_speaking(&listener->play, speaker));
    assert_in_range(speak(all), 115, 145); // of 150, lost on two legs
    SampleList other = babble_make(2, SECONDS);
    const Echo echo = babble_find(&all->babble, &listener->heard, VOICE_RATE);
    assert_true(echo.likeness > 0.8 && echo.delay_ms < 250);
    assert_true(babble_find(&other, &listener->heard, VOICE_RATE).likeness < echo.likeness - 0.2);
    assert_true(listener->left > 4 * listener->right);
    assert_true(voice_chat_is_speaking(&all->guests[0].play, speaker) &&
                voice_chat_is_speaking(&listener->play, speaker));

    Shot shot = {0};
    listener->play.width = 1280;
    listener->play.height = 720;
    listener->play.controls.yaw = -PI / 2;
    shot_compose(&shot, &listener->play);
    int icons = 0;
    for (size_t i = 0; i < shot.prospect.labels.count; i++)
        icons += shot.prospect.labels.items[i].is_speaking &&
                 strcmp(shot.prospect.labels.items[i].text, "Guest0") == 0;
    assert_int_equal(icons, 1);
    run(all, 90);
    assert_false(voice_chat_is_speaking(&listener->play, speaker));
    shot_free(&shot);
    array_free(&other);
    part(all);
}

TEST(no_voice_bytes_go_out_of_range_or_with_voice_off)
{
    Gathering *all = gather(2);
    const SimSocket socket = all->guests[1].socket;
    uint64_t received[3];
    put_at(all, 0, 0, -1010);
    for (int i = 0; i < 3; i++) { // out of range, silent, and in range
        all->guests[0].play.controls.held[ACTION_TALK] = i != 1;
        if (i == 2)
            server_command(all->rig->server, "set voice_range 3000");
        received[i] = simnet_traffic(all->rig->net, socket).bytes_received;
        assert_true(i == 2 ? is_heard(all) : is_unheard(all));
        received[i] = simnet_traffic(all->rig->net, socket).bytes_received - received[i];
    }
    assert_true(received[0] < received[1] + 1500 && received[2] > received[1] + 6000);

    server_command(all->rig->server, "set voice off");
    assert_true(is_unheard(all) && !voice_chat_wants_microphone(&all->guests[0].play));
    all->guests[0].play.replica.voice_rules.range = 1000; // a game that sends all the same
    assert_true(is_unheard(all));
    part(all);
}

TEST(a_muted_speaker_is_not_heard)
{
    Gathering *all = gather(2);
    Play *listener = &all->guests[1].play;
    const Uuid speaker = all->guests[0].play.replica.id;
    voice_chat_set_muted(listener, speaker, true);
    assert_true(is_unheard(all));
    Preferences kept;
    assert_ok(preferences_load(&kept, &error));
    assert_true(preferences_mute(&kept, speaker) && !preferences_mute(&kept, listener->replica.id));

    link_send(listener->replica.link, &(Message){.kind = MESSAGE_EARS, .ears.are_open = true},
              NULL); // as if the server ignored it
    assert_true(speak(all) > 115 && all->guests[1].left == 0);
    voice_chat_set_muted(listener, speaker, false);
    assert_true(is_heard(all));
    listener->preferences.values[PREFERENCE_HEARS_VOICES] = false;
    assert_true(is_unheard(all));
    listener->preferences.values[PREFERENCE_HEARS_VOICES] = true;
    server_command(all->rig->server, "mute Guest0");
    assert_true(is_unheard(all));
    part(all);
}

TEST(by_team_only_the_speaker_s_own_hears)
{
    Gathering *all = gather(2);
    static const char *const lines[] = {"team add Red", "team add Blue", "mode set on on",
                                        "set voice_by_team on"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        server_command(all->rig->server, lines[i]);
    run(all, 30);
    Game *game = all->rig->server->game;
    for (TeamId team = 1; team <= 2; team++) {
        game_find_member(game, all->guests[0].play.replica.id)->standing.team = 1;
        game_find_member(game, all->guests[1].play.replica.id)->standing.team = team;
        put_at(all, 0, 0, -100);
        put_at(all, 1, 0, 0);
        assert_true(team == 1 ? is_heard(all) : is_unheard(all));
    }
    part(all);
}

TEST(the_microphone_is_wanted_only_once_it_is_turned_on_and_somebody_could_hear)
{
    Rig *rig = rig_start(world_create());
    rig_press(rig, SDL_SCANCODE_Y, SDL_KMOD_NONE);
    assert_true(rig_shows_toast(rig, "Nobody else is here"));
    play_open(&rig->play, SCREEN_SETTINGS);
    rig_choose(rig, "Voice");
    assert_true(!voice_chat_wants_microphone(&rig->play) && rig_shows_text(rig, "stays closed"));
    rig->play.ui.focus = 4 + GROUP_COUNT + 3; // past the tabs, the device's arrows and one switch
    rig_press(rig, SDL_SCANCODE_RETURN, SDL_KMOD_NONE);
    assert_true(voice_chat_wants_microphone(&rig->play));
    rig_choose(rig, "Done");
    assert_false(voice_chat_wants_microphone(&rig->play));
    rig_stop(rig);
}

static void send_raw(Guest *guest, size_t size, uint8_t filling)
{
    Parcel parcel = {.delivery = DELIVERY_LATEST};
    write_u8(&parcel.bytes, MESSAGE_SPEAK);
    for (size_t i = 0; i < size; i++)
        write_u8(&parcel.bytes, filling);
    pipe_send(link_pipe(guest->play.replica.link), parcel);
}

TEST(malformed_and_flooding_frames_are_dropped_and_nobody_is)
{
    Gathering *all = gather(2);
    const Replica *listener = &all->guests[1].play.replica;
    simnet_set_link(all->rig->net, (SimLink){.delay_ms = 20});
    static const size_t sizes[] = {0, 1, 2, VOICE_MOST_BYTES + 3, 1000};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        send_raw(&all->guests[0], sizes[i], 0);
    send_raw(&all->guests[0], 40, 9);
    run(all, 30);
    assert_int_equal(listener->voice_frames, 0);
    for (int tick = 0; tick < 120; tick++, run(all, 1))
        for (int i = 0; i < 5; i++)
            send_raw(&all->guests[0], 40, 1);
    assert_in_range(listener->voice_frames, 100, 135); // of 600
    assert_true(is_heard(all));
    part(all);
}

TEST(in_a_crowd_the_nearest_eight_are_sent)
{
    Gathering *all = gather(MOST_GUESTS);
    for (int i = 2; i < MOST_GUESTS; i++) {
        put_at(all, i, 100 + 30 * i, 0);
        all->guests[i].play.preferences.values[PREFERENCE_MICROPHONE] = true;
        all->guests[i].play.preferences.values[PREFERENCE_DETECTS_VOICE] = true;
        all->guests[i].says = &all->babble;
    }
    speak(all);
    for (int i = 2; i < MOST_GUESTS; i++)
        assert_int_equal(voice_chat_is_speaking(&all->guests[1].play, all->guests[i].play.replica.player),
                         i <= VOICE_MOST_HEARD);
    part(all);
}

TEST(the_key_for_talking_holds_across_a_menu_but_not_across_a_journey)
{
    Rig *rig = rig_start(world_create());
    rig_key(rig, SDL_SCANCODE_Y, true);
    rig_press(rig, SDL_SCANCODE_ESCAPE, SDL_KMOD_NONE);
    assert_true(rig->play.controls.held[ACTION_TALK]);
    play_leave(&rig->play, WISH_JOIN);
    rig_key(rig, SDL_SCANCODE_Y, false);
    rig_run(rig, 1);
    assert_false(rig->play.controls.held[ACTION_TALK]);
    rig_stop(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speech_is_found_in_the_listener_s_output_from_the_speaker_s_side_with_an_icon),
        cmocka_unit_test(no_voice_bytes_go_out_of_range_or_with_voice_off),
        cmocka_unit_test(a_muted_speaker_is_not_heard),
        cmocka_unit_test(by_team_only_the_speaker_s_own_hears),
        cmocka_unit_test(the_microphone_is_wanted_only_once_it_is_turned_on_and_somebody_could_hear),
        cmocka_unit_test(malformed_and_flooding_frames_are_dropped_and_nobody_is),
        cmocka_unit_test(in_a_crowd_the_nearest_eight_are_sent),
        cmocka_unit_test(the_key_for_talking_holds_across_a_menu_but_not_across_a_journey),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
