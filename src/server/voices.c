#include "server/voices.h"

#include "server/chat.h"

// A speaker keeps their place among the nearest for so long, since not each tick has a frame of theirs.
enum { SPEAKING_TICKS = TICKS_PER_SECOND / 4 };

static const Pace frame_pace = {1, 12}; // speech is 50 frames a second
static const Pace refusal_pace = {10 * TICKS_PER_SECOND, 1};

static VoiceRules rules_of(const Server *server)
{
    const Settings *settings = &server->settings;
    return (VoiceRules){settings->has_voice ? settings->voice_range : 0, settings->has_voice_by_team};
}

static Err check_speaker(const Server *server, const Client *client, Error *error)
{
    TRY(member_check(server->game, client->member, PERMISSION_CHAT, error));
    return chat_is_muted(server, client->peer.id) ? error_set(error, ERR_DENIED, "you are muted") : ERR_NONE;
}

void voices_take(Server *server, Client *client, const VoiceFrame *frame)
{
    const uint64_t tick = server->game->tick;
    Error error;
    if (!server->settings.has_voice || !frame->size || !pace_take(frame_pace, &client->voice.frames, tick))
        return;
    if (check_speaker(server, client, &error) != ERR_NONE) {
        if (pace_take(refusal_pace, &client->voice.refusals, tick))
            server_send(server, client, &(Message){.kind = MESSAGE_NOTICE, .text = error.message});
        return;
    }
    VoiceFrameList *frames = &server->voices.frames;
    if (!client->voice.count) // a client's messages of one tick come together
        client->voice.first = (uint32_t)frames->count;
    client->voice.count++;
    client->voice.speaks_until = tick + SPEAKING_TICKS;
    array_push(frames, *frame);
    frames->items[frames->count - 1].speaker = client->member->id;
}

static void tell_rules(const Server *server, const Client *client)
{
    server_send(server, client, &(Message){.kind = MESSAGE_VOICE_RULES, .voice_rules = rules_of(server)});
}

void voices_take_ears(Server *server, Client *client, Ears *ears)
{
    if (!client->voice.knows_rules)
        tell_rules(server, client);
    client->voice.knows_rules = true;
    array_free(&client->voice.ears.muted);
    client->voice.ears = *ears;
    *ears = (Ears){0};
}

static TeamId circle_of(const Server *server, const Client *client)
{
    return server->settings.has_voice_by_team && server->game->mode.is_on ? client->member->standing.team
                                                                          : TEAM_NONE;
}

static bool has_muted(const Client *client, PlayerId id)
{
    for (size_t i = 0; i < client->voice.ears.muted.count; i++)
        if (client->voice.ears.muted.items[i] == id)
            return true;
    return false;
}

// Nearest first. Returns how many.
static int choose_speakers(const Server *server, const Client *client, const Speaker *out[VOICE_MOST_HEARD])
{
    const Vec3 ear = client->member->player.state.position;
    const TeamId circle = circle_of(server, client);
    float squares[VOICE_MOST_HEARD],
        farthest = (float)server->settings.voice_range * (float)server->settings.voice_range;
    int count = 0;
    for (const Speaker *each = server->voices.speakers.items; each < array_end(&server->voices.speakers);
         each++) {
        const Vec3 way = vec3_sub(each->position, ear);
        const float square = vec3_dot(way, way);
        if (square >= farthest || each->id == client->member->id || each->circle != circle ||
            has_muted(client, each->id))
            continue;
        int place = count < VOICE_MOST_HEARD ? count++ : count - 1;
        for (; place > 0 && squares[place - 1] > square; place--) {
            squares[place] = squares[place - 1];
            out[place] = out[place - 1];
        }
        squares[place] = square;
        out[place] = each;
        farthest = count == VOICE_MOST_HEARD ? squares[count - 1] : farthest;
    }
    return count;
}

static void relay_to(const Server *server, const Client *client, Message *message)
{
    const Speaker *heard[VOICE_MOST_HEARD];
    VoiceFrameList *batch = &message->voices;
    batch->count = 0;
    for (int i = 0, count = choose_speakers(server, client, heard); i < count; i++) {
        for (uint32_t j = 0; j < heard[i]->count; j++) {
            if (batch->count == VOICE_MOST_HEARD) {
                server_send(server, client, message);
                batch->count = 0;
            }
            batch->items[batch->count++] = server->voices.frames.items[heard[i]->first + j];
        }
    }
    if (batch->count)
        server_send(server, client, message);
}

static void follow_rules(Server *server)
{
    const VoiceRules rules = rules_of(server), told = server->voices.rules;
    server->voices.rules = rules;
    for (size_t i = 0;
         (rules.range != told.range || rules.is_by_team != told.is_by_team) && i < server->clients.count; i++)
        if (server->clients.items[i]->voice.knows_rules)
            tell_rules(server, server->clients.items[i]);
}

void voices_tick(Server *server)
{
    Voices *voices = &server->voices;
    follow_rules(server);
    if (!voices->frames.count)
        return;
    voices->speakers.count = 0;
    for (size_t i = 0; i < server->clients.count; i++) {
        Client *client = server->clients.items[i];
        if (client->member && client->voice.speaks_until > server->game->tick)
            array_push(&voices->speakers, (Speaker){client->member->id, circle_of(server, client),
                                                    client->member->player.state.position,
                                                    client->voice.first, client->voice.count});
        client->voice.count = 0;
    }
    VoiceFrame batch[VOICE_MOST_HEARD];
    Message message = {.kind = MESSAGE_VOICES, .voices.items = batch};
    for (size_t i = 0; i < server->clients.count; i++)
        if (server->clients.items[i]->member && server->clients.items[i]->voice.ears.are_open)
            relay_to(server, server->clients.items[i], &message);
    voices->frames.count = 0;
}

void voices_free(Voices *voices)
{
    array_free(&voices->frames);
    array_free(&voices->speakers);
}
