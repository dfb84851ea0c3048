/* SPDX-License-Identifier: ISC */

/* Counting for as long as pctr runs. */

#ifndef JOB_H
#define JOB_H

#include <poll.h>

#include "command.h"
#include "options.h"
#include "perf.h"
#include "set.h"

/* Stands in for context switches, which an unprivileged user cannot count. */
#define TOOL_SWITCHES	(TOOL_SYSTEM_TIME + 1)

struct job {
	const struct options	*options;
	struct event_list	 events;
	struct metric_list	 metrics;
	struct target		 target;
	struct pollfd		 target_end;
	bool			 target_ended;
	int			 signals;
	bool			*dropped;	/* from the default set */
	bool			 user_only;	/* for want of privilege */
	unsigned int		*pass;		/* -X: each event's */
	unsigned int		 npasses;
	bool			 lost;		/* a command shed counters */
	struct output		 out;		/* open from the first run on */
};

#define ABSENT	(-2)

/*
 * A reading of each event in each row.  Row 0 is for all CPUs together, and
 * with -P row n + 1 is for CPU n.  Where there is none, its cpu is ABSENT.
 */
struct result {
	struct reading	*v;
	size_t		 nrows;
	uint64_t	 elapsed;	/* nanoseconds */
	uint64_t	 time;		/* -w: since the start */
	uint64_t	 user, system;	/* the command's */
};

/* job.c */
void	job_init(struct job *, const struct options *, struct event_list *,
	    struct metric_list *);
/* Open the events of a pass, giving up what may be given up; or die. */
void	job_open(struct job *, struct session *, unsigned int);
/* A note; where it shares a stream with JSON, it is JSON too. */
void	job_note(const struct job *, const char *, ...) PRINTF(2, 3);
/* Make two passes of one, if it has two groups. */
bool	job_split(struct job *, unsigned int);

/* result.c */
void	result_clear(struct result *, size_t);
void	result_collect(struct result *, const struct job *,
	    const struct session *);
/* The events of this pass and later ones will not be counted after all. */
void	result_abandon(struct result *, const struct job *, unsigned int);
/* Fill in pctr's own events, and strike out what cannot be right. */
void	result_complete(struct result *, struct job *, const struct session *,
	    const struct command *, const struct ending *);

/* measure.c: one run, or with -X one for each pass; returns its status. */
int	measure(struct job *, const struct command *, struct result *);

/* repeat.c: -r and -b.  Returns the exit status. */
int	repeat(struct job *);

/* ticker.c */
struct ticker {
	uint64_t	start, period, next;
};

void	ticker_start(struct ticker *, uint64_t);
/* Poll until a descriptor is ready (false) or the next tick is due (true). */
bool	ticker_wait(struct ticker *, struct pollfd *, size_t);

#endif /* JOB_H */
