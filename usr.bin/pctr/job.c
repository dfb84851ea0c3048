/* SPDX-License-Identifier: ISC */

/* Settling which events a job can count, and in which mode and pass. */

#include <sys/stat.h>

#include <errno.h>
#include <stdarg.h>
#include <string.h>

#include "job.h"
#include "machine.h"
#include "perf_abi.h"
#include "plan.h"
#include "target.h"

void
job_note(const struct job *job, const char *fmt, ...)
{
	const struct options	*o = job->options;
	struct output		 out = { .fp = stderr, .format = FORMAT_JSON };
	char			 text[2 * EVENT_TEXT_MAX];
	va_list			 ap;

	va_start(ap, fmt);
	vsnprintf(text, sizeof(text), fmt, ap);
	va_end(ap);
	if (o->format == FORMAT_JSON && o->path == NULL && o->operands != NULL)
		output_row(&out, &(struct cell)STRING_CELL("note", text), 1);
	else
		note("%s", text);
}

static bool
is_software(const struct event *ev, uint64_t config)
{
	return ev->kind == EVENT_KERNEL &&
	    ev->parts->type == ATTR_TYPE_SOFTWARE &&
	    ev->parts->config == config;
}

/* The counts of a command's resource usage come only as it ends. */
static bool
has_usage(const struct job *job)
{
	return job->target.scope == SCOPE_COMMAND &&
	    job->options->wait_ns == 0 && job->target.cpus == NULL;
}

static bool
has_hardware_group(const struct event_list *list)
{
	size_t	e;

	for (e = 1; e < list->n; e++)
		if (list->v[e].kind == EVENT_CORE &&
		    list->v[e].group == list->v[e - 1].group &&
		    !(list->v[e].flags & (EF_OPTIONAL | EF_WEAK)))
			return true;
	return false;
}

static void
check_events(const struct job *job)
{
	const struct event	*ev;
	enum scope		 scope = job->target.scope;

	for (ev = job->events.v; ev < job->events.v + job->events.n; ev++) {
		if ((ev->flags & EF_MACHINE_WIDE) && scope != SCOPE_MACHINE)
			die("%s: it counts for a whole package, not a %s; use "
			    "-a", ev->text, scope == SCOPE_CGROUP ? "cgroup" :
			    "process");
		if (ev->kind == EVENT_TOOL &&
		    ev->parts->config != TOOL_DURATION && !has_usage(job))
			die("%s: it is known only for a command that has "
			    "ended; use task-clock", ev->text);
	}
}

void
job_init(struct job *job, const struct options *o, struct event_list *events,
    struct metric_list *metrics)
{
	struct stat	st;
	int		n;

	*job = (struct job){ .options = o, .events = *events,
	    .metrics = *metrics, .npasses = 1,
	    .dropped = xcalloc(events->n, sizeof(*job->dropped)),
	    .pass = xcalloc(events->n, sizeof(*job->pass)) };
	target_find(&job->target, &job->target_end, o);
	check_events(job);
	/* A group that is too large may open, and then never run. */
	if ((o->exact || has_hardware_group(events)) && perf_has_pmu()) {
		if ((n = plan_passes(&job->events, watchdog_is_on(),
		    job->pass)) == -1)
			die("%s", failure());
		if (o->exact && n > 1)
			job->npasses = (unsigned int)n;
		else
			memset(job->pass, 0, events->n * sizeof(*job->pass));
	}
	/* The wait for a FIFO's reader must not be deaf to signals. */
	if (o->path != NULL && stat(o->path, &st) == 0 && S_ISFIFO(st.st_mode))
		output_open(&job->out, o->format, o->path, NULL);
	job->signals = signals_catch(o->operands != NULL);
}

/*
 * With failure() as the reason, drop an event of the default set, and with it
 * any that must fail likewise; die if the user named it.
 */
static void
give_up(struct job *job, size_t culprit, bool all_hardware)
{
	const struct event	*v = job->events.v;
	size_t			 e;

	if (!(v[culprit].flags & EF_OPTIONAL))
		die("%s: %s", v[culprit].text, failure());
	job->dropped[culprit] = true;
	for (e = 0; e < job->events.n && all_hardware; e++)
		if (v[e].kind == EVENT_CORE && (v[e].flags & EF_OPTIONAL))
			job->dropped[e] = true;
	job_note(job, "left out %s: %s", all_hardware ? "the hardware events" :
	    v[culprit].text, failure());
}

