// Two real services on SQLite, of 10,000 and of 100,000 items, asked the same things in turns over HTTP.
//
// Words, tags, authors and votes are as uneven as people's: a few are common, and most are rare.
#include "base/hash.h"
#include "base/text.h"
#include "bench/bench.h"
#include "gallery/index.h"
#include "gallery/request.h"
#include "platform/clock.h"
#include "platform/folder.h"

#include <curl/curl.h>
#include <math.h>

enum {
    WORDS = 20000,
    TAGS = 300,
    AUTHORS = 5000,
    SEARCHES = 600,
    PAGES = 100,
    TURNS = 3,
    CONNECTIONS = 200,
    ASKS_EACH = 25,
    BATCH = 5000
};
static const int sizes[2] = {10000, 100000};

typedef struct {
    char text[16];
} Word;

// By Zipf's law.
static Word pick_word(Random *random, int count)
{
    Word word = {""};
    char *end = word.text;
    for (int rank = (int)pow(count, random_unit(random)) + 70; rank; rank /= 70) {
        *end++ = "bdfghklmnprtvz"[rank % 14];
        *end++ = "aiouy"[rank / 14 % 5];
    }
    return word;
}

static void pick_words(Random *random, int count, int among, char *out, size_t room)
{
    for (size_t length = 0; count; count--)
        length += (size_t)snprintf(out + length, room - length, "%s%s", length ? " " : "",
                                   pick_word(random, among).text);
}

static void add_some(Db *db, Random *random, int first, int total)
{
    Upload upload = {.format = "brz", .bricks = 100};
    write_bytes(&upload.file, "stand-in", 8);
    upload.hash = sha256_text(buffer_bytes(&upload.file));
    for (int i = first; i < first + BATCH; i++) {
        char title[GALLERY_TITLE_BYTES], description[GALLERY_TEXT_BYTES];
        const Word author = pick_word(random, AUTHORS);
        const KeyText key = sha256_text((Bytes){(const uint8_t *)author.text, strlen(author.text)});
        Caption caption = {title, description, author.text, key.text, ""};
        pick_words(random, random_between(random, 1, 4), WORDS, title, sizeof title);
        pick_words(random, random_between(random, 1, 20), WORDS, description, sizeof description);
        pick_words(random, random_between(random, 1, 3), TAGS, caption.tags, sizeof caption.tags);
        upload.kind = (ExhibitKind)random_between(random, 0, EXHIBIT_KIND_COUNT - 1);
        const json_int_t id =
            item_insert(db, &caption, &upload, clock_unix_seconds() - (json_int_t)(total - i) * 600);
        const int score = (int)(1 / (random_unit(random) + 0.001F)) - 1;
        if (score > 0) {
            DB_ROWS(db, "UPDATE items SET score = $2 WHERE id = $1", "Ii", id, score);
            index_rank(db, id);
        }
    }
    array_free(&upload.file);
}

static Err fill(const char *path, int count, Progress progress, Error *error)
{
    DbPool *database;
    TRY(db_pool_open(path, &database, error));
    Random random = {13};
    Err result = ERR_NONE;
    for (int done = 0; !result && done < count; done += BATCH) {
        Db *db = db_borrow(database);
        db_begin(db);
        add_some(db, &random, done, count);
        result = db_give_back(db, true, error);
        progress_report(progress, done, sizes[1]);
    }
    db_pool_close(database);
    return result;
}

// One connection, which is kept.
typedef struct {
    CURL *curl;
    uint16_t port;
    Buffer answer;
    int errors;
    size_t items;
    uint64_t seed;
} Caller;

static size_t take_bytes(char *data, size_t size, size_t count, void *answer)
{
    write_bytes(answer, data, size * count);
    return size * count;
}

