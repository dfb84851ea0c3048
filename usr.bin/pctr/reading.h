/* SPDX-License-Identifier: ISC */

#ifndef READING_H
#define READING_H

#include "util.h"

/* From best to worst. */
enum status { COUNTED, ESTIMATED, DISTURBED, NOT_COUNTED };

#define ANY_CPU	(-1)

/* The times are in nanoseconds, and 0 where a source keeps none. */
struct reading {
	uint64_t	count;
	uint64_t	enabled;
	uint64_t	running;
	int32_t		cpu;
	uint32_t	status;
};

/* A sum of readings; it starts as zeros. */
struct sum {
	struct reading	total;
	uint64_t	unseen;		/* enabled time with no count for it */
	bool		counted;
};

/* What the count would be had it run all the time, and not just part. */
uint64_t	 extrapolate(uint64_t, uint64_t, uint64_t);
void		 sum_add(struct sum *, const struct reading *);
struct reading	 sum_reading(const struct sum *, int);
const char	*status_name(enum status);

#endif /* READING_H */
