// A scratch folder with one server in it, which can be made to crash.
#pragma once

#include "formats/world_file.h"
#include "guest.h"
#include "support/test.h"

typedef struct {
    Server *server;
    Guest *host;
    Settings settings;
    Buffer log, lines; // NUL-terminated. The second has what watched guests were told
} Site;

// A dedicated one has its data in "data". It has no autosave, and its first save is over.
MUST_USE Err site_try(const char *world, bool is_dedicated, Site **out, Error *error);
Site *site_open(const char *world, bool is_dedicated);
void site_close(Site *site);
// Frees it, and leaves the folder as it was before, which is what a kill would have left.
void site_crash(Site *site);

Guest *site_visit(Site *site, const char *name, const char *role_or_null); // a watched guest from afar
// Runs a line as that guest, or with NULL as the console, until all that it starts has ended. `log` and
// `lines` then hold only what came of it.
void site_run(Site *site, Guest *guest, const char *line);

void site_build(Site *site, int count); // as the host, somewhere free
uint64_t site_hash(const Site *site);
uint64_t site_bricks(const Site *site);

#define assert_has(buffer, words) check_has(&(buffer), words, true, __FILE__, __LINE__)
#define assert_lacks(buffer, words) check_has(&(buffer), words, false, __FILE__, __LINE__)
void check_has(const Buffer *text, const char *words, bool expected, const char *file, int line);
void check_folder_holds(const char *folder, const char *names); // sorted, with a comma between them

void write_bricks(const char *path, Format format, int count);
uint64_t bricks_in(const char *path);
uint64_t hash_of_file(const char *path);
void run_program(const char *const *words);
#define RUN(...) run_program((const char *const[]){__VA_ARGS__, NULL})
