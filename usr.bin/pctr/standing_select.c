/* SPDX-License-Identifier: ISC */

/* pctr -s: which source takes which event, and under what number. */

#include <errno.h>

#include "perf.h"
#include "plan.h"
#include "standing.h"
#include "target.h"

struct selection {
	const struct options	*options;
	struct counters		 standing;	/* less the one replaced */
	struct counters		 replaced;
	struct counters		 fresh;
	struct counters		 in_driver;	/* of the fresh ones */
	struct counter_numbers	 taken;
};

static bool
same_cpus(const struct cpuset *a, const struct cpuset *b)
{
	struct cpuset	online;
	int		cpu;

	if (a == NULL && b == NULL)
		return true;
	cpuset_online(&online);
	CPUSET_FOREACH(cpu, &online)
		if (cpuset_has(a, cpu) != cpuset_has(b, cpu))
			return false;
	return true;
}

static void
survey(struct selection *s)
{
	struct counters	all;
	size_t		i;

	standing_prepare(&all, s->options->source, true, true);
	for (i = 0; i < all.n; i++) {
		s->taken.chosen[all.v[i].number] = 1;
		counters_add((int)all.v[i].number == s->options->counter ?
		    &s->replaced : &s->standing, &all.v[i]);
	}
}

static void
find_fresh(struct selection *s, const struct event_list *events)
{
	const struct counter	*old;
	struct counter		 c = { .cpus = s->options->cpus };
	size_t			 i;

	for (i = 0; i < events->n; i++) {
		c.event = events->v[i];
		if ((c.event.flags & EF_OPTIONAL) &&
		    (c.event.kind == EVENT_TOOL ||
		    (c.event.kind == EVENT_CORE && !perf_has_pmu())))
			continue;
		if (c.event.kind == EVENT_TOOL)
			die("%s: only a run has one; for standing counters use "
			    "cpu-clock", c.event.text);
		c.identity = event_canonical(&c.event);
		c.summary = event_summary(&c.event);
		old = s->options->counter != NO_COUNTER ? NULL :
		    standing_find(&s->standing, c.identity, 0);
		if (old != NULL && !same_cpus(old->cpus, c.cpus))
			die("%s already stands on other CPUs; stop it first "
			    "with pctr -x -s %u", c.event.text, old->number);
		if (old == NULL && !standing_find(&s->fresh, c.identity, 0))
			counters_add(&s->fresh, &c);
	}
	if (s->standing.n + s->fresh.n > EVENT_MAX)
		die("at most %d events can stand; stop some with pctr -x -s",
		    EVENT_MAX);
}

static bool
has_hardware(const struct counters *list, const struct source *source)
{
	size_t	i;

	for (i = 0; i < list->n; i++)
		if (list->v[i].event.kind == EVENT_CORE &&
		    list->v[i].source == source)
			return true;
	return false;
}

/* Numbers below this are left to the driver's counters, which go by them. */
static unsigned int
hardware_numbers(void)
{
	const struct pctr_info	*info = driver_open();
	uint32_t		 i, counters = 0;

	for (i = 0; info != NULL && i < info->pi_ntypes; i++)
		counters |= info->pi_pmu[i].pp_counters;
	return counters == 0 ? 0 : 32 - (unsigned int)__builtin_clz(counters);
}

/* The number wished for, or else the first free one from the second on. */
static unsigned int
take_number(const struct selection *s, struct counter_numbers *taken,
    unsigned int wish, unsigned int from)
{
	if (s->options->counter != NO_COUNTER)
		return (unsigned int)s->options->counter;
	while (taken->chosen[wish] && from < COUNTER_MAX)
		wish = from++;
	taken->chosen[wish] = 1;
	return wish;
}

static void
add_event(struct event_list *list, const struct event *ev)
{
	list->v = xappend(list->v, list->n, sizeof(*list->v));
	list->v[list->n] = *ev;
	list->v[list->n++].group = list->ngroups++;
}

static int
place(const struct selection *s, const struct counters *hardware)
{
	struct event_list	list = { 0 };
	size_t			i, nplaced;

	for (i = 0; i < s->standing.n; i++)
		if (s->standing.v[i].source == &driver_source)
			add_event(&list, &s->standing.v[i].event);
	nplaced = list.n;
	for (i = 0; i < hardware->n; i++)
		add_event(&list, &hardware->v[i].event);
	return plan_place(&list, nplaced);
}

static void
shun_counter(const struct counters *hardware, int counter)
{
	size_t	i, p;

	for (i = 0; i < hardware->n; i++)
		for (p = 0; p < hardware->v[i].event.nparts; p++)
			hardware->v[i].event.parts[p].counters &=
			    ~(1U << counter);
}

