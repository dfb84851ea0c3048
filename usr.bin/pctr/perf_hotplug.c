/* SPDX-License-Identifier: ISC */

/*
 * Linux detaches a CPU's events for good when it goes offline, as all but one
 * do in a suspend; and that one comes back with its registers cleared.
 */

#include <sys/socket.h>
#include <sys/timerfd.h>

#include <errno.h>
#include <time.h>
#include <unistd.h>

#include "perf.h"

/* No core counts so fast, and no honest increase that does is so large. */
#define EVENTS_PER_NS	64
#define JUMP		(UINT64_C(1) << 38)
/* About what a 48-bit counter leaps by, however long it has run. */
#define WIDE_JUMP	(UINT64_C(1) << 46)

/* From Linux's netlink.h and filter.h, which a libc need not have. */
#define UEVENT_PROTOCOL	15
#define UEVENT_KERNEL	1
#define FILTER_LOAD	0x20
#define FILTER_IF_EQUAL	0x15
#define FILTER_RETURN	0x06

struct netlink_address {
	uint16_t	family, pad;
	uint32_t	port, groups;
};

struct filter_step {
	uint16_t	code;
	uint8_t		if_true, if_false;
	uint32_t	operand;
};

struct filter {
	unsigned short			 nsteps;
	const struct filter_step	*steps;
};

static int
listen_for_cpus(void)
{
	/* Other devices' comings and goings must not wake us. */
	static const struct filter_step steps[] = {
		{ FILTER_LOAD, 0, 0, 0 },
		{ FILTER_IF_EQUAL, 1, 0, 0x6f6e6c69 },	/* "onli" */
		{ FILTER_IF_EQUAL, 0, 1, 0x6f66666c },	/* "offl" */
		{ FILTER_RETURN, 0, 0, 1 },
		{ FILTER_RETURN, 0, 0, 0 }
	};
	struct filter		filter = { nitems(steps), steps };
	struct netlink_address	address = { AF_NETLINK, 0, 0, UEVENT_KERNEL };
	int			fd;

	if ((fd = socket(AF_NETLINK, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC,
	    UEVENT_PROTOCOL)) == -1)
		return -1;
	setsockopt(fd, SOL_SOCKET, SO_ATTACH_FILTER, &filter, sizeof(filter));
	if (bind(fd, (struct sockaddr *)&address, sizeof(address)) == -1) {
		close(fd);
		return -1;
	}
	return fd;
}

/* A suspend sends no uevent, but it does cancel timers on the wall clock. */
static int
listen_for_resume(void)
{
	struct itimerspec	never = { .it_value.tv_sec = INT32_MAX };
	int			fd;

	if (sizeof(time_t) > sizeof(int32_t))
		never.it_value.tv_sec *= 4;
	if ((fd = timerfd_create(CLOCK_REALTIME,
	    TFD_NONBLOCK | TFD_CLOEXEC)) != -1)
		timerfd_settime(fd, TFD_TIMER_ABSTIME | TFD_TIMER_CANCEL_ON_SET,
		    &never, NULL);
	return fd;
}

/* Without either, the next read still finds the gap and marks it. */
void
hotplug_listen(int fds[HOTPLUG_NFDS])
{
	fds[0] = listen_for_cpus();
	fds[1] = listen_for_resume();
}

void
hotplug_drain(const int fds[HOTPLUG_NFDS])
{
	uint64_t	word;
	int		i;

	for (i = 0; i < HOTPLUG_NFDS; i++)
		while (read(fds[i], &word, sizeof(word)) > 0 ||
		    errno == ENOBUFS)
			errno = 0;
}

static bool
has_hardware(const struct session *s)
{
	size_t	e;

	for (e = 0; e < s->nevents; e++)
		if (s->events[e].kind == EVENT_CORE)
			return true;
	return false;
}

/*
 * The time spent asleep is the difference of two clocks, known to within the
 * time that reading them took.  A sleep too short for the clock to notice is
 * still in the kernel's tally, which costs more to ask.
 */
