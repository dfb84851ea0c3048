/* SPDX-License-Identifier: ISC */

/* Sharing a set's events among groups, and binding its formulas to them. */

#include <string.h>

#include "machine.h"
#include "plan.h"
#include "set_draft.h"
#include "table_name.h"

#define NO_GROUP	SIZE_MAX
/* How many groups, the newest first, are tried for room. */
#define CANDIDATES	8

#define MEMBERS_FOREACH(i, m) \
	for ((i) = next_member(m, 0); (i) < EVENT_MAX; \
	    (i) = next_member(m, (i) + 1))

void
members_add(struct members *m, size_t i)
{
	m->bits[i / 64] |= (uint64_t)1 << i % 64;
}

bool
members_has(const struct members *m, size_t i)
{
	return (m->bits[i / 64] >> i % 64 & 1) != 0;
}

/* EVENT_MAX if there is none. */
static size_t
next_member(const struct members *m, size_t i)
{
	while (i < EVENT_MAX && !members_has(m, i))
		i = m->bits[i / 64] >> i % 64 == 0 ? (i | 63) + 1 : i + 1;
	return i;
}

/* How many members come before the index. */
static size_t
rank(const struct members *m, size_t index)
{
	size_t	i, n = 0;

	MEMBERS_FOREACH(i, m)
		n += i < index;
	return n;
}

/* Says whether the two had a member in common. */
static bool
unite(struct members *to, const struct members *from)
{
	uint64_t	common = 0;
	size_t		i;

	for (i = 0; i < nitems(to->bits); i++) {
		common |= to->bits[i] & from->bits[i];
		to->bits[i] |= from->bits[i];
	}
	return common != 0;
}

static size_t
group_holding(const struct set_draft *d, const struct members *m)
{
	size_t	g, i, first = next_member(m, 0);

	for (g = 0; g < d->ngroups && first < EVENT_MAX; g++) {
		for (i = first / 64; i < nitems(m->bits); i++)
			if ((m->bits[i] & ~d->groups[g].bits[i]) != 0)
				break;
		if (i == nitems(m->bits))
			return g;
	}
	return NO_GROUP;
}

/* Each copy has parts of its own, since placing it writes to them. */
static void
append_group(struct event_list *list, const struct set_draft *d,
    const struct members *m)
{
	struct event	*e;
	size_t		 i;

	MEMBERS_FOREACH(i, m) {
		list->v = xappend(list->v, list->n, sizeof(*e));
		e = &list->v[list->n++];
		*e = d->events.v[i];
		e->group = list->ngroups;
		e->parts = memcpy(xcalloc(e->nparts, sizeof(*e->parts)),
		    e->parts, e->nparts * sizeof(*e->parts));
	}
	list->ngroups++;
}

static bool
fits(const struct set_draft *d, const struct members *m, bool watchdog)
{
	struct event_list	trial = { 0 };
	unsigned int		pass[EVENT_MAX];

	append_group(&trial, d, m);
	if (!watchdog)
		return plan_place(&trial, 0) == 0;
	/* A group that had to be split did not fit. */
	return plan_passes(&trial, true, pass) != -1 && trial.ngroups == 1;
}

int
set_too_many(void)
{
	return fail("more than the limit of %d events in a run", EVENT_MAX);
}

int
set_add_group(struct set_draft *d, const struct members *m)
{
	if (d->ngroups == EVENT_MAX)
		return set_too_many();
	d->groups = xappend(d->groups, d->ngroups, sizeof(*m));
	d->groups[d->ngroups++] = *m;
	return 0;
}

/*
 * Put one group in the place of several, given last first, if they all fit
 * with the new events and leave the NMI watchdog its counter.  Another CPU's is
 * taken to be on.
 */
static bool
merge(struct set_draft *d, struct members all, const size_t *group, size_t n)
{
	size_t	i;

	for (i = 0; i < n; i++)
		unite(&all, &d->groups[group[i]]);
	if (!fits(d, &all, machine()->foreign || watchdog_is_on()))
		return false;
	d->groups[group[n - 1]] = all;
	for (i = 0; i < n - 1; i++)
		memmove(&d->groups[group[i]], &d->groups[group[i] + 1],
		    (--d->ngroups - group[i]) * sizeof(all));
	return true;
}

/* Groups with nothing in common stay apart: small ones rotate more easily. */
int
set_together(struct set_draft *d, const struct members *m)
{
	struct members	both;
	size_t		g, i, n = 0, sharing[CANDIDATES];
	size_t		size = rank(m, EVENT_MAX);

	if (size < 2 || group_holding(d, m) != NO_GROUP)
		return 0;
	for (g = d->ngroups; g-- > 0 && n < CANDIDATES;) {
		both = *m;
		if (unite(&both, &d->groups[g]))
			sharing[n++] = g;
	}
	if (n > 1 && merge(d, *m, sharing, n))
		return 0;
	for (i = n; i-- > 0;)
		if (merge(d, *m, &sharing[i], 1))
			return 0;
	if (!d->is_default && !fits(d, m, false))
		return fail("these %zu events cannot be counted together: %s",
		    size, failure());
	return set_add_group(d, m);
}

