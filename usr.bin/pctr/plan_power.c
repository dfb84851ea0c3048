/* SPDX-License-Identifier: ISC */

/*
 * POWER8 and later.  A code names its counter, and some of its fields exist
 * once for all counters.  Linux refuses a group that breaks these rules.
 */

#include <inttypes.h>
#include <string.h>

#include "event_private.h"

#define MARKED		BIT(8)
#define RADIX_SCOPE	BIT(9)
#define UNIT		UINT64_C(0xf000)
#define PMC		UINT64_C(0xf0000)
#define L1_QUALIFIER	UINT64_C(0x300000)
#define IS_L1		BIT(22)
#define SAMPLE		(UINT64_C(0x1f) << 24)
#define THRESH_SELECT	(UINT64_C(0x7) << 29)
#define THRESH_STOP	(UINT64_C(0xf) << 32)
#define THRESH_START	(UINT64_C(0xf) << 36)
#define THRESH_COMPARE	(UINT64_C(0x3ff) << 40)
#define L2L3_SELECT	(UINT64_C(0x1f) << 40)
#define THRESH_CONTROL	(THRESH_START | THRESH_STOP)

#define RUN_INSTRUCTIONS 0x500fa
#define RUN_CYCLES	0x600f4

/* Codes that count the same on different counters; Linux tries both. */
static const struct {
	unsigned int	families;
	uint32_t	code[2];
} alternatives[] = {
	{ FAMILY(POWER8), { 0x10134, 0x301e2 } },
	{ FAMILY(POWER8), { 0x10138, 0x40138 } },
	{ FAMILY(POWER8), { 0x18082, 0x3e05e } },
	{ FAMILY(POWER8), { 0x1d14e, 0x401e8 } },
	{ FAMILY(POWER8), { 0x1e054, 0x4000a } },
	{ FAMILY(POWER8), { 0x2013c, 0x3012e } },
	{ FAMILY(POWER8) | FAMILY(POWER9), { 0x20036, 0x40036 } },
	{ FAMILY(POWER8) | FAMILY(POWER9), { 0x200f2, 0x300f2 } },
	{ FAMILY(POWER8) | FAMILY(POWER9), { 0x200f4, RUN_CYCLES } },
	{ FAMILY(POWER8) | FAMILY(POWER9), { 0x3e054, 0x400f0 } },
	{ FAMILY(POWER8) | FAMILY(POWER9), { 0x400fa, RUN_INSTRUCTIONS } },
	{ FAMILY(POWER10), { 0x00002, RUN_INSTRUCTIONS } },
	{ FAMILY(POWER10), { 0x0001e, RUN_CYCLES } },
};

/* The other code for the event, or the same if it has none. */
uint64_t
power_alternative(const struct coretype *ct, uint64_t code)
{
	size_t	i, k;

	for (i = 0; i < nitems(alternatives); i++)
		for (k = 0; k < 2; k++)
			if (alternatives[i].code[k] == code &&
			    family_is(ct, alternatives[i].families))
				return alternatives[i].code[1 - k];
	return code;
}

/* Counter n is PMC n + 1.  A code that names none takes any of four. */
uint32_t
power_counters(uint64_t code)
{
	uint64_t	pmc = (code & PMC) >> 16;

	return pmc == 0 ? 0xf : 1U << (pmc - 1);
}

static bool
is_l2_l3(uint64_t code)
{
	return (code & UNIT) >= 0x6000 && (code & UNIT) <= 0x9000;
}

/* Beside one of these, Linux's search among other codes never succeeds. */
bool
power_follows_pmc4(const struct coretype *ct, uint64_t code)
{
	return family_is(ct, FAMILY(POWER9)) && is_l2_l3(code) &&
	    field_get(code, PMC) != 4;
}

static bool
is_fabric_match(uint64_t code)
{
	return (code & 0xff0fe) == 0x30056 || (code & 0xff0fe) == 0x4f052;
}

/* POWER10 keeps 8 bits of a threshold, and a power of 4. */
static uint64_t
rounded_threshold(uint64_t value)
{
	unsigned int	shift = 0;

	if (value > 261120)
		value = 261120;
	while (value >> shift > 0xff)
		shift += 2;
	return value >> shift << shift;
}

