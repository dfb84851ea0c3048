/* SPDX-License-Identifier: ISC */

#include <sys/resource.h>
#include <sys/syscall.h>

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "machine.h"
#include "perf.h"
#include "perf_abi.h"

/* The kernel walks a group for each member added, so batches stay short. */
#define BATCH_MAX	128
/* Descriptors kept free for everything that is not a counter. */
#define SPARE_FDS	4
#define KEEPER_FDS	64
#define ANCHORS_MAX	16
#define NO_LEADER	SIZE_MAX

static struct rlimit	given_limit;
static bool		limit_raised;

/* Whether as many descriptors are left above this one, if need be by asking. */
static bool
leaves_room(int fd, unsigned int spare)
{
	struct rlimit	all;

	if (given_limit.rlim_max == 0)
		getrlimit(RLIMIT_NOFILE, &given_limit);
	if (!limit_raised && (rlim_t)fd + KEEPER_FDS >= given_limit.rlim_cur) {
		all.rlim_cur = all.rlim_max = given_limit.rlim_max;
		limit_raised = setrlimit(RLIMIT_NOFILE, &all) == 0;
	}
	return (rlim_t)fd + spare <
	    (limit_raised ? given_limit.rlim_max : given_limit.rlim_cur);
}

void
perf_restore_limit(void)
{
	if (limit_raised)
		setrlimit(RLIMIT_NOFILE, &given_limit);
}

static int
perf_event_open(struct perf_attr *attr, pid_t pid, int cpu, int leader,
    unsigned long flags)
{
	int	fd;

	flags |= OPEN_CLOEXEC;
	fd = (int)syscall(SYS_perf_event_open, attr, pid, cpu, leader, flags);
	if (fd != -1 || errno != EOPNOTSUPP || attr->exclude_host)
		return fd;
	attr->exclude_guest = 1;	/* Apple's cores insist */
	return (int)syscall(SYS_perf_event_open, attr, pid, cpu, leader, flags);
}

/* The attribute says what to count; how to is the session's business. */
static int
add_probe(const struct session *s, struct site *site, struct perf_attr *attr,
    size_t leader, unsigned int event)
{
	enum scope	scope = s->target.scope;
	bool		cgroup = scope == SCOPE_CGROUP && event != PROBE_CLOCK;
	int		fd;

	attr->size = sizeof(*attr);
	attr->read_format = ATTR_READ_ENABLED | ATTR_READ_RUNNING;
	/* Reading an inherited group fails while any child is exiting. */
	if (scope_is_task(scope))
		attr->inherit = 1;
	else if (leader == NO_LEADER)
		attr->read_format |= ATTR_READ_GROUP;
	/* A member that joins a running leader may never count. */
	if (leader == NO_LEADER) {
		attr->disabled = 1;
		attr->enable_on_exec = scope == SCOPE_COMMAND;
	} else
		attr->pinned = 0;
	fd = perf_event_open(attr, cgroup ? s->target.cgroup : site->pid,
	    site->cpu, leader == NO_LEADER ? -1 : site->probes[leader].fd,
	    cgroup ? OPEN_CGROUP : 0);
	if (fd == -1)
		return -1;
	if (!leaves_room(fd,
	    scope == SCOPE_STANDING ? KEEPER_FDS : SPARE_FDS)) {
		close(fd);
		errno = EMFILE;
		return -1;
	}
	site->probes = xappend(site->probes, site->nprobes,
	    sizeof(*site->probes));
	site->probes[site->nprobes].fd = fd;
	site->probes[site->nprobes].event = event;
	site->probes[leader == NO_LEADER ? site->nprobes : leader].members++;
	site->nprobes++;
	return 0;
}

static int
add_clock(const struct session *s, struct site *site)
{
	struct perf_attr attr = { .type = ATTR_TYPE_SOFTWARE,
	    .config = ATTR_SW_DUMMY, .exclude_kernel = 1, .exclude_hv = 1 };

	return add_probe(s, site, &attr, NO_LEADER, PROBE_CLOCK);
}

/*
 * The enabled time of a task's event goes on while the task is on other CPUs,
 * and stops when a pinned one is evicted; a clock tells the time it was due.
 */
