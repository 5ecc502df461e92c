#include "database.h"

#include "hash.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>

/* The id spells "GRNY". SCHEMA repeats both. */
enum { APPLICATION_ID = 1196576345, FORMAT_VERSION = 1 };

/* A reader gives up sooner: it loses only a short cut, where a writer loses work. */
enum { READ_PATIENCE_MS = 800, WRITE_PATIENCE_MS = 3000 };

/* The rollback journal is SQLite's default, and unlike WAL it works on network file systems. */
static const char SCHEMA[] =
    "CREATE TABLE records (game TEXT NOT NULL, misere INTEGER NOT NULL, kind INTEGER NOT NULL,"
    " key BLOB NOT NULL, value BLOB NOT NULL, label TEXT NOT NULL, checksum INTEGER NOT NULL,"
    " PRIMARY KEY (game, misere, kind, key));"
    "PRAGMA application_id = 1196576345; PRAGMA user_version = 1";

#define ROWS "SELECT game, misere, kind, key, value, label, checksum FROM records"
#define ON_SHELF " WHERE game = ?1 AND misere = ?2 AND kind = ?3"

static bool trouble(struct database *database, const char *why)
{
    snprintf(database->trouble, sizeof database->trouble, "%s", why);
    return false;
}

bool database_failed(struct database *database)
{
    const int code = sqlite3_errcode(database->handle);
    const int system = sqlite3_system_errno(database->handle);
    const bool from_system = system && (code == SQLITE_CANTOPEN || code == SQLITE_IOERR);
    /* Our SQL is fixed, so a plain error means that the stored schema is not what it was. */
    database->damaged = code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR;
    snprintf(database->trouble, sizeof database->trouble, "%s%s%s%s",
             database->damaged ? "it is damaged or is no cache: " : "",
             sqlite3_errmsg(database->handle), from_system ? ": " : "",
             from_system ? strerror(system) : "");
    return false;
}

bool database_unsound(struct database *database)
{
    database->damaged = true;
    return trouble(database, "it is damaged: a record's checksum is wrong");
}

bool database_run(struct database *database, const char *sql)
{
    return sqlite3_exec(database->handle, sql, NULL, NULL, NULL) == SQLITE_OK ||
           database_failed(database);
}

bool database_begin(struct database *database)
{
    sqlite3_busy_timeout(database->handle, WRITE_PATIENCE_MS);
    return database_run(database, "BEGIN IMMEDIATE");
}

bool database_end(struct database *database, bool well)
{
    const bool committed = well && database_run(database, "COMMIT");
    if (!committed)
        sqlite3_exec(database->handle, "ROLLBACK", NULL, NULL, NULL);
    sqlite3_busy_timeout(database->handle, READ_PATIENCE_MS);
    return committed;
}

static bool prepare(struct database *database, const char *sql, sqlite3_stmt **statement)
{
    return *statement ||
           sqlite3_prepare_v2(database->handle, sql, -1, statement, NULL) == SQLITE_OK ||
           database_failed(database);
}

/* One statement, so that it sees one state of a file that another process is setting up. */
static bool identify(struct database *database)
{
    sqlite3_stmt *query = NULL;
    if (!prepare(database,
                 "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
                 " FROM pragma_application_id, pragma_user_version",
                 &query))
        return false;
    const bool read = sqlite3_step(query) == SQLITE_ROW || database_failed(database);
    const int application = sqlite3_column_int(query, 0);
    const int version = sqlite3_column_int(query, 1);
    const bool blank = !application && !version && !sqlite3_column_int(query, 2);
    sqlite3_finalize(query);
    if (!read || blank)
        return read;
    database->has_table = application == APPLICATION_ID && version == FORMAT_VERSION;
    database->foreign = !database->has_table;
    return database->has_table ||
           trouble(database, application == APPLICATION_ID && version > FORMAT_VERSION
                                 ? "it comes from a later version of grundy"
                                 : "it is an SQLite file, but not a grundy cache");
}

