/* Every kernel that this machine can run, and the UTF-8 helpers, against the definitions written plainly. */
#include "support/test.h"
#include "tenon/gen/scan.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define LONGEST 400

/* Pages with a forbidden one on each side. */
struct pages {
    char *input, *copy, *bitmap;
    size_t size;
};

static int map_pages(void **state)
{
    static struct pages pages;
    size_t size = (size_t)sysconf(_SC_PAGESIZE);
    int zeros = open("/dev/zero", O_RDWR);
    char *start = mmap(NULL, 7 * size, PROT_NONE, MAP_PRIVATE, zeros, 0);

    close(zeros);
    if (start == MAP_FAILED)
        return -1;
    pages = (struct pages){start + size, start + 3 * size, start + 5 * size, size};
    *state = &pages;
    return mprotect(pages.input, size, PROT_READ | PROT_WRITE) |
           mprotect(pages.copy, size, PROT_READ | PROT_WRITE) |
           mprotect(pages.bitmap, size, PROT_READ | PROT_WRITE);
}

/* Decodes each sequence, then judges its value. */
static size_t plain_valid_size(const char *text, size_t size)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t offset = 0;

    while (offset < size) {
        uint32_t value = (unsigned char)text[offset];
        size_t ones = 0, taken = 1;

        while (value << ones & 0x80)
            ones++;
        value &= 0x7fu >> ones;
        for (; taken < ones && offset + taken < size && (text[offset + taken] & 0xc0) == 0x80; taken++)
            value = value << 6 | (text[offset + taken] & 0x3f);
        if (ones == 1 || ones > 4 || taken < ones || value < least[ones] || value > 0x10ffff ||
            value >> 11 == 0x1b)
            break;
        offset += taken;
    }
    return offset;
}

static void check_kernels(const struct pages *pages, const char *text, size_t size, bool at_end)
{
    size_t copy_size = TENON_SCAN_COPY_SIZE(size), bitmap_size = TENON_SCAN_BITMAP_SIZE(size);
    size_t valid_size = plain_valid_size(text, size);
    char *input = memcpy(pages->input + (at_end ? pages->size - size : 0), text, size);
    char *copy = pages->copy + (at_end ? pages->size - copy_size : 1);
    unsigned char *bitmap = (unsigned char *)pages->bitmap + (at_end ? pages->size - bitmap_size : 1);
    unsigned char padded[8 * TENON_SCAN_BITMAP_SIZE(LONGEST)] = {0},
                             marks[TENON_SCAN_BITMAP_SIZE(LONGEST)] = {0};

    memcpy(padded, text, size);
    for (size_t i = 0; i < 8 * bitmap_size; i++)
        marks[i / 8] |= (unsigned char)((padded[i] < 0x20 || padded[i] == '"' || padded[i] == '\\') << i % 8);
    assert_int_equal(tenon_utf8_valid_size(input, size), valid_size);
    for (enum tenon_kernel kernel = TENON_KERNEL_PORTABLE; kernel < TENON_KERNEL_COUNT; kernel++) {
        if (!tenon_kernel_available(kernel))
            continue;
        memset(copy, 0xaa, copy_size);
        memset(bitmap, 0xaa, bitmap_size);
        if (tenon_scan(kernel, input, size, copy, bitmap) != (valid_size == size) ||
            memcmp(copy, padded, copy_size) != 0 || memcmp(bitmap, marks, bitmap_size) != 0)
            fail_msg("kernel %d is wrong on %zu bytes, of which %zu are UTF-8", (int)kernel, size,
                     valid_size);
    }
}

static void any_bytes_of_any_size(void **state)
{
    uint64_t seed = 1;

    for (size_t round = 0; round < (size_t)8 * LONGEST; round++) {
        char text[LONGEST];

        for (size_t i = 0; i < round / 8; i++)
            text[i] = (char)random_below(&seed, round % 4 < 2 ? 128 : 256);
        check_kernels(*state, text, round / 8, round % 2);
    }
}

