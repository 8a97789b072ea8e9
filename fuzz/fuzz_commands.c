// Lines of chat and commands from a stranger and from a moderator, and the files of bans and names. No line
// may gain a stranger anything or put more than text in the log, and a list that is read must be written as
// one that reads the same.
#include "base/text.h"
#include "fuzz/seed_world.h"
#include "fuzz/support.h"
#include "server/list_files.h"
#include "server/talk_state.h"

static void check_line(void *context, const char *topic, const char *line)
{
    (void)context;
    (void)topic;
    char *printable = text_copy(line);
    text_make_printable(printable);
    fuzz_require(strcmp(printable, line) == 0, "the log is printable", NULL);
    free(printable);
}

static void check_list(Bytes content)
{
    Lists lists = {0}, again = {0};
    ListKind kind;
    size_t count;
    Error error = {0};
    if (lists_decode(&lists, content, false, &kind, &count, &error) == ERR_NONE) {
        char *text = lists_encode(&lists, kind);
        const Bytes written = {(const uint8_t *)text, strlen(text)};
        fuzz_require(lists_decode(&again, written, false, &kind, &count, &error) == ERR_NONE,
                     "what we write reads", &error);
        char *text_again = lists_encode(&again, kind);
        fuzz_require(strcmp(text, text_again) == 0, "a list reads as it was written", NULL);
        free(text_again);
        free(text);
    }
    lists_free(&again);
    lists_free(&lists);
}

static Link *visit(Server *server, Uuid id, const char *name)
{
    Pipe *near, *far;
    pipe_create_pair(&near, &far);
    server_accept(server, far, (Peer){id, "127.0.0.1"});
    Link *link = link_create(near, FROM_CLIENT, true);
    Message hello = {.kind = MESSAGE_HELLO};
    snprintf(hello.hello.name, sizeof hello.hello.name, "%s", name);
    link_send(link, &hello, NULL);
    return link;
}

// The first line is the stranger's name too.
static void speak(char *text)
{
    const Uuid stranger = {{1}}, moderator = {{2}}, admin = {{3}};
    Server *server = NULL;
    Error error = {0};
    const ServerOptions options = {.log = {check_line, NULL}};
    fuzz_require(server_create(seed_world(), NULL, &options, &server, &error) == ERR_NONE &&
                     rules_grant(server->rules, CONSOLE, "Moderator", moderator, &error) == ERR_NONE &&
                     rules_grant(server->rules, CONSOLE, "Admin", admin, &error) == ERR_NONE,
                 "the server starts", &error);
    Link *links[] = {visit(server, stranger, text), visit(server, moderator, "Mo"),
                     visit(server, admin, "Boss")};
    server_tick(server);
    char *line;
    for (int count = 0; count < 16 && (line = strsep(&text, "\n")); count++) {
        for (size_t i = 0; i < 2; i++) {
            link_send(links[i], &(Message){.kind = MESSAGE_COMPLETE, .text = line}, NULL);
            link_send(links[i], &(Message){.kind = MESSAGE_SAY, .text = line}, NULL);
        }
        server_tick(server);
    }
    fuzz_require(rules_permissions(server->rules, stranger) == permissions_of_tier(TIER_EVERYONE) &&
                     rules_permissions(server->rules, moderator) == permissions_of_tier(TIER_MODERATOR),
                 "nobody gains a permission", NULL);
    fuzz_require(game_find_member(server->game, admin) && !lists_find_ban(&server->talk->lists, admin),
                 "the admin is untouched", NULL);
    for (size_t i = 0; i < COUNT_OF(links); i++)
        link_close(links[i], NULL);
    const Err closed = server_close(server, NULL, &error); // it has nowhere to save
    (void)closed;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_list((Bytes){data, size});
    char *text = text_from_bytes(data, size);
    if (text[0] == '/')
        speak(text);
    free(text);
    return 0;
}
