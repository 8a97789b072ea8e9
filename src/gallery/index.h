// gallery/index.h: finds items, at a cost that does not grow with their number.
//
// Each term lists its items in each of the three orders, so a page is the next few of one list. The
// databases' own full-text search would find every match first, and then sort them.
#pragma once

#include "gallery/database.h"

typedef enum { ORDER_HOT, ORDER_TOP, ORDER_NEW, ORDER_COUNT } Order;
const char *order_key(Order order);

void index_add(Db *db, json_int_t id); // as its row now is, unless it is hidden
void index_remove(Db *db, json_int_t id);
void index_rank(Db *db, json_int_t id); // after its score has changed

// A page begins after it.
typedef struct {
    json_int_t rank, id;
} Place;
#define FIRST_PLACE ((Place){INT64_MAX, INT64_MAX})

// Returns an array of the ids that have all of `terms`, and moves `place` on: to all zero at the end. The
// page may be short before that. The caller releases it.
json_t *index_find(Db *db, json_t *terms, Order order, size_t count, Place *place);
json_t *index_popular_tags(Db *db); // rows of `tag` and `items`

// "$first, $first+1" and so on, each between `before` and `after`. The caller frees it.
char *sql_list(size_t first, size_t count, const char *before, const char *after);