/* Events that happen only in the kernel would now read 0. */
static void
restrict_to_user_mode(struct job *job)
{
	struct event	*ev;
	size_t		 e;

	job->user_only = true;
	for (e = 0; e < job->events.n; e++) {
		ev = &job->events.v[e];
		if (ev->mode != 0 || ev->kind == EVENT_TOOL ||
		    ev->kind == EVENT_SYSFS ||
		    ev->parts->type == ATTR_TYPE_TRACEPOINT)
			continue;
		if (is_software(ev, ATTR_SW_SWITCHES) && has_usage(job)) {
			ev->kind = EVENT_TOOL;
			ev->parts->config = TOOL_SWITCHES;
		} else if (!is_software(ev, ATTR_SW_SWITCHES) &&
		    !is_software(ev, ATTR_SW_MIGRATIONS) &&
		    !is_software(ev, ATTR_SW_CGROUP_SWITCHES))
			ev->mode = MODE_USER;
	}
}

static void
recover(struct job *job, size_t culprit, int error)
{
	const struct event	*ev = &job->events.v[culprit];
	bool			 denied = error == EACCES || error == EPERM;

	if (error == EACCES && ev->mode == 0 && !job->user_only &&
	    scope_is_task(job->target.scope)) {
		restrict_to_user_mode(job);
		return;
	}
	perf_explain(&job->target, ev, error);
	/* These are no fault of the event's, so dropping it would not help. */
	if ((ev->flags & EF_OPTIONAL) &&
	    (error == EBUSY || error == EMFILE || error == ENOSYS ||
	    (denied && (ev->mode == MODE_USER || !job->user_only))))
		die("%s", failure());
	give_up(job, culprit, ev->kind == EVENT_CORE && !perf_has_pmu());
}

static bool
counts_somewhere(const struct session *s, size_t e)
{
	size_t	i;

	for (i = 0; i < s->nsites; i++)
		if (s->sites[i].accounts[e].present)
			return true;
	return s->omit[e] || s->events[e].kind == EVENT_TOOL;
}

/* If so, trying it first saves opening the other events twice. */
static bool
hardware_is_doubtful(const struct job *job)
{
	size_t	e;

	for (e = 0; e < job->events.n; e++)
		if (job->events.v[e].kind == EVENT_CORE && !job->dropped[e])
			return !perf_has_pmu();
	return false;
}

void
job_open(struct job *job, struct session *s, unsigned int pass)
{
	static bool	*omit;
	size_t		 e, n = job->events.n;
	int		 error;
	bool		 was_user_only = job->user_only, trial;

	if (omit == NULL)
		omit = xcalloc(n, sizeof(*omit));
	*s = (struct session){ .target = job->target, .events = job->events.v,
	    .nevents = n, .omit = omit };
	for (trial = hardware_is_doubtful(job);; trial = false) {
		for (e = 0; e < n; e++)
			omit[e] = job->dropped[e] || job->pass[e] != pass ||
			    (trial && job->events.v[e].kind != EVENT_CORE);
		if ((error = target_attach(s) == 0 ? 0 : errno) == 0 && !trial)
			break;
		session_close(s);
		if (!trial || error == ENOENT)
			recover(job, s->culprit, error);
	}
	if (job->events.lacking != NULL)
		job_note(job, "left out %s, which this machine cannot count%s",
		    job->events.lacking,
		    job->options->mode != 0 ? " in that mode" : "");
	job->events.lacking = NULL;
	if (job->user_only && !was_user_only) {
		perf_explain_denial(&job->target, true);
		job_note(job, "counting user mode only (%s)", failure());
	}
	for (e = 0; e < n; e++)
		if (!counts_somewhere(s, e)) {
			perf_explain(&job->target, &s->events[e], ENXIO);
			give_up(job, e, false);
		}
}

bool
job_split(struct job *job, unsigned int pass)
{
	const struct event	*v = job->events.v;
	size_t			 e;
	unsigned int		 group = 0, ngroups = 0;

	for (e = 0; e < job->events.n; e++) {
		if (job->pass[e] != pass || job->dropped[e] ||
		    v[e].kind == EVENT_KERNEL || v[e].kind == EVENT_TOOL)
			continue;
		if (ngroups == 0 || v[e].group != group)
			ngroups++;
		group = v[e].group;
		if (ngroups % 2 == 0)
			job->pass[e] = job->npasses;
	}
	job->npasses += ngroups > 1;
	return ngroups > 1;
}