bool
session_has_slept(struct session *s, bool thorough)
{
	char		text[32];
	int64_t		before, after, boot;
	uint64_t	suspends;
	bool		slept;

	before = (int64_t)monotonic_ns();
	boot = (int64_t)clock_ns(CLOCK_BOOTTIME);
	after = (int64_t)monotonic_ns();
	slept = boot - after > s->asleep_at_most;
	if (slept || boot - before < s->asleep_at_most)
		s->asleep_at_most = boot - before;
	if (thorough && has_hardware(s) && read_value(text, sizeof(text),
	    "/sys/power/suspend_stats/success") == 0 &&
	    parse_uint(text, 10, UINT64_MAX, &suspends) == 0) {
		slept |= suspends != s->suspends;
		s->suspends = suspends;
	}
	return slept;
}

/*
 * Linux takes a register cleared behind its back for one that has leapt.
 * True if one did.  The flag says that the machine is known to have slept.
 */
static bool
update_warily(const struct session *s, struct site *site, bool slept)
{
	struct tally	*before = xcalloc(s->nevents, sizeof(*before)), *now;
	uint64_t	 increase;
	size_t		 e;
	bool		 leapt = false;

	for (e = 0; e < s->nevents; e++)
		before[e] = site->accounts[e].total;
	site_update(s, site);
	for (e = 0; e < s->nevents; e++) {
		now = &site->accounts[e].total;
		increase = now->count - before[e].count;
		if (s->events[e].kind != EVENT_CORE || increase < JUMP)
			continue;
		if ((slept && increase >= WIDE_JUMP) ||
		    increase / EVENTS_PER_NS >
		    now->running - before[e].running) {
			now->count = before[e].count;
			leapt = true;
		}
	}
	xfree(before);
	return leapt;
}

static void
reopen(struct session *s, struct site *site)
{
	size_t	e;

	site->away = site->blind = site_open(s, site) == -1;
	site_start(site);
	site->read_at = monotonic_ns();
	site->disturbed = true;
	for (e = 0; e < s->nevents; e++) {
		/* A total that lacks this CPU has to say so. */
		if (site->blind && !(s->events[e].flags & EF_MACHINE_WIDE) &&
		    (s->omit == NULL || !s->omit[e]))
			site->accounts[e].present = true;
		site->accounts[e].evicted = false;
	}
}

/* What a CPU counted for its package goes on happening without it. */
static bool
counts_for_others(const struct session *s, const struct site *site)
{
	size_t	e;

	for (e = 0; e < s->nevents; e++)
		if (site->accounts[e].present &&
		    (s->events[e].flags & EF_MACHINE_WIDE))
			return true;
	return false;
}

void
session_follow(struct session *s, const struct cpuset *online, bool doubt)
{
	struct cpuset	 now;
	struct site	*site;
	size_t		 i;
	bool		 resumed, leapt, closed = false;
	int		 cpu;

	resumed = session_has_slept(s, online != NULL);
	for (i = 0; i < s->nsites; i++) {
		site = &s->sites[i];
		leapt = false;
		if (resumed || doubt)
			leapt = update_warily(s, site, resumed);
		else
			site_update(s, site);
		if (site->nprobes == 0)
			continue;
		if (resumed || leapt || ((doubt || site->lagging) &&
		    site_has_stopped(s, site))) {
			site_close(site);
			site->away = closed = true;
			site->disturbed |= counts_for_others(s, site);
		}
	}
	if (online == NULL) {
		if (!closed)
			return;
		cpuset_online(&now);
		online = &now;
	}
	i = 0;
	CPUSET_FOREACH(cpu, online) {
		if (!cpuset_has(s->target.cpus, cpu))
			continue;
		while (i < s->nsites && s->sites[i].cpu < cpu)
			i++;
		if (i == s->nsites || s->sites[i].cpu != cpu)
			site_insert(s, i, -1, cpu)->away = true;
		if (s->sites[i].away)
			reopen(s, &s->sites[i]);
	}
}

void
session_follow_task(struct session *s)
{
	struct cpuset	online;
	int		cpu;

	session_update(s);
	if (s->first_online == NULL || s->target.cpus != NULL)
		return;
	cpuset_online(&online);
	CPUSET_FOREACH(cpu, &online)
		if (!cpuset_has(s->first_online, cpu))
			session_disturb(s, true);
}

void
session_suspend(struct session *s)
{
	size_t	i;

	for (i = 0; i < s->nsites; i++) {
		site_update(s, &s->sites[i]);
		site_close(&s->sites[i]);
		s->sites[i].away = true;
	}
}
