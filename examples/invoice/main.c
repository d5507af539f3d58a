/* Reads a model's answer from standard input. Exits 0 if it is a sound invoice, 1 if not, 2 on an error. */
#include "invoice.h"

static void print_invoice(const struct invoice *invoice)
{
    printf("accepted: %s asks for %" PRId64 ".%02" PRId64 " %s within %" PRId64 " days\n",
           invoice->vendor.data, invoice->total_cents / 100, invoice->total_cents % 100,
           invoice_currency_to_text(invoice->currency), invoice->due_days);
    for (size_t i = 0; i < invoice->lines.count; i++) {
        const struct invoice_line *line = &invoice->lines.items[i];

        printf("  %" PRId64 " x %s\n", line->quantity, line->description.data);
    }
}

int main(void)
{
    static char answer[1024 * 1024 + 1]; /* the spare byte shows that an answer is too long */
    static unsigned char memory[INVOICE_MEMORY_MAX];
    size_t size = fread(answer, 1, sizeof answer, stdin);
    struct tenon_parser parser;
    struct invoice invoice;

    if (ferror(stdin)) {
        perror("cannot read the answer");
        return 2;
    }
    tenon_parser_init(&parser, memory, sizeof memory);
    parser.max_output_bytes = sizeof answer - 1;

    enum tenon_status status = invoice_parse(&parser, answer, size, &invoice);

    if (status == TENON_ACCEPTED) {
        print_invoice(&invoice);
        return 0;
    }
    printf("%s:\n", tenon_status_name(status));
    tenon_print_violations(&parser, stdout);
    return status == TENON_REJECTED ? 1 : 2;
}
