/* SPDX-License-Identifier: ISC */

/* Placing events on counters. */

#ifndef PLAN_H
#define PLAN_H

#include "event.h"
#include "output.h"

/*
 * Give every part of every EVENT_CORE event in the list its sel, so that all
 * count at once, if there is any way to; else fail() with the reason.  The
 * first nplaced events have theirs already, and keep them.
 */
int	plan_place(struct event_list *, size_t);

/*
 * Share the groups among as few passes as will each fit at once, beside the
 * NMI watchdog if the flag is set, and place them.  Stores each event's pass
 * and returns the number of passes, or fail() if a group fits in none.
 */
int	plan_passes(struct event_list *, bool, unsigned int *);

/* pctr -n.  Returns 0, or fail() before it prints anything. */
int	plan_show(struct output *, struct event_list *);

#endif /* PLAN_H */
