/* SPDX-License-Identifier: ISC */

/* The standing counters of both sources, as one.  All of these die on error. */

#ifndef STANDING_H
#define STANDING_H

#include "options.h"
#include "source.h"

/* standing.c */
/*
 * In order of number.  Returns fail() if a source could not be read; the list
 * still has the other's.  Errno is EACCES if privilege is all that is lacking.
 */
int	standing_survey(struct counters *, enum source_choice);
/* The same, to go on and change them. */
void	standing_prepare(struct counters *, enum source_choice, bool, bool);
/* The counter for that event, or of that number; or NULL. */
struct counter *standing_find(const struct counters *, const char *,
	    unsigned int);
int	standing_apply(const struct counters *, enum change);
void	counters_add(struct counters *, const struct counter *);
/* pctr -z and -x, and OpenBSD's way to stop one. */
void	standing_change(const struct options *, const struct event_list *);
void	standing_stop(const struct options *);

/* standing_select.c */
void	standing_select(const struct options *, const struct event_list *);

/* standing_read.c: pctr, and pctr -w. */
void	standing_read(const struct options *);
void	standing_watch(const struct options *);

#endif /* STANDING_H */