int
power_check(const struct coretype *ct, uint64_t code, uint64_t extra)
{
	/* Bit n: that value of the sampling field is reserved. */
	uint32_t	reserved = 0x88888888 | 0x66002220;
	uint64_t	pmc = field_get(code, PMC);
	uint64_t	compare = field_get(code, THRESH_COMPARE);
	bool		p8 = family_is(ct, FAMILY(POWER8));
	bool		p10 = family_is(ct, FAMILY(POWER10));

	if (pmc > 6 ||
	    (pmc > 4 && code != RUN_INSTRUCTIONS && code != RUN_CYCLES))
		return fail("PMC5 counts only %#x and PMC6 only %#x, and there "
		    "is no other above PMC4", RUN_INSTRUCTIONS, RUN_CYCLES);
	if (p8 && is_l2_l3(code) && (code & (L1_QUALIFIER | IS_L1)))
		return fail("only the hypervisor may select that group of L2 "
		    "and L3 events");
	reserved |= p10 ? 1U << 0x10 : 1U << 0xc;
	if (!p8 && ((reserved & BIT(field_get(code, SAMPLE))) ||
	    (code & THRESH_START) == THRESH_START ||
	    (code & THRESH_STOP) == THRESH_STOP))
		return fail("its sampling or threshold field has a reserved "
		    "value");
	if (!p10 &&
	    (p8 ? !is_fabric_match(code) : (code & THRESH_SELECT) != 0) &&
	    compare >> 7 != 0 && (compare & 0x60) == 0)
		return fail("its threshold has an exponent, but no digits");
	if (p10 && extra != 0 && (code & THRESH_SELECT) == 0)
		return fail("thresh_cmp needs an event with a threshold");
	return 0;
}

enum shared {
	SHARED_CACHE, SHARED_L1, SHARED_RADIX, SHARED_SAMPLE, SHARED_THRESHOLD,
	SHARED_FABRIC, NSHARED
};

#define UNUSED		UINT64_MAX

static void
shared_fields(const struct coretype *ct, const struct pctr_sel *sel,
    uint64_t need[NSHARED])
{
	uint64_t	code = sel->ps_word;
	bool		p8 = family_is(ct, FAMILY(POWER8));
	bool		p10 = family_is(ct, FAMILY(POWER10));

	memset(need, 0xff, NSHARED * sizeof(*need));
	if (code == RUN_INSTRUCTIONS || code == RUN_CYCLES)
		return;
	if (!is_l2_l3(code) && (!p8 || (code & IS_L1)))
		need[SHARED_L1] = code & L1_QUALIFIER;
	if (p10 ? (code & UNIT) == 0x6000 : !p8 && is_l2_l3(code))
		need[SHARED_CACHE] = code & (p10 ? L2L3_SELECT : 0xff);
	if (p10)
		need[SHARED_RADIX] = code & RADIX_SCOPE;
	if (code & MARKED)
		need[SHARED_SAMPLE] = code & SAMPLE;
	if (p8 && is_fabric_match(code))
		need[SHARED_FABRIC] = code & THRESH_CONTROL;
	else if (p8 || (code & THRESH_SELECT))
		need[SHARED_THRESHOLD] =
		    (code & (THRESH_SELECT | THRESH_CONTROL)) | (p10 ?
		    rounded_threshold(sel->ps_extra) : code & THRESH_COMPARE);
}

/* The field on which two settings disagree, or NULL. */
const char *
power_clash(const struct coretype *ct, const struct pctr_sel *a,
    const struct pctr_sel *b)
{
	static const char *const	names[NSHARED] = {
		"group of L2 and L3 events", "L1 cache qualifier",
		"radix scope", "sampling mode", "threshold", "fabric match"
	};
	uint64_t	x[NSHARED], y[NSHARED];
	size_t		i;

	shared_fields(ct, a, x);
	shared_fields(ct, b, y);
	for (i = 0; i < NSHARED; i++)
		if (x[i] != UNUSED && y[i] != UNUSED && x[i] != y[i])
			return names[i];
	return NULL;
}

/*
 * On POWER9, PMC4 selects the group of L2 and L3 events for all, and Linux
 * wants it opened before them.  Supply one if the group has none.
 */
int
power_complete_group(struct event *v, size_t n)
{
	struct event	*first = NULL;
	struct part	 selector;
	size_t		 i;

	if (!family_is(machine()->type, FAMILY(POWER9)))
		return 0;
	for (i = 0; i < n; i++) {
		if (v[i].kind != EVENT_CORE || !is_l2_l3(v[i].parts->raw) ||
		    (v[i].parts->traits & PART_GENERIC))
			continue;
		if (field_get(v[i].parts->raw, PMC) == 4)
			return first == NULL ?
			    0 : fail("%s must come before %s, whose group of "
			    "events it selects", v[i].text, first->text);
		if (first == NULL)
			first = &v[i];
	}
	if (first == NULL)
		return 0;
	selector = *first->parts;
	selector.config = selector.raw = field_set(selector.raw, PMC, 4);
	selector.counters = power_counters(selector.raw);
	selector.name = NULL;
	selector.aux = true;
	event_add_part(first);
	first->parts[1] = first->parts[0];
	first->parts[0] = selector;
	return 0;
}
