#include "gallery/files.h"

void files_put(Db *db, KeyText hash, Bytes content)
{
    if (DB_ROW(db, "SELECT part FROM files WHERE sha256 = $1 AND part = 0", "s", hash.text))
        return;
    for (size_t at = 0; at < content.size; at += FILE_PART_BYTES)
        db_put_bytes(db, "INSERT INTO files VALUES ($1, $2, $3)",
                     json_pack("[sI]", hash.text, (json_int_t)(at / FILE_PART_BYTES)),
                     (Bytes){content.data + at,
                             content.size - at < FILE_PART_BYTES ? content.size - at : FILE_PART_BYTES});
}

void files_get_part(Db *db, const char *hash, uint64_t part, Buffer *out)
{
    db_get_bytes(db, "SELECT content FROM files WHERE sha256 = $1 AND part = $2",
                 json_pack("[sI]", hash, (json_int_t)part), out);
}

void files_drop_unused(Db *db, const char *hash)
{
    DB_ROWS(db,
            "DELETE FROM files WHERE sha256 = $1 AND NOT EXISTS (SELECT 1 FROM versions WHERE sha256 = $1) "
            "AND NOT EXISTS (SELECT 1 FROM versions WHERE thumbnail = $1)",
            "s", hash);
}
