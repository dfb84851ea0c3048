/* SPDX-License-Identifier: ISC */

#include <errno.h>

#include "keeper.h"
#include "perf.h"

/* A session of its own lets each be zeroed and stopped by itself. */
struct slot {
	struct counter	counter;
	struct session	session;
};

static struct slot	*slots[COUNTER_MAX];
static size_t		 nslots;

bool
slots_are_empty(void)
{
	return nslots == 0;
}

void
slots_follow_cpus(bool doubt)
{
	struct cpuset	online;
	size_t		i;

	cpuset_online(&online);
	for (i = 0; i < COUNTER_MAX; i++)
		if (slots[i] != NULL)
			session_follow(&slots[i]->session, &online, doubt);
}

static void
slot_free(struct slot *slot)
{
	session_close(&slot->session);
	counter_free(&slot->counter);
	xfree(slot);
}

static void
slot_remove(size_t number)
{
	if (slots[number] == NULL)
		return;
	slot_free(slots[number]);
	slots[number] = NULL;
	nslots--;
}

static void
read_slots(struct wire *out)
{
	const struct session	*s;
	struct counter		 c;
	size_t			 i, j;

	for (i = 0; i < COUNTER_MAX; i++) {
		if (slots[i] == NULL)
			continue;
		s = &slots[i]->session;
		c = slots[i]->counter;
		c.readings = xcalloc(s->nsites, sizeof(*c.readings));
		for (j = 0; j < s->nsites; j++)
			c.nreadings += site_reading(s, &s->sites[j], 0,
			    &c.readings[c.nreadings]);
		wire_counter(out, &c, false);
		xfree(c.readings);
	}
}

/* Returns 0 or an errno.  Opening succeeds even when no counter is free. */
static uint32_t
slot_start(struct slot *slot)
{
	struct session		*s = &slot->session;
	const struct account	*a;
	size_t			 i;
	uint32_t		 error = ENXIO;

	*s = (struct session){ .events = &slot->counter.event, .nevents = 1,
	    .target = { SCOPE_STANDING, -1, -1, slot->counter.cpus, true } };
	if (session_open(s, -1) == -1)
		error = (uint32_t)errno;
	else {
		session_start(s);
		session_update(s);
		for (i = 0; i < s->nsites && error != ENOSPC; i++) {
			a = s->sites[i].accounts;
			if (a->present)
				error = a->evicted ? ENOSPC : 0;
		}
	}
	if (error != 0)
		session_close(s);
	slot->counter.epoch = monotonic_ns();
	return error;
}

/* The old one gives up its counter only if the new one needs it. */
static uint32_t
slot_start_over(struct slot *slot, struct slot *old)
{
	uint32_t	error = slot_start(slot);

	if (error == ENOSPC && old != NULL) {
		session_suspend(&old->session);
		if ((error = slot_start(slot)) != 0)
			slots_follow_cpus(false);
	}
	return error;
}

/* Linux has just rescheduled every hardware event; see perf_is_unsound(). */
static void
doubt_bystanders(void)
{
	size_t	i;

	for (i = 0; i < COUNTER_MAX; i++)
		if (slots[i] != NULL &&
		    perf_is_unsound(&slots[i]->counter.event))
			session_disturb(&slots[i]->session, false);
}

static struct header
select_slots(struct wire *in, bool replace)
{
	struct counter_numbers	  seen = { { 0 } };
	struct header		  reply = { 0 };
	struct slot		**fresh = NULL, *slot;
	size_t			  i, n = 0;

	while (reply.code == 0 && in->room < in->size) {
		fresh = xappend(fresh, n, sizeof(struct slot *));
		reply.detail = (uint32_t)n;
		slot = fresh[n++] = xcalloc(1, sizeof(*slot));
		wire_counter(in, &slot->counter, true);
		i = slot->counter.number;
		if (in->bad || seen.chosen[i]++)
			reply.code = EPROTO;
		else if (slots[i] != NULL && !replace)
			reply.code = EEXIST;
		else
			reply.code = slot_start_over(slot, slots[i]);
		if (slot->counter.event.kind == EVENT_CORE)
			doubt_bystanders();
	}
	for (i = 0; i < n; i++) {
		if (reply.code != 0) {
			slot_free(fresh[i]);
			continue;
		}
		session_settle(&fresh[i]->session);
		slot_remove(fresh[i]->counter.number);
		slots[fresh[i]->counter.number] = fresh[i];
		nslots++;
	}
	xfree(fresh);
	return reply;
}

static struct header
change_slots(struct wire *in, bool stop)
{
	struct counter_numbers	numbers;
	size_t			i;

	wire_bytes(in, &numbers, sizeof(numbers));
	for (i = 0; i < COUNTER_MAX; i++) {
		if (!numbers.chosen[i] || slots[i] == NULL)
			continue;
		if (stop)
			slot_remove(i);
		else {
			session_mark(&slots[i]->session);
			slots[i]->counter.epoch++;
		}
	}
	return (struct header){ .code = in->bad ? EPROTO : 0,
	    .detail = slots_are_empty() };
}

struct header
slots_answer(enum request request, struct wire *in, struct wire *out)
{
	switch (request) {
	case REQUEST_READ:
		slots_follow_cpus(false);
		read_slots(out);
		return (struct header){ 0 };
	case REQUEST_SELECT:
	case REQUEST_REPLACE:
		return select_slots(in, request == REQUEST_REPLACE);
	case REQUEST_ZERO:
		slots_follow_cpus(false);
		return change_slots(in, false);
	case REQUEST_STOP:
		return change_slots(in, true);
	}
	return (struct header){ .code = EPROTO };
}