static void text_with_one_fault_or_none(void **state)
{
    uint64_t seed = 2;

    for (int round = 0; round < 6000; round++) {
        size_t goal = 1 + random_below(&seed, LONGEST - 4), size = 0, length = 0;
        char text[LONGEST];

        for (; size < goal; length++) {
            uint32_t value = (uint32_t)random_below(&seed, 0x110000) >> random_below(&seed, 12);
            bool ascii = value >> 11 == 0x1b || random_below(&seed, (size_t)1 << round % 8) > 0;

            size += tenon_utf8_encode(ascii ? value % 128 : value, text + size);
        }
        assert_int_equal(tenon_utf8_length(text, size), length);
        if (round % 3 == 0)
            text[random_below(&seed, size)] = (char)random_next(&seed);
        check_kernels(*state, text, round % 5 ? size : goal, true);
    }
}

/* The sequence moves across the start, the end and the seams of blocks. */
static void check_sequence(const struct pages *pages, const unsigned char bytes[4], uint64_t *seed)
{
    size_t offset =
        random_below(seed, 2) ? random_below(seed, 68) : random_below(seed, 2) * 60 + random_below(seed, 8);
    char text[80];

    memset(text, 'a', sizeof text);
    memcpy(text + offset, bytes, 4);
    check_kernels(pages, text, offset + 2 + random_below(seed, 6), true);
}

/* Kernels check UTF-8 in stretches of 64 blocks, which a sequence may straddle. */
static void a_sequence_anywhere_in_a_long_text(void **state)
{
    static char text[2 * 64 * 64 + 70], copy[TENON_SCAN_COPY_SIZE(sizeof text)];
    static unsigned char bitmap[TENON_SCAN_BITMAP_SIZE(sizeof text)];

    (void)state;
    memset(text, 'a', sizeof text);
    for (size_t at = 0; at + 4 <= sizeof text; at += at % 64 == 3 ? 56 : 1) {
        for (size_t kept = 3; kept <= 4; kept++) {
            memcpy(text + at, "\xf0\x9f\x94\xa5", kept);
            for (enum tenon_kernel kernel = TENON_KERNEL_PORTABLE; kernel < TENON_KERNEL_COUNT; kernel++)
                assert_int_equal(tenon_scan(kernel, text, sizeof text, copy, bitmap), kept == 4);
        }
        memset(text + at, 'a', 4);
    }
}

static void every_pair_of_bytes_with_each_ending(void **state)
{
    static const unsigned char endings[][2] = {{'a', 'a'}, {0x80, 'a'}, {0xbf, 0x80}, {'a', 0x80}};
    uint64_t seed = 3;

    for (unsigned pair = 0x7f00; pair <= 0xffff; pair++) {
        for (size_t i = 0; i < (pair < 0xe000 ? 1 : sizeof endings / sizeof *endings); i++) {
            const unsigned char bytes[] = {(unsigned char)(pair >> 8), (unsigned char)pair, endings[i][0],
                                           endings[i][1]};

            check_sequence(*state, bytes, &seed);
        }
    }
}

static void every_scalar_value_round_trips(void **state)
{
    (void)state;
    for (uint32_t value = 0; value <= 0x10ffff; value = value == 0xd7ff ? 0xe000 : value + 1) {
        char bytes[4];
        const char *cursor = bytes;
        size_t size = tenon_utf8_encode(value, bytes);

        if (plain_valid_size(bytes, size) != size || tenon_utf8_decode(&cursor) != value ||
            cursor != bytes + size)
            fail_msg("U+%04" PRIX32, value);
    }
}

static void a_missing_kernel_falls_back(void **state)
{
    const struct pages *pages = *state;

    for (enum tenon_kernel kernel = TENON_KERNEL_PORTABLE; kernel <= TENON_KERNEL_COUNT; kernel++) {
        assert_true(tenon_scan(kernel, NULL, 0, pages->copy, (unsigned char *)pages->bitmap));
        assert_false(tenon_scan(kernel, "\xff", 1, pages->copy, (unsigned char *)pages->bitmap));
    }
    assert_true(tenon_kernel_available(tenon_fastest_kernel()));
#ifdef EXPECTED_KERNEL
    assert_int_equal(tenon_fastest_kernel(), EXPECTED_KERNEL);
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_bytes_of_any_size),
        cmocka_unit_test(text_with_one_fault_or_none),
        cmocka_unit_test(a_sequence_anywhere_in_a_long_text),
        cmocka_unit_test(every_pair_of_bytes_with_each_ending),
        cmocka_unit_test(every_scalar_value_round_trips),
        cmocka_unit_test(a_missing_kernel_falls_back),
    };

    return cmocka_run_group_tests(tests, map_pages, NULL);
}
