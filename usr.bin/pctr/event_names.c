/* SPDX-License-Identifier: ISC */

/* The names that need no table, and the nearest to one that is not known. */

#include <ctype.h>
#include <string.h>

#include "event_private.h"
#include "perf_abi.h"

#define ATTR_TYPE_NONE	(-1)
#define CACHE_MISS	0x10000
#define SUGGESTIONS	3

bool event_suggests = true;

const struct portable portables[] = {
#define PORTABLE(name, synonyms, kind, config, text) \
	{ name, synonyms, ATTR_TYPE_##kind, config, text },
#include "portable.def"
	{ 0 }
};

const struct kernel_event kernel_events[] = {
#define KERNEL(name, synonym, kind, config, text) \
	{ name, synonym, KERNEL_##kind, config, text },
#include "kernel.def"
	{ 0 }
};

const char *const metric_names[] = {
	"topdown-retiring", "topdown-bad-spec", "topdown-fe-bound",
	"topdown-be-bound", "topdown-heavy-ops", "topdown-br-mispredict",
	"topdown-fetch-lat", "topdown-mem-bound"
};

const struct portable *
portable_find(const char *name)
{
	const struct portable	*p;

	for (p = portables; p->name != NULL; p++)
		if (word_in(name, p->name, ' ') ||
		    word_in(name, p->synonyms, ' '))
			return p;
	return NULL;
}

/* Take the longest start of the text that is in a list; its index, or -1. */
static int
take(const char **text, const char *const *lists, size_t nlists)
{
	char	start[24];
	size_t	i, n;

	for (n = strnlen(*text, sizeof(start) - 1); n > 0; n--) {
		if (strchr("-_", (*text)[n]) == NULL)
			continue;
		memcpy(start, *text, n);
		start[n] = '\0';
		for (i = 0; i < nlists; i++)
			if (word_in(start, lists[i], ' ')) {
				*text += n + ((*text)[n] != '\0');
				return (int)i;
			}
	}
	return -1;
}

/* perf's other ways to spell a cache, an operation and a result. */
int
portable_cache(const char *name, const struct portable **found)
{
	static const char *const caches[] = {
		"L1-dcache l1-d l1d L1-data",
		"L1-icache l1-i l1i L1-instruction", "LLC",
		"dTLB d-tlb Data-TLB", "iTLB i-tlb Instruction-TLB",
		"branch bpu btb bpc", "node", "L2"
	}, *const operations[] = {
		"load loads read", "store stores write",
		"prefetch prefetches speculative-read speculative-load"
	}, *const results[] = { "refs reference ops access", "misses miss" };
	const struct portable	*p;
	int			 cache, operation, result;
	uint64_t		 config;

	if ((cache = take(&name, caches, nitems(caches))) == -1)
		return ABSENT;
	operation = take(&name, operations, nitems(operations));
	result = take(&name, results, nitems(results));
	if (operation == -1)
		operation = take(&name, operations, nitems(operations));
	if (*name != '\0')
		return ABSENT;
	if (cache == nitems(caches) - 1)
		return fail("perf's L2 names count the last-level cache; say "
		    "LLC, or choose from 'pctr -l L2'");
	config = cache | (operation > 0 ? operation << 8 : 0) |
	    (result == 1 ? CACHE_MISS : 0);
	for (p = portables; p->name != NULL; p++)
		if (p->type == ATTR_TYPE_CACHE && p->config == config) {
			*found = p;
			return 0;
		}
	return fail("no CPU does that with that cache");
}

struct nearest {
	char		 typed[TABLE_NAME_SIZE];
	size_t		 length;
	unsigned int	 best;		/* the distance of those kept */
	const char	*names[SUGGESTIONS];
	size_t		 n;
};

static size_t
fold(char *to, const char *name, size_t max)
{
	size_t	i;

	for (i = 0; i < max && i < TABLE_NAME_SIZE - 1 && name[i] != '\0'; i++)
		to[i] = strchr(" -.:", name[i]) != NULL ? '_' :
		    (char)tolower((unsigned char)name[i]);
	to[i] = '\0';
	return i;
}

/* Letters added, dropped, changed or swapped with their neighbour. */
static unsigned int
distance(const char *a, size_t na, const char *b, size_t nb)
{
	unsigned int	rows[3][TABLE_NAME_SIZE], *now, *last, d;
	size_t		i, j;

	for (j = 0; j <= nb; j++)
		rows[0][j] = (unsigned int)j;
	for (i = 1; i <= na; i++) {
		now = rows[i % 3];
		last = rows[(i - 1) % 3];
		now[0] = (unsigned int)i;
		for (j = 1; j <= nb; j++) {
			d = last[j - 1] + (a[i - 1] != b[j - 1]);
			d = last[j] + 1 < d ? last[j] + 1 : d;
			d = now[j - 1] + 1 < d ? now[j - 1] + 1 : d;
			if (i > 1 && j > 1 &&
			    a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] &&
			    rows[(i - 2) % 3][j - 2] < d)
				d = rows[(i - 2) % 3][j - 2] + 1;
			now[j] = d;
		}
	}
	return rows[na % 3][nb];
}

static void
consider(struct nearest *near, const char *name, size_t max)
{
	char		folded[TABLE_NAME_SIZE];
	size_t		i, n = fold(folded, name, max);
	unsigned int	d = near->best + 1;

	if (n <= near->length + near->best && near->length <= n + near->best)
		d = distance(near->typed, near->length, folded, n);
	/* A name cut short is as near as one with two slips. */
	if (d > 2 && near->length >= 4 && strstr(folded, near->typed) != NULL)
		d = 2;
	if (d > near->best)
		return;
	if (d < near->best)
		near->n = 0;
	near->best = d;
	for (i = 0; i < near->n; i++)
		if (strncasecmp(near->names[i], name, n) == 0)
			return;
	if (near->n < SUGGESTIONS)
		near->names[near->n++] = xstrndup(name, n);
}

static void
consider_each(struct nearest *near, const char *list)
{
	size_t	n;

	for (; *list != '\0'; list += n + (list[n] != '\0'))
		consider(near, list, n = strcspn(list, " "));
}

static void
consider_table(struct nearest *near, const struct coretype *ct)
{
	struct table_event	 e;
	const char		*alias;
	size_t			 i;

	for (i = 0; i < ct->table->section[ct->section].nevents; i++) {
		table_event(ct->table, ct->section, i, &e);
		consider(near, e.name, SIZE_MAX);
	}
	for (i = 0; (alias = table_alias_at(ct->table, ct->section, i)) != NULL;
	    i++)
		consider(near, alias, SIZE_MAX);
}

/* Add the names nearest to this one to failure().  Returns -1. */
int
name_unknown(const char *name)
{
	const struct machine		*m;
	const struct portable		*p;
	const struct kernel_event	*k;
	struct nearest			 near = { .n = 0 };
	const char			*why = xstrdup(failure());
	size_t				 i;

	if (!event_suggests)
		return -1;
	near.length = fold(near.typed, name, SIZE_MAX);
	near.best = near.length < 4 ? 1 : near.length < 12 ? 2 : 3;
	for (p = portables; p->name != NULL; p++) {
		consider_each(&near, p->name);
		consider_each(&near, p->synonyms);
	}
	for (k = kernel_events; k->name != NULL; k++) {
		consider_each(&near, k->name);
		consider_each(&near, k->synonym);
	}
	for (m = machine(), i = 0; i < m->ntypes; i++)
		if (m->type[i].table != NULL)
			consider_table(&near, &m->type[i]);
	/* If the name itself is known, the fault lies in the rest. */
	if (near.n == 0 || near.best == 0)
		return strchr(why, ';') != NULL ? fail("%s", why) :
		    fail("%s; pctr -l lists the events", why);
	set_failure("%.*s; did you mean %s", (int)strcspn(why, ";"), why,
	    near.names[0]);
	for (i = 1; i < near.n; i++)
		set_failure("%s%s%s", failure(), i + 1 < near.n ? ", " : " or ",
		    near.names[i]);
	return fail("%s?", failure());
}