static bool
needs_clock(const struct session *s, const struct site *site,
    const struct event *ev)
{
	return scope_is_task(s->target.scope) && ev->kind != EVENT_KERNEL &&
	    (site->cpu != ANY_CPU || (ev->flags & EF_PINNED));
}

/*
 * The time of a CPU's first probe shows whether the CPU's events are alive.
 * A cgroup's time will not do, nor that of a package, which moves house, nor
 * that of an event that may be evicted.
 */
static bool
needs_pulse(const struct session *s, const struct event *ev)
{
	return s->target.scope == SCOPE_CGROUP ||
	    (s->target.scope == SCOPE_MACHINE && s->nevents > 1 &&
	    (ev->flags & (EF_MACHINE_WIDE | EF_PINNED)));
}

static int
add_part(struct session *s, struct site *site, size_t e,
    const struct part *part, size_t leader)
{
	const struct event	*ev = &s->events[e];
	struct probe		*probe;
	unsigned int		 excluded = ev->mode == 0 ? 0 : ~ev->mode;
	unsigned int		 side = ev->flags & (EF_GUEST | EF_HOST);
	struct perf_attr	 attr = {
		.type = part->type,
		.config = part->config,
		.config1 = part->config1,
		.config2 = part->config2,
		.config3 = part->config3,
		.bp_type = part->bp_type,
		.exclude_user = (excluded & MODE_USER) != 0,
		.exclude_kernel = (excluded & MODE_KERNEL) != 0,
		.exclude_hv = (excluded & MODE_HV) != 0,
		.exclude_idle = (ev->flags & EF_NOT_IDLE) != 0,
		.exclude_host = side == EF_GUEST,
		.exclude_guest = side == EF_HOST,
		.pinned = (ev->flags & EF_PINNED) ||
		    s->target.scope == SCOPE_STANDING
	};

	s->culprit = e;
	if (add_probe(s, site, &attr, leader,
	    part->aux ? PROBE_AUX : (unsigned int)e) == -1)
		return -1;
	if (part->aux)
		return 0;
	probe = &site->probes[site->nprobes - 1];
	if (ev->kind == EVENT_KERNEL || s->target.scope == SCOPE_STANDING)
		probe->timing = TIMED_NEVER;
	else if (needs_clock(s, site, ev))
		probe->timing = TIMED_BY_CLOCK;
	else if (site->cpu == ANY_CPU && ev->kind == EVENT_CORE &&
	    site->accounts[e].present)
		probe->timing = TIMED_BY_FIRST_PART;
	else
		probe->timing = TIMED_BY_ITSELF;
	site->accounts[e].present = true;
	return 0;
}

/* Whether some core type of this machine lacks the event. */
bool
event_is_narrow(const struct event *ev)
{
	size_t	i, ntypes = 0;

	if (ev->kind != EVENT_CORE)
		return false;
	for (i = 0; i < ev->nparts; i++)
		ntypes += !ev->parts[i].aux;
	return ntypes < machine()->ntypes;
}

static bool
is_omitted(const struct session *s, size_t e)
{
	return s->events[e].kind == EVENT_TOOL ||
	    (s->omit != NULL && s->omit[e]);
}

static size_t
group_end(const struct session *s, size_t first)
{
	size_t	e = first + 1;

	while (e < s->nevents && s->events[e].group == s->events[first].group)
		e++;
	return e;
}

/*
 * A task's event is opened once for all CPUs, unless we must know where it
 * counted: time on a core type that lacks it would pass for multiplexing.
 */
static bool
is_opened_per_cpu(const struct session *s, size_t first, size_t end)
{
	if (!scope_is_task(s->target.scope) || s->target.per_cpu ||
	    s->target.cpus != NULL)
		return true;
	for (; first < end; first++)
		if (!is_omitted(s, first) && event_is_narrow(&s->events[first]))
			return true;
	return false;
}

/* Linux does not say which type an offline CPU is, so all are tried on it. */
static bool
is_newcomer(const struct session *s, const struct site *site,
    const struct event *ev, const struct part *part)
{
	return ev->kind == EVENT_CORE && part->cpus != NULL &&
	    site->cpu != ANY_CPU && !cpuset_has(s->first_online, site->cpu);
}

