/* SPDX-License-Identifier: ISC */

/*
 * Whether some parts can count at once on one core type, and how.  First each
 * gets one of its variants (a second register, or another code), and then a
 * counter.  Both searches backtrack; a bipartite matching cuts off every branch
 * that lacks counters, which on most CPUs is every branch that would fail.
 */

#include <string.h>

#include <dev/pctr/pctr_rules.h>

#include "event_private.h"

struct search {
	const struct coretype	*ct;
	const struct seat	*seat;
	size_t			 n;
	uint32_t		 allowed[PCTR_MAXCTR];
	unsigned int		 variant[PCTR_MAXCTR];
	struct pctr_sel		 sel[PCTR_MAXCTR];
	const char		*clash;		/* the last one met */
	bool			 searched;	/* for counters */
};

static bool
augment(const struct search *s, size_t i, uint8_t *holder, uint32_t *seen)
{
	uint32_t	open;
	int		counter;

	while ((open = s->allowed[i] & ~*seen) != 0) {
		counter = __builtin_ctz(open);
		*seen |= 1U << counter;
		if (holder[counter] == 0 ||
		    augment(s, holder[counter] - 1U, holder, seen)) {
			holder[counter] = (uint8_t)(i + 1);
			return true;
		}
	}
	return false;
}

static bool
enough_counters(const struct search *s)
{
	uint8_t		holder[PCTR_MAXCTR] = { 0 };
	uint32_t	seen;
	size_t		i;

	for (i = 0; i < s->n; i++) {
		seen = 0;
		if (!augment(s, i, holder, &seen))
			return false;
	}
	return true;
}

static struct pctr_sel
setting(const struct search *s, size_t i, unsigned int counter)
{
	const struct seat	*seat = &s->seat[i];

	return seat->taken ? seat->part->sel :
	    part_sel(seat->part, seat->event->mode, counter, s->variant[i]);
}

static bool
has_code(const struct search *s, size_t i)
{
	return (s->seat[i].part->traits & PART_GENERIC) == 0;
}

/* Whether the driver's rules forbid this seat beside one placed before it. */
static bool
conflicts(const struct search *s, size_t i, uint32_t unit)
{
	struct pctr_sel	a = sel_for_rules(s->ct, s->sel[i]), b;
	size_t		j;

	if (!family_is(s->ct, FAMILIES_X86) || !has_code(s, i))
		return false;
	for (j = 0; j < i; j++) {
		if ((s->allowed[j] & unit) == 0 || !has_code(s, j))
			continue;
		b = sel_for_rules(s->ct, s->sel[j]);
		if (pctr_sel_conflict(&s->ct->pmu, &a, &b))
			return true;
	}
	return false;
}

/* Give counters to the seats from i on that use this unit's. */
static bool
choose_counters(struct search *s, size_t i, uint32_t unit)
{
	uint32_t	allowed, left, first;
	unsigned int	counter;

	while (i < s->n && (s->allowed[i] & unit) == 0)
		i++;
	if (i == s->n)
		return true;
	first = s->seat[i].part->traits & PART_FIXED_FIRST ?
	    ~general_counters(s->ct) : UINT32_MAX;
	for (left = allowed = s->allowed[i]; left != 0;
	    left &= ~(1U << counter)) {
		counter = __builtin_ctz(left & first ? left & first : left);
		s->allowed[i] = 1U << counter;
		s->sel[i] = setting(s, i, counter);
		if (enough_counters(s) && !conflicts(s, i, unit) &&
		    choose_counters(s, i + 1, unit))
			return true;
	}
	s->allowed[i] = allowed;
	return false;
}

static bool
choose_all_counters(struct search *s)
{
	size_t	i;
	bool	generic = false;

	s->searched = true;
	for (i = 0; i < s->n; i++)
		generic |= !has_code(s, i);
	if (!family_is(s->ct, FAMILY(P4)) || generic)
		return choose_counters(s, 0, UINT32_MAX);
	/* Its units share no counter and no ESCR, so each is searched alone. */
	for (i = 0; i < nitems(p4_units); i++)
		if (!choose_counters(s, 0, p4_units[i]))
			return false;
	return true;
}

static unsigned int
count_variants(const struct search *s, size_t i)
{
	const struct part	*p = s->seat[i].part;
	unsigned int		 n = 1;

	if (s->seat[i].taken || !has_code(s, i))
		return 1;
	if (family_is(s->ct, FAMILIES_POWER)) {
		for (i = 0; i < s->n; i++)
			if (has_code(s, i) &&
			    power_follows_pmc4(s->ct, s->seat[i].part->raw))
				return 1;
		return power_alternative(s->ct, p->raw) != p->raw ? 2 : 1;
	}
	while (n < nitems(p->msr) && p->msr[n] != 0)
		n++;
	return n;
}

/* What there is one of, that this seat and an earlier one set differently. */
static const char *
clash(const struct search *s, size_t i)
{
	const struct pctr_sel	*a = &s->sel[i], *b;
	const char		*field;

	for (b = s->sel; b < a && has_code(s, i); b++) {
		if (a->ps_extrareg != 0 && a->ps_extrareg == b->ps_extrareg &&
		    a->ps_extra != b->ps_extra)
			return "second register";
		if (family_is(s->ct, FAMILIES_POWER) && has_code(s,
		    b - s->sel) && (field = power_clash(s->ct, a, b)) != NULL)
			return field;
	}
	return NULL;
}

