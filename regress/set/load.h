/* SPDX-License-Identifier: ISC */

/* Loading a set for a CPU, and looking at what came of it. */

#ifndef LOAD_H
#define LOAD_H

#include <atf-c.h>

#include "set.h"

#define CASE(name) \
	ATF_TC_WITHOUT_HEAD(name); \
	ATF_TC_BODY(name, tc __attribute__((__unused__)))

extern struct event_list	events;
extern struct metric_list	metrics;

void		 use_table(const char *);
/* These replace the lists, and return 0 or fail().  The text's name is "f". */
int		 load_named(const char *);
int		 load_text(const char *, unsigned int);
void		 accepts(const char *);
/* The message must start with the second string. */
void		 refuses(const char *, const char *);

/* The events' texts, with "," inside a group and " | " between groups. */
const char	*groups(void);
/*
 * A metric's value after two seconds, given "text=count ..." for the events.
 * A count holds for every copy that has none of its own; the rest have none.
 */
double		 value_of(const char *, const char *);
void		 check_value(const char *, const char *, double);

#endif /* LOAD_H */
