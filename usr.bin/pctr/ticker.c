/* SPDX-License-Identifier: ISC */

#include <errno.h>
#include <string.h>

#include "job.h"

#define BILLION	1000000000

/* With a period of 0 it never ticks. */
void
ticker_start(struct ticker *t, uint64_t period)
{
	t->start = monotonic_ns();
	t->period = period;
	t->next = t->start + period;
}

/* Ticks are multiples of the period from the start; a missed one is skipped. */
bool
ticker_wait(struct ticker *t, struct pollfd *fds, size_t nfds)
{
	struct timespec	left;
	uint64_t	now, ns;
	int		n;

	do {
		now = t->period == 0 ? 0 : monotonic_ns();
		ns = t->next > now ? t->next - now : 0;
		left.tv_sec = (time_t)(ns / BILLION);
		left.tv_nsec = (long)(ns % BILLION);
		n = ppoll(fds, nfds, t->period == 0 ? NULL : &left, NULL);
	} while (n == -1 && errno == EINTR);
	if (n == -1)
		die("poll: %s", strerror(errno));
	if (n > 0 || t->period == 0)
		return false;
	t->next += ((monotonic_ns() - t->next) / t->period + 1) * t->period;
	return true;
}