static bool
part_belongs(const struct session *s, const struct site *site, size_t e,
    const struct part *part)
{
	return !is_omitted(s, e) && (site->cpu == ANY_CPU ||
	    cpuset_has(part->cpus, site->cpu) ||
	    is_newcomer(s, site, &s->events[e], part));
}

static uint64_t
pmu_of(const struct event *ev, const struct part *part)
{
	return (uint64_t)ev->kind << 32 |
	    (ev->kind == EVENT_CORE ? part->coretype : part->type);
}

/* Open, as one kernel group, the parts of these events that are on a PMU. */
static int
open_on_pmu(struct session *s, struct site *site, size_t e, size_t end,
    uint64_t pmu)
{
	const struct event	*ev;
	const struct part	*p;
	size_t			 leader = NO_LEADER;

	for (ev = &s->events[e]; e < end; e++, ev++) {
		for (p = ev->parts; p < ev->parts + ev->nparts; p++) {
			if (pmu_of(ev, p) != pmu ||
			    !part_belongs(s, site, e, p))
				continue;
			if (leader != NO_LEADER) {
				if (add_part(s, site, e, p, leader) == 0)
					continue;
				if (!(ev->flags & EF_WEAK) || p->aux)
					return -1;
			}
			if (add_part(s, site, e, p, NO_LEADER) == -1)
				return errno == ENOENT &&
				    is_newcomer(s, site, ev, p) ? 0 : -1;
			leader = site->nprobes - 1;
		}
	}
	return 0;
}

/*
 * Kernel events always run, so their grouping means nothing.  On a CPU they
 * are batched, to be read with one call and one interrupt.
 */
static int
open_kernel_event(struct session *s, struct site *site, size_t e)
{
	const struct event	*ev = &s->events[e];
	const struct part	*p;
	const struct probe	*head;
	size_t			 leader;

	for (p = ev->parts; p < ev->parts + ev->nparts; p++) {
		if (!part_belongs(s, site, e, p))
			continue;
		leader = NO_LEADER;
		if (!scope_is_task(s->target.scope) && site->nprobes > 0 &&
		    p->type != ATTR_TYPE_BREAKPOINT) {
			head = &site->probes[site->nprobes - 1];
			while (head->members == 0)
				head--;
			if (head->event < s->nevents &&
			    head->members < BATCH_MAX &&
			    s->events[head->event].kind == EVENT_KERNEL &&
			    s->events[head->event].parts->type !=
			    ATTR_TYPE_BREAKPOINT)
				leader = head - site->probes;
		}
		if (add_part(s, site, e, p, leader) == -1)
			return -1;
	}
	return 0;
}

static int
open_group(struct session *s, struct site *site, size_t first, size_t end)
{
	const struct event	*ev;
	uint64_t		*done = NULL, pmu;
	size_t			 e, i, p, ndone = 0;
	int			 result = 0;

	for (e = first; e < end && result == 0; e++) {
		ev = &s->events[e];
		if (ev->kind == EVENT_KERNEL) {
			result = open_kernel_event(s, site, e);
			continue;
		}
		for (p = 0; p < ev->nparts && result == 0; p++) {
			pmu = pmu_of(ev, &ev->parts[p]);
			for (i = 0; i < ndone && done[i] != pmu; i++)
				continue;
			if (i < ndone)
				continue;
			done = xappend(done, ndone, sizeof(*done));
			done[ndone++] = pmu;
			result = open_on_pmu(s, site, e, end, pmu);
		}
	}
	xfree(done);
	return result;
}

int
site_open(struct session *s, struct site *site)
{
	size_t	e, end;
	bool	clock = false;
	int	error, result = 0;

	for (e = 0; e < s->nevents; e++)
		if (!is_omitted(s, e)) {
			s->culprit = e;
			clock |= needs_clock(s, site, &s->events[e]) ||
			    needs_pulse(s, &s->events[e]);
		}
	/* Being first, it is read first and started last: never too long. */
	if (clock)
		result = add_clock(s, site);
	for (e = 0; e < s->nevents && result == 0; e = end) {
		end = group_end(s, e);
		if (is_opened_per_cpu(s, e, end) == (site->cpu != ANY_CPU))
			result = open_group(s, site, e, end);
	}
	if (result == -1) {
		error = errno;
		site_close(site);
		errno = error;
	}
	return result;
}

