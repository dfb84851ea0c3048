/* SPDX-License-Identifier: ISC */

/* The packed tables, as C. */

#include <inttypes.h>
#include <string.h>

#include "pctrgen.h"

#define WORDS_PER_LINE	8

/*
 * Strings are stored in order of first use.  Those that every run reads go
 * first and the names next, so that a lookup stays clear of the descriptions.
 */
static void
pack_names(struct packer *p, const struct catalog *c)
{
	const struct draft		*d, *end = c->tables + c->ntables;
	const struct draft_section	*s;
	size_t				 i;

	for (d = c->tables; d < end; d++) {
		pack_string(p, d->name);
		for (i = 0; i < d->ncpus; i++)
			pack_string(p, d->cpus[i].vendor);
		for (i = 0; i < d->nsections; i++)
			pack_string(p, d->section[i].head.name);
	}
	for (d = c->tables; d < end; d++)
		for (s = d->section; s < d->section + d->nsections; s++) {
			for (i = 0; i < s->naliases; i++)
				pack_string(p, s->aliases[i].name);
			for (i = 0; i < s->head.nevents; i++)
				pack_string(p, s->events[i].name);
		}
}

static void
pack_cpus(struct packer *p, const struct catalog *c,
    struct image_directory *directory)
{
	const struct draft_cpu	*from;
	struct image_cpu	*v = NULL, *to;
	size_t			 t, i, n = 0;

	for (t = 0; t < c->ntables; t++)
		for (i = 0; i < c->tables[t].ncpus; i++) {
			from = &c->tables[t].cpus[i];
			v = xappend(v, n, sizeof(*v));
			to = &v[n++];
			to->table = (uint32_t)t;
			to->vendor = pack_string(p, from->vendor);
			to->nnumbers = from->nnumbers;
			memcpy(to->low, from->low, sizeof(to->low));
			memcpy(to->high, from->high, sizeof(to->high));
		}
	directory->ncpus = (uint32_t)n;
	directory->cpus = pack_words(p, v, n * sizeof(*v));
}

static void
write_strings(FILE *fp, const struct packer *p)
{
	size_t		i;
	unsigned char	c;

	fputs("const char table_strings[] =\n\"", fp);
	for (i = 0; i < p->nstrings; i++) {
		c = (unsigned char)p->strings[i];
		if (c == '\0')
			fputs("\\0\"\n\"", fp);
		else if (c < ' ' || c > '~' || strchr("\"\\?", c) != NULL)
			fprintf(fp, "\\%03o", c);
		else
			putc(c, fp);
	}
	fputs("\";\n\n", fp);
}

static void
write_words(FILE *fp, const struct packer *p)
{
	size_t	i;

	fputs("const uint32_t table_words[] = {", fp);
	for (i = 0; i < p->nwords; i++)
		fprintf(fp, "%s0x%" PRIx32 ",",
		    i % WORDS_PER_LINE == 0 ? "\n" : "", p->words[i]);
	fputs("\n};\n", fp);
}

void
write_code(FILE *fp, const struct catalog *c)
{
	struct name_map		 strings = { .exact = true };
	struct name_map		 words = { .exact = true };
	struct packer		 p = { 0 };
	struct image_directory	 directory;
	struct image_table	*tables;
	size_t			 i;

	p.seen_strings = &strings;
	p.seen_words = &words;
	pack_names(&p, c);
	tables = xcalloc(c->ntables, sizeof(*tables));
	for (i = 0; i < c->ntables; i++)
		pack_table(&p, &c->tables[i], &tables[i]);
	directory.ntables = (uint32_t)c->ntables;
	directory.tables = pack_words(&p, tables, c->ntables * sizeof(*tables));
	pack_cpus(&p, c, &directory);

	fprintf(fp, "/* Written by pctrgen from share/events. */\n\n"
	    "#include \"table_image.h\"\n\n"
	    "#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n\n"
	    "const struct image_directory table_directory = {\n"
	    "\t%" PRIu32 ", %" PRIu32 ", %" PRIu32 ", %" PRIu32 "\n};\n\n",
	    directory.ntables, directory.tables, directory.ncpus,
	    directory.cpus);
	write_strings(fp, &p);
	write_words(fp, &p);
}