static bool make_folders(struct database *database)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", database->path);
    for (char *slash = strchr(folder + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        struct stat facts;
        if (stat(folder, &facts) != 0 && mkdir(folder, 0777) != 0 && errno != EEXIST)
            return trouble(database, strerror(errno));
        *slash = '/';
    }
    return true;
}

static bool open_file(struct database *database, enum access access)
{
    struct stat facts;
    const bool exists = stat(database->path, &facts) == 0;
    if (!exists && errno != ENOENT)
        return trouble(database, strerror(errno));
    if (exists && !S_ISREG(facts.st_mode))
        return trouble(database, "it is not a plain file");
    if (!exists && (access == ACCESS_READ || !make_folders(database)))
        return access == ACCESS_READ;
    /* "./" keeps SQLite from reading a name such as ":memory:" or "file:x" as its own syntax. */
    char name[PATH_MAX + 2];
    snprintf(name, sizeof name, "%s%s", database->path[0] == '/' ? "" : "./", database->path);
    /* Even a reader may have to roll back what a killed writer left. */
    if (sqlite3_open_v2(name, &database->handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE,
                        NULL) != SQLITE_OK)
        return database_failed(database);
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_busy_timeout(database->handle, READ_PATIENCE_MS);
    return true;
}

bool database_open(struct database *database, enum access access)
{
    if (database->has_table)
        return true;
    if (!database->handle && !open_file(database, access))
        return false;
    if (!database->handle)
        return true;
    if (!identify(database))
        return false;
    if (database->has_table || access == ACCESS_READ)
        return true;
    if (!database_begin(database))
        return false;
    const bool well = identify(database) && (database->has_table || database_run(database, SCHEMA));
    database->has_table = database_end(database, well);
    return database->has_table;
}

void database_close(struct database *database)
{
    sqlite3_finalize(database->select);
    sqlite3_finalize(database->insert);
    sqlite3_close(database->handle);
    *database = (struct database){.path = database->path};
}

/* This works even on damaged pages, which DELETE would have to read. */
bool database_reset(struct database *database)
{
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_RESET_DATABASE, 1, NULL);
    const bool emptied = database_run(database, "VACUUM");
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_RESET_DATABASE, 0, NULL);
    return emptied && database_begin(database) &&
           database_end(database, database_run(database, SCHEMA));
}

static sqlite3_int64 record_checksum(const struct record *record)
{
    const uint8_t marks[] = {record->shelf.misere, (uint8_t)record->shelf.kind};
    uint64_t sum = checksum(0, record->shelf.game, strlen(record->shelf.game));
    sum = checksum(sum, marks, sizeof marks);
    sum = checksum(sum, record->key.data, record->key.size);
    sum = checksum(sum, record->value.data, record->value.size);
    return (sqlite3_int64)(checksum(sum, record->label, strlen(record->label)) >> 1);
}

static void bind_shelf(sqlite3_stmt *statement, struct shelf shelf)
{
    sqlite3_bind_text(statement, 1, shelf.game, -1, SQLITE_STATIC);
    sqlite3_bind_int(statement, 2, shelf.misere);
    sqlite3_bind_int(statement, 3, (int)shelf.kind);
}

static void bind_bytes(sqlite3_stmt *statement, int index, grundy_bytes bytes)
{
    const void *const data = bytes.size ? (const void *)bytes.data : ""; /* NULL would bind NULL */
    sqlite3_bind_blob64(statement, index, data, bytes.size, SQLITE_STATIC);
}

static const char *column_text(sqlite3_stmt *row, int column)
{
    const unsigned char *const text = sqlite3_column_text(row, column);
    return text ? (const char *)text : "";
}

static grundy_bytes column_bytes(sqlite3_stmt *row, int column)
{
    const uint8_t *const data = sqlite3_column_blob(row, column);
    return (grundy_bytes){data, data ? (size_t)sqlite3_column_bytes(row, column) : 0};
}

