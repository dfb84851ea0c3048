/* SPDX-License-Identifier: ISC */

/* The event grammar, and the placing of whatever it accepts. */

#include <string.h>

#include "fuzz.h"
#include "machine.h"
#include "plan.h"

#define PRECISE_INSTRUCTIONS	0x100

/* Whether other codes count the same, so that the text may give another. */
static bool
has_twins(const struct part *p)
{
	const struct table	*table = machine()->type[p->coretype].table;

	if (table == NULL)
		return false;
	if (table->family == FAMILY_INTEL && p->raw == PRECISE_INSTRUCTIONS)
		return true;
	return p->msr[0] != 0 ||
	    (table->family >= FAMILY_POWER8 && table->family <= FAMILY_POWER10);
}

static bool
is_like(const struct event *ev, const struct part *a, const struct part *b)
{
	if (ev->kind != EVENT_CORE)
		return a->type == b->type && a->bp_type == b->bp_type &&
		    a->config == b->config && a->config1 == b->config1 &&
		    a->config2 == b->config2;
	return a->coretype == b->coretype && a->aux == b->aux &&
	    a->extra == b->extra && (a->raw == b->raw || has_twins(a) ||
	    has_twins(b));
}

/* On POWER9, a first part that is auxiliary is the group's, not the event's. */
static void
check_parts_within(const struct event *some, const struct event *all)
{
	size_t	i, j;

	for (i = some->parts->aux; i < some->nparts; i++)
		for (j = 0; !is_like(all, &some->parts[i], &all->parts[j]); j++)
			require(j + 1 < all->nparts);
}

static void
check_round_trip(const struct event *ev)
{
	struct event_list	 list = { 0 };
	const struct event	*back;
	const char		*text = event_canonical(ev);
	bool			 led = false;
	size_t			 i;

	for (i = 0; i < ev->nparts; i++)
		led |= (ev->parts[i].traits & PART_METRIC) != 0;
	require(event_parse(&list,
	    led ? xasprintf("{slots,%s}", text) : text, 0) == 0);
	back = &list.v[led];
	set_failure("%s became %s", text, event_canonical(back));
	require(list.n == 1U + led && back->kind == ev->kind);
	require(strcmp(event_canonical(back), text) == 0);
	check_parts_within(ev, back);
	check_parts_within(back, ev);
}

/* In one pass, each part is on a counter that suits it and that is its own. */
static void
check_counters(const struct event_list *list, const unsigned int *passes,
    unsigned int pass)
{
	const struct part	*p;
	uint32_t		 taken[PCTR_MAXTYPE] = { 0 }, counter;
	size_t			 i, j;

	for (i = 0; i < list->n; i++) {
		if (list->v[i].kind != EVENT_CORE || passes[i] != pass)
			continue;
		for (j = 0; j < list->v[i].nparts; j++) {
			p = &list->v[i].parts[j];
			if (p->traits & PART_METRIC)
				continue;
			counter = 1U << p->sel.ps_counter;
			require(counter & p->counters &
			    machine()->type[p->coretype].pmu.pp_counters);
			require((counter & taken[p->coretype]) == 0);
			taken[p->coretype] |= counter;
		}
	}
}

static void
check_placement(struct event_list *list)
{
	struct event_list	 reversed = *list;
	unsigned int		*passes = xcalloc(list->n, sizeof(*passes));
	size_t			 i;
	int			 npasses;
	bool			 fits;

	if ((fits = accepted(plan_place(list, 0))))
		check_counters(list, passes, 0);
	/* A search that misses no assignment cannot depend on the order. */
	reversed.v = xcalloc(list->n, sizeof(*list->v));
	for (i = 0; i < list->n; i++)
		reversed.v[i] = list->v[list->n - 1 - i];
	require(accepted(plan_place(&reversed, 0)) == fits);
	if (!accepted(npasses = plan_passes(list, false, passes)))
		return;
	require(!fits || npasses <= 1);
	while (npasses-- > 0)
		check_counters(list, passes, (unsigned int)npasses);
}

void
check_events(struct event_list *list, bool round_trip)
{
	const struct event	*ev;
	size_t			 i;

	require(list->n <= EVENT_MAX);
	for (i = 0; i < list->n; i++) {
		ev = &list->v[i];
		require(ev->nparts > 0 && ev->group < list->ngroups);
		require(*ev->text != '\0' && *event_summary(ev) != '\0');
		if (round_trip)
			check_round_trip(ev);
	}
	check_placement(list);
}

void
fuzz_event(struct input *in)
{
	struct event_list	list = { 0 };
	struct output		out = discarded(in);
	unsigned int		mode;

	if (!choose_machine(in, &mode))
		return;
	/* Most inputs fail, and seeking near names is their main cost. */
	event_suggests = in->size % 32 == 0;
	if (!accepted(event_parse(&list, in->text, mode))) {
		require(list.n == 0 && list.ngroups == 0);
		return;
	}
	require(list.n > 0);
	check_events(&list, true);
	accepted(plan_show(&out, &list));
}
