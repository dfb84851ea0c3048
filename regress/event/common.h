/* SPDX-License-Identifier: ISC */

#ifndef COMMON_H
#define COMMON_H

#include <atf-c.h>
#include <inttypes.h>
#include <string.h>

#include "machine.h"
#include "plan.h"

#define TEST(name) \
	ATF_TC_WITHOUT_HEAD(name); \
	ATF_TC_BODY(name, tc __attribute__((__unused__)))

#define EACH(v, array) \
	for ((v) = (array); (v) < (array) + nitems(array); (v)++)

#define U	MODE_USER
#define K	MODE_KERNEL

/* The tests answer for the CPU, so that they pass on any. */
extern struct cpu_facts	fake_cpu;
extern unsigned int	cpu_questions;

void		 use(const char *);
/* These two end the test if the text is refused. */
struct event_list list_of(const char *);
struct event	*event_of(const char *);
/* The text must be refused with these words, and the list left alone. */
void		 refused(const char *, unsigned int, const char *);
/* The same numbers on every run, below the argument. */
uint32_t	 pick(size_t);

#endif /* COMMON_H */
