/* SPDX-License-Identifier: ISC */

/*
 * The portable names whose codes hold across an architecture, as Linux's
 * drivers have them.  The rest vary by model, and are added by hand.
 */

#include <inttypes.h>
#include <string.h>

#include "import.h"

struct portable {
	const char	*name;
	uint64_t	 raw;
};

/* Where a name comes twice, the first code that the CPU has is taken. */
static const struct portable intel_names[] = {
	{ "cycles", 0x003c }, { "instructions", 0x00c0 },
	{ "ref-cycles", 0x0300 }, { "bus-cycles", 0x013c },
	{ "branches", 0x00c4 }, { "branch-misses", 0x00c5 },
	{ "cache-references", 0x4f2e }, { "cache-misses", 0x412e },
	{ NULL, 0 }
}, amd_names[] = {
	{ "cycles", 0x76 }, { "instructions", 0xc0 },
	{ "branches", 0xc2 }, { "branch-misses", 0xc3 },
	{ NULL, 0 }
}, power_names[] = {
	{ "cycles", 0x600f4 }, { "instructions", 0x500fa },
	{ NULL, 0 }
}, arm_names[] = {
	{ "cycles", 0x11 }, { "instructions", 0x08 }, { "bus-cycles", 0x1d },
	{ "branches", 0x21 }, { "branches", 0x0c },
	{ "branch-misses", 0x10 },
	{ "cache-references", 0x04 }, { "cache-misses", 0x03 },
	{ "stalled-cycles-frontend", 0x23 }, { "stalled-cycles-backend", 0x24 },
	{ "interrupts", 0x86 },
	{ "L1-dcache-loads", 0x04 }, { "L1-dcache-load-misses", 0x03 },
	{ "L1-dcache-stores", 0x41 }, { "L1-dcache-store-misses", 0x43 },
	{ "L1-icache-loads", 0x14 }, { "L1-icache-load-misses", 0x01 },
	{ "LLC-loads", 0x36 }, { "LLC-load-misses", 0x37 },
	{ "dTLB-loads", 0x25 }, { "dTLB-load-misses", 0x05 },
	{ "dTLB-stores", 0x4f }, { "dTLB-store-misses", 0x4d },
	{ "iTLB-loads", 0x26 }, { "iTLB-load-misses", 0x02 },
	{ "branch-loads", 0x12 }, { "branch-load-misses", 0x10 },
	{ NULL, 0 }
};

void
add_alias(struct draft_section *s, const char *name, const char *text)
{
	size_t	length = strlen(name);

	if (name_get(&s->event_index, name, length) != 0 ||
	    name_get(&s->alias_index, name, length) != 0)
		return;
	s->aliases = xappend(s->aliases, s->naliases, sizeof(*s->aliases));
	s->aliases[s->naliases++] = (struct draft_alias){ name, text, 0 };
	name_set(&s->alias_index, name, length, s->naliases);
}

/* Of the events with a code, the first that can use a fixed counter. */
static const struct draft_event *
best_event(const struct draft_section *s, uint64_t raw)
{
	const struct draft_event	*e, *best = NULL;
	size_t				 i;

	for (i = 0; i < s->head.nevents; i++) {
		e = &s->events[i];
		if (e->raw == raw && (best == NULL ||
		    (best->fixed == 0 && e->fixed != 0)))
			best = e;
	}
	return best;
}

void
add_portable_names(enum family family, struct draft_section *s)
{
	const struct portable		*p = power_names;
	const struct draft_event	*e;

	if (family == FAMILY_INTEL)
		p = intel_names;
	else if (family == FAMILY_AMD)
		p = amd_names;
	else if (family == FAMILY_ARM)
		p = arm_names;
	for (; p->name != NULL; p++) {
		if ((e = best_event(s, p->raw)) != NULL)
			add_alias(s, p->name, e->name);
		/* An Arm core may lack any event that its files omit. */
		else if (family != FAMILY_ARM)
			add_alias(s, p->name, xasprintf("r%" PRIx64, p->raw));
	}
}
