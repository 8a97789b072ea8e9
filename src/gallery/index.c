#include "gallery/index.h"

#include "base/text.h"
#include "gallery/terms.h"

#include <math.h>

enum {
    MOST_LOOKED_AT = 2000,
    TENFOLD_SECONDS = 2 * 24 * 3600
}; // ten times the score makes up for so much age

const char *order_key(Order order)
{
    return (const char *[ORDER_COUNT]){"hot", "top", "new"}[order];
}

char *sql_list(size_t first, size_t count, const char *before, const char *after)
{
    char *list = mem_alloc(count + 1, strlen(before) + strlen(after) + 24), *end = list;
    for (size_t i = 0; i < count; i++)
        end += sprintf(end, "%s%s$%zu%s", i ? ", " : "", before, first + i, after);
    return list;
}

// It does not depend on the present time, so nothing needs ranking again as items age.
static json_int_t heat_of(const json_t *item)
{
    const double score = (double)row_number(item, "score");
    return row_number(item, "created_at") +
           llround(copysign(log10(1 + fabs(score)), score) * TENFOLD_SECONDS);
}

static json_t *terms_of(const json_t *item)
{
    json_t *terms = json_array();
    terms_add(terms, TERM_ALL, "");
    terms_add(terms, TERM_KIND, row_text(item, "kind"));
    terms_add(terms, TERM_AUTHOR, row_text(item, "author_key"));
    char *tags = text_copy(row_text(item, "tags")), *rest = NULL;
    for (const char *tag = strtok_r(tags, " ", &rest); tag; tag = strtok_r(NULL, " ", &rest))
        terms_add(terms, TERM_TAG, tag);
    free(tags);
    static const char *const columns[] = {"title", "tags", "author", "description"};
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        terms_add_words(terms, row_text(item, columns[i]));
    return terms;
}

void index_add(Db *db, json_int_t id)
{
    const json_t *item = DB_ROW(db, "SELECT * FROM items WHERE id = $1 AND hidden = 0", "I", id);
    if (!item)
        return;
    json_t *terms = terms_of(item),
           *values = json_pack("[III]", id, heat_of(item), row_number(item, "score"));
    char *rows = sql_list(4, json_array_size(terms), "($1, ", ", $2, $3)"),
         *sql = text_format("INSERT INTO terms VALUES %s", rows);
    json_array_extend(values, terms);
    db_run(db, sql, values);
    DB_ROWS(db,
            "INSERT INTO vocabulary SELECT term, 1 FROM terms WHERE item = $1 ON CONFLICT (term) DO UPDATE "
            "SET items = vocabulary.items + 1",
            "I", id);
    free(sql);
    free(rows);
    json_decref(terms);
}

void index_remove(Db *db, json_int_t id)
{
    DB_ROWS(db,
            "UPDATE vocabulary SET items = items - 1 WHERE term IN (SELECT term FROM terms WHERE item = $1)",
            "I", id);
    DB_ROWS(db, "DELETE FROM vocabulary WHERE items = 0 AND term IN (SELECT term FROM terms WHERE item = $1)",
            "I", id);
    DB_ROWS(db, "DELETE FROM terms WHERE item = $1", "I", id);
}

void index_rank(Db *db, json_int_t id)
{
    const json_t *item = DB_ROW(db, "SELECT score, created_at FROM items WHERE id = $1", "I", id);
    DB_ROWS(db, "UPDATE terms SET hot = $2, top = $3 WHERE item = $1", "III", id, heat_of(item),
            row_number(item, "score"));
}

// Rarest first. NULL if one is unknown. The caller releases it.
static json_t *by_rarity(Db *db, json_t *terms)
{
    char *list = sql_list(1, json_array_size(terms), "", ""),
         *sql = text_format("SELECT term FROM vocabulary WHERE term IN (%s) ORDER BY items", list);
    const json_t *rows = db_run(db, sql, json_incref(terms));
    json_t *sorted = json_array_size(rows) == json_array_size(terms) ? json_array() : NULL;
    for (size_t i = 0; sorted && i < json_array_size(rows); i++)
        json_array_append(sorted, json_object_get(json_array_get(rows, i), "term"));
    free(sql);
    free(list);
    return sorted;
}

// The next of the first term's list, each with how many of the others it has.
static const json_t *candidates(Db *db, json_t *terms, Order order, size_t count, Place place)
{
    const size_t others = json_array_size(terms) - 1;
    char *list = sql_list(5, others, "", ""),
         *shared =
             others ? text_format("(SELECT count(*) FROM terms o WHERE o.item = t.item AND o.term IN (%s))",
                                  list)
                    : text_copy("0"),
         *sql = order == ORDER_NEW
                    ? text_format("SELECT item, CAST($1 AS BIGINT) * 0 AS rank, %s AS shared FROM terms t "
                                  "WHERE term = $4 AND item < $2 ORDER BY item DESC LIMIT $3",
                                  shared)
                    : text_format("SELECT item, %1$s AS rank, %2$s AS shared FROM terms t WHERE term = $4 "
                                  "AND (%1$s, item) < ($1, $2) ORDER BY %1$s DESC, item DESC LIMIT $3",
                                  order_key(order), shared);
    json_t *values = json_pack("[III]", place.rank, place.id, (json_int_t)count);
    json_array_extend(values, terms);
    const json_t *rows = db_run(db, sql, values);
    free(sql);
    free(shared);
    free(list);
    return rows;
}

json_t *index_find(Db *db, json_t *terms, Order order, size_t count, Place *place)
{
    json_t *ids = json_array(), *sorted = by_rarity(db, terms);
    bool has_ended = !sorted, is_full = false;
    for (size_t seen = 0, batch = count + 1; !has_ended && !is_full && seen < MOST_LOOKED_AT;
         seen += batch, batch *= 2) {
        batch = batch < MOST_LOOKED_AT - seen ? batch : MOST_LOOKED_AT - seen;
        const json_t *rows = candidates(db, sorted, order, batch, *place);
        for (size_t i = 0; i < json_array_size(rows); i++) {
            const json_t *row = json_array_get(rows, i);
            const bool matches = (size_t)row_number(row, "shared") + 1 == json_array_size(sorted);
            if ((is_full = matches && json_array_size(ids) == count))
                break;
            if (matches)
                json_array_append(ids, json_object_get(row, "item"));
            *place = (Place){row_number(row, "rank"), row_number(row, "item")};
        }
        has_ended = !is_full && json_array_size(rows) < batch;
    }
    if (has_ended)
        *place = (Place){0};
    json_decref(sorted);
    return ids;
}

json_t *index_popular_tags(Db *db)
{
    return db_run(db,
                  "SELECT substr(term, 2) AS tag, items FROM vocabulary WHERE substr(term, 1, 1) = '#' ORDER "
                  "BY items DESC LIMIT 16",
                  json_array());
}
