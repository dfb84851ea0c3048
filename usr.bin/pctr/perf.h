/* SPDX-License-Identifier: ISC */

/* Counting through perf_event_open(2), for one run or for the keeper. */

#ifndef PERF_H
#define PERF_H

#include <sys/types.h>

#include "event.h"
#include "reading.h"

enum scope {
	SCOPE_COMMAND,		/* what we fork, from its exec on */
	SCOPE_PROCESS,
	SCOPE_CGROUP,
	SCOPE_MACHINE,
	SCOPE_STANDING		/* the machine, never multiplexed */
};

struct target {
	enum scope		 scope;
	pid_t			 pid;
	int			 cgroup;	/* its directory, open */
	const struct cpuset	*cpus;		/* NULL for all */
	bool			 per_cpu;
};

/* One descriptor, and what it read last. */
struct probe {
	int		 fd;
	unsigned int	 event;
#define PROBE_CLOCK	 (~0U)		/* tells time and counts nothing */
#define PROBE_AUX	 (~1U)
	unsigned int	 members;	/* size of the group that it leads */
	enum {
		TIMED_NEVER,		/* cannot be multiplexed */
		TIMED_BY_ITSELF,
		TIMED_BY_FIRST_PART,	/* the core types take turns */
		TIMED_BY_CLOCK
	}		 timing;
	uint64_t	 count, enabled, running;
};

struct tally {
	uint64_t	count, enabled, running;
};

struct account {
	struct tally	total;
	struct tally	mark;
	bool		present;	/* the event counts at this site */
	bool		evicted;	/* pinned, and lost its counter */
};

/* A thread, a CPU, or a thread while it is on a CPU. */
struct site {
	pid_t		 pid;
	int		 cpu;
	struct probe	*probes;	/* none while its CPU is away */
	size_t		 nprobes;
	struct account	*accounts;	/* one for each event */
	uint64_t	 read_at;
	bool		 lagging;	/* its time fell behind the wall's */
	bool		 disturbed;
	bool		 away;		/* to open once its CPU is online */
	bool		 blind;		/* it misses a CPU, or a thread */
};

/* The caller fills in the first four. */
struct session {
	struct target		 target;
	const struct event	*events;
	size_t			 nevents;
	const bool		*omit;		/* which events, or NULL */

	struct site		*sites;		/* CPU-wide: in order of CPU */
	size_t			 nsites;
	struct cpuset		*first_online;
	int64_t			 asleep_at_most;
	uint64_t		 suspends;
	size_t			 culprit;	/* the event that failed */
};

#define scope_is_task(scope)	((scope) <= SCOPE_PROCESS)

/* perf_open.c.  The first two return 0, or -1 with errno and the culprit. */
int	session_open(struct session *, pid_t);
int	site_open(struct session *, struct site *);
struct site *site_insert(struct session *, size_t, pid_t, int);
void	site_start(const struct site *);
void	site_close(struct site *);
void	session_start(const struct session *);
void	session_close(struct session *);
/* Before the close, if the events will be opened again: it makes that cheap. */
void	session_anchor(const struct session *);
bool	event_is_narrow(const struct event *);
/* In a child: undo the raising of the limit on descriptors. */
void	perf_restore_limit(void);

/* perf_read.c */
void	site_update(const struct session *, struct site *);
bool	site_has_stopped(const struct session *, struct site *);
void	session_update(struct session *);
/* Since the last mark.  False if the event does not count at the site. */
bool	site_reading(const struct session *, const struct site *, size_t,
	    struct reading *);
void	session_mark(struct session *);
/* Until the next mark, or with the flag for good. */
void	session_disturb(struct session *, bool);
bool	perf_is_unsound(const struct event *);
/* To be called once all is started: discards what starting made up. */
void	session_settle(struct session *);
/* How long the tasks ran while their counters were attached. */
uint64_t session_task_time(const struct session *);

/* perf_hotplug.c */
#define HOTPLUG_NFDS	2
/* Descriptors that turn readable when a CPU comes or goes, and on resume. */
void	hotplug_listen(int[HOTPLUG_NFDS]);
void	hotplug_drain(const int[HOTPLUG_NFDS]);
/* Since it was last asked; with the flag, however briefly. */
bool	session_has_slept(struct session *, bool);
/*
 * Update a CPU-wide session, and reopen what Linux has detached.  Given the
 * online CPUs it also takes in new ones; with the flag it doubts every CPU.
 */
void	session_follow(struct session *, const struct cpuset *, bool);
/* Update a task's session, which cannot follow it onto a new CPU. */
void	session_follow_task(struct session *);
/* Let go of the counters, until session_follow() opens them again. */
void	session_suspend(struct session *);

/* perf_error.c.  Each returns fail(), with the cause and the way out. */
int	perf_explain(const struct target *, const struct event *, int);
int	perf_explain_denial(const struct target *, bool);
int	perf_explain_no_pmu(void);
bool	perf_has_pmu(void);

#endif /* PERF_H */
