/* SPDX-License-Identifier: ISC */

#include <string.h>

#include "job.h"

/* Bounds on the time that a process uses outside its counters' watch. */
#define SLACK_NS	20000000
#define UNMAP_NS	5000		/* for each page fault that it had */

void
result_clear(struct result *r, size_t nevents)
{
	size_t	i;

	for (i = 0; i < r->nrows * nevents; i++)
		r->v[i].cpu = ABSENT;
}

static struct reading *
result_at(struct result *r, size_t nevents, int cpu, size_t e)
{
	size_t	i, row = (size_t)cpu + 1, nrows = 2 * row + 1;

	if (row >= r->nrows) {
		r->v = xreallocarray(r->v, nrows * nevents, sizeof(*r->v));
		for (i = r->nrows * nevents; i < nrows * nevents; i++)
			r->v[i] = (struct reading){ .cpu = ABSENT };
		r->nrows = nrows;
	}
	return &r->v[row * nevents + e];
}

void
result_collect(struct result *r, const struct job *job, const struct session *s)
{
	const struct site	*site;
	struct reading		 one, *cell;
	struct sum		*sums;
	size_t			 e, i, row, n = s->nevents, nrows = 1;
	bool			*seen;

	for (i = 0; i < s->nsites && job->target.per_cpu; i++)
		if ((size_t)s->sites[i].cpu + 2 > nrows)
			nrows = (size_t)s->sites[i].cpu + 2;
	sums = xcalloc(nrows * n, sizeof(*sums));
	seen = xcalloc(nrows * n, sizeof(*seen));
	for (i = 0, site = s->sites; i < s->nsites; i++, site++) {
		row = job->target.per_cpu ? (size_t)site->cpu + 1 : 0;
		for (e = 0; e < n; e++)
			if (site_reading(s, site, e, &one)) {
				sum_add(&sums[row * n + e], &one);
				seen[row * n + e] = true;
			}
	}
	result_at(r, n, (int)nrows - 2, 0);
	for (i = 0; i < nrows * n; i++) {
		if (!seen[i])
			continue;
		cell = &r->v[i];
		*cell = sum_reading(&sums[i], (int)(i / n) - 1);
		/* The task was never on a core that has the event. */
		if (cell->enabled == 0 && s->target.scope == SCOPE_COMMAND &&
		    event_is_narrow(&s->events[i % n]))
			cell->status = NOT_COUNTED;
	}
	xfree(sums);
	xfree(seen);
}

void
result_abandon(struct result *r, const struct job *job, unsigned int pass)
{
	size_t	e;

	for (e = 0; e < job->events.n; e++)
		if (job->pass[e] >= pass && !job->dropped[e])
			*result_at(r, job->events.n, ANY_CPU, e) =
			    (struct reading){ .cpu = ANY_CPU,
			    .status = NOT_COUNTED };
}

static void
demote(struct result *r, const struct session *s, enum status status)
{
	size_t	i;

	for (i = 0; i < r->nrows * s->nevents; i++)
		if (r->v[i].cpu != ABSENT && r->v[i].status < status &&
		    !s->omit[i % s->nevents] &&
		    s->events[i % s->nevents].kind != EVENT_TOOL)
			r->v[i].status = status;
}

/*
 * Counters are taken away before a process's memory and files are freed, and
 * that costs less than it did to come by them.
 */
static bool
time_is_missing(const struct ending *end, uint64_t attached)
{
	uint64_t	unmapping = end->faults * UNMAP_NS;

	return end->user + end->system / 2 > attached + SLACK_NS +
	    (unmapping < attached ? unmapping : attached);
}

/*
 * Linux takes a task's counters away when it gains privilege, and does not say
 * so.  The time that they were on then falls short of the time used.
 */
static void
check_escape(struct result *r, struct job *job, const struct session *s,
    const struct command *c, const struct ending *end)
{
	static bool	told;
	uint64_t	attached = session_task_time(s);
	uint64_t	used = end != NULL ? end->user + end->system :
	    command_cpu_time();

	if (attached == 0)
		return;
	if (3 * attached < used && command_is_privileged(c)) {
		demote(r, s, NOT_COUNTED);
		if (!job->lost)
			job_note(job, "%s gains privilege, so Linux dropped "
			    "its counters; run pctr with that privilege, or "
			    "use -a", c->path);
		job->lost = true;
	} else if (end != NULL && time_is_missing(end, attached)) {
		demote(r, s, DISTURBED);
		if (!told)
			job_note(job, "part of %s ran uncounted, as a set-id "
			    "program does; run pctr with its privilege, or use "
			    "-a", *c->argv);
		told = true;
	}
}

/* Whether the event had a counter for the whole run, and nothing came of it. */
static bool
stood_still(const struct session *s, size_t e)
{
	const struct tally	*t;
	uint64_t		 running = 0;
	size_t			 i;

	for (i = 0; i < s->nsites; i++) {
		t = &s->sites[i].accounts[e].total;
		if (t->count != 0)
			return false;
		running += t->running;
	}
	return s->events[e].kind == EVENT_CORE && running > 0 &&
	    running >= session_task_time(s);
}

static bool
cannot_be_zero(const struct event *ev)
{
	static const char *const names[] = {
		"instructions", "instructions:u", "cycles", "cycles:u"
	};
	size_t	i;

	for (i = 0; i < nitems(names); i++)
		if (strcasecmp(ev->text, names[i]) == 0)
			return ev->mode != MODE_KERNEL;
	return false;
}

/* No command runs on no instructions: the PMU is a hypervisor's fake. */
static void
check_fake(struct result *r, const struct job *job, const struct session *s)
{
	static bool	told;
	size_t		i, e;

	for (e = 0; e < s->nevents; e++)
		if (cannot_be_zero(&s->events[e]) && stood_still(s, e))
			break;
	if (e == s->nevents)
		return;
	for (i = 0; i < r->nrows * s->nevents; i++)
		if (r->v[i].count == 0 && !s->omit[i % s->nevents] &&
		    s->events[i % s->nevents].kind == EVENT_CORE)
			r->v[i].status = NOT_COUNTED;
	if (!told)
		job_note(job, "%s read 0, so this PMU is not counting; in a "
		    "virtual machine, have the host pass on a real one",
		    s->events[e].text);
	told = true;
}

static uint64_t
tool_count(const struct result *r, const struct event *ev,
    const struct ending *end)
{
	if (ev->parts->config == TOOL_DURATION || end == NULL)
		return r->elapsed;
	if (ev->parts->config == TOOL_SWITCHES)
		return end->switches;
	return ev->parts->config == TOOL_USER_TIME ? r->user : r->system;
}

/* There is an ending if a command was counted, and is over. */
void
result_complete(struct result *r, struct job *job, const struct session *s,
    const struct command *c, const struct ending *end)
{
	static bool		 told;
	const struct event	*ev;
	size_t			 e;

	if (end != NULL) {
		r->user = end->user;
		r->system = end->system;
	}
	for (e = 0, ev = s->events; e < s->nevents; e++, ev++)
		if (ev->kind == EVENT_TOOL && !s->omit[e])
			*result_at(r, s->nevents, ANY_CPU, e) =
			    (struct reading){ .count = tool_count(r, ev, end),
			    .cpu = ANY_CPU };
	if (s->target.scope != SCOPE_COMMAND)
		return;
	check_escape(r, job, s, c, end);
	if (end == NULL || job->lost)
		return;
	check_fake(r, job, s);
	if (!told && orphans_remain()) {
		job_note(job, "%s left processes running, counted only until "
		    "it ended; -O waits for them", *c->argv);
		told = true;
	}
}
