/* SPDX-License-Identifier: ISC */

/* How codes are laid out, and what the table knows of a bare one. */

#include <string.h>

#include "event_private.h"

#define SELECTOR_BITS	(UINT64_C(0xffff) | SEL_FILTERS)
#define SELECTOR(select, umask, valid) \
	{ select, umask, PCTR_U, PCTR_K, SEL_INTERRUPT | PCTR_EN, \
	    SELECTOR_BITS | (valid) }
/* Of the ESCR and the CCCR: the second thread's modes, enable, interrupts. */
#define P4_IGNORED	(UINT64_C(0x30c000000) | P4_ENABLE)
#define POWER(valid)	{ UINT64_MAX, 0, 0, 0, 0, valid }

const struct layout *
layout_of(const struct coretype *ct)
{
	static const struct layout	unknown = POWER(UINT64_MAX);
	static const struct layout	wide_mask = SELECTOR(0xff,
	    SEL_UMASK | SEL_UMASK2, SEL_ANYTHREAD | SEL_IN_TX | SEL_IN_TX_CP |
	    SEL_EQ | SEL_UMASK2);
	static const struct layout	layouts[] = {
		[FAMILY_P5] = { 0x3f, 0, P5CTR_U, P5CTR_K, 0, 0x3f | P5CTR_C },
		[FAMILY_P6] = SELECTOR(0xff, SEL_UMASK, 0),
		[FAMILY_INTEL] = SELECTOR(0xff, SEL_UMASK,
		    SEL_ANYTHREAD | SEL_IN_TX | SEL_IN_TX_CP | SEL_EQ),
		[FAMILY_AMD] =
		    SELECTOR(SEL_AMD_EVENT, SEL_UMASK, SEL_AMD_EVENT),
		[FAMILY_P4] = { P4_EVENT | P4_ESCR_SELECT, P4_MASK, P4_USER,
		    P4_KERNEL, P4_IGNORED, P4_EVENT | P4_MASK | P4_TAG |
		    P4_TAG_ENABLE | P4_EDGE | P4_THRESHOLD | P4_COMPLEMENT |
		    P4_COMPARE | P4_ACTIVE | P4_ESCR_SELECT },
		[FAMILY_POWER8] = POWER(UINT64_C(0x0003fffffffff9ff)),
		[FAMILY_POWER9] = POWER(UINT64_C(0x000ffffffffffdff)),
		[FAMILY_POWER10] = POWER(UINT64_C(0x0fffffffffffffff)),
		[FAMILY_ARM] = POWER(0xffff),
	};

	if (ct->table == NULL)
		return &unknown;
	if (ct->pmu.pp_features & PCTR_FEAT_UMASK2)
		return &wide_mask;
	return &layouts[ct->table->family];
}

bool
family_is(const struct coretype *ct, unsigned int families)
{
	return ct->table != NULL && (families >> ct->table->family & 1) != 0;
}

uint32_t
general_counters(const struct coretype *ct)
{
	return ct->pmu.pp_counters & (uint32_t)(BIT(ct->pmu.pp_ngeneral) - 1);
}

/* Linux's code for what one of Intel's fixed counters counts. */
uint64_t
fixed_code(const struct coretype *ct, unsigned int n)
{
	static const uint64_t	codes[] = { 0xc0, 0x3c, 0x300, CODE_SLOTS };
	struct table_event	e;
	size_t			i;

	if (n < nitems(codes))
		return codes[n];
	for (i = 0; i < ct->table->section[ct->section].nevents; i++) {
		table_event(ct->table, ct->section, i, &e);
		if (e.fixed & BIT(n))
			return e.raw;
	}
	return (uint64_t)(n + 1) << 8;
}

/* "counter 0", or "counters 0-3,5". */
char *
counters_format(uint32_t counters)
{
	struct cpuset	set = { { 0 } };
	int		n;

	for (n = 0; n < PCTR_MAXCTR; n++)
		if (counters & BIT(n))
			cpuset_add(&set, n);
	return xasprintf("counter%s %s", counters & (counters - 1) ? "s" : "",
	    cpuset_format(&set));
}

