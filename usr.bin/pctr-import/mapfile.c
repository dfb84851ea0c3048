/* SPDX-License-Identifier: ISC */

/*
 * perf's mapfile.csv.  A row is a pattern for CPU ids and a folder, and the
 * first row that matches wins; so the ids are found by trying each.
 */

#include <ctype.h>
#include <regex.h>
#include <string.h>

#include "import.h"

#define NMODELS		256
#define NSTEPPINGS	16
#define NVERSIONS	256		/* of POWER processors */
#define MIDR_LENGTH	18

struct row {
	const char	*pattern;
	regex_t		 regex;
	bool		 ours;
};

struct map {
	struct row	*rows;
	size_t		 nrows;
};

int
add_cpu(struct draft *d, const char *id)
{
	size_t	i;

	for (i = 0; i < d->ncpus; i++)
		if (strcmp(d->cpus[i].text, id) == 0)
			return 0;
	d->cpus = xappend(d->cpus, d->ncpus, sizeof(*d->cpus));
	return draft_cpu(&d->cpus[d->ncpus++], id);
}

static bool
is_ours(const struct map *map, const char *id)
{
	size_t	i;

	for (i = 0; i < map->nrows; i++)
		if (regexec(&map->rows[i].regex, id, 0, NULL, 0) == 0)
			return map->rows[i].ours;
	return false;
}

/* Add an id for each run of chosen numbers. */
static int
add_ranges(struct draft *d, const char *stem, const bool *chosen, size_t n)
{
	size_t	low, high;

	for (low = 0; low < n; low = high + 1) {
		high = low;
		if (!chosen[low])
			continue;
		while (high + 1 < n && chosen[high + 1])
			high++;
		if (add_cpu(d, low == high ? xasprintf("%s-%zX", stem, low) :
		    xasprintf("%s-%zX..%zX", stem, low, high)) == -1)
			return -1;
	}
	return 0;
}

/* The stem is a vendor and a family. */
static int
add_x86(struct draft *d, const struct map *map, const char *stem)
{
	char	id[TABLE_NAME_SIZE];
	bool	whole[NMODELS], stepping[NSTEPPINGS];
	size_t	model, s, n;

	for (model = 0; model < NMODELS; model++) {
		for (s = n = 0; s < NSTEPPINGS; s++) {
			snprintf(id, sizeof(id), "%s-%zX-%zX", stem, model, s);
			n += stepping[s] = is_ours(map, id);
		}
		whole[model] = n == NSTEPPINGS;
		if (!whole[model] && add_ranges(d, xasprintf("%s-%zX", stem,
		    model), stepping, NSTEPPINGS) == -1)
			return -1;
	}
	return add_ranges(d, stem, whole, NMODELS);
}

static int
add_power(struct draft *d, const struct map *map)
{
	char		id[TABLE_NAME_SIZE];
	unsigned int	version;

	for (version = 0; version < NVERSIONS; version++) {
		snprintf(id, sizeof(id), "0x%04x0100", version);
		if (is_ours(map, id) &&
		    add_cpu(d, xasprintf("power-%04x", version)) == -1)
			return -1;
	}
	return 0;
}

static int
add_row(struct draft *d, const struct map *map, const char *pattern)
{
	uint64_t	midr;
	size_t		length;

	if (strlen(pattern) == MIDR_LENGTH &&
	    parse_uint(pattern, 16, UINT32_MAX, &midr) == 0)
		return add_cpu(d, xasprintf("arm-%02x-%03x",
		    (unsigned int)(midr >> 24),
		    (unsigned int)(midr >> 4 & 0xfff)));
	if (isdigit((unsigned char)*pattern))
		return add_power(d, map);
	length = strcspn(pattern, "-");
	if (pattern[length] != '\0')
		length += 1 + strcspn(pattern + length + 1, "-");
	return add_x86(d, map, xstrndup(pattern, length));
}

static int
read_map(struct map *map, const char *path, const char *folder)
{
	struct textfile	 tf;
	struct row	*row;
	char		*line, *pattern, *name;

	if (textfile_open(&tf, path) == -1)
		return -1;
	while ((line = textfile_line(&tf)) != NULL) {
		if (*line == '#')
			continue;
		pattern = strsep(&line, ",");
		strsep(&line, ",");
		if ((name = strsep(&line, ",")) == NULL)
			return textfile_fail(&tf, "expected a pattern, a "
			    "version and a folder");
		map->rows = xappend(map->rows, map->nrows, sizeof(*row));
		row = &map->rows[map->nrows];
		row->pattern = pattern;
		row->ours = strcmp(name, folder) == 0;
		/* A pattern without a stepping matches any. */
		if (regcomp(&row->regex, xasprintf("^(%s)(-[0-9A-F])?$",
		    pattern), REG_EXTENDED | REG_NOSUB) != 0)
			return textfile_fail(&tf, "bad pattern %s", pattern);
		map->nrows++;
	}
	return 0;
}

int
mapfile_cpus(struct draft *d, const char *path, const char *folder)
{
	struct map	map = { 0 };
	size_t		i;
	int		status;

	status = read_map(&map, path, folder);
	for (i = 0; status == 0 && i < map.nrows; i++)
		if (map.rows[i].ours)
			status = add_row(d, &map, map.rows[i].pattern);
	for (i = 0; i < map.nrows; i++)
		regfree(&map.rows[i].regex);
	return status;
}
