/* SPDX-License-Identifier: ISC */

#include <strings.h>

#include "job.h"

/* More user time than this cannot be an error of the scheduler's sampling. */
#define SAMPLING_NS	50000000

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
			r->v[i].cpu = ABSENT;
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

static uint64_t
nanoseconds(struct timeval tv)
{
	return (uint64_t)tv.tv_sec * 1000000000 + (uint64_t)tv.tv_usec * 1000;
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
 * Linux takes a task's counters away when it gains privilege, and does not say
 * so.  The time that they were on then falls short of the time used.
 */
static void
check_escape(struct result *r, struct job *job, const struct session *s,
    const struct command *c)
{
	static bool	told;
	uint64_t	attached = session_task_time(s);

	if (attached == 0)
		return;
	if (3 * attached < r->user + r->system && command_is_privileged(c)) {
		demote(r, s, NOT_COUNTED);
		if (!job->lost)
			job_note(job, "%s gains privilege, so Linux dropped "
			    "its counters; run pctr with that privilege, or "
			    "use -a", c->path);
		job->lost = true;
	} else if (r->user > 2 * attached + SAMPLING_NS) {
		demote(r, s, DISTURBED);
		if (!told)
			job_note(job, "a set-id program under %s ran "
			    "uncounted; run pctr with its privilege, or use -a",
			    *c->argv);
		told = true;
	}
}

/* No command runs on no instructions: the PMU is a hypervisor's fake. */
static void
check_fake(const struct job *job, struct reading *cell, const struct event *ev)
{
	static bool	told;

	if (cell->cpu == ABSENT || cell->count != 0 ||
	    cell->status == NOT_COUNTED || ev->mode == MODE_KERNEL ||
	    (strcasecmp(ev->text, "instructions") != 0 &&
	    strcasecmp(ev->text, "instructions:u") != 0))
		return;
	cell->status = NOT_COUNTED;
	if (!told)
		job_note(job, "%s read 0, so this PMU is not counting; in a "
		    "virtual machine, have the host pass on a real one",
		    ev->text);
	told = true;
}

static uint64_t
tool_count(const struct result *r, const struct event *ev,
    const struct ending *end)
{
	if (ev->parts->config == TOOL_DURATION || end == NULL)
		return r->elapsed;
	if (ev->parts->config == TOOL_SWITCHES)
		return (uint64_t)(end->usage.ru_nvcsw + end->usage.ru_nivcsw);
	return ev->parts->config == TOOL_USER_TIME ? r->user : r->system;
}

/* There is an ending if a command was counted, and is over. */
void
result_complete(struct result *r, struct job *job, const struct session *s,
    const struct command *c, const struct ending *end)
{
	const struct event	*ev;
	size_t			 e;

	if (end != NULL) {
		r->user = nanoseconds(end->usage.ru_utime);
		r->system = nanoseconds(end->usage.ru_stime);
	}
	for (e = 0, ev = s->events; e < s->nevents; e++, ev++) {
		if (s->omit[e])
			continue;
		if (ev->kind == EVENT_TOOL)
			*result_at(r, s->nevents, ANY_CPU, e) =
			    (struct reading){ .count = tool_count(r, ev, end),
			    .cpu = ANY_CPU };
		else if (end != NULL && s->target.cpus == NULL &&
		    job->options->wait_ns == 0)
			check_fake(job, result_at(r, s->nevents, ANY_CPU, e),
			    ev);
	}
	if (end != NULL)
		check_escape(r, job, s, c);
}