/* Returns whether the row is sound. */
static bool read_row(sqlite3_stmt *row, struct record *record)
{
    const sqlite3_int64 misere = sqlite3_column_int64(row, 1);
    const sqlite3_int64 kind = sqlite3_column_int64(row, 2);
    *record = (struct record){{column_text(row, 0), misere != 0, (enum record_kind)(uint8_t)kind},
                              column_bytes(row, 3),
                              column_bytes(row, 4),
                              column_text(row, 5)};
    return misere == record->shelf.misere && kind == record->shelf.kind &&
           record_checksum(record) == sqlite3_column_int64(row, 6);
}

/* A damaged index can lead to a sound row of another key, so what was asked for is checked too. */
static bool on_shelf(const struct record *record, struct shelf shelf)
{
    return record->shelf.misere == shelf.misere && record->shelf.kind == shelf.kind &&
           strcmp(record->shelf.game, shelf.game) == 0;
}

bool database_find(struct database *database, const struct record *wanted, struct buffer *value,
                   bool *found)
{
    *found = false;
    if (!database->has_table)
        return true;
    if (!prepare(database, ROWS ON_SHELF " AND key = ?4", &database->select))
        return false;
    bind_shelf(database->select, wanted->shelf);
    bind_bytes(database->select, 4, wanted->key);
    const int step = sqlite3_step(database->select);
    bool well = step == SQLITE_DONE || step == SQLITE_ROW || database_failed(database);
    if (step == SQLITE_ROW) {
        struct record row;
        const bool sound = read_row(database->select, &row) && on_shelf(&row, wanted->shelf) &&
                           row.key.size == wanted->key.size &&
                           (!row.key.size || !memcmp(row.key.data, wanted->key.data, row.key.size));
        well = sound || database_unsound(database);
        buffer_clear(value);
        buffer_append(value, row.value.data, row.value.size);
        *found = sound && !value->failed;
    }
    sqlite3_reset(database->select);
    return well;
}

bool database_store(struct database *database, const struct record *record)
{
    if (!prepare(database, "INSERT OR REPLACE INTO records VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
                 &database->insert))
        return false;
    bind_shelf(database->insert, record->shelf);
    bind_bytes(database->insert, 4, record->key);
    bind_bytes(database->insert, 5, record->value);
    sqlite3_bind_text(database->insert, 6, record->label, -1, SQLITE_STATIC);
    sqlite3_bind_int64(database->insert, 7, record_checksum(record));
    const bool well = sqlite3_step(database->insert) == SQLITE_DONE || database_failed(database);
    sqlite3_reset(database->insert);
    return well;
}

bool database_drop(struct database *database, struct shelf shelf)
{
    sqlite3_stmt *drop = NULL;
    if (!prepare(database, "DELETE FROM records" ON_SHELF, &drop))
        return false;
    bind_shelf(drop, shelf);
    const bool well = sqlite3_step(drop) == SQLITE_DONE || database_failed(database);
    sqlite3_finalize(drop);
    return well;
}

bool database_scan(struct database *database, const struct shelf *shelf, database_visit_fn *visit,
                   void *user)
{
    if (!database->has_table)
        return true;
    sqlite3_stmt *rows = NULL;
    if (!prepare(database, shelf ? ROWS ON_SHELF : ROWS " ORDER BY game, misere, kind, key", &rows))
        return false;
    if (shelf)
        bind_shelf(rows, *shelf);
    int step = SQLITE_ROW;
    for (bool more = true; more && (step = sqlite3_step(rows)) == SQLITE_ROW;) {
        struct record row;
        const bool sound = read_row(rows, &row) && (!shelf || on_shelf(&row, *shelf));
        more = visit(user, &row, sound);
    }
    const bool well = step == SQLITE_ROW || step == SQLITE_DONE || database_failed(database);
    sqlite3_finalize(rows);
    return well;
}