static bool
choose_variants(struct search *s, size_t i)
{
	const char	*field;
	uint32_t	 allowed;
	unsigned int	 n;

	if (i == s->n)
		return enough_counters(s) && choose_all_counters(s);
	allowed = s->allowed[i];
	n = count_variants(s, i);
	for (s->variant[i] = 0; s->variant[i] < n; s->variant[i]++) {
		s->sel[i] = setting(s, i, __builtin_ctz(allowed));
		s->allowed[i] = allowed;
		if (family_is(s->ct, FAMILIES_POWER) && has_code(s, i))
			s->allowed[i] &= power_counters(s->sel[i].ps_word);
		if ((field = clash(s, i)) != NULL)
			s->clash = field;
		else if (choose_variants(s, i + 1))
			return true;
	}
	s->allowed[i] = allowed;
	return false;
}

static bool
begin(struct search *s, const struct coretype *ct, const struct seat *seat,
    size_t n)
{
	size_t	i;

	s->ct = ct;
	s->seat = seat;
	s->n = n;
	s->clash = NULL;
	s->searched = false;
	memset(s->allowed, 0, sizeof(s->allowed));
	if (n > (size_t)__builtin_popcount(ct->pmu.pp_counters))
		return false;
	for (i = 0; i < n; i++)
		s->allowed[i] = seat[i].taken ?
		    1U << seat[i].part->sel.ps_counter :
		    seat[i].part->counters & ct->pmu.pp_counters;
	return enough_counters(s);
}

/* A seat that must count alone and does not, or NULL. */
static const struct seat *
crowded(const struct seat *seat, size_t n)
{
	const struct seat	*alone = NULL;
	size_t			 i, others = 0;

	for (i = 0; i < n; i++) {
		others += !seat[i].watchdog;
		if (seat[i].part->traits & PART_ALONE)
			alone = &seat[i];
	}
	return others > 1 ? alone : NULL;
}

/* With the flag, the parts get their settings. */
enum fit
seats_fit(const struct coretype *ct, const struct seat *seat, size_t n,
    bool keep)
{
	struct search	s;
	size_t		i;

	if (!begin(&s, ct, seat, n) || crowded(seat, n) != NULL ||
	    !choose_variants(&s, 0))
		return s.searched ? FIT_CONFLICT : FIT_NO;
	for (i = 0; keep && i < n; i++)
		seat[i].part->sel = s.sel[i];
	return FIT_YES;
}

static const char *
names_of(const struct seat *seat, size_t n)
{
	const char	*text = "";
	size_t		 i;

	for (i = 0; i < n; i++)
		if (i == 0 || seat[i].event != seat[i - 1].event)
			text = xasprintf("%s%s%.80s%s", text,
			    i == 0 ? "" : seat[i].event == seat[n - 1].event ?
			    " and " : ", ", seat[i].watchdog ?
			    "the NMI watchdog" : seat[i].event->text,
			    seat[i].taken ? " (standing)" : "");
	return text;
}

/* fail(), with a least set of the seats that does not fit, and why. */
int
seats_explain(const struct coretype *ct, const struct seat *all, size_t n)
{
	struct seat	 seat[PCTR_MAXCTR + 1], without[PCTR_MAXCTR + 1];
	struct search	 s;
	const char	*names;
	uint32_t	 counters = 0;
	size_t		 i;

	if (n > nitems(seat))
		n = nitems(seat);
	memcpy(seat, all, n * sizeof(*seat));
	for (i = n; i-- > 0;) {
		memcpy(without, seat, i * sizeof(*seat));
		memcpy(without + i, seat + i + 1, (n - i - 1) * sizeof(*seat));
		if (seats_fit(ct, without, n - 1, false) != FIT_YES)
			memcpy(seat, without, --n * sizeof(*seat));
	}
	names = names_of(seat, n);
	if (machine()->ntypes > 1)
		names = xasprintf("on %s, %s", ct->name, names);
	for (i = 0; i < n; i++)
		counters |= seat[i].part->counters & ct->pmu.pp_counters;
	if (counters == 0)
		return fail("%s needs a counter that is not free", names);
	if (!begin(&s, ct, seat, n))
		return fail("%s need %zu counters, and can use only %s", names,
		    n, counters_format(counters));
	if (crowded(seat, n) != NULL)
		return fail("%s cannot count at once: %.80s must count alone",
		    names, crowded(seat, n)->event->text);
	if (!choose_variants(&s, 0) && !s.searched && s.clash != NULL)
		return fail("%s need different values in the %s that they "
		    "share", names, s.clash);
	return fail("%s cannot count at once: %s", names,
	    family_is(ct, FAMILY(P4)) ? "they need the same ESCR or tags" :
	    family_is(ct, FAMILY(AMD)) ? "a count of FLOPs takes two counters" :
	    "they need the same counter");
}
