/* SPDX-License-Identifier: ISC */

#include <math.h>

#include "stats.h"

/* Newton's method, from above; sqrt() is not in libc. */
static double
square_root(double x)
{
	double	root = x > 1 ? x : 1, next;

	if (!(x > 0))
		return x;
	while ((next = (root + x / root) / 2) < root)
		root = next;
	return root;
}

/* Welford's method, which does not cancel however large the counts. */
void
stats_add(struct stats *s, const struct reading *r)
{
	long double	x = (long double)r->count, step = x - s->mean;

	s->enabled += r->enabled;
	s->running += r->running;
	if (r->status == NOT_COUNTED) {
		s->missed++;
		return;
	}
	s->mean += step / (long double)++s->runs;
	s->squares += step * (x - s->mean);
	if (s->runs == 1 || r->count < s->min)
		s->min = r->count;
	if (r->count > s->max)
		s->max = r->count;
	if (r->status > s->worst)
		s->worst = (enum status)r->status;
}

struct reading
stats_reading(const struct stats *s, int cpu)
{
	uint64_t	n = s->runs + s->missed;
	struct reading	r = { s->max, s->enabled / n, s->running / n, cpu,
	    s->worst };

	if (s->mean < (long double)s->max - 0.5L)
		r.count = (uint64_t)(s->mean + 0.5L);
	if (s->runs == 0)
		r.status = NOT_COUNTED;
	else if (s->missed != 0 && r.status == COUNTED)
		r.status = ESTIMATED;
	return r;
}

static double
variance(const struct stats *s)
{
	return s->runs < 2 ? NAN :
	    (double)(s->squares / (long double)(s->runs - 1));
}

double
stats_stddev(const struct stats *s)
{
	return square_root(variance(s));
}

/* Student's t at 97.5%: a table, then Fisher's expansion about the normal. */
static double
student(double freedom)
{
	static const double table[] = {
		12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646, 2.3060
	};
	double	n = (double)(uint64_t)(freedom + 1e-6);

	if ((size_t)n <= nitems(table))
		return table[n < 1 ? 0 : (size_t)n - 1];
	return 1.959964 + (2.372271 + (2.822499 + 2.555850 / n) / n) / n;
}

/* Half of Welch's interval for the second mean less a multiple of the first. */
static double
margin(const struct stats *a, const struct stats *b, double multiple)
{
	double	va = multiple * multiple * variance(a) / (double)a->runs;
	double	vb = variance(b) / (double)b->runs;

	if (!(va + vb > 0))
		return va + vb;
	return square_root(va + vb) * student((va + vb) * (va + vb) /
	    (va * va / (double)(a->runs - 1) +
	    vb * vb / (double)(b->runs - 1)));
}

struct difference
stats_compare(const struct stats *a, const struct stats *b)
{
	double	percent, half;

	if (a->runs == 0 || b->runs == 0 || (a->max == 0 && b->max != 0))
		return (struct difference){ NAN, NAN, NAN };
	if (a->max == 0)
		return (struct difference){ 0, 0, 0 };
	percent = (double)(100 * (b->mean - a->mean) / a->mean);
	half = 100 * margin(a, b, 1 + percent / 100) / (double)a->mean;
	return (struct difference){ percent, percent - half, percent + half };
}

bool
stats_rose(const struct stats *a, const struct stats *b, double percent)
{
	/* From nothing, any rise is more than any percentage. */
	if (a->max == 0)
		return b->mean > margin(a, b, 1);
	return stats_compare(a, b).low > percent;
}
