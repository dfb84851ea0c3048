/* SPDX-License-Identifier: ISC */

#include "reading.h"

uint64_t
extrapolate(uint64_t count, uint64_t all, uint64_t part)
{
	long double	missed;

	missed = (long double)count * (long double)(all - part) /
	    (long double)part + 0.5L;
	if (missed >= (long double)(UINT64_MAX - count))
		return UINT64_MAX;
	return count + (uint64_t)missed;
}

void
sum_add(struct sum *sum, const struct reading *r)
{
	struct reading	*total = &sum->total;

	total->enabled += r->enabled;
	total->running += r->running;
	if (r->status == NOT_COUNTED) {
		sum->unseen += r->enabled;
		return;
	}
	sum->counted = true;
	if (__builtin_add_overflow(total->count, r->count, &total->count)) {
		total->count = UINT64_MAX;
		total->status = DISTURBED;
	}
	if (r->status > total->status)
		total->status = r->status;
}

struct reading
sum_reading(const struct sum *sum, int cpu)
{
	struct reading	r = sum->total;

	r.cpu = cpu;
	if (!sum->counted || (sum->unseen != 0 && sum->unseen == r.enabled))
		r.status = NOT_COUNTED;
	else if (sum->unseen != 0) {
		r.count = extrapolate(r.count, r.enabled,
		    r.enabled - sum->unseen);
		if (r.status == COUNTED)
			r.status = ESTIMATED;
	}
	return r;
}

const char *
status_name(enum status status)
{
	static const char *const names[] = {
		"counted", "estimated", "disturbed", "not-counted"
	};

	return names[status];
}
