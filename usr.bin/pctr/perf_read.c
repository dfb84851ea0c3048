/* SPDX-License-Identifier: ISC */

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "machine.h"
#include "perf.h"

/* No CPU goes away and comes back in less. */
#define LAG_NS		1000000
/* Reads in a row that may fall within one tick of a slow clock. */
#define SAME_TICK	4
/* The kernel makes no group whose reading exceeds 16 KiB. */
#define GROUP_WORDS	2048

/*
 * A lone event reads as count, enabled, running; a group as its size, the two
 * times, and the counts.  False for a pinned event that was evicted.
 */
static bool
read_probe(const struct probe *probe, uint64_t words[GROUP_WORDS])
{
	ssize_t	n;

	if ((n = read(probe->fd, words, GROUP_WORDS * sizeof(*words))) == -1)
		die("cannot read a counter: %s", strerror(errno));
	return n != 0;
}

static void
credit(struct site *site, struct probe *probe, uint64_t count,
    uint64_t enabled, uint64_t running, uint64_t clock)
{
	struct tally	*total;

	if (probe->event < PROBE_AUX) {
		total = &site->accounts[probe->event].total;
		total->count += count - probe->count;
		total->running += running - probe->running;
		if (probe->timing == TIMED_NEVER)
			total->enabled += running - probe->running;
		else if (probe->timing == TIMED_BY_ITSELF)
			total->enabled += enabled - probe->enabled;
		else if (probe->timing == TIMED_BY_CLOCK)
			total->enabled = clock;
	}
	probe->count = count;
	probe->enabled = enabled;
	probe->running = running;
}

/*
 * A group falls apart when its CPU goes offline, and the members that it no
 * longer lists must then be read each by itself.  They are opened to read as
 * lone events, since older kernels would still give them their leader's count.
 */
void
site_update(const struct session *s, struct site *site)
{
	struct probe	*p;
	uint64_t	 words[GROUP_WORDS], now, before;
	size_t		 i, j, n;
	bool		 lone = scope_is_task(s->target.scope);

	if (site->nprobes == 0)
		return;
	before = site->probes->enabled;
	for (i = 0; i < site->nprobes; i += n) {
		p = &site->probes[i];
		n = 1;
		if (!read_probe(p, words)) {
			if (p->members > 1)
				n = p->members;
			for (j = 0; j < n; j++)
				if (p[j].event < PROBE_AUX)
					site->accounts[p[j].event].evicted =
					    true;
			continue;
		}
		if (!lone && words[0] == p->members)
			n = p->members;
		for (j = 0; j < n; j++)
			credit(site, p + j,
			    words[lone || p->members == 0 ? 0 : 3 + j],
			    words[1], words[2], site->probes->running);
	}
	if (lone)
		return;
	now = monotonic_ns();
	site->lagging =
	    now - site->read_at > site->probes->enabled - before + LAG_NS ||
	    site->probes->enabled == before;
	site->read_at = now;
}

/* Linux gives no other sign that it has detached a CPU's events. */
bool
site_has_stopped(const struct session *s, struct site *site)
{
	uint64_t	words[GROUP_WORDS];
	int		i;

	for (i = 0; i < SAME_TICK; i++) {
		if (!read_probe(site->probes, words))
			return true;
		if (words[1] == site->probes->enabled)
			continue;
		/* It may have run on since the update, and stopped then. */
		if (i == 0)
			site_update(s, site);
		else
			return false;
	}
	return true;
}

void
session_update(struct session *s)
{
	size_t	i;

	for (i = 0; i < s->nsites; i++)
		site_update(s, &s->sites[i]);
}

/* Parts are read in turn, so together they can seem to have run too long. */
static struct tally
settled(struct tally t)
{
	if (t.running > t.enabled)
		t.running = t.enabled;
	return t;
}

bool
site_reading(const struct session *s, const struct site *site, size_t e,
    struct reading *r)
{
	const struct account	*a = &site->accounts[e];
	struct tally		 t = settled(a->total);

	if (!a->present)
		return false;
	if (!(s->events[e].flags & EF_SNAPSHOT))
		t.count -= a->mark.count;
	t.enabled -= a->mark.enabled;
	t.running -= a->mark.running;
	t = settled(t);
	*r = (struct reading){ t.count, t.enabled, t.running, site->cpu,
	    COUNTED };
	if (t.running == 0 && (t.enabled != 0 || a->evicted))
		r->status = NOT_COUNTED;
	else if (t.running < t.enabled) {
		r->count = extrapolate(t.count, t.enabled, t.running);
		r->status = ESTIMATED;
	}
	if (r->status != NOT_COUNTED && (r->status == ESTIMATED ||
	    (s->target.scope != SCOPE_MACHINE &&
	    s->target.scope != SCOPE_STANDING)) &&
	    perf_is_unsound(&s->events[e]))
		r->status = DISTURBED;
	/* On a standing counter, a CPU with nothing to add must still show. */
	if ((site->disturbed || a->evicted) && (r->status != NOT_COUNTED ||
	    s->target.scope == SCOPE_STANDING))
		r->status = DISTURBED;
	return true;
}

void
session_mark(struct session *s)
{
	struct site	*site;
	size_t		 i, e;

	for (i = 0; i < s->nsites; i++) {
		site = &s->sites[i];
		for (e = 0; e < s->nevents; e++)
			site->accounts[e].mark =
			    settled(site->accounts[e].total);
		site->disturbed = site->blind;
	}
}

void
session_disturb(struct session *s, bool for_good)
{
	size_t	i;

	for (i = 0; i < s->nsites; i++) {
		s->sites[i].disturbed = true;
		s->sites[i].blind |= for_good;
	}
}

/*
 * Linux's p4_pmu_set_period() loads a Pentium 4's counter with a stale value,
 * so the count jumps each time that the event is scheduled.
 */
bool
perf_is_unsound(const struct event *ev)
{
	return ev->kind == EVENT_CORE &&
	    machine()->type->pmu.pp_family == PCTR_FAM_P4;
}

void
session_settle(struct session *s)
{
	size_t	e;

	for (e = 0; e < s->nevents && !scope_is_task(s->target.scope); e++)
		if (perf_is_unsound(&s->events[e])) {
			session_update(s);
			session_mark(s);
			return;
		}
}

uint64_t
session_task_time(const struct session *s)
{
	uint64_t	longest = 0;
	size_t		i;

	for (i = 0; i < s->nsites; i++)
		if (s->sites[i].nprobes > 0 &&
		    s->sites[i].probes->enabled > longest)
			longest = s->sites[i].probes->enabled;
	return longest;
}