static GalleryCursor ask(Caller *caller, const char *query)
{
    char *url = text_format("http://127.0.0.1:%u" GALLERY_API "/items?%s", caller->port, query);
    caller->curl = caller->curl ? caller->curl : curl_easy_init();
    caller->answer.count = 0;
    curl_easy_setopt(caller->curl, CURLOPT_URL, url);
    curl_easy_setopt(caller->curl, CURLOPT_PROXY, "");
    curl_easy_setopt(caller->curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(caller->curl, CURLOPT_TIMEOUT, 30L);
    curl_easy_setopt(caller->curl, CURLOPT_WRITEFUNCTION, take_bytes);
    curl_easy_setopt(caller->curl, CURLOPT_WRITEDATA, &caller->answer);
    json_t *page = curl_easy_perform(caller->curl) == CURLE_OK
                       ? json_loadb((const char *)caller->answer.items, caller->answer.count, 0, NULL)
                       : NULL;
    GalleryCursor next;
    answer_text(page, "next", next.text, sizeof next.text);
    caller->errors += !json_is_array(json_object_get(page, "items"));
    caller->items += json_array_size(json_object_get(page, "items"));
    json_decref(page);
    free(url);
    return next;
}

static void hang_up(Caller *caller)
{
    curl_easy_cleanup(caller->curl);
    array_free(&caller->answer);
}

// Half have one word, a quarter two, and a quarter a word with a tag or a kind.
static void search(Caller *caller, Random *random, int count)
{
    for (int i = 0; i < count; i++) {
        const Word first = pick_word(random, WORDS), second = pick_word(random, i % 4 == 2 ? WORDS : TAGS);
        char *query = text_format("sort=%s&q=%s%s%s", order_key((Order)(i % ORDER_COUNT)), first.text,
                                  i % 4 < 2    ? ""
                                  : i % 4 == 2 ? "+"
                                  : i % 8 == 3 ? "&tag="
                                               : "&kind=",
                                  i % 4 < 2    ? ""
                                  : i % 8 == 7 ? "prefab"
                                               : second.text);
        ask(caller, query);
        free(query);
    }
}

static GalleryCursor turn_pages(Caller *caller, Order order, GalleryCursor cursor, int pages, int limit)
{
    for (int i = 0; i < pages; i++) {
        char *query = text_format("sort=%s&limit=%d&cursor=%s", order_key(order), limit, cursor.text);
        cursor = ask(caller, query);
        free(query);
    }
    return cursor;
}

typedef struct {
    Caller caller;
    GalleryCursor middles[ORDER_COUNT];
    double search_ms[TURNS], page_ms[TURNS], found;
} Contender;

static void take_turn(Contender *side, int turn)
{
    int64_t start = clock_now();
    side->caller.items = 0;
    search(&side->caller, &(Random){1}, SEARCHES);
    side->search_ms[turn] = clock_seconds_since(start) * 1000 / SEARCHES;
    side->found = (double)side->caller.items / SEARCHES;
    start = clock_now();
    for (Order order = 0; order < ORDER_COUNT; order++) {
        turn_pages(&side->caller, order, (GalleryCursor){""}, PAGES, 24);
        turn_pages(&side->caller, order, side->middles[order], PAGES, 24);
    }
    side->page_ms[turn] = clock_seconds_since(start) * 1000 / (2 * PAGES * ORDER_COUNT);
}

static void call_often(void *context)
{
    Caller *caller = context;
    search(caller, &(Random){caller->seed}, ASKS_EACH - 5);
    turn_pages(caller, (Order)(caller->seed % ORDER_COUNT), (GalleryCursor){""}, 5, 24);
}

// All stay connected until the last has finished. Returns the errors.
static int throng(Bench *bench, uint16_t port)
{
    Caller callers[CONNECTIONS];
    Thread *threads[CONNECTIONS];
    int errors = 0;
    const int64_t start = clock_now();
    for (int i = 0; i < CONNECTIONS; i++) {
        callers[i] = (Caller){.port = port, .seed = (uint64_t)i};
        threads[i] = thread_start(call_often, &callers[i]);
    }
    for (int i = 0; i < CONNECTIONS; i++)
        thread_join(threads[i]);
    bench_put_count(bench, "connections", CONNECTIONS);
    bench_put_number(bench, "requests_per_second", CONNECTIONS * ASKS_EACH / clock_seconds_since(start));
    for (int i = 0; i < CONNECTIONS; i++) {
        errors += callers[i].errors;
        hang_up(&callers[i]);
    }
    return errors;
}

static void measure(Bench *bench, Gallery *const *galleries)
{
    Contender sides[2] = {{.caller.port = gallery_port(galleries[0])},
                          {.caller.port = gallery_port(galleries[1])}};
    for (int i = 0; i < 2; i++)
        for (Order order = 0; order < ORDER_COUNT; order++)
            sides[i].middles[order] =
                turn_pages(&sides[i].caller, order, (GalleryCursor){""}, sizes[i] / 200, 100);
    for (int turn = 0; turn < 2 * TURNS; turn++)
        take_turn(&sides[turn % 2], turn / 2);
    const double searches[2] = {bench_median(sides[0].search_ms, TURNS),
                                bench_median(sides[1].search_ms, TURNS)},
                 pages[2] = {bench_median(sides[0].page_ms, TURNS), bench_median(sides[1].page_ms, TURNS)};
    bench_put_number(bench, "small_search_ms", searches[0]);
    bench_put_number(bench, "search_ms", searches[1]);
    bench_put_number(bench, "search_cost_ratio", searches[1] / searches[0]);
    bench_put_number(bench, "small_items_per_search", sides[0].found);
    bench_put_number(bench, "items_per_search", sides[1].found);
    bench_put_number(bench, "small_page_ms", pages[0]);
    bench_put_number(bench, "page_ms", pages[1]);
    bench_put_number(bench, "page_cost_ratio", pages[1] / pages[0]);
    hang_up(&sides[0].caller);
    hang_up(&sides[1].caller);
    bench_put_count(bench, "errors",
                    sides[0].caller.errors + sides[1].caller.errors +
                        throng(bench, gallery_port(galleries[1])));
}

static void log_line(const char *line)
{
    fprintf(stderr, "%s\n", line);
}

static Err run(Bench *bench, Error *error)
{
    char *folder, *paths[2];
    TRY(folder_make_temporary(&folder, error));
    Gallery *galleries[2] = {0};
    Err result = ERR_NONE;
    for (int i = 0; i < 2; i++) {
        paths[i] = text_format("%s/%d.sqlite", folder, i);
        result = result ? result : fill(paths[i], sizes[i], i ? bench->progress : (Progress){0}, error);
        result = result ? result
                        : gallery_start(&(GalleryOptions){paths[i], "127.0.0.1", .patience_seconds = 50,
                                                          .log = log_line},
                                        &galleries[i], error);
    }
    if (!result)
        measure(bench, galleries);
    for (int i = 0; i < 2; i++) {
        if (galleries[i])
            gallery_stop(galleries[i]);
        free(paths[i]);
    }
    folder_remove(folder);
    free(folder);
    return result;
}

const Benchmark gallery_benchmark = {"gallery", "Searching and paging among 100,000 items, against 10,000.",
                                     BENCH_NO_WORLD, run};
