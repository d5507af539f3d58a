#include "tools/many/shelf.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

struct heading {
    uint64_t number, sizes[SHELF_PARTS];
};

/* The index is an open hash table that is never over half full. A hole in its file reads as empty slots. */
struct slot {
    char digest[32]; /* half of the key's */
    uint64_t offset;
};

static bool fail(struct shelf *shelf)
{
    if (!shelf->failed)
        report_error(shelf->diagnostics, (struct span){0}, "unwritable-file",
                     "cannot use a temporary file: %s; set $TMPDIR to a folder that has room",
                     strerror(errno));
    shelf->failed = true;
    return false;
}

/* It has no name, so that nothing is left of it after a kill. */
static FILE *open_temporary(struct arena *arena)
{
    const char *folder = getenv("TMPDIR");
    char *path = arena_printf(arena, "%s/tenon-XXXXXX", folder && *folder ? folder : "/tmp");
    int descriptor = mkstemp(path);

    return descriptor >= 0 && unlink(path) == 0 ? fdopen(descriptor, "w+") : NULL;
}

bool open_shelf(struct diagnostics *diagnostics, struct shelf *shelf)
{
    *shelf = (struct shelf){.diagnostics = diagnostics};
    return ((shelf->records = open_temporary(diagnostics->arena)) &&
            (shelf->index = open_temporary(diagnostics->arena))) ||
           fail(shelf);
}

bool shelve(struct shelf *shelf, const struct shelved *record)
{
    struct heading heading = {.number = record->number};

    for (size_t i = 0; i < SHELF_PARTS; i++)
        heading.sizes[i] = record->parts[i].size;
    shelf->size += fwrite(&heading, 1, sizeof heading, shelf->records);
    for (size_t i = 0; i < SHELF_PARTS; i++) {
        if (record->parts[i].size > 0)
            shelf->size += fwrite(record->parts[i].data, 1, record->parts[i].size, shelf->records);
        shelf->size += putc('\0', shelf->records) == '\0';
    }
    shelf->position = shelf->size;
    shelf->count++;
    return !ferror(shelf->records) || fail(shelf);
}

static bool read_at(struct shelf *shelf, uint64_t offset, struct shelved *record)
{
    struct heading heading;
    size_t size = 0;

    if (shelf->failed ||
        (offset != shelf->position && fseeko(shelf->records, (off_t)offset, SEEK_SET) != 0) ||
        fread(&heading, sizeof heading, 1, shelf->records) != 1)
        return fail(shelf);
    for (size_t i = 0; i < SHELF_PARTS; i++)
        size += (size_t)heading.sizes[i] + 1;
    if (!tenon_bytes_reserve(&shelf->last_read, size))
        exit_out_of_memory();

    char *part = shelf->last_read.data;

    if (fread(part, 1, size, shelf->records) != size)
        return fail(shelf);
    shelf->position = offset + sizeof heading + size;
    record->number = heading.number;
    for (size_t i = 0; i < SHELF_PARTS; part += heading.sizes[i++] + 1)
        record->parts[i] = (struct tenon_string){part, (size_t)heading.sizes[i]};
    return true;
}

bool next_shelved(struct shelf *shelf, struct shelved *record)
{
    if (shelf->next == shelf->size || !read_at(shelf, shelf->next, record))
        return false;
    shelf->next = shelf->position;
    return true;
}

/* Where a key's slot is or belongs. */
struct probe {
    struct slot slot;
    off_t at;
    bool is_found;
};

static bool probe_for(struct shelf *shelf, struct tenon_string key, struct probe *probe)
{
    char digest[TENON_SHA256_TEXT_SIZE];

    if (!tenon_sha256(key.data, key.size, digest))
        exit_out_of_memory();
    for (uint64_t i = strtoull(digest + TENON_SHA256_TEXT_SIZE - 13, NULL, 16);; i++) {
        *probe = (struct probe){.at = (off_t)(i % (2 * shelf->count) * sizeof probe->slot)};
        if (pread(fileno(shelf->index), &probe->slot, sizeof probe->slot, probe->at) < 0)
            return fail(shelf);
        probe->is_found = memcmp(probe->slot.digest, digest, sizeof probe->slot.digest) == 0;
        if (probe->is_found || !probe->slot.digest[0])
            break;
    }
    memcpy(probe->slot.digest, digest, sizeof probe->slot.digest);
    return true;
}

static void note_repeat(struct shelf *shelf, uint64_t number, uint64_t earlier_offset, struct repeat *repeat)
{
    struct shelved earlier;

    if (read_at(shelf, earlier_offset, &earlier))
        *repeat = (struct repeat){
            arena_copy(shelf->diagnostics->arena, earlier.parts[0].data, earlier.parts[0].size), number,
            earlier.number};
}

bool index_shelf(struct shelf *shelf, struct repeat *repeat)
{
    struct shelved record;
    struct probe probe;

    *repeat = (struct repeat){0};
    for (uint64_t offset = 0; next_shelved(shelf, &record) && probe_for(shelf, record.parts[0], &probe);
         offset = shelf->next) {
        if (probe.is_found && !repeat->key)
            note_repeat(shelf, record.number, probe.slot.offset, repeat);
        probe.slot.offset = offset;
        if (pwrite(fileno(shelf->index), &probe.slot, sizeof probe.slot, probe.at) != sizeof probe.slot)
            return fail(shelf);
    }
    shelf->next = 0;
    return !shelf->failed;
}

bool find_shelved(struct shelf *shelf, struct tenon_string key, struct shelved *record)
{
    struct probe probe;

    return shelf->count > 0 && probe_for(shelf, key, &probe) && probe.is_found &&
           read_at(shelf, probe.slot.offset, record);
}

void close_shelf(struct shelf *shelf)
{
    if (shelf->records)
        fclose(shelf->records);
    if (shelf->index)
        fclose(shelf->index);
    tenon_bytes_free(&shelf->last_read);
}
