/* SPDX-License-Identifier: ISC */

/* The Pentium 4: Linux's own encoding, and events that need tagging. */

#include "event_private.h"

#define EXECUTION_EVENT	(UINT64_C(0x0c) << 57 | 5 << 13)
#define UOP_TYPE	(UINT64_C(0x02) << 57 | 2 << 13)
#define TAGGED_REPLAY	BIT(24)

const uint32_t p4_units[] = { 0xf, 0xf0, 0xf00, 0x3f000 };

/* PEBS_MATRIX_VERT << 32 | PEBS_ENABLE, in the order of Linux's numbers. */
static const uint64_t metrics[] = {
	0, 0x100000001, 0x100000002, 0x100000004, 0x200000004, 0x300000004,
	0x1000018000, 0x100000200, 0x100000400, 0x200000400
};

/* Linux has its own number for the event, and supplies the ESCR select. */
uint64_t
p4_for_perf(uint64_t raw, uint64_t extra, unsigned int linux_index)
{
	size_t	i;

	/* A metric past its list is one that Linux refuses. */
	for (i = 0; i < nitems(metrics); i++)
		if (metrics[i] == (extra & ~TAGGED_REPLAY))
			break;
	return field_set(raw & ~P4_ESCR_SELECT, P4_EVENT, linux_index) | i;
}

int
p4_from_perf(struct code *c, uint64_t config)
{
	const struct layout	*l = layout_of(c->ct);
	const struct table	*t = c->ct->table;
	struct table_event	 e;
	size_t			 i;

	if ((config & P4_METRIC) >= nitems(metrics))
		return fail("Linux has no replay metric %u",
		    (unsigned int)(config & P4_METRIC));
	for (i = 0; i < t->section[c->ct->section].nevents; i++) {
		table_event(t, c->ct->section, i, &e);
		if (e.linux_index != field_get(config, P4_EVENT))
			continue;
		c->raw |= (e.raw & l->select) | (config & ~l->select &
		    ~(l->user | l->kernel | l->ignored | P4_METRIC));
		if ((c->raw & P4_ACTIVE) == 0)
			c->raw |= P4_ACTIVE;
		if (!c->extra_said)
			c->extra = metrics[config & P4_METRIC];
		c->unit = e.counters;
		return 0;
	}
	return fail("Linux has no event %u; the 0x form takes the hardware's "
	    "ESCR and CCCR", (unsigned int)field_get(config, P4_EVENT));
}

/* An ESCR and a CCCR do not name the unit; find the one that they suit. */
int
p4_find_unit(struct code *c)
{
	struct table_event	e, best = { .counters = 0 };
	enum match		match, top = MATCH_NONE;
	const char		*rival = NULL;
	size_t			i;

	for (i = 0; i < nitems(p4_units); i++) {
		c->unit = p4_units[i];
		if ((match = code_identify(c, &e)) > MATCH_MASKS)
			match = MATCH_MASKS;
		if (match != MATCH_NONE && match == top)
			rival = xstrdup(e.name);
		if (match > top) {
			top = match;
			best = e;
			rival = NULL;
		}
	}
	c->unit = best.counters;
	return rival == NULL ? 0 :
	    fail("it could be %s or %s; give the name", best.name, rival);
}

static int
add_tagger(struct event *ev, const struct code *c, const char *text)
{
	struct code	tagger = { .ct = c->ct, .aux = true };
	uint64_t	mask = field_get(c->raw, P4_MASK);

	if (code_from_text(&tagger, text, 1) != 0)
		return fail("its tagger %s: %s", text, failure());
	/* Its masks are four tags on the right path, then on a wrong one. */
	if ((c->raw & layout_of(c->ct)->select) == EXECUTION_EVENT &&
	    (tagger.raw & P4_TAG) == 0)
		tagger.raw = field_set(tagger.raw, P4_TAG, mask | mask >> 4) |
		    P4_TAG_ENABLE;
	if (code_add_parts(ev, &tagger) != 0)
		return fail("its tagger %s: %s", text, failure());
	return 0;
}

int
p4_add_taggers(struct event *ev, const struct code *c)
{
	size_t	i;

	/* Another CPU's plan may still show it: oprofile lists it. */
	if ((c->raw & layout_of(c->ct)->select) == UOP_TYPE &&
	    (c->entry.counters & p4_units[3]) != 0 && !machine()->foreign)
		return fail("it only tags, and would read 0; MEMORY_LOADS and "
		    "MEMORY_STORES count what it tags");
	if (c->ntaggers == 0 && c->named && !c->guessed &&
	    c->entry.tagger != NULL)
		return add_tagger(ev, c, c->entry.tagger);
	for (i = 0; i < c->ntaggers; i++)
		if (add_tagger(ev, c, c->tagger[i]) == -1)
			return -1;
	return 0;
}
