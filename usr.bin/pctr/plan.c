/* SPDX-License-Identifier: ISC */

/* Placing a list of events at once, or in as few passes as will do. */

#include <stdlib.h>
#include <string.h>

#include "event_private.h"
#include "plan.h"

/*
 * To keep the time linear, a group is tried only in the latest passes, and not
 * in one that many groups have searched in vain.
 */
#define OPEN_PASSES	64
#define VAIN_SEARCHES	8

/* The parts that count at once.  One seat more than fits shows why not. */
struct pass {
	struct seat	seat[PCTR_MAXTYPE][PCTR_MAXCTR + 1];
	size_t		n[PCTR_MAXTYPE];
	unsigned int	vain;
};

struct group {
	struct event	*v;
	size_t		 n;
	unsigned int	 freedom;	/* the less, the harder to place */
	unsigned int	 pass;
};

static void
seat_events(struct pass *pass, struct event *v, size_t n, struct seat how)
{
	struct event	*ev;
	struct part	*p;

	for (ev = v; ev < v + n; ev++)
		for (p = ev->parts; ev->kind == EVENT_CORE &&
		    p < ev->parts + ev->nparts; p++) {
			if ((p->traits & PART_METRIC) ||
			    pass->n[p->coretype] == nitems(pass->seat[0]))
				continue;
			how.event = ev;
			how.part = p;
			pass->seat[p->coretype][pass->n[p->coretype]++] = how;
		}
}

/* The first core type on which the pass does not fit, or -1. */
static int
misfit(struct pass *pass, bool keep)
{
	enum fit	fit;
	int		t;

	for (t = 0; t < PCTR_MAXTYPE; t++) {
		if (pass->n[t] == 0 || (fit = seats_fit(&machine()->type[t],
		    pass->seat[t], pass->n[t], keep)) == FIT_YES)
			continue;
		pass->vain += fit == FIT_CONFLICT;
		return t;
	}
	return -1;
}

static int
explain(struct pass *pass)
{
	int	t = misfit(pass, false);

	return t == -1 ? 0 :
	    seats_explain(&machine()->type[t], pass->seat[t], pass->n[t]);
}

int
plan_place(struct event_list *list, size_t nplaced)
{
	struct pass	pass = { .n = { 0 } };

	if (list->n == nplaced)
		return 0;
	seat_events(&pass, list->v, nplaced, (struct seat){ .taken = true });
	seat_events(&pass, list->v + nplaced, list->n - nplaced,
	    (struct seat){ .taken = false });
	return misfit(&pass, true) == -1 ? 0 : explain(&pass);
}

/* Add a group to a pass, if it fits there. */
static bool
admit(struct pass *pass, const struct group *g)
{
	size_t	before[PCTR_MAXTYPE];

	if (pass->vain == VAIN_SEARCHES)
		return false;
	memcpy(before, pass->n, sizeof(before));
	seat_events(pass, g->v, g->n, (struct seat){ .taken = false });
	if (misfit(pass, false) == -1)
		return true;
	memcpy(pass->n, before, sizeof(before));
	return false;
}

/* Put each group in the first pass that has room.  Each fits an empty one. */
static unsigned int
first_fit(struct group *groups, size_t n, const struct pass *empty)
{
	struct pass	*open = NULL;
	struct group	*g;
	unsigned int	 count = 0;

	for (g = groups; g < groups + n; g++) {
		g->pass = count > OPEN_PASSES ? count - OPEN_PASSES : 0;
		while (g->pass < count &&
		    !admit(&open[g->pass % OPEN_PASSES], g))
			g->pass++;
		if (g->pass < count)
			continue;
		if (count < OPEN_PASSES)
			open = xappend(open, count, sizeof(*open));
		open[count % OPEN_PASSES] = *empty;
		admit(&open[count++ % OPEN_PASSES], g);
	}
	xfree(open);
	return count;
}

static int
hardest_first(const void *a, const void *b)
{
	const struct group	*x = a, *y = b;

	if (x->n != y->n)
		return x->n > y->n ? -1 : 1;
	if (x->freedom != y->freedom)
		return x->freedom < y->freedom ? -1 : 1;
	return x->v < y->v ? -1 : x->v > y->v;
}

static unsigned int
freedom_of(const struct event *ev)
{
	const struct part	*p = ev->parts;

	return p->extra != 0 ?
	    1 : (unsigned int)__builtin_popcount(p->counters);
}

/*
 * Collect the groups that need counters, splitting those that may be and must
 * be.  Returns 0, or fail() if one does not fit even on its own.
 */
static int
collect(struct event_list *list, const struct pass *empty, struct group *groups,
    size_t *ngroups)
{
	struct pass	 pass;
	struct group	 g;
	struct event	*end = list->v + list->n;
	size_t		 i;
	unsigned int	 flags;
	bool		 core;

	for (g.v = list->v; g.v < end; g.v += g.n) {
		flags = 0;
		core = false;
		for (g.n = 0; g.v + g.n < end && g.v[g.n].group == g.v->group;
		    g.n++) {
			flags |= g.v[g.n].flags;
			core |= g.v[g.n].kind == EVENT_CORE;
		}
		if (!core)
			continue;
		g.freedom = freedom_of(g.v);
		pass = *empty;
		seat_events(&pass, g.v, g.n, (struct seat){ .taken = false });
		if (explain(&pass) == 0) {
			groups[(*ngroups)++] = g;
			continue;
		}
		if (g.n == 1)
			return -1;
		if ((flags & (EF_WEAK | EF_OPTIONAL)) == 0)
			return fail("%s; split the group, "
			    "or add :W to let pctr do so", failure());
		for (i = 1; i < g.n; i++)
			g.v[i].group = list->ngroups++;
		g.n = 0;
	}
	return 0;
}

/* The watchdog counts cycles. */
static void
seat_watchdog(struct pass *empty)
{
	struct event_list	dog = { 0 };

	if (event_parse(&dog, "cycles", 0) == 0)
		seat_events(empty, dog.v, 1, (struct seat){ .watchdog = true });
}

static bool
needs_counters(const struct event_list *list)
{
	size_t	i;

	for (i = 0; i < list->n; i++)
		if (list->v[i].kind == EVENT_CORE)
			return true;
	return false;
}

int
plan_passes(struct event_list *list, bool watchdog, unsigned int *pass_of)
{
	struct pass	 empty = { .n = { 0 } }, pass;
	struct group	*groups, *sorted, *g;
	size_t		 i, n = 0;
	unsigned int	 k, count, fewer;

	for (i = 0; i < list->n; i++)
		pass_of[i] = 0;
	if (!needs_counters(list))
		return 1;
	if (watchdog)
		seat_watchdog(&empty);
	groups = xcalloc(2 * list->n, sizeof(*groups));
	if (collect(list, &empty, groups, &n) == -1)
		return -1;

	/* The order as typed is the easiest to read, unless it costs a pass. */
	if ((count = first_fit(groups, n, &empty)) > 2) {
		sorted = memcpy(groups + n, groups, n * sizeof(*groups));
		qsort(sorted, n, sizeof(*sorted), hardest_first);
		if ((fewer = first_fit(sorted, n, &empty)) < count) {
			count = fewer;
			groups = sorted;
		}
	}
	for (k = 0; k < count; k++) {
		pass = empty;
		for (g = groups; g < groups + n; g++) {
			if (g->pass != k)
				continue;
			seat_events(&pass, g->v, g->n, (struct seat){ 0 });
			for (i = 0; i < g->n; i++)
				pass_of[g->v - list->v + i] = k;
		}
		misfit(&pass, true);
	}
	return (int)count;
}
