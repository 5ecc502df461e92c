#include "database.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* The id spells "GRNY". SCHEMA repeats both. */
enum { APPLICATION_ID = 1196576345, FORMAT_VERSION = 1 };

/* From SQLite's file format. Every page size is a multiple of the least. */
enum { LEAST_PAGE = 512, HEADER_SIZE = 100, JOURNAL_AT = 18, WAL = 2, APPLICATION_AT = 68 };

/* A reader gives up sooner: it loses only a short cut, where a writer loses work. */
enum { READ_PATIENCE_MS = 800, WRITE_PATIENCE_MS = 3000 };

/* The rollback journal is SQLite's default, and unlike WAL it works on network file systems. */
static const char SCHEMA[] =
    "CREATE TABLE records (game TEXT NOT NULL, misere INTEGER NOT NULL, kind INTEGER NOT NULL,"
    " key BLOB NOT NULL, value BLOB NOT NULL, label TEXT NOT NULL, checksum INTEGER NOT NULL,"
    " PRIMARY KEY (game, misere, kind, key));"
    "PRAGMA application_id = 1196576345; PRAGMA user_version = 1";

bool database_trouble(struct database *database, const char *why)
{
    snprintf(database->trouble, sizeof database->trouble, "%s", why);
    return false;
}

bool database_failed(struct database *database)
{
    const int code = sqlite3_errcode(database->handle);
    int system = sqlite3_system_errno(database->handle);
    if (!system && code == SQLITE_IOERR) /* a failed commit leaves it with the file alone */
        sqlite3_file_control(database->handle, "main", SQLITE_FCNTL_LAST_ERRNO, &system);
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
    return database_trouble(database, "it is damaged: a record's checksum is wrong");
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

bool database_prepare(struct database *database, const char *sql, sqlite3_stmt **statement)
{
    return *statement ||
           sqlite3_prepare_v2(database->handle, sql, -1, statement, NULL) == SQLITE_OK ||
           database_failed(database);
}

/* Opening the file a second time would not do: closing it drops all of this process's locks. */
static sqlite3_file *file_of(const struct database *database)
{
    sqlite3_file *file = NULL;
    sqlite3_file_control(database->handle, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    return file;
}

static bool refuse_as_foreign(struct database *database)
{
    database->foreign = true;
    return database_trouble(database, "it is an SQLite file, but not a grundy cache");
}

/* Merely reading a database in WAL mode would leave files beside it. */
static bool is_foreign_with_log(const struct database *database)
{
    uint8_t header[HEADER_SIZE] = {0};
    sqlite3_file *const file = file_of(database);
    return file->pMethods->xRead(file, header, sizeof header, 0) == SQLITE_OK &&
           memcmp(header, "SQLite", strlen("SQLite")) == 0 && header[JOURNAL_AT] == WAL &&
           memcmp(header + APPLICATION_AT, "GRNY", strlen("GRNY")) != 0;
}

/* SQLite would fill the rest of a last page with zeros. */
static bool has_whole_pages(struct database *database)
{
    sqlite3_int64 size = 0;
    sqlite3_file *const file = file_of(database);
    file->pMethods->xFileSize(file, &size);
    database->damaged = size % LEAST_PAGE != 0;
    return !database->damaged || database_trouble(database, "it is damaged: its end is cut off");
}

/* One statement, so that it sees one state of a file that another process is setting up. */
static bool identify(struct database *database)
{
    sqlite3_stmt *query = NULL;
    if (!database_prepare(
            database,
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version",
            &query))
        return false;
    const bool read =
        sqlite3_step(query) == SQLITE_ROW ? has_whole_pages(database) : database_failed(database);
    const int application = sqlite3_column_int(query, 0);
    const int version = sqlite3_column_int(query, 1);
    const bool blank = !application && !version && !sqlite3_column_int(query, 2);
    sqlite3_finalize(query);
    if (!read || blank)
        return read;
    database->has_table = application == APPLICATION_ID && version == FORMAT_VERSION;
    if (application != APPLICATION_ID || version < FORMAT_VERSION)
        return refuse_as_foreign(database);
    database->foreign = !database->has_table;
    return database->has_table ||
           database_trouble(database, "it comes from a later version of grundy");
}

static bool make_folders(struct database *database)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", database->path);
    for (char *slash = strchr(folder + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        struct stat facts;
        if (stat(folder, &facts) != 0 && mkdir(folder, 0777) != 0 && errno != EEXIST)
            return database_trouble(database, strerror(errno));
        *slash = '/';
    }
    /* SQLite's own message would blame the missing file. */
    char *const name = strrchr(folder, '/');
    *(name ? name + 1 : folder) = '\0';
    return faccessat(AT_FDCWD, name ? folder : ".", W_OK, AT_EACCESS) == 0 ||
           database_trouble(database, strerror(errno));
}

static bool open_file(struct database *database, enum access access)
{
    struct stat facts;
    const bool exists = stat(database->path, &facts) == 0;
    if (!exists && errno != ENOENT)
        return database_trouble(database, strerror(errno));
    if (exists && !S_ISREG(facts.st_mode))
        return database_trouble(database, "it is not a plain file");
    database->damaged = exists && facts.st_size == 1; /* which SQLite takes for an empty file */
    if (database->damaged)
        return database_trouble(database, "it is damaged or is no cache: file is not a database");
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
    return !is_foreign_with_log(database) || refuse_as_foreign(database);
}

bool database_open(struct database *database, enum access access)
{
    int deleted = 0;
    if (database->handle && access == ACCESS_WRITE)
        sqlite3_file_control(database->handle, "main", SQLITE_FCNTL_HAS_MOVED, &deleted);
    if (deleted)
        database_close(database);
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
