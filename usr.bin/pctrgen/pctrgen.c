/* SPDX-License-Identifier: ISC */

/* Turns share/events into the tool's tables and the manual's lists. */

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "pctrgen.h"

const struct vendor vendors[NVENDORS] = {
	{ "intel", "Intel", "intel" }, { "amd", "AMD", "amd" },
	{ "power", "POWER", "power" }, { "arm", "Arm", "arm64" }
};

size_t
vendor_of(const struct draft *d)
{
	if (d->family <= FAMILY_INTEL)
		return 0;
	return d->family == FAMILY_AMD ? 1 : d->family < FAMILY_ARM ? 2 : 3;
}

void
find_files(glob_t *found, const char *pattern)
{
	int	status = glob(pattern, 0, NULL, found);

	if (status != 0 && status != GLOB_NOMATCH)
		die("%s: cannot be listed", pattern);
}

/* A file adds to the table of its own name, if there is one already. */
static void
read_tables(struct catalog *c, const char *pattern)
{
	struct textfile	 tf;
	glob_t		 found = { 0 };
	const char	*name;
	size_t		 i, t;

	find_files(&found, pattern);
	for (i = 0; i < found.gl_pathc; i++) {
		name = strrchr(found.gl_pathv[i], '/') + 1;
		name = xstrndup(name, strcspn(name, "."));
		for (t = 0; t < c->ntables; t++)
			if (table_namecmp(c->tables[t].name, name) == 0)
				break;
		if (t == c->ntables)
			c->tables = xappend(c->tables, c->ntables++,
			    sizeof(*c->tables));
		if (textfile_open(&tf, found.gl_pathv[i]) == -1 ||
		    draft_read(&c->tables[t], &tf) == -1)
			die("%s", failure());
		if (strcmp(c->tables[t].name, name) != 0)
			die("%s: its table must be named %s", tf.name, name);
	}
	globfree(&found);
}

static bool
overlap(const struct draft_cpu *a, const struct draft_cpu *b)
{
	unsigned int	i;

	if (a->nnumbers != b->nnumbers)
		return false;
	for (i = 0; i < a->nnumbers; i++)
		if (a->high[i] < b->low[i] || b->high[i] < a->low[i])
			return false;
	return table_namecmp(a->vendor, b->vendor) == 0;
}

/* Neither would be the closer match, so the choice would be luck. */
static void
check_rivals(const struct draft *a, const struct draft *b)
{
	size_t	i, j;

	for (i = 0; i < a->ncpus; i++)
		for (j = 0; j < b->ncpus; j++)
			if (overlap(&a->cpus[i], &b->cpus[j]))
				die("%s and %s both claim %s", a->name,
				    b->name, a->cpus[i].text);
}

static int
by_name(const void *a, const void *b)
{
	return table_namecmp(((const struct draft *)a)->name,
	    ((const struct draft *)b)->name);
}

static void
load(struct catalog *c, const char *folder)
{
	size_t	i, j;

	read_tables(c, xasprintf("%s/imported/*.tbl", folder));
	read_tables(c, xasprintf("%s/tables/*.tbl", folder));
	if (c->ntables == 0)
		die("%s: no tables there", folder);
	qsort(c->tables, c->ntables, sizeof(*c->tables), by_name);
	for (i = 0; i < c->ntables; i++) {
		if (draft_finish(&c->tables[i]) == -1)
			die("%s: %s", c->tables[i].name, failure());
		for (j = 0; j < i; j++)
			check_rivals(&c->tables[j], &c->tables[i]);
	}
	describe_events(c, xasprintf("%s/descriptions", folder));
}

static void
close_output(FILE *fp, const char *name)
{
	if (ferror(fp) || fclose(fp) == EOF)
		die("%s: %s", name, strerror(errno));
}

static void
write_pages(const struct catalog *c, const char *folder)
{
	FILE	*fp;
	char	*path;
	size_t	 i;

	for (i = 0; i < c->ntables; i++) {
		path = xasprintf("%s/pctr-%s.7", folder, c->tables[i].name);
		if ((fp = fopen(path, "w")) == NULL)
			die("%s: %s", path, strerror(errno));
		write_page(fp, &c->tables[i]);
		close_output(fp, path);
	}
}

int
main(int argc, char *argv[])
{
	struct catalog	c = { 0 };

	if (argc == 3 && strcmp(argv[1], "code") == 0) {
		load(&c, argv[2]);
		write_code(stdout, &c);
	} else if (argc == 4 && strcmp(argv[1], "pages") == 0) {
		load(&c, argv[2]);
		write_pages(&c, argv[3]);
	} else if (argc == 4 && strcmp(argv[1], "manual") == 0) {
		load(&c, argv[2]);
		write_manual(stdout, &c, argv[3]);
	} else {
		fputs("usage: pctrgen code events\n"
		    "       pctrgen pages events folder\n"
		    "       pctrgen manual events template\n", stderr);
		return 1;
	}
	close_output(stdout, "standard output");
	return 0;
}
