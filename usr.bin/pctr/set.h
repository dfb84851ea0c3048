/* SPDX-License-Identifier: ISC */

/* Event sets and their metrics; see pctr-set(5). */

#ifndef SET_H
#define SET_H

#include "event.h"
#include "textfile.h"

struct formula;

struct metric {
	const char		*label;
	const char		*unit;		/* or NULL */
	bool			 share;		/* 0 to 100; drawn as a bar */
	size_t			 beside;	/* the event it is shown by */
#define METRIC_APART	SIZE_MAX		/* or on a line of its own */
	const struct formula	*formula;
};

struct metric_list {
	struct metric	*v;
	size_t		 n;
};

/* An event's count with its scale applied, or NAN if it was not counted. */
struct sample {
	const double	*value;			/* one for each event */
	double		 seconds;		/* elapsed */
};

/*
 * Append the events and metrics of a built-in set or, with a slash in its name
 * or no such built-in, of a set file or a rabbit file.  The mode is that of -u
 * and -k.  Hardware events that a metric relates are in one group.  Optional
 * events that the CPU lacks are left out; the rest are EF_OPTIONAL if the set,
 * like "default", has something to count without them.  No two events get the
 * same text, nor two metrics the same label.  These return 0, or fail() and
 * leave the lists as they were.
 */
int	 set_load(struct event_list *, struct metric_list *, const char *,
	    unsigned int);
int	 set_parse(struct event_list *, struct metric_list *, struct textfile *,
	    unsigned int);

/* The name of a built-in set, with its title; NULL past the last. */
const char *set_builtin(size_t, const char **);

/* NAN if it is undefined. */
double	 metric_value(const struct metric *, const struct sample *);

#endif /* SET_H */