struct site *
site_insert(struct session *s, size_t at, pid_t pid, int cpu)
{
	s->sites = xappend(s->sites, s->nsites, sizeof(*s->sites));
	memmove(s->sites + at + 1, s->sites + at,
	    (s->nsites++ - at) * sizeof(*s->sites));
	s->sites[at] = (struct site){ .pid = pid, .cpu = cpu,
	    .accounts = xcalloc(s->nevents, sizeof(struct account)),
	    .read_at = monotonic_ns() };
	return &s->sites[at];
}

/* Add the sites of a thread (0 for our own), or with -1 those of the CPUs. */
int
session_open(struct session *s, pid_t pid)
{
	size_t	e, end;
	bool	per_cpu = false, anywhere = false;
	int	cpu;

	for (e = 0; e < s->nevents; e = end) {
		end = group_end(s, e);
		*(is_opened_per_cpu(s, e, end) ? &per_cpu : &anywhere) = true;
	}
	if (anywhere &&
	    site_open(s, site_insert(s, s->nsites, pid, ANY_CPU)) == -1)
		return -1;
	if (!per_cpu)
		return 0;
	if (s->first_online == NULL) {
		s->first_online = xcalloc(1, sizeof(*s->first_online));
		cpuset_online(s->first_online);
		s->asleep_at_most = INT64_MAX;
		session_has_slept(s, pid == -1);
	}
	CPUSET_FOREACH(cpu, s->first_online)
		if (cpuset_has(s->target.cpus, cpu) &&
		    site_open(s, site_insert(s, s->nsites, pid, cpu)) == -1)
			return -1;
	return 0;
}

void
site_start(const struct site *site)
{
	size_t	i;

	for (i = site->nprobes; i-- > 0;)
		if (site->probes[i].members != 0 &&
		    ioctl(site->probes[i].fd, PERF_ENABLE, 0) == -1)
			die("cannot start a counter: %s", strerror(errno));
}

void
session_start(const struct session *s)
{
	size_t	i;

	if (s->target.scope != SCOPE_COMMAND)
		for (i = 0; i < s->nsites; i++)
			site_start(&s->sites[i]);
}

/*
 * Linux rewrites its code on every CPU when the first of a software event or a
 * tracepoint opens, and when the last closes.  An idle copy prevents both.
 */
void
session_anchor(const struct session *s)
{
	static bool		 anchored;
	const struct event	*ev;
	struct perf_attr	 attr = { .size = sizeof(attr), .disabled = 1,
	    .exclude_kernel = 1, .exclude_hv = 1 };
	int			 fd, n = 0;

	if (anchored || !scope_is_task(s->target.scope))
		return;
	anchored = true;
	for (ev = s->events; ev < s->events + s->nevents; ev++) {
		if (ev->kind != EVENT_KERNEL || n == ANCHORS_MAX ||
		    ev->parts->type == ATTR_TYPE_BREAKPOINT)
			continue;
		attr.type = ev->parts->type;
		attr.config = ev->parts->config;
		if ((fd = perf_event_open(&attr, 0, ANY_CPU, -1, 0)) != -1 &&
		    !leaves_room(fd, KEEPER_FDS))
			close(fd);
		n++;
	}
}

void
site_close(struct site *site)
{
	/* Members first: left without a leader, each is rescheduled. */
	while (site->nprobes > 0)
		close(site->probes[--site->nprobes].fd);
	xfree(site->probes);
	site->probes = NULL;
}

void
session_close(struct session *s)
{
	while (s->nsites > 0) {
		site_close(&s->sites[--s->nsites]);
		xfree(s->sites[s->nsites].accounts);
	}
	xfree(s->sites);
	xfree(s->first_online);
	s->sites = NULL;
	s->first_online = NULL;
}