void
set_add_metric(struct set_draft *d, const char *label, struct formula *f)
{
	struct step	*step;

	d->metrics = xappend(d->metrics, d->nmetrics, sizeof(*d->metrics));
	d->metrics[d->nmetrics++] = (struct set_metric){
		{ .label = label, .beside = METRIC_APART, .formula = f }, f
	};
	for (step = f->steps; step < f->steps + f->n; step++)
		if (step->op == OP_EVENT && step->owner == 0)
			step->owner = d->nmetrics;
}

void
set_metric_needs(const struct set_draft *d, size_t index, struct members *m)
{
	const struct formula	*f = d->metrics[index].formula;
	const struct step	*step;

	memset(m, 0, sizeof(*m));
	for (step = f->steps; step < f->steps + f->n; step++)
		if (step->op == OP_EVENT && step->owner == index + 1 &&
		    d->events.v[step->event].kind == EVENT_CORE)
			members_add(m, step->event);
}

/* Where the events of a draft went in the run's list. */
struct layout {
	size_t	*start;		/* for each group */
	size_t	*first;		/* for each event, its first copy */
	size_t	*group;		/* for each metric, or NO_GROUP */
};

static size_t
locate(const struct set_draft *d, const struct layout *l, size_t metric,
    size_t event)
{
	size_t	g = l->group[metric];

	if (g == NO_GROUP || !members_has(&d->groups[g], event))
		return l->first[event];
	return l->start[g] + rank(&d->groups[g], event);
}

static void
bind_metrics(struct set_draft *d, struct layout *l, struct metric_list *list)
{
	struct members		 needs;
	struct set_metric	*m;
	struct step		*step;
	size_t			 i, k;

	for (i = 0; i < d->nmetrics; i++) {
		m = &d->metrics[i];
		set_metric_needs(d, i, &needs);
		l->group[i] = group_holding(d, &needs);
		for (k = 0; k < m->formula->n; k++)
			if ((step = &m->formula->steps[k])->op == OP_EVENT)
				step->event = (uint32_t)locate(d, l,
				    step->owner - 1, step->event);
		if (m->metric.beside != METRIC_APART)
			m->metric.beside = locate(d, l, i, m->metric.beside);
		list->v = xappend(list->v, list->n, sizeof(*list->v));
		list->v[list->n++] = m->metric;
	}
}

/* The text, or "text #2" and so on if it has been seen. */
static const char *
distinct(struct name_map *seen, const char *text)
{
	const char	*result = text;
	size_t		 length = strlen(text);
	size_t		 n = name_get(seen, text, length);

	if (n > 0) {
		do
			result = xasprintf("%s #%zu", text, ++n);
		while (name_get(seen, result, strlen(result)) != 0);
		name_set(seen, result, strlen(result), 1);
	}
	name_set(seen, text, length, n > 0 ? n : 1);
	return result;
}

/* No two rows of a report may have one name; the earlier keeps it. */
static void
name_rows(struct event_list *events, size_t old_events,
    struct metric_list *metrics)
{
	struct name_map	 texts = { .exact = true }, labels = texts;
	const char	*text;
	size_t		 i;

	for (i = 0; i < events->n; i++) {
		text = distinct(&texts, events->v[i].text);
		if (i >= old_events)
			events->v[i].text = text;
	}
	for (i = 0; i < metrics->n; i++)
		metrics->v[i].label = distinct(&labels, metrics->v[i].label);
}

int
set_finish(struct set_draft *d, struct event_list *events,
    struct metric_list *metrics)
{
	struct members	grouped = { 0 }, alone;
	struct layout	l;
	size_t		g, i, k, n, old_events = events->n, total = events->n;

	for (g = 0; g < d->ngroups; g++) {
		unite(&grouped, &d->groups[g]);
		total += rank(&d->groups[g], EVENT_MAX);
	}
	if (total + d->events.n - rank(&grouped, EVENT_MAX) > EVENT_MAX)
		return set_too_many();

	l.start = xcalloc(d->ngroups, sizeof(size_t));
	l.first = xcalloc(d->events.n, sizeof(size_t));
	l.group = xcalloc(d->nmetrics, sizeof(size_t));
	memset(l.first, 0xff, d->events.n * sizeof(size_t));
	/* Groups come in the order of their first events. */
	for (i = 0; i < d->events.n; i++) {
		if (!members_has(&grouped, i)) {
			memset(&alone, 0, sizeof(alone));
			members_add(&alone, i);
			l.first[i] = events->n;
			append_group(events, d, &alone);
		}
		for (g = 0; g < d->ngroups; g++) {
			if (next_member(&d->groups[g], 0) != i)
				continue;
			n = l.start[g] = events->n;
			MEMBERS_FOREACH(k, &d->groups[g]) {
				if (l.first[k] == SIZE_MAX)
					l.first[k] = n;
				n++;
			}
			append_group(events, d, &d->groups[g]);
		}
	}
	if (d->events.lacking != NULL)
		events->lacking = d->events.lacking;
	bind_metrics(d, &l, metrics);
	name_rows(events, old_events, metrics);
	return 0;
}