/* Returns fail() if perf might do where the driver will not. */
static int
select_in_driver(struct selection *s)
{
	struct counters		 hardware = { NULL, 0 };
	struct counter_numbers	 taken;
	struct counter		*c;
	uint32_t		 shunned = 0;
	int			 busy;

	for (c = s->fresh.v; c < s->fresh.v + s->fresh.n; c++) {
		if (c->event.kind != EVENT_CORE)
			continue;
		if (c->event.flags & EF_PERF_ONLY)
			return fail("only perf can count %s", c->event.text);
		counters_add(&hardware, c);
	}
	for (;;) {
		if (place(s, &hardware) == -1) {
			if (shunned == 0)
				die("%s", failure());
			return fail("firmware or another tool is using a "
			    "counter that is needed");
		}
		taken = s->taken;
		for (c = hardware.v; c < hardware.v + hardware.n; c++) {
			c->source = &driver_source;
			c->number = take_number(s, &taken,
			    c->event.parts->sel.ps_counter, hardware_numbers());
		}
		if (driver_source.select(&hardware, s->replaced.n > 0) == 0)
			break;
		busy = driver_firmware_counter();
		if (busy < 0 || busy >= PCTR_MAXCTR || (shunned >> busy & 1))
			return -1;
		shunned |= 1U << busy;
		shun_counter(&hardware, busy);
	}
	s->taken = taken;
	s->in_driver = hardware;
	return 0;
}

static int
select_in_keeper(struct selection *s)
{
	struct counters	 rest = { NULL, 0 };
	struct counter	*c;
	unsigned int	 from;

	for (c = s->fresh.v; c < s->fresh.v + s->fresh.n; c++) {
		if (c->event.kind == EVENT_CORE && s->in_driver.n > 0)
			continue;
		from = c->event.kind == EVENT_CORE ? 0 : hardware_numbers();
		c->number = take_number(s, &s->taken, from, from);
		counters_add(&rest, c);
	}
	return rest.n == 0 ? 0 : keeper_source.select(&rest, s->replaced.n > 0);
}

/* Returns why the driver, though it is there, has not taken them; or NULL. */
static const char *
offer_to_driver(struct selection *s)
{
	const struct pctr_info	*info = driver_open();
	enum source_choice	 choice = s->options->source;

	if (has_hardware(&s->standing, &keeper_source)) {
		if (choice == SOURCE_DRIVER)
			die("hardware counters already stand in perf; stop "
			    "them first with pctr -x");
		return NULL;
	}
	if (has_hardware(&s->standing, &driver_source)) {
		if (choice == SOURCE_PERF)
			die("hardware counters already stand in the driver; "
			    "stop them first with pctr -x");
		choice = SOURCE_DRIVER;
	}
	if (choice == SOURCE_PERF || info == NULL)
		return NULL;
	if (info->pi_ntypes == 0 && !perf_has_pmu())
		return NULL;	/* the keeper's refusal says it all */
	if (info->pi_ntypes == 0)
		set_failure("it does not know this PMU");
	else if (select_in_driver(s) == 0)
		return NULL;
	if (choice == SOURCE_DRIVER)
		die("cannot use the driver: %s; %s", failure(),
		    s->options->source == SOURCE_DRIVER ? "try without -d" :
		    "try pctr -x, then -d perf");
	return xstrdup(failure());
}

void
standing_select(const struct options *o, const struct event_list *events)
{
	struct selection	 s = { .options = o };
	const char		*excuse = NULL, *reason;
	size_t			 i;

	require_online(o->cpus, NULL);
	survey(&s);
	find_fresh(&s, events);
	if (has_hardware(&s.fresh, NULL))
		excuse = offer_to_driver(&s);
	if (select_in_keeper(&s) == -1) {
		reason = xstrdup(failure());
		standing_apply(&s.in_driver, CHANGE_STOP);
		if (excuse != NULL)
			die("cannot use the driver: %s; nor perf: %s", excuse,
			    reason);
		die("%s", reason);
	}
	if (excuse != NULL)
		note("cannot use the driver: %s; counting through perf",
		    excuse);
	/* A source replaces its own; a namesake in the other must go too. */
	for (i = 0; i < s.replaced.n; i++)
		if ((s.replaced.v[i].source == &driver_source) !=
		    (s.in_driver.n > 0) && standing_apply(&(struct counters){
		    &s.replaced.v[i], 1 }, CHANGE_STOP) == -1)
			die("%s", failure());
}
