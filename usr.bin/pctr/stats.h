/* SPDX-License-Identifier: ISC */

#ifndef STATS_H
#define STATS_H

#include "reading.h"

/* The counts of one event over several runs; it starts as zeros. */
struct stats {
	uint64_t	runs;		/* that counted it */
	uint64_t	missed;		/* that did not */
	long double	mean, squares;
	uint64_t	min, max;
	uint64_t	enabled, running;
	enum status	worst;
};

/* In percent of the first mean, with its 95% interval; NAN if undefined. */
struct difference {
	double	percent, low, high;
};

void		  stats_add(struct stats *, const struct reading *);
/* The rounded mean, with the mean times. */
struct reading	  stats_reading(const struct stats *, int);
/* Of the sample; NAN for a single run. */
double		  stats_stddev(const struct stats *);
struct difference stats_compare(const struct stats *, const struct stats *);
/* Whether the second is higher by more than a percentage, with confidence. */
bool		  stats_rose(const struct stats *, const struct stats *,
		    double);

#endif /* STATS_H */