/* On a P5 or a Pentium 4, a code means other things on other counters. */
static bool
in_unit(const struct code *c, const struct table_event *e)
{
	return c->unit == 0 || (c->unit & e->counters) != 0;
}

static enum match
compare(const struct code *c, const struct table_event *e)
{
	const struct layout	*l = layout_of(c->ct);
	uint64_t		 differ = e->raw ^ c->raw, other;
	size_t			 i;
	bool			 p4 = family_is(c->ct, FAMILY(P4));

	for (i = 0; i < nitems(e->msr) && e->msr[i] != 0; i++)
		if (e->msr_code[i] == (c->raw & 0xffff))
			differ &= ~UINT64_C(0xffff);
	if (p4)
		differ &= ~P4_ACTIVE;
	if ((differ & l->select) || !in_unit(c, e))
		return MATCH_NONE;
	/* With a threshold of its own, the entry is that threshold's name. */
	other = ~(l->select | l->umask | (p4 ? P4_ACTIVE : 0));
	if (((e->raw & other) != 0 && (differ & other) != 0) ||
	    (e->extra != c->extra && !p4 && e->extra != 0))
		return differ & l->umask ? MATCH_SELECT : MATCH_CODE;
	if (field_get(differ, l->umask) & ~mask_variable_bits(c->ct, e))
		return MATCH_SELECT;
	/* A code alone does not say which event tags for it. */
	if ((differ & l->umask) != 0 || e->tagger != NULL ||
	    e->extra != c->extra)
		return MATCH_MASKS;
	return differ == 0 ? MATCH_EXACT : MATCH_BASE;
}

static unsigned int
score(const struct code *c, const struct table_event *e, enum match match)
{
	return match << 8 | ((e->flags & TF_SAMPLED) == 0) << 7 |
	    ((e->fixed != 0) == c->fixed_first) << 6 |
	    (unsigned int)(e->nmasks < 63 ? e->nmasks : 63);
}

/* The next entry, from this index on, that has the event select. */
static bool
next_with(const struct coretype *ct, uint64_t raw, size_t *i,
    struct table_event *e)
{
	uint64_t	select = layout_of(ct)->select;

	*i = table_scan(ct->table, ct->section, *i, select, raw & select);
	if (*i == ct->table->section[ct->section].nevents)
		return false;
	table_event(ct->table, ct->section, (*i)++, e);
	return true;
}

/* Find the entry that is most like the code. */
enum match
code_identify(const struct code *c, struct table_event *best)
{
	struct table_event	e;
	uint64_t		selects[2] = { c->raw, c->raw };
	enum match		match, found = MATCH_NONE;
	unsigned int		top = 0;
	size_t			i, k, n = 1;

	if (c->ct->table == NULL)
		return MATCH_NONE;
	/* The second offcore event is listed under the first. */
	if (family_is(c->ct, FAMILY(INTEL)) &&
	    ((c->raw & 0xff) == 0xbb || (c->raw & 0xff) == 0x2b))
		selects[n++] = (c->raw & 0xff) == 0xbb ? 0xb7 : 0x2a;
	for (k = 0; k < n; k++)
		for (i = 0; next_with(c->ct, selects[k], &i, &e);) {
			match = compare(c, &e);
			if (match == MATCH_NONE || score(c, &e, match) <= top)
				continue;
			top = score(c, &e, found = match);
			*best = e;
		}
	return found;
}

/*
 * For a mask that the table lacks: the counters that serve every other mask of
 * the event select, or if there are none, any of them.
 */
uint32_t
select_counters(const struct code *c)
{
	struct table_event	e;
	uint32_t		all = UINT32_MAX, any = 0;
	size_t			i;

	for (i = 0; next_with(c->ct, c->raw, &i, &e);)
		if (e.counters != 0 && (e.flags & TF_SAMPLED) == 0 &&
		    in_unit(c, &e)) {
			all &= e.counters;
			any |= e.counters;
		}
	return all != 0 ? all : any;
}
